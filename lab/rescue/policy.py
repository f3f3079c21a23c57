"""Decides what a restore does with each saved path. Pure."""

import re
from dataclasses import dataclass

from lab.rescue.archives import RENAMED
from lab.rescue.index import Decision
from lab.rescue.manifest import HostKind
from lab.results.path_groups import ACCOUNT_FILES

_MAX_PID_FILE_BYTES = 128
_PID_FILE = re.compile(r".*\.pid|/(var/)?run/.*(/pid|\.lock)|/tmp/\.X\d+-lock", re.DOTALL)
_HOST_IDENTITY = re.compile(
    r"/etc/(ssh/ssh_host_\w+_key(\.pub)?|dropbear/dropbear_\w+_host_key|machine-id)"
    r"|/var/lib/(dbus/machine-id|systemd/random-seed)"
)
_DECLARED_WITH = {
    "/etc/hosts": "a host block",
    "/etc/hostname": "the argument hostname",
    "/etc/resolv.conf": "the arguments dns, dns_search and dns_opts",
}


@dataclass(frozen=True)
class Evidence:
    """What a forecast has found out about the version of a path that the new host will have."""

    # What writes the new version, such as "the upload". None if nothing is known to.
    writer: str | None = None
    # What shows that the writer's version is meant to change.
    change: str | None = None
    # What shows that the writer writes the same as it did on the old host.
    no_change: str | None = None
    # Whether the path is in a volume or a folder that the new host goes on using.
    survives: bool = False
    is_package_file: bool = False
    # Whether the forecast could not see what the new host has.
    is_uncertain: bool = False
    # Whether the plan has no new host to compare the writer's version with.
    lacks_successor: bool = False


def decide(kind: HostKind, path: str, size: int | None, evidence: Evidence) -> Decision:
    """`size` is None unless the path is a regular file."""
    if kind == "container" and path in RENAMED:
        how = f"declare the change with {_DECLARED_WITH[path]} of the container"
        return Decision("leave-out", f"Docker writes this file at every start, so {how}")
    if kind == "machine" and ACCOUNT_FILES.fullmatch(path):
        return Decision("leave-out", "the old account file could lock you out, so merge it by hand")
    if evidence.is_package_file:
        return Decision("leave-out", "it belongs to a package, so install that again")
    if size is not None and size <= _MAX_PID_FILE_BYTES and _PID_FILE.fullmatch(path):
        return Decision("leave-out", "it names a process of the old host")
    if kind != "volume" and _HOST_IDENTITY.fullmatch(path):
        return Decision("put-back-if-missing", "it identifies the host, and a new one has its own")
    return _by_evidence(evidence)


def decide_for_database(evidence: Evidence) -> Decision:
    if evidence.survives:
        return Decision("keep-both", "the database's storage survives, and may hold newer rows")
    return Decision("put-back", "it is part of a database, which is restored whole")


def _by_evidence(evidence: Evidence) -> Decision:
    if evidence.change:
        return Decision("keep-both", f"the new version may be the right one: {evidence.change}")
    if evidence.lacks_successor:
        why = f"{evidence.writer} wrote it, and the plan had no new version to compare it with"
        return Decision("keep-both", why)
    if evidence.no_change:
        return Decision("put-back", f"it was changed on the old host: {evidence.no_change}")
    if evidence.survives:
        return Decision("keep-both", "its storage survives, and may hold a newer version")
    if evidence.writer:
        return Decision(
            "put-back",
            f"{evidence.writer} writes it too, and the lab cannot tell whether that version is "
            "meant to differ",
        )
    if evidence.is_uncertain:
        return Decision("put-back", "the lab cannot tell whether the new host writes it too")
    return Decision("put-back", "nothing is known to write it again")


def host_blocks(lines: list[str]) -> str:
    """The HCL that makes Docker write these lines of /etc/hosts."""
    entries = (words for line in lines if len(words := line.partition("#")[0].split()) > 1)
    return "\n".join(
        f'host {{\n  host = "{name}"\n  ip   = "{address}"\n}}'
        for address, *names in entries
        for name in names
        if re.fullmatch(r"[\w.:%-]+", address + name)
    )
