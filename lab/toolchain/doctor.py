"""The checks of `lab doctor`: what the lab needs on this machine, and how to get it."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import closing

from lab.core.errors import ToolError
from lab.drivers import moto, ssh
from lab.drivers.ansible.self_test import check_ansible
from lab.drivers.docker.engine import Engine
from lab.drivers.docker.images import Images
from lab.results.documents import DoctorCheck
from lab.terraform.pins import DEFAULT_TOOL, PROVIDERS, Pin
from lab.toolchain import node_image
from lab.toolchain.programs import Toolchain

_NEEDED_GIGABYTES = 2
_FETCHED_ON_DEMAND = "The lab fetches it when a run first needs it."


def check_machine(toolchain: Toolchain) -> Iterator[DoctorCheck]:
    yield from _docker()
    yield _attempt("ssh", ssh.require_client)
    yield _attempt("Ansible", lambda: check_ansible(toolchain.stop))
    yield _cache(toolchain)
    for pin in (DEFAULT_TOOL, *(Pin(*default) for default in PROVIDERS.items())):
        found = "in the cache" if toolchain.is_cached(pin) else None
        yield _check(str(pin), found, _FETCHED_ON_DEMAND, optional=True)
    found = "installed" if moto.is_installed() else None
    yield _check("moto", found, f"Only AWS scenarios need it. {moto.HOW_TO_GET_IT}", optional=True)


def _docker() -> Iterator[DoctorCheck]:
    try:
        with closing(Engine()) as engine:
            name = node_image.image_name()
            image = name if Images(engine).has(name) else None
    except ToolError as error:
        yield _check("Docker", None, str(error))
    else:
        yield _check("Docker", f"{engine.identity} at {engine.address}", "")
        yield _check("node image", image, _FETCHED_ON_DEMAND, optional=True)


def _cache(toolchain: Toolchain) -> DoctorCheck:
    root = toolchain.cache.root
    nearest = next(folder for folder in (root, *root.parents) if folder.exists())
    free = shutil.disk_usage(nearest).free >> 30
    usable = nearest.is_dir() and os.access(nearest, os.W_OK) and free >= _NEEDED_GIGABYTES
    fix = f"Set LAB_CACHE to a folder that you can write to, with {_NEEDED_GIGABYTES} GB free."
    return _check("cache", f"{root}, {free} GB free" if usable else None, fix)


def _attempt(subject: str, find: Callable[[], str]) -> DoctorCheck:
    try:
        return _check(subject, find(), "")
    except ToolError as error:
        return DoctorCheck(subject=subject, status="missing", found="not usable", fix=str(error))


def _check(subject: str, found: str | None, fix: str, optional: bool = False) -> DoctorCheck:
    if found:
        return DoctorCheck(subject=subject, status="ok", found=found)
    if optional:
        return DoctorCheck(subject=subject, status="later", found="not here yet", fix=fix)
    return DoctorCheck(subject=subject, status="missing", found="missing", fix=fix)
