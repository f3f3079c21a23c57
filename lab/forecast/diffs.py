"""Diffs of small text files. They may hold secrets, so they are made on request only."""

import difflib
from collections.abc import Sequence
from contextlib import suppress

from lab.drivers.docker import archives
from lab.forecast.container import Doomed
from lab.forecast.site import Site
from lab.model.disk import resolved
from lab.model.fates import PathFate

MOST_BYTES = 64 << 10
MOST_FILES = 50


def add_diffs(site: Site, doomed: Doomed, fates: Sequence[PathFate]) -> None:
    final = doomed.played.disk if doomed.played else doomed.applied
    uploads = {
        resolved(doomed.applied, upload.path, last=False): upload.content
        for upload in (doomed.successor.uploads if doomed.successor else ())
    }
    future = doomed.played.container if doomed.played else None
    small = [
        f
        for f in fates
        if f.fate in ("differs", "lost") and f.type == "file" and f.size <= MOST_BYTES
    ]
    for fate in sorted(small, key=lambda f: f.fate != "differs")[:MOST_FILES]:
        path = fate.exact_path
        if (entry := final.get(path)) and (entry.kind != "file" or entry.size > MOST_BYTES):
            continue
        if not entry:
            later = b""
        elif not doomed.played and path in uploads:
            later = uploads[path] or b""
        else:
            future = future or site.stand_ins.of_image(doomed.image or "")
            later = _content(site, future, path)
        earlier = _content(site, doomed.now.container, path)
        with suppress(UnicodeDecodeError):
            if b"\0" not in earlier + later:
                lines = difflib.unified_diff(
                    earlier.decode().splitlines(),
                    later.decode().splitlines(),
                    "now",
                    "afterwards",
                    lineterm="",
                )
                fate.diff = "\n".join(lines) or None


def _content(site: Site, container: str, path: str) -> bytes:
    with archives.members(site.engine, container, path, site.stop) as found:
        return b"".join(chunk for member, stream in found for chunk in stream.chunks(member.size))
