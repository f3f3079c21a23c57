"""Time the first run on a machine, which has an empty cache and no node image."""

import os
import re
import secrets
import shutil
import subprocess
import sys
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import LabCommand, compare, timed
from lab import bundled
from lab.drivers.docker.engine import Engine
from lab.drivers.docker.images import Images
from lab.toolchain import node_image
from lab.toolchain.cache import sha256

# The build alone: no download of a tool, and no copy of the image in the cache.
_BUILD_ONLY = """
from pathlib import Path
from lab.core.stop import Stop
from lab.drivers.docker.engine import Engine
from lab.toolchain import node_image, programs

toolchain = programs.Toolchain(Stop(), lambda event: None)
node_image.build(toolchain, Engine(), Path.cwd(), lambda detail: None)
"""


def measure() -> None:
    methods: dict[str, Callable[[], float]] = {
        "Building the image": partial(_on_a_new_machine, "-c", _BUILD_ONLY),
        "A warm run": LabCommand("run", "upload"),
        "The first run": partial(_on_a_new_machine, "-m", "lab", "run", "upload"),
    }
    methods["A warm run"]()  # This fills the cache.
    build, warm, first = compare(methods, rounds=3)
    print(f"\nThe first run took {first / (build + warm):.2f} of a build plus a warm run.")


def _on_a_new_machine(*arguments: str) -> float:
    """Use a copy of the lab with a unique Dockerfile, so that the existing image can stay."""
    with TemporaryDirectory() as home, closing(Engine()) as engine:
        for name in ("lab", "playbooks", "scenarios", "terraform"):
            shutil.copytree(bundled.ROOT / name, Path(home, name))
        dockerfile = Path(home, node_image.CONTEXT.relative_to(bundled.ROOT), "Dockerfile")
        # A unique line right after FROM stops Docker from using its build cache.
        unique = f"\nENV COLD={secrets.token_hex(4)}\n"
        for file in (dockerfile, Path(home, "lab/toolchain/debian-base.Dockerfile")):
            file.write_text(re.sub(r"(?m)^(FROM .*)$", rf"\1{unique}", file.read_text()))
        environment = os.environ | {"PYTHONPATH": home, "LAB_CACHE": str(Path(home, "cache"))}
        command = [sys.executable, *arguments]
        try:
            return timed(lambda: subprocess.check_output(command, cwd=home, env=environment))
        finally:
            Images(engine).untag(f"{node_image.REPOSITORY}:{sha256(dockerfile)[:12]}")
