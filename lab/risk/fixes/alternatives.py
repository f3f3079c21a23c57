"""Tells which fixes can be applied together, and which are ways to do the same thing."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from lab.risk.fixes.model import Fix, FixKind

# Fixes of different kinds are alternatives if they mend the same problem of the same object.
_PROBLEMS: dict[FixKind, str] = {
    **dict.fromkeys(("moved", "removed", "state-rm", "for-each", "state-mv"), "address"),
    **dict.fromkeys(("ignore-changes", "pinned-value", "deliver-file"), "value"),
}


def alternative_rounds(fixes: Sequence[Fix]) -> list[list[Fix]]:
    """Divide fixes so that no two in a list are alternatives. The first list has the earliest."""
    rounds: dict[int, list[Fix]] = defaultdict(list)
    kinds: dict[int, dict[tuple[str, str], FixKind]] = defaultdict(dict)
    for fix in fixes:
        number = 0
        while any(kinds[number].get(key, fix.kind) != fix.kind for key in _mended(fix)):
            number += 1
        kinds[number].update(dict.fromkeys(_mended(fix), fix.kind))
        rounds[number].append(fix)
    return list(rounds.values())


def compatible(fixes: Sequence[Fix], others: Sequence[Fix]) -> list[Fix]:
    """The fixes that are no alternative to any of the others."""
    kinds = {key: other.kind for other in others for key in _mended(other)}
    return [f for f in fixes if all(kinds.get(key, f.kind) == f.kind for key in _mended(f))]


def _mended(fix: Fix) -> Iterator[tuple[str, str]]:
    return ((_PROBLEMS.get(fix.kind, fix.kind), address) for address in fix.keeps)
