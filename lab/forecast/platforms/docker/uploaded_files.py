"""Whether a file is still as an `upload` with a `source` made it. Pure.

The state holds only the source's path, and the source may have changed since.
"""

import base64
import hashlib
import re

from lab.drivers.docker.inspection import Container

_ALGORITHMS = ("md5", "sha1", "sha256", "sha512")
_DIGEST = re.compile(r"[0-9a-f]{32,128}|[A-Za-z0-9+/]{43,86}=+")
_MAX_CREATION_SECONDS = 60


def is_as_uploaded(
    content: bytes, mtime: float, ctime: float | None, source_hash: str, container: Container
) -> bool:
    """`modified` is the file's mtime, and `changed` its ctime if that can be seen."""
    if _DIGEST.fullmatch(source_hash):
        digests = [
            hashlib.new(name, content, usedforsecurity=False).digest() for name in _ALGORITHMS
        ]
        return any(source_hash in (d.hex(), base64.b64encode(d).decode()) for d in digests)
    # The provider uploads between the creation and the start.
    latest = min(container.started or float("inf"), container.created + _MAX_CREATION_SECONDS)
    if ctime is not None:
        return ctime <= latest
    # It stamps the file with a whole second, and whatever writes later leaves a fraction.
    return mtime.is_integer() and container.created - 1 <= mtime <= latest + 1
