"""A restore's report for the terminal: what will be done, and then what was."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime

from lab.core.plural import counted
from lab.report.formats.lines import Line
from lab.report.formats.text import one_line
from lab.results.documents import RestoreDocument
from lab.results.restore import NOT_CHOSEN, Outcome, RestoredHost, RestoredPath

_MOST_PATHS = 10
_LABELS: dict[Outcome, tuple[str, str]] = {
    "not-back": ("not back", "bold red"),
    "to-restore": ("put back", "green"),
    "back": ("back", "green"),
    "changed-since": ("changed since", "yellow"),
    "kept-both": ("both kept", "yellow"),
    "left-out": ("left out", "dim"),
}


def intention(restore: RestoreDocument, everything: bool) -> Iterator[Line]:
    """What a restore is about to do, or what a dry run would."""
    yield from _failures(restore, everything)
    for host in restore.hosts:
        yield _heading(host)
        if host.target and not host.problem:
            if host.playbook_hosts:
                yield _line(f"  First, run {restore.playbook} on {', '.join(host.playbook_hosts)}.")
            if host.restarted:
                yield _line(f"  Stop {', '.join(host.restarted)} meanwhile, and start it again.")
            yield from _paths(host, ("to-restore", "changed-since", "kept-both"), everything)
            yield from _paths(host, ("left-out",), everything)
            if any(path.replaces for path in host.paths):
                yield _line("  What is replaced is first copied into the rescue folder.")
            yield from _counts(host)
        yield from (_line(f"  {note}") for note in host.notes)
    yield Line.of("")


def dry_run_verdict(restore: RestoreDocument) -> Line:
    if restore.is_complete:
        return Line.of("This was a dry run, so nothing was changed.")
    return Line.of(("✗ This dry run found that not everything would be put back.", "bold red"))


def result(restore: RestoreDocument, everything: bool) -> Iterator[Line]:
    yield from _failures(restore, everything)
    for host in (host for host in restore.hosts if host.target):
        yield _heading(host)
        if host.changed_tasks is not None:
            changed = ", ".join(host.changed_tasks[:_MOST_PATHS]) or "nothing"
            more = ", ..." if host.changed_tasks[_MOST_PATHS:] else "."
            yield _line(f"  {restore.playbook} changed: {changed}{more}")
        yield from _paths(host, ("back", "changed-since", "kept-both", "left-out"), everything)
        yield from _counts(host)
        if kept := [path for path in host.paths if path.outcome == "kept-both"]:
            diff = "" if any(path.diff for path in kept) else " --diff shows the differences."
            yield _line(
                f"  Where both are kept, the host has the new version, and {host.archive} has the "
                f"saved one.{diff} --overwrite --path PATH puts a saved one back."
            )
        if host.copies:
            yield _line(f"  What was replaced is in {', '.join(host.copies)}.")
        yield from (_line(f"  {note}") for note in host.notes)
    yield Line.of("")
    yield _verdict(restore)


def _verdict(restore: RestoreDocument) -> Line:
    if not restore.is_complete:
        missing = sum(host.counts.get("not-back", 0) for host in restore.hosts)
        # A restore that ended early has not checked the paths that it gives no reason for.
        paths = (path for host in restore.hosts for path in host.paths)
        is_sure = all(path.reason for path in paths if path.outcome == "not-back")
        state = "not back" if is_sure else "not known to be back"
        amount = f": {counted(missing, 'saved path')} {'is' if missing == 1 else 'are'} {state}"
        words = f"✗ The restore is not complete{amount if missing else ''}."
        return Line.of((words, "bold red"), " Remove the cause, and run this command again.")
    times = [host.saved_at for host in restore.hosts if host.saved_at and host.target]
    later = f" What was written after {_time(min(times))} was not saved." if times else ""
    return Line.of(("✓ Every saved path is back, or was left out on purpose.", "bold green"), later)


def _failures(restore: RestoreDocument, everything: bool) -> Iterator[Line]:
    for failure in restore.not_saved:
        yield _line(("✗ Not in this rescue: ", "bold red"), failure)
    for host in restore.hosts:
        if host.has_failed or any(path.outcome == "not-back" for path in host.paths):
            problem = f": {host.problem}" if host.problem else ""
            yield _line((f"✗ {host.kind} {host.saved_from}", "bold red"), problem)
            yield from _paths(host, ("not-back",), everything)
            for name in host.left_stopped:
                yield _line(f"  {name} is left stopped. Run this command again to start it.")
            yield Line.of("")


def _heading(host: RestoredHost) -> Line:
    into = f" → {host.target}" if host.target and host.target != host.saved_from else ""
    saved = f"  saved {_time(host.saved_at)}" if host.saved_at else ""
    return _line((f"{host.kind} {host.saved_from}{into}", "bold"), (saved, "dim"))


def _paths(host: RestoredHost, outcomes: Sequence[Outcome], everything: bool) -> Iterator[Line]:
    groups = defaultdict(list)
    for path in host.paths:
        # The counts cover the files that the user chose to leave out.
        if everything or path.database or path.reason != NOT_CHOSEN:
            groups[path.outcome].append(path)
    for outcome in outcomes:
        paths = sorted(groups[outcome], key=lambda path: (not path.database, not path.replaces))
        label, style = _LABELS[outcome]
        hidden = 0
        for number, path in enumerate(paths):
            if everything or number < _MOST_PATHS or path.database or path.advice or path.diff:
                yield from _path_lines(path, label, style)
            else:
                hidden += 1
        if hidden:
            yield _line(f"  {'':14}and {hidden:,} more, which --all lists")


def _path_lines(path: RestoredPath, label: str, style: str) -> Iterator[Line]:
    kind = f" ({path.database} database)" if path.database else ""
    is_replacing = path.replaces and path.outcome == "to-restore"
    reason = "" if path.outcome == "to-restore" else path.reason
    detail = "it replaces the new host's version" if is_replacing else reason
    yield _line(
        (f"  {label:14}", style), path.path + kind, (f"  {detail}" if detail else "", "dim")
    )
    for text in (path.advice, path.diff):
        yield from (_line(f"  {'':16}{line}") for line in (text or "").splitlines())


def _counts(host: RestoredHost) -> Iterator[Line]:
    words = {**{o: label for o, (label, _) in _LABELS.items()}, "to-restore": "to put back"}
    if parts := [f"{host.counts[o]:,} {words[o]}" for o in _LABELS if host.counts.get(o)]:
        yield _line(f"  {counted(sum(host.counts.values()), 'path')}: {', '.join(parts)}.")


def _time(moment: datetime) -> str:
    return f"{moment.astimezone():%Y-%m-%d %H:%M:%S %Z}"


def _line(*parts: str | tuple[str, str]) -> Line:
    return Line.of(*(one_line(p) if isinstance(p, str) else (one_line(p[0]), p[1]) for p in parts))
