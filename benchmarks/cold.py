"""Time the first run on a machine, which has an empty cache and no node image."""

import os
import re
import secrets
import shutil
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import LabCommand, compare
from lab import bundled
from lab.drivers.docker.engine import Engine
from lab.drivers.docker.images import Images
from lab.toolchain import node_image
from lab.toolchain.cache import sha256


def measure() -> None:
    """Use a copy of the lab with a unique Dockerfile, so that the existing node image can stay."""
    with TemporaryDirectory() as home, closing(Engine()) as engine:
        for name in ("lab", "playbooks", "scenarios", "terraform"):
            shutil.copytree(bundled.ROOT / name, Path(home, name))
        dockerfile = Path(home, node_image.CONTEXT.relative_to(bundled.ROOT), "Dockerfile")
        # A unique line right after FROM stops Docker from using its build cache.
        unique = f"\nENV COLD={secrets.token_hex(4)}\n"
        for file in (dockerfile, Path(home, "lab/toolchain/debian-base.Dockerfile")):
            file.write_text(re.sub(r"(?m)^(FROM .*)$", rf"\1{unique}", file.read_text()))
        variables = {"PYTHONPATH": home, "LAB_CACHE": str(Path(home, "cache"))}
        lab = LabCommand("run", "upload", environment=os.environ | variables)
        try:
            compare({"The first run": lab, "The second run": lab}, rounds=1)
        finally:
            Images(engine).untag(f"{node_image.REPOSITORY}:{sha256(dockerfile)[:12]}")
