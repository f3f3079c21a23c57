"""Installs programs from conda-forge into a temporary folder that every user can read."""

import asyncio
import tempfile
from contextlib import contextmanager
from pathlib import Path

import rattler

from lab.toolchain.cache import cache_folder


@contextmanager
def installed(*specs):
    """Yields the folder that has the programs."""
    with tempfile.TemporaryDirectory(prefix="lab-conda-") as folder:
        Path(folder).chmod(0o755)
        asyncio.run(_install(specs, folder))
        yield Path(folder, "bin")


async def _install(specs, folder):
    cache = cache_folder() / "test-programs" / "conda"
    records = await rattler.solve(
        ["conda-forge"],
        specs,
        gateway=rattler.Gateway(cache / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, folder, cache_dir=cache / "packages", show_progress=False)
