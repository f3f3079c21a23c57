"""Builds the program that restore.yml runs on a machine, from the code that `lab restore` uses."""

import io
import zipfile

from lab.drivers.ansible.machine_agent import module_sources

_MODULE = "lab.forecast.machines.guest.unpack"


def unpacking_program() -> bytes:
    """A zip archive that Python can run."""
    parts = _MODULE.split(".")
    with zipfile.ZipFile(content := io.BytesIO(), "w") as program:
        program.writestr("__main__.py", f"from {_MODULE} import main\n\nmain()\n")
        for depth in range(1, len(parts)):
            program.writestr("/".join([*parts[:depth], "__init__.py"]), "")
        for name, source in module_sources(_MODULE).items():
            program.writestr(f"{name.replace('.', '/')}.py", source)
    return content.getvalue()
