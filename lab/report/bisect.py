"""The result of `lab bisect`, for the terminal."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from lab.report.engine_name import on_engine
from lab.report.formats.console import text
from lab.report.upgrade import adaptation_lines
from lab.results.documents import BisectDocument
from lab.results.upgrade import Finding
from lab.terraform.pins import short_name
from lab.terraform.plan import describe

_HALVES = {"state": "your real state", "copy": "an applied copy"}


def reasons(findings: Sequence[Finding]) -> str:
    """One line for each finding, and below it what the change does to data."""
    lines = []
    for finding in findings:
        if finding.action:
            what = describe(finding.action, finding.because)
        else:
            message, place = finding.message or "", finding.location or ""
            what = message if place in message else f"{place}: {message}"
        lines.append(f"{finding.kind}: {finding.address}: {what}")
        lines += [f"  {risk.shown_outcome}: {risk.reason}" for risk in finding.risks]
    return "\n".join(lines)


def for_terminal(result: BisectDocument) -> Iterator[Text]:
    yield from adaptation_lines(result.adaptations)
    if result.not_tested:
        yield text("\n", ("Not tested:", "bold"))
    for entry in result.not_tested:
        yield text(f"  {entry.address}, in the {entry.half}: ", (entry.reason, "dim"))
    yield from _first_bad(result) if result.first_bad else _newest_safe(result)
    if result.checked:
        halves = " and ".join(_HALVES[half] for half in result.checked)
        stored = "" if result.is_refreshed else " The state was planned without a refresh."
        yield text((f"This rests on {halves}.{stored}", "dim"))
    for half, why in result.not_checked.items():
        yield text((f"The {half} was not checked: {why}", "dim"))
    for warning in result.warnings:
        yield text((warning, "yellow"))


def _first_bad(result: BisectDocument) -> Iterator[Text]:
    name = short_name(result.name or "")
    yield text(f"\nLast good: {name} {result.last_good}")
    yield text((f"First bad: {name} {result.first_bad}", "bold"), _effort(result))
    yield from (text(t.reason or "") for t in result.tried if t.version == result.first_bad)


def _newest_safe(result: BisectDocument) -> Iterator[Text]:
    name = short_name(result.name or "")
    bad: dict[str, list[str]] = {}
    for attempt in result.tried:
        if attempt.verdict == "bad":
            bad.setdefault(attempt.reason or "", []).append(attempt.version)
    for reason, versions in bad.items():
        yield text("\n", (f"Not safe: {name} {', '.join(versions)}", "bold"), f"\n{reason}")
    if not result.tried:
        yield text(f"\nYour {name} {result.from_version} is the newest, so nothing was run.")
    elif result.newest_safe:
        verdict = f"Newest safe: {name} {result.newest_safe}"
        yield text("\n", (verdict, "bold green"), f", from {result.from_version}", _effort(result))
        if accepted := [finding for finding in result.tried[-1].findings if finding.accepted]:
            yield text(("It has findings that you have accepted:\n" + reasons(accepted), "yellow"))
    else:
        verdict = f"No upgrade from {name} {result.from_version} was found safe"
        yield text("\n", (verdict, "bold red"), _effort(result))


def _effort(result: BisectDocument) -> str:
    count = len(result.tried)
    return f", after testing {count} version{'s' * (count != 1)}{on_engine(result.engine)}"
