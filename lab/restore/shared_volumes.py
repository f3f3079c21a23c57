"""Keeps to one decision about a volume's file, whichever archive or container leads to it."""

from collections.abc import Mapping, Sequence

from lab.core.filesystem import is_within
from lab.restore.host_restore import HostRestore
from lab.restore.journal import Journal


def share_decisions(hosts: Sequence[HostRestore], journal: Journal) -> None:
    """What is excluded or was restored under one of its paths is so under the others too."""
    found = [host for host in hosts if host.successor]
    for host in found:
        host.progress.volumes = dict(host.target.volumes)
    finished = {
        _place(progress.volumes, path)
        for progress in journal.entries
        for path in progress.finished - progress.torn
    } - {None}
    excluded = {
        _place(host.progress.volumes, path)
        for host in found
        for path in host.saved.excluded_paths()
    } - {None}
    for host in found if finished or excluded else ():
        progress = host.progress
        places = {path: _place(progress.volumes, path) for path in host.saved.items}
        progress.adopt({path for path, place in places.items() if place in finished})
        host.saved.leave_out({path for path, place in places.items() if place in excluded})


def _place(volumes: Mapping[str, str | None], path: str) -> str | None:
    top = max((top for top in volumes if is_within(path, top)), key=len, default=None)
    if top is None or not volumes[top]:
        return None
    return f"{volumes[top]}/{path.removeprefix(top).lstrip('/')}".rstrip("/")
