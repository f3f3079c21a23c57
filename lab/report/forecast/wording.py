"""The sentences that every report of a forecast uses, and the report for the terminal."""

import re
import shlex
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import get_args

from rich.filesize import decimal

from lab.core.plural import counted
from lab.report import fixes
from lab.report.engine_name import on_engine
from lab.report.forecast import causes, stores
from lab.report.forecast.order import SECTION_TITLES, blocks_without_paths, worst_first
from lab.report.forecast.rows import PathRow, first_of_each_fate, needs_titles, rows_of
from lab.report.formats.lines import Line
from lab.report.formats.text import one_line
from lab.results.documents import ForecastDocument
from lab.results.forecast import AT_RISK, AcceptedBy, DiskForecast, Fate, HostForecast
from lab.terraform.address import without_keys
from lab.terraform.plan import describe

_FATES: Sequence[str] = get_args(Fate)
_STYLES = {
    "lost": "bold red",
    "differs": "yellow",
    "unknown": "magenta",
    "restored": "green",
    "erased": "bold red",
    "left-behind": "yellow",
    "recoverable": "yellow",
    "blocked": "yellow",
    "weakened": "cyan",
}
_MOST_TYPES = 3
_NOT_CONNECTED = "To see which files are on these disks, add --inventory FILE --connect."


def for_terminal(forecast: ForecastDocument, everything: bool) -> Iterator[Line]:
    quiet = [] if everything else [host for host in forecast.hosts if is_stateless(host)]
    hosts = causes.pointing_to_fixes(forecast)
    hosts = worst_first([host for host in hosts if everything or not is_stateless(host)])
    shown = hosts if everything else causes.without_most_renamed(hosts)
    for group in causes.by_origin(shown):
        if heading := causes.shared_origin(group):
            yield Line.of("\n", (one_line(heading), "underline"))
        for host in group:
            yield from _host_lines(host, everything)
    if renamed := len(hosts) - len(shown):
        yield Line.of(f"\nAnd {counted(renamed, 'more renamed resource')}; --all lists them.")
    if quiet:
        yield Line.of("\n", (f"{_without_data(len(quiet))}; --all lists them.", "dim"))
    yield from fixes.for_terminal(fixes.sections(forecast.fixes, forecast.fix_proofs, everything))
    if forecast.restore_command:
        yield Line.of(
            "\nAfter the apply, run: ",
            (restore_command(forecast), "bold"),
            f"\n{restore_note(forecast)}",
        )
    for warning in forecast.warnings:
        yield Line.of(("\nWarning: ", "bold yellow"), re.sub(r"\n(?=\S)", "\n  ", warning))
    if note := closing_note(forecast):
        yield Line.of("\n", (note, "dim"))
    style = "bold red" if has_failed(forecast) else "bold green"
    yield Line.of("\n", (marked_verdict(forecast), style))
    if forecast.engine:
        yield Line.of((f"Inspected{on_engine(forecast.engine)}.", "dim"))


def _host_lines(host: HostForecast, everything: bool) -> Iterator[Line]:
    plan = (f"{host.plan}: " if host.plan else "", "dim")
    yield Line.of()
    yield _line(plan, (host.address, "bold"), f"  {cause(host)}")
    if host.cause:
        yield _line(("  Cause: ", "bold"), host.cause.explanation)
    for outcome, subject, reason in outcomes(host):
        fate = (f"  {outcome:<12}", _STYLES.get(outcome, "dim"))
        yield _line(fate, subject, (f"  {reason}", "dim"))
    for sentence in (*stores.consequences(host), *advice(host)):
        yield _line(f"  {sentence}")
    if backup := stores.backup(host):
        yield _line("  Take a backup first: ", (backup, "bold"))
    rows = rows_of(host, everything)
    listed = rows if everything else first_of_each_fate(rows)
    yield from _terminal_rows(listed, needs_titles(host, listed))
    if len(rows) > len(listed):
        yield Line.of(f"  and {len(rows) - len(listed)} more; --all lists every path")
    if found := summary(host):
        yield _line(f"  {found}")
    for entry in host.accepted_by:
        yield _line(f"  Accepted: {accepted_part(entry)}. ", (accepted_why(entry), "dim"))
    if host.saved:
        yield _line(f"  Saved in {host.saved}")


def _line(*parts: str | tuple[str, str]) -> Line:
    """A line break in a name or a value must not start a line that looks like one of the lab's."""
    return Line.of(*(one_line(p) if isinstance(p, str) else (one_line(p[0]), p[1]) for p in parts))


def _terminal_rows(rows: Sequence[PathRow], with_titles: bool) -> Iterator[Line]:
    section = None
    for row in rows:
        if with_titles and row.section != section:
            section = row.section
            yield Line.of((f"  {SECTION_TITLES[section]}", "bold"))
        fate = (f"  {row.fate:<9}", _STYLES.get(row.fate, "dim"))
        yield _line(fate, f"{decimal(row.size):>10}  {row.label}", (f"  {row.reason}", "dim"))
        for line in (row.diff or "").splitlines()[2:]:
            yield Line.of((f"{'':23}{line}", {"+": "green", "-": "red"}.get(line[:1], "dim")))


def is_stateless(host: HostForecast) -> bool:
    return not (
        host.inspected or host.may_hold_data or host.disks or host.risks or host.accepted_by
    )


def _without_data(count: int) -> str:
    return f"Replaced or deleted, with only what Terraform put there: {counted(count, 'resource')}"


def outcomes(host: HostForecast) -> list[tuple[str, str, str]]:
    """The outcome, the subject and the reason of each risk and each disk."""
    rows: list[tuple[str, str, str]] = [
        (risk.shown_outcome, stores.label(host), f"{risk.reason} [{risk.rule}]")
        for risk in host.own_risks
    ]
    # The disks of a machine that cannot be destroyed are not erased.
    is_blocked = any(risk.outcome == "blocked" for risk in host.risks)
    return rows + [(d.fate, disk_label(d), d.reason) for d in host.disks if not is_blocked]


def accepted_part(entry: AcceptedBy) -> str:
    return f"{entry.what} ({counted(entry.paths, 'path')})" if entry.paths else entry.what


def accepted_why(entry: AcceptedBy) -> str:
    return f"{entry.why.strip() if entry.why else 'The entry gives no reason'} ({entry.entry})"


def disk_label(disk: DiskForecast) -> str:
    return f"{disk.name} ({disk.id})" if disk.id else disk.name


def advice(host: HostForecast) -> list[str]:
    """How to keep the disks, if anything on them is at risk."""
    sentences = (disk.advice for disk in host.disks if disk.advice and host.is_blocking)
    distinct = list(dict.fromkeys(sentences))
    return [s for s in distinct if not any(other != s and s in other for other in distinct)]


def restore_command(forecast: ForecastDocument) -> str:
    if not (folder := forecast.rescue_folder):
        return forecast.restore_command or ""
    return shlex.join(["lab", "restore", f"./{folder}" if folder.startswith("-") else folder])


def restore_note(forecast: ForecastDocument) -> str:
    if not forecast.saved_at:
        return ""
    moment = datetime.fromisoformat(forecast.saved_at).astimezone()
    return (
        f"The files were saved at {moment:%Y-%m-%d %H:%M:%S %Z}. "
        "What is written after that will not come back."
    )


def closing_note(forecast: ForecastDocument) -> str | None:
    if any(host.disks and host.is_blocking and not host.inspected for host in forecast.hosts):
        return _NOT_CONNECTED
    return None


def cause(host: HostForecast) -> str:
    if without_keys(host.address).split(".")[-3:-2] == ["action"]:
        return "invoke"
    words = describe(host.action, host.because, host.reason)
    if host.disks:
        return f"{words}; {host.name} in the inventory" if host.name else words
    kind = without_keys(host.address).split(".")[-2:-1]
    affects_another_resource = host.files and kind not in (["docker_container"], ["docker_volume"])
    if affects_another_resource and host.action == "create":
        words = "create, overwriting existing files"
    return (
        f"{words}; paths are shown as {host.name} sees them" if affects_another_resource else words
    )


def summary(host: HostForecast) -> str:
    doubt, remark = f": {host.doubt}" if host.doubt else "", " (accepted)" if host.accepted else ""
    if host.own_risks and not host.inspected:
        return f"{host.doubt or ''}{remark}".strip()
    if host.disks and not host.inspected:
        disks = Counter(disk.fate for disk in host.disks)
        counted_disks = ", ".join(_disks(count, fate) for fate, count in disks.items())
        return counted_disks + (f"; but {host.doubt}" if host.doubt else "") + remark
    if not host.inspected:
        if not host.may_hold_data:
            return "no data at risk: it holds only what Terraform put there"
        return f"not inspected{doubt}{remark}"
    if host.disks and host.doubt and not any(file.fate in AT_RISK for file in host.files):
        return f"not fully inspected{doubt}{remark}"
    if host.disks and all(file.fate in ("kept", "noise") for file in host.files):
        return "nobody has changed a file on the disks that are at risk"
    counts = Counter("accepted" if file.accepted else file.fate for file in host.files)
    words = [f"{counts[fate]} {fate}" for fate in (*_FATES, "accepted") if counts[fate]]
    found = ", ".join(words) or "no files have changed since Terraform created it"
    return f"{found}; but {host.doubt}{remark}" if host.doubt else found


def _disks(count: int, fate: str) -> str:
    return f"{counted(count, 'disk')} {fate.replace('-', ' ')}"


def has_failed(forecast: ForecastDocument) -> bool:
    has_error = forecast.error or any(plan.error for plan in forecast.plans)
    return bool(has_error) or any(host.is_blocking for host in forecast.hosts)


def marked_verdict(forecast: ForecastDocument) -> str:
    return f"{'✗' if has_failed(forecast) else '✓'} {verdict(forecast)}"


def verdict(forecast: ForecastDocument) -> str:
    found = _verdict_on_examined(forecast)
    if weakened := sum(any(r.outcome == "weakened" for r in h.risks) for h in forecast.hosts):
        found += f". The protection of {counted(weakened, 'resource')} is weakened"
    if types := forecast.unexamined_updates:
        named = ", ".join(sorted(types)[:_MOST_TYPES]) + (
            " and others" * (len(types) > _MOST_TYPES)
        )
        updates = counted(sum(types.values()), "update")
        found += f". Not examined: {updates} of a type that the lab does not know ({named})"
    return found


def _verdict_on_examined(forecast: ForecastDocument) -> str:
    total, failed = len(forecast.plans), sum(bool(plan.error) for plan in forecast.plans)
    at_risk = ", ".join(_counts_at_risk(forecast.hosts))
    if failed:
        missing = f"No forecast could be made for {failed} of {total} plans"
        return f"{missing}. At risk in the rest: {at_risk}" if at_risk else missing
    if at_risk and total > 1:
        risky = len({host.plan for host in forecast.hosts if host.is_blocking})
        return f"At risk in {risky} of {total} plans: {at_risk}"
    if at_risk:
        return f"At risk in this apply: {at_risk}"
    if not forecast.hosts:
        subject = f"These {total} plans do" if total > 1 else "This apply does"
        updates = "" if forecast.unexamined_updates else ", and no update erases data"
        return f"{subject} not replace or delete anything{updates}"
    where = f" in these {total} plans" if total > 1 else ""
    if accepted := sum(map(_has_accepted_losses, forecast.hosts)):
        return f"Only accepted losses are at risk{where}, on {counted(accepted, 'resource')}"
    return f"Nothing that was inspected is at risk{where}"


def _has_accepted_losses(host: HostForecast) -> bool:
    if host.inspected:
        return any(file.accepted for file in host.files)
    return host.accepted and host.may_hold_data


def _counts_at_risk(hosts: Sequence[HostForecast]) -> list[str]:
    # A file in a volume is listed under both the volume and its container. Count it only once.
    mounting = {(host.plan, host.mounted_at.partition(":")[0]) for host in hosts if host.mounted_at}
    listed: dict[tuple[str | None, str | None], set[str]] = defaultdict(set)
    for host in hosts:
        if (host.plan, host.name) in mounting:
            listed[host.plan, host.name].update(f.path for f in host.files if f.is_blocking)
    counts: Counter[str] = Counter()
    for host in hosts:
        container, _, mount = (host.mounted_at or "").partition(":")
        twice = listed[host.plan, container]
        counts.update(f.fate for f in host.files if f.is_blocking and mount + f.path not in twice)
    words = [f"{counts[fate]:,} {fate}" for fate in AT_RISK if counts[fate]]
    unread = [h for h in hosts if blocks_without_paths(h) and not stores.worst_outcome(h)]
    by_disks = [h for h in unread if not h.inspected and any(d.fate != "kept" for d in h.disks)]
    # A volume is listed under both itself and its machine. Count it only once.
    disks = {
        (host.plan, disk.id or (host.address, disk.name)): disk.fate
        for host in by_disks
        for disk in host.disks
        if not any(risk.accepted and risk.rule == disk.rule for risk in host.risks)
    }
    fates = Counter(disks.values())
    words += [_disks(fates[f], f) for f in ("erased", "left-behind", "unknown") if fates[f]]
    words += stores.headline_counts(hosts)
    if not_inspected := len(unread) - len(by_disks):
        words.append(f"{not_inspected:,} not inspected")
    return words
