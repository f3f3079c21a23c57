"""The bundled scenarios. Imports are kept light here so that `lab list` starts quickly."""

import re
from pathlib import Path

from lab import bundled
from lab.core.errors import InputError, suggestion

# The file that is loaded when the user names a folder as the scenario.
DEFAULT_FILE_NAME = "scenario.yml"


def files() -> dict[str, Path]:
    """The bundled scenario files by name, starting with `upload`, the main experiment."""
    found = sorted(bundled.SCENARIOS.glob("*.yml"), key=lambda f: (f.stem != "upload", f.stem))
    return {file.stem: file for file in found}


def with_course() -> dict[str, Path]:
    """The bundled scenarios, plus the lessons and exercises that are only in a course."""
    return files() | {file.stem: file for file in sorted(bundled.COURSE.glob("*.yml"))}


def titles() -> dict[str, str]:
    return {
        name: re.findall(r'(?m)^title: "?(.*?)"?$', file.read_text("utf-8"))[0]
        for name, file in files().items()
    }


def locate(name: str) -> Path:
    """Find the scenario file for a catalogue name, a file path or a folder path."""
    known = with_course()
    if name in known:
        return known[name]
    if Path(name).is_file():
        return Path(name)
    if Path(name, DEFAULT_FILE_NAME).is_file():
        return Path(name, DEFAULT_FILE_NAME)
    if Path(name).is_dir():
        raise InputError(f"{name} is a folder. Name a scenario file in it.")
    if "/" in name or name.endswith((".yml", ".yaml")):
        raise InputError(f"there is no file {name}. Create a scenario with `lab new`.")
    raise InputError(f'unknown scenario "{name}". {suggestion(name, known)} See: lab list')
