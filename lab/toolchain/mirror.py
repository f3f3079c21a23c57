"""A provider mirror that holds exactly the versions of one run."""

import shutil
from collections.abc import Iterable
from pathlib import Path

from lab.drivers import process
from lab.terraform.hcl import quoted
from lab.terraform.pins import REGISTRIES
from lab.toolchain.download import PLATFORM
from lab.toolchain.programs import Program


def lay_out(folder: Path, providers: Iterable[Program]) -> Path:
    """Make the mirror anew, and return the CLI configuration that sends Terraform to it."""
    shutil.rmtree(folder, ignore_errors=True)
    packages = folder / "packages"
    packages.mkdir(parents=True)
    for provider in providers:
        for registry in REGISTRIES.values():
            home = packages / registry / provider.pin.name / provider.pin.version / PLATFORM
            home.mkdir(parents=True)
            # Terraform hashes a provider on every command. The cache has checked the real one.
            launcher = home / f"{provider.path.name}_v{provider.pin.version}"
            process.write_launcher(launcher, [str(provider.path)])
    settings = folder / "terraformrc"
    settings.write_text(
        "provider_installation {\n"
        f"  filesystem_mirror {{\n    path = {quoted(str(packages))}\n  }}\n"
        "}\n",
        "utf-8",
    )
    return settings
