"""The words that all reports of an upgrade share."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pydantic import JsonValue

from lab.core.secrets import MASK
from lab.report.formats.text import one_line
from lab.report.upgrade.groups import Group, by_key, place
from lab.results.documents import UpgradeDocument
from lab.results.upgrade import Difference, Finding, PendingChange, ToolMessage
from lab.risk.model import Risk
from lab.terraform.address import path_step
from lab.terraform.plan import describe

ADAPTED = "Adapted in the lab's copy, and therefore not tested"
FOLLOWERS = "Changed only as a result"

_MAX_VALUE_LENGTH = 300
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
_OUTPUTS = "Whatever reads these from your state gets another value, or none"
_HALVES = {"state": "In your real state", "copy": "In the copy"}


@dataclass(frozen=True)
class Section:
    """Something other than findings: statements, each with the resources that it is about."""

    title: str
    rows: Sequence[tuple[str, Sequence[str]]]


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


def cause(group: Group) -> str:
    """The cause, unless the finding's own values show all of it."""
    found = group.first.cause
    if not found or (found.kind == "attribute" and found.origin == group.first.address):
        return ""
    example = f" of {group.first.address}" if group.findings[1:] else ""
    return one_line(f"Cause{example}: {found.explanation}")


def evidence(group: Group, result: UpgradeDocument | None) -> str:
    """Say which half has found this, and what the other half says."""
    finding, sentences = group.first, []
    if finding.kind in ("already", "fixed"):
        # Only the copy can tell this, and the real state may well have the same change pending.
        return ""
    if finding.seen_in == ("copy",):
        sentences.append("Seen only in the copy.")
        addresses = {member.address for member in group.findings}
        in_state = [f for f in result.findings if "state" in f.seen_in] if result else []
        if len(addresses) == 1 and (own := [f for f in in_state if f.address in addresses]):
            sentences.append(f"For your real state, see the other finding on {own[0].address}.")
    elif finding.action_in_copy:
        in_copy = describe(finding.action_in_copy)
        sentences.append(f"This is true of your real state. A new copy only gets an {in_copy}.")
    elif finding.seen_in:
        also = " and in the copy" if "copy" in finding.seen_in else ""
        sentences.append(f"Seen in your real state{also}.")
    if names := [each.attribute for each in finding.values if _differs_only_in_form(each)]:
        sentences.append(f"In {', '.join(names)}, only empty values change, such as null to {{}}.")
    if finding.pending_action:
        sentences.append(
            f"This adds to a change that is pending anyway ({finding.pending_action})."
        )
    return " ".join(sentences)


def differences(finding: Finding) -> list[Difference]:
    """The values that differ, each at its own path, so that a large block cannot hide them."""
    forcing = tuple(path + end for path in finding.forced_by for end in ".[")
    found = []
    for each in (each for each in finding.values if not _differs_only_in_form(each)):
        leaves = list(_leaves(each.attribute, each.old, each.new)) or [each]
        # The other values of a replaced resource differ only because it is created again.
        found += [leaf for leaf in leaves if f"{leaf.attribute}.".startswith(forcing)] or leaves
    return found


def _leaves(path: str, old: JsonValue, new: JsonValue) -> Iterator[Difference]:
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            yield from _leaves(path + path_step(key), old.get(key), new.get(key))
    elif (
        isinstance(old, list)
        and isinstance(new, list)
        and len(old) == len(new)
        and all(isinstance(block, dict) for block in (*old, *new))
    ):
        for index, blocks in enumerate(zip(old, new, strict=True)):
            yield from _leaves(f"{path}[{index}]", *blocks)
    elif old != new:
        yield Difference(attribute=path, old=old, new=new)


def _differs_only_in_form(values: Difference) -> bool:
    # A finding's values have no empty fields, and masked ones look alike whatever they are.
    return values.old == values.new and MASK not in json.dumps(values.old)


def consequence(risk: Risk) -> str:
    return f"{risk.reason}. {risk.recovery}" if risk.recovery else risk.reason


def sections(result: UpgradeDocument) -> Iterator[Section]:
    warnings = by_key(result.deprecations, lambda warning: _kind_of_warning(warning.message))
    untested = by_key(result.not_tested, lambda entry: (entry.half, entry.reason))
    outputs = list(result.changed_outputs)
    rows = {
        "Not tested": [
            (f"{_HALVES[same[0].half]}: {same[0].reason}", [entry.address for entry in same])
            for same in untested
        ],
        "Changed outputs": [(_OUTPUTS, outputs)] if outputs else [],
        "New warnings": [(_warning(same), list(map(place, same))) for same in warnings],
        "Pending without the upgrade, and so not its fault": [
            (_pending(same[0]), [change.address for change in same])
            for same in by_key(result.pending, _pending)
        ],
    }
    return (Section(title, found) for title, found in rows.items() if found)


def _kind_of_warning(message: str) -> str:
    """A warning about ignore_changes differs for each attribute, but asks for the same."""
    summary = message.partition(". ")[0]
    return summary if summary == "Redundant ignore_changes element" else message


def _warning(same: Sequence[ToolMessage]) -> str:
    messages = {warning.message for warning in same}
    return same[0].message if len(messages) == 1 else _kind_of_warning(same[0].message)


def _pending(change: PendingChange) -> str:
    words = describe(change.action, change.because)
    if change.after_upgrade in (None, change.action):
        return words
    return f"{words}; after the upgrade: {describe(change.after_upgrade or 'none')}"


def abridged(names: Sequence[str], most: int) -> tuple[Sequence[str], str]:
    """The first names, and words for the rest."""
    return names[:most], f"and {len(names) - most:,} more" if names[most:] else ""


def value(given: object) -> str:
    written = json.dumps(given, ensure_ascii=False)
    return written if len(written) <= _MAX_VALUE_LENGTH else written[:_MAX_VALUE_LENGTH] + "..."
