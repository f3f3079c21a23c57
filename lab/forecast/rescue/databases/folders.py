"""Copies a database that is a whole folder."""

from collections.abc import Callable, Iterator
from functools import partial

from lab.core.errors import ToolError
from lab.core.filesystem import is_within
from lab.forecast.examination import ArchiveMember
from lab.forecast.rescue.databases import postgresql
from lab.forecast.rescue.databases.copying import Copier, Fingerprint, NotCopied
from lab.rescue.databases import POSTGRESQL, FolderKind
from lab.rescue.manifest import Database

# Gives the real path of a link's target, or None if that is outside of what can be read.
Resolver = Callable[[str], str | None]


def copy_folder(copier: Copier, path: str, kind: FolderKind, resolve: Resolver) -> Database:
    def database(roots: list[str], method: str) -> Database:
        action = copier.decide(path).action
        return Database(kind=kind.kind, path=path, roots=tuple(roots), action=action, method=method)

    refusal = ""
    if kind.kind == POSTGRESQL and postgresql.may_be_running(copier, path):
        for place in copier.host.places(path):
            try:
                copier.attempt(partial(postgresql.base_backup, copier, path, place), 1)
                return database([path], "a base backup through the running server")
            except ToolError as error:
                copier.stop.check()
                refusal = refusal or f", and there was no base backup ({error})"
    copy = partial(_copy, copier, path, kind, resolve)
    try:
        return database(copier.attempt(copy, 3), "read twice, with no change in between")
    except ToolError as error:
        copier.stop.check()
        # This raises if the error was a lost connection.
        copier.first(path)
        roots = copier.while_paused(path, copy, f"{error}{refusal}")
        return database(roots, "read twice while its program was paused")


def _copy(copier: Copier, path: str, kind: FolderKind, resolve: Resolver) -> list[str]:
    """Returns the folder, and the other folders of the database that it has links to."""
    roots, fingerprint = [path], Fingerprint()

    def members() -> Iterator[ArchiveMember]:
        # The list grows during the loop.
        for root in roots:
            yield from (
                one for one in copier.tree(root) if not kind.is_transient(path, one[0].name)
            )

    is_empty = True
    for member, chunks in members():
        if member.issym() and kind.leads_to_data(path, member.name):
            target = resolve(member.name)
            if not target:
                raise NotCopied(
                    f"{member.name} leads to more of its files, in {member.linkname}, which the "
                    "lab cannot read from here. Back it up with the database's own tools"
                )
            roots += [] if any(is_within(target, root) for root in roots) else [target]
        saved, is_empty = copier.add(path, member, chunks), False
        fingerprint.add(saved.path, member, saved.sha256)
    if is_empty:
        raise NotCopied("it disappeared after the forecast listed it")
    fingerprint.require_same(members())
    return roots
