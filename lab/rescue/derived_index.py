"""Derives the index of an archive that was saved without one, from its members and the manifest."""

import hashlib
import os
from collections.abc import Iterator
from pathlib import Path

from lab.core.filesystem import is_within
from lab.rescue import archives, policy
from lab.rescue.databases import (
    POSTGRESQL,
    SQLITE,
    SQLITE_HEADER,
    SQLITE_JOURNAL_HEADERS,
    database_folders,
    folder_kinds,
    sqlite_files,
    sqlite_main_file,
)
from lab.rescue.index import Action, Decision, SavedPath
from lab.rescue.manifest import Archive, Database
from lab.rescue.policy import Evidence

_METHOD = "copied file by file, which is consistent only if nothing wrote to it meanwhile"
_ORIGINAL_NAMES = {renamed: path for path, renamed in archives.RENAMED.items()}
_POSTGRESQL_CONTROL_FILE = "/global/pg_control"


def databases(folder: Path, archive: Archive) -> tuple[Database, ...]:
    saved, mains, journals = set[str](), [], []
    for member, content in archives.members(folder / archive.file):
        saved.add(path := _path_of(archive, member.name))
        start = content.read(len(SQLITE_HEADER)) if content else b""
        if start == SQLITE_HEADER:
            mains.append(path)
        elif start.startswith(SQLITE_JOURNAL_HEADERS) and (main := sqlite_main_file(path)):
            journals.append(main)
    folders = database_folders(saved, saved.__contains__, with_root=archive.kind == "volume")
    found = [Database(kind=k.kind, path=p, roots=(p,), method=_METHOD) for p, k in folders.items()]
    for main in dict.fromkeys([*mains, *journals]):
        if not any(is_within(main, outer) for outer in folders):
            problem = None if main in mains else "its journal was saved without its main file"
            found.append(_database(SQLITE, main, sqlite_files(main), problem))
    # After a rehearsal, only the files that differed from those of a new cluster were saved.
    for path in saved:
        top = path.removesuffix(_POSTGRESQL_CONTROL_FILE) or "/"
        if top != path and top not in folders:
            found.append(_database(POSTGRESQL, top, (top,), "only some of its files were saved"))
    return tuple(found)


def _database(kind: str, path: str, roots: tuple[str, ...], problem: str | None) -> Database:
    action: Action = "leave-out" if problem else "put-back"
    return Database(
        kind=kind, path=path, roots=roots, action=action, method=_METHOD, problem=problem
    )


def paths(folder: Path, archive: Archive) -> Iterator[SavedPath]:
    """`archive` must have its `databases`."""
    file = folder / archive.file
    linked = {member.linkname for member, _ in archives.members(file) if member.islnk()}
    first_names: dict[str, SavedPath] = {}
    if archive.kind == "machine":
        restorable, lost = (_listed(folder / archive.lists[key]) for key in ("changed", "lost"))
        rewritten = restorable - lost
    else:
        restorable, rewritten = None, set(archive.on_request)
    for member, content in archives.members(file):
        path = _path_of(archive, member.name)
        evidence = Evidence(
            writer="the apply" if member.name in rewritten else None,
            is_package_file=restorable is not None and member.name not in restorable,
        )
        size = member.size if member.isreg() else None
        decision = policy.decide(archive.kind, path, size, evidence)
        database = next(
            (d for d in archive.databases if any(is_within(path, root) for root in d.roots)), None
        )
        if database:
            decision = _decide_in(database, path)
        digest = hashlib.file_digest(content, "sha256").hexdigest() if content else ""  # type: ignore[call-overload]
        saved = SavedPath.of(path, member, digest, decision)
        saved.database = database.path if database else ""
        if member.islnk() and (first := first_names.get(member.linkname)):
            saved.size, saved.sha256 = first.size, first.sha256
        elif member.name in linked:
            first_names[member.name] = saved
        yield saved


def _decide_in(database: Database, path: str) -> Decision:
    if database.problem:
        return Decision("leave-out", f"the database cannot be restored: {database.problem}")
    kind = next((kind for kind in folder_kinds() if kind.kind == database.kind), None)
    if (kind and kind.is_transient(database.path, path)) or path == f"{database.path}-shm":
        return Decision("leave-out", "it describes the processes of the old host")
    return policy.decide_for_database(Evidence())


def _path_of(archive: Archive, name: str) -> str:
    path = "/" if name == "." else f"/{name}"
    return _ORIGINAL_NAMES.get(path, path) if archive.kind == "container" else path


def _listed(file: Path) -> set[str]:
    return set(map(os.fsdecode, file.read_bytes().split(b"\0")))
