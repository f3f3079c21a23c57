"""What a plan says about an object, in a form in which an old and a new one can be compared."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from lab.terraform.plan import Change, Plan
from lab.terraform.references import expressions_of

# A path has no positions, because the order of a set changes once its unknown values are known.
Path = tuple[str, ...]
Leaf = tuple[Path, Any]

# A word in one case, such as RSA or gp3, is more often one of a few choices than a name.
_CHOICE = re.compile(r"[A-Z0-9_]*|[a-z0-9]{,8}")


@dataclass(frozen=True)
class Description:
    """What the new configuration asks for."""

    leaves: frozenset[Leaf]
    # The paths about which it says nothing, because they are unknown or left to the provider.
    open_paths: frozenset[Path]

    def is_closed(self, leaf: Leaf) -> bool:
        """Whether the description decides the value at this leaf's path."""
        path = leaf[0]
        if path[:1] in self.open_paths:
            return False
        return not any(path[:length] in self.open_paths for length in range(2, len(path) + 1))

    def differences(self, old: frozenset[Leaf]) -> set[Path]:
        dropped = filter(self.is_closed, old - self.leaves)
        return {path for path, _ in (*(self.leaves - old), *dropped)}

    def without(self, leaves: set[Leaf]) -> "Description":
        return Description(self.leaves - leaves, self.open_paths | {path for path, _ in leaves})


def leaves_of(values: Mapping[str, Any]) -> frozenset[Leaf]:
    """Empty values are left out, because providers switch freely between null, "", 0 and []."""
    found: list[Leaf] = []
    _collect(values, (), found)
    return frozenset(found)


def describe(plan: Plan, change: Change) -> Description:
    leaves, unknown = leaves_of(change.after), frozenset(_unknown_paths(change.unknown, ()))
    if change.creates:
        return Description(leaves, unknown)
    # An object that stays keeps its computed values, which say nothing about the configuration.
    expressions = expressions_of(plan, change.address)
    kept = leaves & leaves_of(change.before)
    computed = {leaf for leaf in kept if not _is_set(expressions, leaf[0])}
    unset = {(name,) for name in change.after.keys() - change.configured - {*change.because}}
    return Description(leaves, unknown | unset).without(computed)


def is_chosen_text(change: Change, leaf: Leaf) -> bool:
    """Whether the author made this value up, unlike a size, a switch or a provider's default."""
    path, value = leaf
    if not isinstance(value, str) or (change.configured and path[0] not in change.configured):
        return False
    is_in_map = len(path) > 1 and isinstance(change.after.get(path[0]), dict)
    return path[0] != "timeouts" and (is_in_map or not _CHOICE.fullmatch(value))


def _collect(value: Any, path: Path, found: list[Leaf]) -> None:
    if isinstance(value, dict):
        for name, inner in value.items():
            if inner:
                _collect(inner, (*path, name), found)
    elif isinstance(value, list):
        for inner in filter(None, value):
            _collect(inner, path, found)
    elif isinstance(value, str) and value[0] in "{[":
        found.append((path, _normalized(value)))
    else:
        found.append((path, value))


@lru_cache(maxsize=1024)
def _normalized(text: str) -> str:
    """Services return JSON with their own spacing and order."""
    with suppress(ValueError, RecursionError):
        return json.dumps(json.loads(text), sort_keys=True, ensure_ascii=False)
    return text


def _unknown_paths(marks: Any, path: Path) -> Iterator[Path]:
    if marks is True:
        yield path
    elif isinstance(marks, dict):
        for name, inner in marks.items():
            if inner is True:
                yield (*path, name)
            elif inner:
                yield from _unknown_paths(inner, (*path, name))
    elif isinstance(marks, list):
        for inner in filter(None, marks):
            yield from _unknown_paths(inner, path)


def _is_set(expression: Any, path: Path) -> bool:
    if isinstance(expression, list):
        return any(_is_set(block, path) for block in expression)
    if not path or "references" in expression or "constant_value" in expression:
        return True
    return path[0] in expression and _is_set(expression[path[0]], path[1:])
