"""Copies a SQLite database with the journal that belongs to that very state of it."""

import sqlite3
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from functools import partial
from itertools import chain
from pathlib import Path

from lab.core.errors import ToolError
from lab.forecast.rescue.databases.copying import Copier, Fingerprint, Inconsistent, NotCopied
from lab.rescue.databases import SQLITE, SQLITE_HEADER, SQLITE_JOURNAL_HEADERS, sqlite_files
from lab.rescue.manifest import Database

_WAL_HEADER_BYTES = 32
# The main file's header has this at this offset if the database uses a write-ahead log.
_WAL_MODE, _MODE_OFFSET = b"\x02", 18
_ONE_GENERATION = "copied with its write-ahead log, which did not start over meanwhile"
_AT_REST = "read twice, with no change in between"
_STEPS_BETWEEN_CHECKS = 100_000

# Prints a line once it has a read transaction, and holds that until its input ends.
_READER = """
if python3 -c 'import sqlite3' 2>/dev/null; then exec python3 -I -B -c '
import os, sqlite3, sys, urllib.parse
name = urllib.parse.quote(os.fsencode(sys.argv[1]))
database = sqlite3.connect("file:%s?mode=ro" % name, uri=True, isolation_level=None)
database.execute("BEGIN")
print(database.execute("SELECT count(*) FROM sqlite_master").fetchall(), flush=True)
sys.stdin.read()' "$1"
fi
exec sqlite3 -readonly -batch -bail -init /dev/null -cmd '.timeout 5000' -cmd BEGIN \\
  -cmd 'SELECT count(*) FROM sqlite_master' "$1"
"""


def is_database(copier: Copier, path: str) -> bool:
    """An encrypted database has no header, but its write-ahead log has one."""
    member, start = copier.first(path, len(SQLITE_HEADER))
    if not (member and member.isreg()):
        return False
    return start == SQLITE_HEADER or _generation(copier, path) is not None


def copy_sqlite(copier: Copier, path: str) -> Database:
    with (
        tempfile.TemporaryDirectory(dir=copier.archive.scratch) as folder,
        copier.archive.all_or_nothing(),
    ):
        private = Path(folder, "database")
        method = _copy_somehow(copier, path, private)
        problem = _damage(copier, path, private)
        if problem and method != _AT_REST:
            raise NotCopied(
                f"its copy fails SQLite's integrity check ({problem}). "
                "Stop its program, to save the files as they are"
            )
    if problem:
        copier.notes.append(f"{path} was saved as it is, but is damaged: {problem}.")
    action = copier.decide(path).action
    return Database(kind=SQLITE, path=path, roots=sqlite_files(path), action=action, method=method)


def _copy_somehow(copier: Copier, path: str, private: Path) -> str:
    copy = partial(_copy, copier, path, private)
    with suppress(ToolError):
        return copier.attempt(copy, 2)
    member, header = copier.first(path, _MODE_OFFSET + 1)
    # A reader keeps the log from starting over, and holds up no writer. Without a log it would.
    if member and header[_MODE_OFFSET:] == _WAL_MODE:
        for place in copier.host.places(path):
            with (
                suppress(ToolError),
                place.run(_READER, [place.path], member.uid, member.gid) as output,
            ):
                if next(output, None):
                    return copier.attempt(copy, 3)
    try:
        return copier.attempt(copy, 8)
    except ToolError as error:
        copier.stop.check()
        # This raises if the error was a lost connection.
        copier.first(path)
        return copier.while_paused(path, copy, str(error))


def _copy(copier: Copier, path: str, private: Path) -> str:
    """Add the files to the archive, and write them to `private` too. Returns the method.

    Each page that SQLite writes to the main file is in the log until the log starts over, which
    gives it a new header. So a log that is read after the main file, and has kept its header
    throughout, repairs whatever changed in the main file during the copy.
    """
    generation, fingerprint, found = _generation(copier, path), Fingerprint(), set()
    suffixes = ("", "-wal") if generation else ("", "-wal", "-journal")
    for file in private.parent.iterdir():
        file.unlink()
    for suffix in suffixes:
        for member, chunks in copier.tree(path + suffix):
            if not member.isreg():
                raise NotCopied(f"{member.name} is not a regular file")
            saved = copier.add(path, member, _also_to(Path(f"{private}{suffix}"), chunks))
            fingerprint.add(saved.path, member, saved.sha256)
            found.add(suffix)
    if "" not in found:
        raise NotCopied("it disappeared after the forecast listed it")
    if not generation:
        fingerprint.require_same(chain.from_iterable(copier.tree(path + s) for s in suffixes))
        return _AT_REST
    if "-wal" not in found or _generation(copier, path) != generation:
        raise Inconsistent("its write-ahead log started over while it was copied")
    return _ONE_GENERATION


def _generation(copier: Copier, path: str) -> bytes | None:
    """The header of the write-ahead log, which has a counter and a random number."""
    header = copier.first(f"{path}-wal", _WAL_HEADER_BYTES)[1]
    is_valid = len(header) == _WAL_HEADER_BYTES and header.startswith(SQLITE_JOURNAL_HEADERS)
    return header if is_valid else None


def _also_to(file: Path, chunks: Iterable[bytes]) -> Iterator[bytes]:
    with file.open("wb") as stream:
        for chunk in chunks:
            stream.write(chunk)
            yield chunk


def _damage(copier: Copier, path: str, private: Path) -> str | None:
    """What SQLite's own check finds in the private copy."""
    try:
        with closing(sqlite3.connect(private)) as database:
            database.set_progress_handler(partial(_is_stopped, copier), _STEPS_BETWEEN_CHECKS)
            database.execute("PRAGMA trusted_schema = OFF")
            (answer,) = database.execute("PRAGMA integrity_check(1)").fetchone()
    except sqlite3.Error as error:
        copier.stop.check()
        is_corrupt = getattr(error, "sqlite_errorname", "").startswith("SQLITE_CORRUPT")
        # A schema from a newer SQLite, or one that needs an extension, is called malformed too.
        if is_corrupt and "schema" not in str(error):
            return str(error)
        copier.notes.append(f"{path} was saved, but its integrity could not be checked: {error}.")
        return None
    return None if answer == "ok" else " ".join(answer.split())


def _is_stopped(copier: Copier) -> bool:
    with suppress(Exception):
        copier.stop.check()
        return False
    return True
