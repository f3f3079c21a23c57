"""Joins the findings of the two halves of an upgrade check into one list. Pure."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from lab.results.upgrade import Finding, Half, worst_first


def joined(by_half: Mapping[Half | None, Sequence[Finding]]) -> tuple[Finding, ...]:
    """A change that both halves have found is listed once. None has what validation has found.

    The halves are compared attribute by attribute. Each attribute keeps the kind that the copy
    gives it, so an entry that accepts the copy's finding also accepts the same change in the state.
    """
    by_resource: dict[str, list[Finding]] = defaultdict(list)
    for half in ("state", "copy", None):
        for finding in by_half.get(half, ()):
            others = by_resource[finding.address]
            seen = finding.model_copy(update={"seen_in": (half,) if half else ()})
            others[:] = _with(others, seen)
    return tuple(worst_first(finding for found in by_resource.values() for finding in found))


def _with(earlier: Sequence[Finding], new: Finding) -> Iterator[Finding]:
    rest: Finding | None = new
    for finding in earlier:
        if rest and _supersedes(finding, rest):
            yield finding.model_copy(update={"action_in_copy": rest.action})
            rest = None
            continue
        if rest is None or not _overlap(finding, rest):
            yield finding
            continue
        both = finding.only(rest.because)
        # Only the copy can tell whether a change comes back on every apply.
        yield both.model_copy(update={"seen_in": finding.seen_in + rest.seen_in, "kind": rest.kind})
        if own := set(finding.because) - set(rest.because):
            yield finding.only(own)
        others = set(rest.because) - set(finding.because)
        rest = rest.only(others) if others else None
    if rest:
        yield rest


def _supersedes(real: Finding, in_copy: Finding) -> bool:
    """The copy's one-time update never happens to a real object that the upgrade destroys."""
    is_once = (in_copy.kind, in_copy.action) == ("on-upgrade", "update")
    is_destroyed = real.action in ("replace", "delete") and "state" in real.seen_in
    is_from_copy = in_copy.seen_in == ("copy",) and not in_copy.only_when_created
    return is_once and is_from_copy and is_destroyed and not real.pending_action


def _overlap(first: Finding, second: Finding) -> bool:
    if first.action != second.action or set(first.seen_in) & set(second.seen_in):
        return False
    if first.kind == "error":
        return (first.message, first.location) == (second.message, second.location)
    is_same_cause = first.because == second.because or set(first.because) & set(second.because)
    return bool(is_same_cause) and first.is_blocking and second.is_blocking
