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
    links: Sequence[str] = ()

    def is_transient(self, folder: str, path: str) -> bool:
        name = _relative(folder, path).partition("/")[0]
        return any(fnmatchcase(name, pattern) for pattern in self.transient)

    def leads_to_data(self, folder: str, link: str) -> bool:
        return any(fnmatchcase(_relative(folder, link), pattern) for pattern in self.links)


def _relative(folder: str, path: str) -> str:
    return path[len(folder) :].lstrip("/") if is_within(path, folder) else ""


@cache
def folder_kinds() -> list[FolderKind]:
    text = Path(__file__).with_suffix(".yml").read_text("utf-8")
    return [FolderKind(**entry) for entry in yaml.safe_load(text)]


def database_folders(
    paths: Iterable[str], exists: Callable[[str], bool], *, with_root: bool
) -> dict[str, FolderKind]:
    """The outermost database folders that hold any of these paths. Only a volume's root can be."""
    parents = {path.rpartition("/")[0] for path in paths}
    folders = {folder for parent in parents for folder in ancestors(f"{parent}/")}
    found: dict[str, FolderKind] = {}
    for folder in sorted(folders | {"/"} if with_root and parents else folders):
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
