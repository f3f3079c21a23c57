"""An upgrade's findings, for the terminal and for a pull request."""

import json
from collections.abc import Iterator, Sequence
from itertools import groupby

from rich.text import Text

from lab.report.engine_name import on_engine
from lab.report.formats import comment, markdown
from lab.report.formats.console import text
from lab.report.formats.text import one_line, yaml_text
from lab.results.documents import UpgradeDocument
from lab.results.upgrade import Adaptation, Difference, Finding
from lab.terraform.address import without_keys
from lab.terraform.pins import short_name
from lab.terraform.plan import describe

NOT_TESTED = "Adapted in the lab's copy, and therefore not tested"

_MAX_VALUE_LENGTH = 300
_MAX_VALUES = 10
_OPEN_WARNINGS = 3
_MEANINGS = {
    "error": "the new version fails",
    "perpetual": "on every apply after the upgrade",
    "on-upgrade": "once, when you upgrade",
    "already": "on every apply, before the upgrade and after it",
    "fixed": "on every apply with the old version; the upgrade fixes that",
}
_FIRST_APPLY = {
    "replace": ", but its first apply replaces this resource once more",
    "update": ", but its first apply updates this resource in place",
    "create": ", but its first apply creates this resource once more",
    "delete": ", but its first apply deletes this resource",
    "none": ", and its first apply leaves this resource alone",
}


def adaptation_lines(adaptations: Sequence[Adaptation]) -> Iterator[Text]:
    if adaptations:
        yield text("\n", (f"{NOT_TESTED}:", "bold"))
    for address, group in groupby(adaptations, key=lambda adaptation: adaptation.address):
        yield text(f"  {address}")
        yield from (text((f"    {adaptation.change}", "dim")) for adaptation in group)


def while_the_copy_runs(findings: Sequence[Finding]) -> Iterator[Text]:
    yield text(("Found in your real state, while the copy is still running:", "bold"))
    for finding in findings:
        yield text(f"  {finding.address}: {what_happens(finding)}")


def for_terminal(result: UpgradeDocument, accept_file: str) -> Iterator[Text]:
    yield from adaptation_lines(result.adaptations)
    for finding in result.findings:
        style = "bold red" if finding.is_blocking else "yellow"
        yield text("\n", (label(finding), style), "  ", (finding.address, "bold"))
        yield text(f"  {what_happens(finding)}")
        for value in finding.values:
            yield text(
                f"  {value.attribute}: ",
                (_value(value.old), "red"),
                " -> ",
                (_value(value.new), "green"),
            )
        if finding.log:
            yield text((f"  Terraform's output: {finding.log}", "dim"))
    is_blocked = any(finding.is_blocking for finding in result.findings)
    yield text(
        "\n",
        (
            f"{'✗' if is_blocked else '✓'} {verdict(result)}",
            "bold red" if is_blocked else "bold green",
        ),
    )
    yield text((f"{conditions(result)} Logs: {', '.join(result.logs)}", "dim"))
    if entries := acceptance_yaml(result):
        yield text(f"\nTo accept these findings, add this to {accept_file}:\n\n{entries}")


def for_pull_request(result: UpgradeDocument, accept_file: str) -> str:
    def table(title: str, findings: Sequence[Finding], *, is_folded: bool) -> comment.Table:
        rows = [
            [
                label(finding),
                markdown.code(finding.address),
                markdown.escaped(what_happens(finding)),
                "<br>".join(map(_difference, finding.values[:_MAX_VALUES]))
                + ("<br>and more" if finding.values[_MAX_VALUES:] else ""),
            ]
            for finding in findings
        ]
        headings = ["Finding", "Resource", "What happens", "State → plan"]
        return comment.Table(title, headings, rows, is_folded)

    blocking = [finding for finding in result.findings if finding.is_blocking]
    blocking.sort(key=lambda finding: finding.action not in (None, "replace", "delete"))
    others = [finding for finding in result.findings if not finding.is_blocking]
    is_open = any(finding.accepted or finding.first_apply == "replace" for finding in others)
    adapted = [[markdown.code(a.address), markdown.escaped(a.change)] for a in result.adaptations]
    return comment.fitted(
        f"{'✗' if blocking else '✓'} {verdict(result)}",
        [
            table("Findings", blocking, is_folded=False),
            table("Accepted, or not caused by the upgrade", others, is_folded=not is_open),
            comment.Table(NOT_TESTED, ["Resource", "Adaptation"], adapted, is_folded=True),
            comment.AcceptedEntries("upgrade", [(accept_file, e) for e in _entries(result)]),
            comment.Messages("Warning", result.warnings, _OPEN_WARNINGS),
        ],
        [conditions(result)],
    )


def conditions(result: UpgradeDocument) -> str:
    allowed = f" with {' '.join(result.allowed)}" if result.allowed else ""
    tested = f"Tested{on_engine(result.engine)}{allowed}. " if result.engine or allowed else ""
    is_let_out = any("network" in option or "unconfined" in option for option in result.allowed)
    if result.engine and not is_let_out:
        tested += "The copy was cut off from the network. "
    return f"{tested}Your real state was not tested."


def _difference(values: Difference) -> str:
    old, new = markdown.code(_value(values.old)), markdown.code(_value(values.new))
    return f"{markdown.code(values.attribute)}: {old} → {new}"


def verdict(result: UpgradeDocument) -> str:
    def side(these: dict[str, str], those: dict[str, str]) -> str:
        changed = {name: version for name, version in these.items() if those.get(name) != version}
        return ", ".join(f"{short_name(name)} {version}" for name, version in changed.items())

    old, new = side(result.before, result.after), side(result.after, result.before)
    versions = f"{old} → {new}" if old else "With no version changed"
    blocking = [finding for finding in result.findings if finding.is_blocking]
    if any(finding.kind == "error" for finding in blocking):
        return f"{versions}: the new version fails"
    counts = [
        *_counts(blocking, ""),
        *_counts([f for f in result.findings if f.accepted], " (accepted)"),
    ]
    no_counts = "nothing new" if result.findings else "nothing changes in a new copy"
    once_more = {f.address for f in result.findings if f.first_apply == "replace"}
    note = f"; the first apply replaces {len(once_more)} once more" if once_more else ""
    return f"{versions}: {', '.join(counts) or no_counts}{note}"


def _counts(findings: Sequence[Finding], note: str) -> list[str]:
    replaced = {finding.address for finding in findings if finding.action == "replace"}
    changed = {finding.address for finding in findings} - replaced
    groups = {"replaced": replaced, "changed": changed}
    return [f"{len(found)} {action}{note}" for action, found in groups.items() if found]


def label(finding: Finding) -> str:
    return f"{finding.kind} (accepted)" if finding.accepted else finding.kind


def what_happens(finding: Finding) -> str:
    if finding.action is None:
        when = " when it creates this resource" if finding.only_when_created else ""
        return f"{_MEANINGS['error']}{when}: {finding.message}"
    meaning = _MEANINGS[finding.kind] + _FIRST_APPLY.get(finding.first_apply or "", "")
    if finding.only_when_created:
        how_often = "on every apply" if finding.kind == "perpetual" else "once"
        meaning = (
            f"{how_often}, after the new version has created the resource. "
            "The plan right after the upgrade does not show this"
        )
    why = f". Accepted: {one_line(finding.why.strip())}" if finding.why else ""
    return f"{describe(finding.action, finding.because)}; {meaning}{why}"


def _value(value: object) -> str:
    written = json.dumps(value, ensure_ascii=False)
    return written if len(written) <= _MAX_VALUE_LENGTH else written[:_MAX_VALUE_LENGTH] + "..."


def acceptance_yaml(result: UpgradeDocument) -> str | None:
    entries = "".join(_entries(result))
    return f"format: 1\nupgrade:\n{entries}".rstrip() if entries else None


def _entries(result: UpgradeDocument) -> list[str]:
    changed = {short_name(n): v for n, v in result.after.items() if result.before.get(n) != v}
    entries = dict.fromkeys(
        f"  - address: {yaml_text(without_keys(finding.address))}\n"
        f"    kind: {finding.kind}\n"
        f"    action: {finding.action}\n"
        f"    because: [{', '.join(map(yaml_text, finding.because))}]\n"
        + (f"    to: {json.dumps(changed)}\n" if changed else "")
        for finding in result.findings
        if finding.is_blocking and finding.action
    )
    return list(entries)
