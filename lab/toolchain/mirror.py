"""A provider mirror that contains exactly the provider versions of one run."""

import shutil
from collections.abc import Iterable
from pathlib import Path

from lab.drivers import process
from lab.terraform.hcl import quoted
from lab.terraform.pins import REGISTRIES
from lab.toolchain.download import PLATFORM
from lab.toolchain.programs import Program


def create(folder: Path, providers: Iterable[Program]) -> Path:
    """Recreate the mirror, and return a CLI configuration file that points Terraform at it."""
    shutil.rmtree(folder, ignore_errors=True)
    packages = folder / "packages"
    packages.mkdir(parents=True)
    for provider in providers:
        # The source of a provider from a private registry starts with that registry's name.
        for registry in [""] if provider.pin.name.count("/") > 1 else REGISTRIES.values():
            home = packages / registry / provider.pin.name / provider.pin.version / PLATFORM
            home.mkdir(parents=True)
            # Put a small launcher script in the mirror instead of the large binary, because
            # Terraform hashes each provider on every command. The cache has verified the binary.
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
