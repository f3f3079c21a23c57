"""Provides the node image, which is the Docker image of the lab's hosts.

If Docker does not have the image, it is loaded from the cache or built.
"""

import os
import secrets
from collections.abc import Callable
from pathlib import Path

from lab import bundled
from lab.core.errors import Unavailable
from lab.drivers.docker.engine import Engine
from lab.drivers.docker.images import Images
from lab.toolchain import debian
from lab.toolchain.cache import sha256
from lab.toolchain.programs import Toolchain

CONTEXT = bundled.CONFIGURATIONS / "nodes" / "image"
REPOSITORY = "lifecycle-lab/node"
HUB_BASE = "debian:bookworm-slim"

_PROGRESS_LABEL = "the node image"
_ARCHIVE = "image.tar"


def image_name() -> str:
    return f"{REPOSITORY}:{sha256(CONTEXT / 'Dockerfile')[:12]}"


def cache_key(engine: Engine) -> str:
    return f"images/{image_name().replace(':', '/')}/{engine.architecture}"


def provide(toolchain: Toolchain, engine: Engine) -> str:
    """Make sure that the engine has the image, and return its name."""
    images, name = Images(engine), image_name()
    if images.has(name):
        return name
    watch = toolchain.watcher(_PROGRESS_LABEL)

    def build_and_save(folder: Path) -> None:
        build(toolchain, engine, folder, watch)
        images.save(name, folder / _ARCHIVE, watch)

    folder = toolchain.cache.get(cache_key(engine), build_and_save)
    if not images.has(name):
        images.load(folder / _ARCHIVE, watch)
    # Also add the :latest tag, which terraform/nodes uses when it is applied without the lab.
    if not images.has(f"{REPOSITORY}:latest"):
        images.tag(name, f"{REPOSITORY}:latest")
    toolchain.fetched(_PROGRESS_LABEL)
    return name


def store(toolchain: Toolchain, engine: Engine) -> None:
    """Make sure that the cache has the image too, even if the engine already had it."""
    name = provide(toolchain, engine)

    def save(folder: Path) -> None:
        Images(engine).save(name, folder / _ARCHIVE, toolchain.watcher(_PROGRESS_LABEL))
        toolchain.fetched(_PROGRESS_LABEL)

    toolchain.cache.get(cache_key(engine), save)


def build(toolchain: Toolchain, engine: Engine, folder: Path, watch: Callable[[str], None]) -> None:
    if toolchain.offline:
        raise Unavailable(
            "the node image is not in the cache. `lab fetch` gets it if you omit --offline."
        )
    images, name = Images(engine), image_name()
    draft = f"lifecycle-lab/draft:{secrets.token_hex(4)}"
    own_base = f"{draft}-base"
    base = os.environ.get("LAB_BASE_IMAGE") or HUB_BASE
    try:
        try:
            if not images.has(base):
                images.pull(base, watch)
        except Unavailable as error:
            if base != HUB_BASE:
                raise Unavailable(f"{error}. Check LAB_BASE_IMAGE.") from error
            base = own_base
            debian.build_base(images, engine.architecture, base, folder, watch, toolchain.stop)
        images.build(CONTEXT, draft, {"BASE": base}, watch)
        # Tag the image only if the tag is still free. Another lab process, with a different cache,
        # may have built the image meanwhile. Moving the tag would make Terraform replace the
        # containers of that process.
        if not images.has(name):
            images.tag(draft, name)
    finally:
        images.untag(draft)
        images.untag(own_base)
