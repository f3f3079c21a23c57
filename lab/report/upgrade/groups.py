"""Groups the findings that have one cause, so that every report lists that cause once."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from lab.core.plural import counted
from lab.results.upgrade import Finding, ToolMessage, worst_first
from lab.terraform.address import without_keys

_Item = TypeVar("_Item")
_MOST_EXAMPLES = 3


@dataclass(frozen=True)
class Group:
    findings: Sequence[Finding]
    # What changes only because it refers to one of these resources, directly or through others.
    followers: Sequence["Group"] = ()

    @property
    def first(self) -> Finding:
        return self.findings[0]

    @property
    def title(self) -> str:
        if len(self.findings) == 1:
            return self.first.address
        if self.first.kind == "error":
            return counted(len(self.findings), "place")
        return f"{counted(len(self.findings), 'resource')} of type {_type_of(self.first)}"

    @property
    def places(self) -> list[str]:
        """What the title leaves out: the addresses of several findings, and files and lines."""
        if len(self.findings) == 1:
            return [self.first.location] if self.first.location else []
        return list(map(place, self.findings))

    @property
    def examples(self) -> list[tuple[str | None, Finding]]:
        """A few findings whose values or risks differ, with their addresses unless all agree."""
        alike = by_key(self.findings, lambda finding: repr((finding.values, finding.risks)))
        if len(alike) == 1:
            return [(None, self.first)]
        return [(found[0].address, found[0]) for found in alike[:_MOST_EXAMPLES]]


def grouped(findings: Iterable[Finding]) -> list[Group]:
    """The groups, worst first. A group is as bad as the worst finding that follows from it."""
    ordered = worst_first(findings)
    replaced = {f.address: f for f in reversed(ordered) if f.action == "replace" and f.is_blocking}

    def root(finding: Finding) -> Finding:
        chain = [finding]
        while finding.is_blocking and (cause := replaced.get(chain[-1].caused_by or "")):
            if cause in chain:
                return finding
            chain.append(cause)
        return chain[-1]

    return [
        Group(
            [finding for finding in family if root(finding) is finding],
            [Group(found) for found in by_key((f for f in family if root(f) is not f), _cause)],
        )
        for family in by_key(ordered, lambda finding: _cause(root(finding)))
    ]


def by_key(items: Iterable[_Item], key: Callable[[_Item], Hashable]) -> list[list[_Item]]:
    found = defaultdict(list)
    for item in items:
        found[key(item)].append(item)
    return list(found.values())


def place(subject: Finding | ToolMessage) -> str:
    return f"{subject.address} ({subject.location})" if subject.location else subject.address


def _cause(finding: Finding) -> Hashable:
    shared = (finding.kind, finding.seen_in, finding.only_when_created, finding.accepted)
    if finding.kind == "error":
        return *shared, (finding.message or "").replace(finding.address, "")
    return (
        *shared,
        (_type_of(finding), finding.action, finding.because, finding.why),
        (finding.first_apply, finding.pending_action, finding.action_in_copy),
        frozenset((risk.outcome, risk.rule) for risk in finding.risks),
    )


def _type_of(finding: Finding) -> str:
    return finding.type or "".join(without_keys(finding.address).split(".")[-2:-1])
