"""Chooses the paths for ignore_changes: as narrow as Terraform accepts, and never too wide."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from lab.core.secrets import marked_values
from lab.terraform.plan import Change

Path = tuple[str | int, ...]

# Ignoring at least this many values, and this share of a resource's, leaves little to manage.
_MANY_VALUES = 6
_LARGE_SHARE = 0.7


def narrowest(change: Change, paths: Iterable[Sequence[Any]]) -> tuple[Path, ...]:
    return outermost(found for path in paths for found in _narrowed(change, path))


def outermost(paths: Iterable[Path]) -> tuple[Path, ...]:
    """The paths, without those that another one includes."""
    unique = dict.fromkeys(paths)
    return tuple(p for p in unique if not any(p[:end] in unique for end in range(1, len(p))))


def is_configurable(change: Change, path: Path) -> bool:
    """ignore_changes has no effect on a value that the provider alone decides."""
    name = str(path[0])
    if name in change.configured or change.unknown.get(name) is not True:
        return True
    # The plan does not list a dynamic block among what the code sets.
    before = change.before.get(name)
    return isinstance(before, list) and any(isinstance(item, dict) for item in before)


def hides_nearly_all(change: Change, paths: Sequence[Path]) -> bool:
    names = {*change.configured, *(str(path[0]) for path in paths)}
    hidden = sum(_size(at(change.after, path) or at(change.before, path)) for path in paths)
    whole = sum(_size(change.after.get(name) or change.before.get(name)) for name in names)
    return hidden >= _MANY_VALUES and hidden >= _LARGE_SHARE * whole and not _is_trigger(paths)


def is_sensitive_at(change: Change, path: Path) -> bool:
    for value, marks in ((change.before, change.before_marks), (change.after, change.after_marks)):
        if _is_marked(marks, path) or marked_values(at(value, path), at(marks, path)):
            return True
    return False


def written(change: Change, path: Path) -> str:
    """The path as ignore_changes takes it, such as settings[0].labels["team"]."""
    text = str(path[0])
    for depth, step in enumerate(path[1:], 1):
        if isinstance(step, int):
            text += f"[{step}]"
        elif _is_map(change, path[:depth]) or not step.isidentifier():
            text += f"[{literal(step)}]"
        else:
            text += f".{step}"
    return text


def literal(value: str | float | bool) -> str:
    """HCL for a number, a boolean or printable text."""
    return json.dumps(value, ensure_ascii=False).replace("${", "$${").replace("%{", "%%{")


def at(value: Any, path: Iterable[Any]) -> Any:
    for step in path:
        value = value[step] if _has(value, step) else None
    return value


def _narrowed(change: Change, wanted: Sequence[Any]) -> Iterator[Path]:
    path: Path = (wanted[0],)
    # Terraform names a set's element by its value, which ignore_changes cannot do. An element that
    # only one side has cannot be ignored by itself either.
    for step in wanted[1:]:
        sides = (at(change.before, path), at(change.after, path))
        if isinstance(step, int):
            can_enter = all(_has(side, step) for side in sides)
        else:
            can_enter = isinstance(step, str) and all(isinstance(side, dict) for side in sides)
            can_enter = can_enter and step.isprintable()
        if not can_enter or _is_secret_as_a_whole(change, path):
            break
        path = (*path, step)
    keys: list[str] = []
    if _is_map(change, path) and not _is_secret_as_a_whole(change, path):
        old, new = at(change.before, path), at(change.after, path)
        keys = [key for key in {**old, **new} if old.get(key) != new.get(key)]
        unknown = at(change.unknown, path) or {}
        keys += [key for key in unknown if unknown[key] and key not in keys]
    if keys and all(key.isprintable() for key in keys):
        yield from ((*path, key) for key in keys)
    else:
        yield path


def _is_map(change: Change, path: Path) -> bool:
    """The JSON does not tell a map from an object. An element of a list of blocks is an object."""
    sides = (at(change.before, path), at(change.after, path))
    return (
        isinstance(path[-1], str)
        and all(isinstance(side, dict) for side in sides)
        and all(isinstance(value, str) for side in sides for value in side.values())
    )


def _is_secret_as_a_whole(change: Change, path: Path) -> bool:
    return _is_marked(change.before_marks, path) or _is_marked(change.after_marks, path)


def _is_marked(marks: Any, path: Path) -> bool:
    return any(at(marks, path[:end]) is True for end in range(len(path) + 1))


def _is_trigger(paths: Sequence[Path]) -> bool:
    """Such an attribute only asks for a replacement, and describes nothing."""
    return all(path[0] in ("keepers", "triggers", "triggers_replace") for path in paths)


def _has(value: Any, step: Any) -> bool:
    if isinstance(value, list):
        return isinstance(step, int) and step < len(value)
    return isinstance(value, dict) and isinstance(step, str) and step in value


def _size(value: Any) -> int:
    """The number of settings in a value. A list of plain values is one setting."""
    if isinstance(value, dict):
        return sum(map(_size, value.values()))
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return max(map(_size, value))
    return int(bool(value))
