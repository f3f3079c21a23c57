"""A forecast for the reviewer of a pull request: one table for each severity, the worst first."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from rich.filesize import decimal

from lab.core.plural import counted
from lab.report import fixes
from lab.report.engine_name import on_engine
from lab.report.forecast import causes, stores, wording
from lab.report.forecast.accept_entries import accepting_entries
from lab.report.forecast.order import Severity, severity_of, severity_of_section, worst_first
from lab.report.forecast.rows import MAX_ROWS_PER_FATE, PathRow, first_of_each_fate, rows_of
from lab.report.formats import comment
from lab.report.formats.markdown import code, escaped
from lab.results.documents import ForecastDocument
from lab.results.forecast import AcceptedBy, HostForecast

_TITLES = {
    Severity.DATA: "Data",
    Severity.HAND_EDITS: "Hand edits: configuration, cron jobs, users and packages",
    Severity.NOT_INSPECTED: "Not inspected",
    Severity.REGENERATED: "At risk, but usually regenerated",
    Severity.NOT_AT_RISK: "Not at risk",
}
_DATA_STORES = "Databases and other data stores"
_WEAKENED = "Nothing is lost now, but a protection is weakened"
_FOLDED = (_TITLES[Severity.REGENERATED], _TITLES[Severity.NOT_AT_RISK])
_HEADINGS = ["Resource", "Fate", "What", "Why"]
# With many resources, each gets fewer rows, so that more of the resources fit.
_ROWS_FOR_ALL_RESOURCES = 150
_MIN_ROWS_PER_FATE = 3
_OPEN_WARNINGS = 3
_OPEN_ERRORS = 20
_ONLY_AFTER_REVIEW = "In CI, do that in the job that applies, after the review."


def for_pull_request(forecast: ForecastDocument) -> str:
    ordered = worst_first(causes.pointing_to_fixes(forecast))
    hosts = [(host, rows_of(host, everything=False)) for host in ordered]
    share = _ROWS_FOR_ALL_RESOURCES // max(1, sum(bool(rows) for _, rows in hosts))
    rows_per_fate = max(_MIN_ROWS_PER_FATE, min(share, MAX_ROWS_PER_FATE))
    data, *other_titles = _TITLES.values()
    tables: dict[str, list[list[str]]] = {
        t: [] for t in (data, _DATA_STORES, *other_titles, _WEAKENED)
    }
    for host, rows in hosts:
        if host.accepted_by and not host.is_blocking:
            continue
        for severity, cells in _cells_by_severity(host, rows, rows_per_fate).items():
            # Data stores have their own table, so that many machines cannot crowd them out.
            title = _DATA_STORES if severity == Severity.DATA and host.note else _TITLES[severity]
            is_weakened = any(risk.outcome == "weakened" for risk in host.risks)
            tables[_WEAKENED if is_weakened and not host.is_blocking else title] += cells
    findings = [
        comment.Table(title, _HEADINGS, rows, title in _FOLDED, omits_repeats=True)
        for title, rows in tables.items()
    ]
    why = _causes(ordered)
    accepted = [_accepted_cells(host, entry) for host, _ in hosts for entry in host.accepted_by]
    errors = [plan.error for plan in forecast.plans if plan.error]
    errors = errors or (forecast.error or "").splitlines()
    checked = [[code(plan.name)] for plan in forecast.plans if not plan.error]
    note = wording.closing_note(forecast)
    return comment.fitted(
        wording.marked_verdict(forecast),
        [
            comment.Messages("Error", errors, _OPEN_ERRORS),
            *(table for table in (*findings, why) if not table.is_folded),
            fixes.CommentPart(fixes.sections(forecast.fixes, forecast.fix_proofs)),
            comment.Table("Accepted", ["Resource", "What", "Why"], accepted, folds_long=False),
            *(table for table in findings if table.is_folded),
            comment.AcceptedEntries("forecast", accepting_entries(forecast.plans, hosts)),
            comment.Messages("Warning", forecast.warnings, _OPEN_WARNINGS),
            *([why] if why.is_folded else []),
            comment.Table("What was checked", ["Plan"], checked, is_folded=True),
        ],
        [
            f"{note} {_ONLY_AFTER_REVIEW}" if note else None,
            f"Inspected{on_engine(forecast.engine)}." if forecast.engine else None,
        ],
    )


def _causes(hosts: Sequence[HostForecast]) -> comment.Table:
    rows = [
        [code(host.cause.origin), _name(host), escaped(host.cause.explanation)]
        for group in causes.by_origin(causes.without_most_renamed(hosts))
        for host in group
        if host.cause
    ]
    is_folded = not any(host.cause and host.is_blocking for host in hosts)
    return comment.Table("Causes", ["Origin", "Resource", "Why"], rows, is_folded, True)


def _cells_by_severity(
    host: HostForecast, rows: Sequence[PathRow], rows_per_fate: int
) -> dict[Severity, list[list[str]]]:
    worst = severity_of(host)
    cells: dict[Severity, list[list[str]]] = defaultdict(list)
    cells[worst] += [*_risk_cells(host), *_disk_cells(host)]
    listed = first_of_each_fate(rows, rows_per_fate)
    for row in listed:
        # A path that could not be read has the size 0, which would look as if it were empty.
        size = f" {decimal(row.size).replace(' ', '&nbsp;')}" if row.size else ""
        what = code(row.label) + size
        cells[severity_of_section(row.section)].append([row.fate, what, escaped(row.reason)])
    left_out = Counter(severity_of_section(row.section) for row in rows)
    left_out.subtract(severity_of_section(row.section) for row in listed)
    for severity, count in (+left_out).items():
        cells[severity].append(["", f"and {counted(count, 'more row')}", "`--all` lists them"])
    if wording.summary(host) and (host.doubt or not host.is_blocking or not cells[worst]):
        fate = "at risk" if host.is_blocking else ""
        cells[worst].append([fate, "", escaped(wording.summary(host))])

    # Every row names its resource, because a table may be folded or cut after any row.
    name = _name(host)
    first = f"{name}<br>{escaped(wording.cause(host))}"
    return {
        severity: [[name if index else first, *line] for index, line in enumerate(lines)]
        for severity, lines in cells.items()
    }


def _accepted_cells(host: HostForecast, entry: AcceptedBy) -> list[str]:
    what = code(wording.accepted_part(entry))
    if host.accepted:
        reasons = (
            f"{risk.shown_outcome}: {stores.label(host)}: {risk.reason}" for risk in host.own_risks
        )
        found = "; ".join(reasons) or wording.summary(host)
        what = f"{escaped(wording.accepted_part(entry))}<br>{escaped(found)}"
    resource = f"{_name(host)}<br>{escaped(wording.cause(host))}"
    return [resource, what, escaped(wording.accepted_why(entry))]


def _name(host: HostForecast) -> str:
    return (f"{code(host.plan)}<br>" if host.plan else "") + code(host.address)


def _risk_cells(host: HostForecast) -> Iterator[list[str]]:
    """The last row also says what the store holds, and how to keep that."""
    for number, risk in enumerate(host.own_risks, 1):
        lines = [f"{escaped(risk.reason)} ({code(risk.rule)})"]
        if number == len(host.own_risks):
            lines += map(escaped, stores.consequences(host))
            lines += [f"Take a backup first: {code(b)}" for b in [stores.backup(host)] if b]
        yield [risk.shown_outcome, code(stores.label(host)), "<br>".join(lines)]


def _disk_cells(host: HostForecast) -> Iterator[list[str]]:
    """The disks that are at risk. Each piece of advice goes with the first disk that it is for."""
    unsaid = wording.advice(host)
    for disk in host.disks:
        if disk.fate != "kept" and not any(risk.outcome == "blocked" for risk in host.risks):
            why = escaped(disk.reason)
            if disk.advice in unsaid:
                unsaid.remove(disk.advice)
                why += f"<br>{escaped(disk.advice)}"
            yield [disk.fate, code(wording.disk_label(disk)), why]
