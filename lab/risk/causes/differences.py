"""Finds the innermost values that a change alters, and writes them for display."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Any

from lab.core.secrets import MASK
from lab.risk.causes.credentials import is_credential
from lab.terraform.plan import Change

Path = tuple[str | int, ...]

UNKNOWN: Any = type("Unknown", (), {"__repr__": lambda _: "(known after apply)"})()
_LONGEST_VALUE = 60
_MOST_BLOCKS_TO_PAIR = 16
# Files, scripts and environments often hold secrets that nobody has marked as sensitive.
_CONTENT = re.compile(
    r"(\w+_)?(content|script|user_data|custom_data)(_base64)?|env|environment(_variables)?|command"
    r"|user-data|startup-script"
)
_NOT_SHOWN = "(not shown)"


@dataclass(frozen=True)
class Sensitive:
    value: Any


@dataclass(frozen=True)
class Difference:
    path: Path
    # The path as people write it: without the index of a block that occurs once.
    name: str
    old: Any = field(repr=False)
    new: Any = field(repr=False)
    # True if `old` and `new` are only the elements that a list or a set loses and gains.
    is_partial: bool = False

    @property
    def is_unknown(self) -> bool:
        return any(leaf is UNKNOWN for leaf in leaves(self.new))

    @property
    def is_sensitive(self) -> bool:
        sides = [self.old, self.new]
        return has_sensitive(sides) or any(is_credential(self.path, side) for side in sides)

    @property
    def is_content(self) -> bool:
        return any(_CONTENT.fullmatch(str(step)) for step in self.path)

    @property
    def is_only_in_form(self) -> bool:
        """Providers switch freely between null and an empty value."""
        return not (_plain(self.old) or _plain(self.new))

    def shown(self, hide: Callable[[str], str], *, masked: bool = False) -> tuple[str, str]:
        # A secret's earlier value is a secret too, although the plan may no longer mark it.
        sides = (self.old, self.new)
        masked = masked or self.is_sensitive
        masked = masked or any(hide(text) != text for side in sides for text in texts(side))
        if masked:
            old, new = (repr(UNKNOWN) if _plain(side) is UNKNOWN else MASK for side in sides)
            return old, new
        if self.is_content:
            old, new = (_NOT_SHOWN if texts(side) else _written(side) for side in sides)
            return old, new
        old, new = map(_written, sides)
        same = next((i for i, (a, b) in enumerate(zip_longest(old, new)) if a != b), 0)
        start = same - _LONGEST_VALUE // 3 if same > _LONGEST_VALUE * 2 // 3 else 0
        return _shortened(old, start), _shortened(new, start)


def differences(change: Change, path: Sequence[Any] = ()) -> list[Difference]:
    """What differs at or below a path. With no path, that is in the whole resource."""
    names = path[:1] or sorted({*change.before, *change.after, *change.unknown})
    found: list[Difference] = []
    for name in names:
        old = marked(change.before.get(name), _part(change.before_marks, name))
        new = marked(
            change.after.get(name), _part(change.after_marks, name), change.unknown.get(name)
        )
        found += _below((name,), str(name), old, new, path[1:])
    return found


def marked(value: Any, sensitive: Any, unknown: Any = None) -> Any:
    """The value, with what is sensitive wrapped and what is unknown filled in."""
    if sensitive is True:
        return Sensitive(marked(value, None, unknown))
    if unknown is True:
        return UNKNOWN
    if not (sensitive or unknown):
        return value
    if isinstance(value, dict):
        keys = {**value, **(unknown if isinstance(unknown, dict) else {})}
        return {k: marked(value.get(k), _part(sensitive, k), _part(unknown, k)) for k in keys}
    if isinstance(value, list):
        return [marked(v, _part(sensitive, i), _part(unknown, i)) for i, v in enumerate(value)]
    return value


def leaves(value: Any) -> Iterator[Any]:
    value = _plain(value)
    if isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from leaves(part)
    else:
        yield value


def texts(value: Any) -> list[str]:
    """The known values in a value, as a template would write them."""
    known = (leaf for leaf in leaves(value) if leaf not in (None, "", UNKNOWN))
    return [leaf if isinstance(leaf, str) else json.dumps(leaf) for leaf in known]


def has_sensitive(value: Any) -> bool:
    if isinstance(value, dict | list):
        return any(map(has_sensitive, value.values() if isinstance(value, dict) else value))
    return isinstance(value, Sensitive)


def _below(path: Path, name: str, old: Any, new: Any, rest: Sequence[Any]) -> Iterator[Difference]:
    if _plain(old) == _plain(new):
        return
    if _are(dict, old, new):
        old, new = _with_named_secret_marked(old), _with_named_secret_marked(new)
        old, new = old or {}, new or {}
        wanted = [key for key in rest[:1] if isinstance(key, str)]
        keys = wanted or sorted({*old, *new})
        if not keys:
            yield Difference(path, name, None, None)
        for key in keys:
            step = f".{key}" if re.fullmatch(r"[^\W\d][\w-]*", key) else f"[{_written(key)}]"
            yield from _below((*path, key), name + step, old.get(key), new.get(key), rest[1:])
    elif _are(list, old, new) and old and new:
        yield from _in_list(path, name, old, new, rest)
    else:
        yield Difference(path, name, old, new)


def _with_named_secret_marked(block: Any) -> Any:
    """The path to the value of { name = "DB_PASSWORD", value = ... } does not have that name."""
    if not block or "value" not in block or isinstance(block["value"], Sensitive):
        return block
    is_secret = is_credential((block.get("name"), block.get("key")), block["value"])
    return block | {"value": Sensitive(block["value"])} if is_secret else block


def _in_list(
    path: Path, name: str, old: list[Any], new: list[Any], rest: Sequence[Any]
) -> Iterator[Difference]:
    """The JSON does not tell a list from a set, whose elements have no lasting position."""
    are_blocks = all(isinstance(item, dict) for item in (*old, *new))
    is_single = are_blocks and len(old) == len(new) == 1
    if is_single or (rest and isinstance(rest[0], int)):
        index = 0 if is_single else rest[0]
        inner = name if is_single else f"{name}[{index}]"
        yield from _below((*path, index), inner, _part(old, index), _part(new, index), rest[1:])
        return
    lost, gained = _not_in(new, old), _not_in(old, new)
    if not (lost or gained):
        yield Difference(path, name, old, new)
        return
    if are_blocks and max(len(lost), len(gained)) <= _MOST_BLOCKS_TO_PAIR:
        pairs = {
            (i, j): list(_below((*path, j), f"{name}[{j}]", lost[i], gained[j], ()))
            for i in lost
            for j in gained
        }
        for i, j in sorted(pairs, key=lambda pair: sum(not d.is_unknown for d in pairs[pair])):
            if i in lost and j in gained:
                del lost[i], gained[j]
                yield from pairs[i, j]
    if lost or gained:
        is_partial = (len(lost), len(gained)) != (len(old), len(new))
        yield Difference(path, name, [*lost.values()], [*gained.values()], is_partial)


def _not_in(others: list[Any], items: list[Any]) -> dict[int, Any]:
    left, found = Counter(map(repr, others)), {}
    for index, item in enumerate(items):
        left[text := repr(item)] -= 1
        if left[text] < 0:
            found[index] = item
    return found


def _are(kind: type, *values: Any) -> bool:
    return all(value is None or isinstance(value, kind) for value in values)


def _part(value: Any, key: Any) -> Any:
    if isinstance(value, list):
        return value[key] if isinstance(key, int) and key < len(value) else None
    return value.get(key) if isinstance(value, dict) else value


def _plain(value: Any) -> Any:
    return value.value if isinstance(value, Sensitive) else value


def _written(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_written, value))}]"
    if isinstance(value, dict):
        set_here = {k: v for k, v in value.items() if v not in (None, "", [], {})}
        parts = (f"{k} = {_written(v)}" for k, v in set_here.items() if not _CONTENT.fullmatch(k))
        return "{" + ", ".join(parts) + "}"
    return repr(value) if value is UNKNOWN else json.dumps(value, ensure_ascii=False)


def _shortened(text: str, start: int) -> str:
    if len(text) <= _LONGEST_VALUE:
        return text
    end = start + _LONGEST_VALUE
    return "…" * (start > 0) + text[start:end] + "…" * (end < len(text))
