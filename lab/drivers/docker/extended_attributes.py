"""Reads extended attributes, which include ACLs and file capabilities.

Docker's archives have only the capabilities. The others are read from the engine's own folders.
"""

import hashlib
import os
import re
import tarfile
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from lab.drivers.docker.inspection import Container

_CAPABILITY = "security.capability"
# Labels and bookkeeping that the engine or its storage driver sets.
_SET_BY_ENGINE = re.compile(
    r"(user|trusted)\.(overlay|fuseoverlayfs|containers)\..*|security\.(selinux|ima|evm|capability)"
)


def in_archive(member: tarfile.TarInfo) -> str:
    """The attributes of a member, in the form of `Entry.attributes`."""
    value = member.pax_headers.get(f"SCHILY.xattr.{_CAPABILITY}")
    return _summary({_CAPABILITY: value.encode(errors="surrogateescape")}) if value else ""


def on_this_machine(path: str) -> str:
    """The attributes that an archive leaves out, in the form of `Entry.attributes`."""
    return _summary(values_on_this_machine(path))


def values_on_this_machine(path: str) -> dict[str, bytes]:
    # Only Linux has this function, and elsewhere the engine runs in a virtual machine.
    with suppress(OSError, AttributeError):
        names = os.listxattr(path, follow_symlinks=False)
        return {
            name: os.getxattr(path, name, follow_symlinks=False)
            for name in names
            if not _SET_BY_ENGINE.fullmatch(name)
        }
    return {}


def writable_layer(container: Container) -> str | None:
    return container.writable_layer or _mounted_layer(container)


def in_writable_layer(container: Container) -> Iterator[tuple[str, str]]:
    """Each path on the container's own disk that has been given attributes, with those."""
    if layer := writable_layer(container):
        for folder, subfolders, files in os.walk(layer):
            for path in (f"{folder}/{name}" for name in (*subfolders, *files)):
                if attributes := on_this_machine(path):
                    yield path[len(layer) :], attributes


def _mounted_layer(container: Container) -> str | None:
    """With the containerd image store, only the mount table names the writable layer."""
    with suppress(OSError):
        table = Path(f"/proc/{container.pid}/mountinfo").read_text("utf-8", "surrogateescape")
        if container.id in table and (found := re.search(r" / / .*,upperdir=([^,\s]+)", table)):
            return found[1]
    return None


def _summary(attributes: Mapping[str, bytes]) -> str:
    return "".join(
        f"{name}={hashlib.sha256(value).hexdigest()[:16]}\n"
        for name, value in sorted(attributes.items())
    )
