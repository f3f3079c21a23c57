"""Joins the findings of the two halves of an upgrade check into one list. Pure."""

from collections.abc import Mapping, Sequence

from lab.results.upgrade import Finding, Half, worst_first


def joined(by_half: Mapping[Half | None, Sequence[Finding]]) -> tuple[Finding, ...]:
    """A change that both halves have found is listed once. None has what validation has found."""
    found: dict[object, Finding] = {}
    for half, findings in by_half.items():
        for finding in findings:
            key = (finding.address, finding.action, finding.because, finding.message)
            first = found.get(key, finding)
            seen_in = (*first.seen_in, *filter(None, [half]))
            # Only the copy can tell whether a change comes back on every apply.
            kind = "perpetual" if finding.kind == "perpetual" else first.kind
            found[key] = first.model_copy(update={"seen_in": seen_in, "kind": kind})
    return tuple(worst_first(found.values()))
