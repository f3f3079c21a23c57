"""An upgrade's report for the terminal."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from rich.text import Text

from lab.report import fixes
from lab.report.formats.console import text
from lab.report.upgrade import wording
from lab.report.upgrade.accept_entries import acceptance_yaml
from lab.report.upgrade.groups import Group, grouped
from lab.report.upgrade.verdict import conditions, has_passed, marked_verdict
from lab.results.documents import UpgradeDocument
from lab.results.upgrade import Adaptation, Finding
from lab.terraform.plan import describe

_MOST_PLACES = 10
_MOST_EARLY = 5


def for_terminal(result: UpgradeDocument, accept_file: str) -> Iterator[Text]:
    yield from adaptation_lines(result.adaptations)
    for section in wording.sections(result):
        yield text("\n", (f"{section.title}:", "bold"))
        for statement, places in section.rows:
            yield text(f"  {statement}")
            yield from _place_lines(places, "    ")
    yield from finding_lines(result.findings, result)
    yield text("\n", (marked_verdict(result), "bold green" if has_passed(result) else "bold red"))
    logs = f" Logs: {', '.join(result.logs)}" if result.logs else ""
    yield text((conditions(result) + logs, "dim"))
    # What the reader can do comes last: first a way to avoid a finding, then to accept it.
    for line in fixes.for_terminal(fixes.sections(result.fixes, result.fix_proofs)):
        yield Text.assemble(*line.parts)
    if entries := acceptance_yaml(result):
        yield text(f"\nTo accept these findings, add this to {accept_file}:\n\n{entries}")


def adaptation_lines(adaptations: Sequence[Adaptation]) -> Iterator[Text]:
    if adaptations:
        yield text("\n", (f"{wording.ADAPTED}:", "bold"))
    for address, group in groupby(adaptations, key=lambda adaptation: adaptation.address):
        yield text(f"  {address}")
        yield from (text((f"    {adaptation.change}", "dim")) for adaptation in group)


def finding_lines(
    findings: Sequence[Finding], result: UpgradeDocument | None = None
) -> Iterator[Text]:
    for group in grouped(findings):
        first = group.first
        style = "bold red" if first.is_blocking else "yellow"
        yield text("\n", (wording.label(first), style), "  ", (group.title, "bold"))
        yield from _place_lines(group.places, "    " if group.findings[1:] else "  ")
        yield text(f"  {wording.what_happens(first)}")
        if cause := wording.cause(group):
            yield text(f"  {cause}")
        yield from _detail_lines(group, "  ")
        if evidence := wording.evidence(group, result):
            yield text((f"  {evidence}", "dim"))
        if group.followers:
            yield text(f"  {wording.FOLLOWERS}:")
        for follower in group.followers:
            yield text("    ", (follower.title, "bold"), f"  {_action(follower.first)}")
            yield from _place_lines(follower.places, "      ")
            yield from _detail_lines(follower, "      ", with_values=False)
        if first.log:
            yield text((f"  Terraform's output: {first.log}", "dim"))


def while_the_copy_runs(findings: Sequence[Finding]) -> Iterator[Text]:
    yield text(("Found in your real state, while the copy is still running:", "bold"))
    groups = grouped(findings)
    for group in groups[:_MOST_EARLY]:
        risks = (risk for each in (group, *group.followers) for risk in each.first.risks)
        loss = next((f"; {risk.outcome}: {risk.reason}" for risk in risks if risk.stops_apply), "")
        count = sum(len(follower.findings) for follower in group.followers)
        more = f" (and {count:,} more as a result)" if count else ""
        yield text(f"  {group.title}: {_action(group.first)}{more}{loss}")
    if rest := groups[_MOST_EARLY:]:
        yield text(f"  and {len(rest):,} more")


def _action(finding: Finding) -> str:
    return describe(finding.action, finding.because) if finding.action else str(finding.message)


def _place_lines(places: Sequence[str], indent: str) -> Iterator[Text]:
    shown, rest = wording.abridged(places, _MOST_PLACES)
    return (text((indent + place, "dim")) for place in (*shown, rest) if place)


def _detail_lines(group: Group, indent: str, with_values: bool = True) -> Iterator[Text]:
    for address, finding in group.examples:
        values = wording.differences(finding) if with_values else []
        if address and (values or finding.risks):
            yield text(f"{indent}In {address}:")
        inner = indent + "  " * bool(address)
        for risk in finding.risks:
            outcome = (risk.shown_outcome, "bold red" if risk.outcome == "erased" else "yellow")
            yield text(inner, outcome, f": {wording.consequence(risk)}")
        for value in values:
            old, new = (wording.value(value.old), "red"), (wording.value(value.new), "green")
            yield text(f"{inner}{value.attribute}: ", old, " -> ", new)
