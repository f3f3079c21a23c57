"""Writing a file so that a reader sees all of its content or none, even after a SIGKILL."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO


@contextmanager
def open_atomically(file: Path, mode: int = 0o666) -> Iterator[IO[bytes]]:
    """The file gets its name when the block ends without an error."""
    draft = file.with_name(f"{file.name}.{secrets.token_hex(4)}.partial")
    try:
        with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode), "wb") as stream:
            yield stream
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)


def write_atomically(file: Path, text: str) -> None:
    with open_atomically(file) as stream:
        stream.write(text.encode())
