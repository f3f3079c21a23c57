"""Recognises the files that make up a database."""

import posixpath
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path

import yaml

from lab.core.filesystem import ancestors, is_within

SQLITE, POSTGRESQL = "SQLite", "PostgreSQL"
SQLITE_HEADER = b"SQLite format 3\0"
# A write-ahead log starts with one of the first two, and a rollback journal with the third.
SQLITE_JOURNAL_HEADERS = (b"\x37\x7f\x06\x82", b"\x37\x7f\x06\x83", b"\xd9\xd5\x05\xf9")
SQLITE_SUFFIXES = ("-wal", "-shm", "-journal")


@dataclass(frozen=True)
class FolderKind:
    kind: str
    signs: Sequence[Sequence[str]]
    transient: Sequence[str] = ()

    def is_transient(self, folder: str, path: str) -> bool:
        parent, name = posixpath.split(path)
        return parent == folder and any(fnmatchcase(name, one) for one in self.transient)


@cache
def folder_kinds() -> list[FolderKind]:
    text = Path(__file__).with_suffix(".yml").read_text("utf-8")
    return [FolderKind(**entry) for entry in yaml.safe_load(text)]


def database_folders(paths: Iterable[str], exists: Callable[[str], bool]) -> dict[str, FolderKind]:
    """The outermost database folders that hold any of these paths."""
    found: dict[str, FolderKind] = {}
    for folder in sorted({"/", *(folder for path in paths for folder in ancestors(path))}):
        if any(is_within(folder, outer) for outer in found):
            continue
        for kind in folder_kinds():
            if any(all(exists(posixpath.join(folder, s)) for s in signs) for signs in kind.signs):
                found[folder] = kind
                break
    return found


def sqlite_files(main: str) -> tuple[str, ...]:
    return (main, *(main + suffix for suffix in SQLITE_SUFFIXES))


def sqlite_main_file(path: str) -> str | None:
    """The database that a file of this name would be a journal of."""
    return next((path.removesuffix(s) for s in SQLITE_SUFFIXES if path.endswith(s)), None)
