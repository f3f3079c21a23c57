"""Turns the state of a host's restore into its record, with the secrets masked."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace

from lab.core.errors import display_path
from lab.restore.host_restore import HostRestore
from lab.results.restore import Outcome, RestoredHost, RestoredPath

_MAX_NAMED_PATHS = 10


def record_of(host: HostRestore, *, is_final: bool) -> RestoredHost:
    """Unless `is_final`, what is still to be restored is no failure."""
    archive, secrets = host.archive, host.context.tools.secrets

    def hide(text: str) -> str:
        return _readable(secrets.hide(text))

    def hide_in(message: str) -> str:
        return _readable(secrets.hide_in_message(message))

    def settled(outcome: Outcome) -> Outcome:
        return "not-back" if outcome == "to-restore" and (is_final or host.problem) else outcome

    counts = Counter(settled(item.outcome) for item in host.saved.items.values())
    paths = [
        replace(
            path,
            path=hide(path.path),
            outcome=(outcome := settled(path.outcome)),
            reason=hide_in(path.reason) if outcome == path.outcome else "",
            advice=path.advice and hide(path.advice),
            diff=path.diff and hide(path.diff),
        )
        for path in _paths(host, is_final=is_final)
    ]
    notes = [*archive.notes, *host.notes, *(host.successor.notes if host.successor else ())]
    return RestoredHost(
        kind=archive.kind,
        saved_from=hide(archive.saved_from),
        archive=hide(display_path(host.context.rescue.folder / archive.file)),
        saved_at=archive.saved_at,
        target=hide(host.successor.name) if host.successor else None,
        problem=host.problem and _readable(host.problem),
        playbook_hosts=tuple(map(hide, host.playbook_hosts)),
        changed_tasks=None if host.changed_tasks is None else tuple(map(hide, host.changed_tasks)),
        restarted=tuple(hide(p.name) for p in host.programs if p.handling != "pause"),
        left_stopped=tuple(hide(p.name) for p in host.progress.to_start if is_final),
        counts=dict(counts),
        paths=tuple(paths),
        copies=tuple(hide(display_path(file)) for file in host.copies),
        notes=(*map(hide_in, dict.fromkeys(notes)), *_notes_on_paths(host, hide)),
    )


def _paths(host: HostRestore, *, is_final: bool) -> Iterator[RestoredPath]:
    awaits_playbook = host.playbook_hosts and not (is_final or host.context.options.overwrites)
    for database in host.saved.databases:
        record = database.record
        yield RestoredPath(
            record.path, database.outcome, database.reason, record.kind, database.replaces
        )
    databases = {database.record.path for database in host.saved.databases}
    for path, item in host.saved.items.items():
        if item.saved.database not in databases and (item.outcome != "back" or item.replaces):
            advice = item.saved.advice or None
            if awaits_playbook and (item.outcome, item.saved.action) == ("to-restore", "keep-both"):
                advice = "If the playbook writes another version, both are kept instead."
            yield RestoredPath(
                path, item.outcome, item.reason, None, item.replaces, advice, item.diff
            )


def _notes_on_paths(host: HostRestore, hide: Callable[[str], str]) -> Iterator[str]:
    def listed(texts: list[str]) -> str:
        more = len(texts) - _MAX_NAMED_PATHS
        return hide(", ".join(texts[:_MAX_NAMED_PATHS])) + (f" and {more} more" if more > 0 else "")

    if deleted := list(host.archive.deleted):
        yield f"These paths had been deleted on the old host, and stay: {listed(deleted)}."
    for is_certain, words in (
        (True, "are not back"),
        (False, "were sent, but cannot be read back"),
    ):
        if lost := [
            f"{path} ({', '.join(names)})"
            for path, (names, certainty) in host.lost_attributes.items()
            if certainty == is_certain
        ]:
            yield f"These extended attributes {words}: {listed(lost)}."


def _readable(text: str) -> str:
    """JSON cannot hold the bytes of a name that is not UTF-8."""
    return text.encode(errors="surrogateescape").decode(errors="backslashreplace")
