"""Compares what two plans do to one attribute. Pure.

Each version refreshes with its own schema, so the values of two plans often differ in form where
the edit is the same. This therefore compares edits, and not values.
"""

import re
from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import repeat
from typing import Any, NamedTuple

from lab.terraform.plan import Change, has_unknown

_UNKNOWN = object()
_TIMESTAMP = re.compile(r"(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ)")
_MOST_BETWEEN_PLANS = timedelta(hours=1)


class Edit(NamedTuple):
    before: Any
    after: Any

    @classmethod
    def of(cls, change: Change, name: str) -> "Edit":
        after = with_unknowns(change.after.get(name), change.unknown.get(name), _UNKNOWN)
        return cls(change.before.get(name), after)

    @property
    def is_empty(self) -> bool:
        return bool(_filled(self.before) == _filled(self.after))

    @property
    def is_unknown(self) -> bool:
        return self.after is _UNKNOWN

    def at(self, key: str) -> "Edit":
        return Edit(*((side or {}).get(key) for side in self))


def goes_beyond(edit: Edit, pending: Edit) -> bool:
    """Whether `edit` changes anything that `pending` does not change in the same way."""
    if edit.is_empty or pending.is_unknown:
        return False
    if pending.is_empty:
        return True
    filled = [value for value in (*edit, *pending) if value]
    if all(isinstance(value, dict) for value in filled):
        keys = {key for side in edit for key in side or ()}
        return any(goes_beyond(edit.at(key), pending.at(key)) for key in keys)
    if all(isinstance(value, list) for value in filled):
        return _list_goes_beyond(edit, pending)
    return not _agree(edit.after, pending.after)


def is_only_in_unstored_fields(edit: Edit, stored: Any) -> bool:
    """Whether nested blocks differ only in fields that the stored blocks do not have at all."""
    if not all(_is_blocks(value) for value in (*edit, stored)):
        return False
    if len(edit.before) != len(edit.after) or edit.is_empty:
        return False
    fields = {key for block in stored for key in block}
    return all(
        part.is_empty
        or (key not in fields and not part.before)
        or is_only_in_unstored_fields(part, [b for s in stored for b in _as_list(s.get(key))])
        for item in _item_edits(edit)
        for key in {*item.before, *item.after}
        for part in [item.at(key)]
    )


def _list_goes_beyond(edit: Edit, pending: Edit) -> bool:
    if not (items := list(_item_edits(edit))):
        # Only the order changes.
        return not _agree(edit.after, pending.after)
    unmatched = list(_item_edits(pending))
    for item in items:
        match = next((other for other in unmatched if _is_same_edit(item, other)), None)
        if match is None:
            return True
        unmatched.remove(match)
    return False


def _is_same_edit(item: Edit, pending: Edit) -> bool:
    if [side is None for side in item] != [side is None for side in pending]:
        return False
    if item.before is None or item.after is None:
        return all(map(_agree, item, pending))
    return not goes_beyond(item, pending)


def _item_edits(edit: Edit) -> Iterator[Edit]:
    """The items that a list loses, gains or has changed. A plan sorts a set by its values, so an
    item's position says nothing, and a changed block is paired with the one most like it.
    """
    removed, added = list(edit.before or ()), []
    forms = list(map(_filled, removed))
    for item in edit.after or ():
        if (form := _filled(item)) in forms:
            del removed[forms.index(form)], forms[forms.index(form)]
        else:
            added.append(item)
    if _is_blocks(removed) and _is_blocks(added):
        likeness = {
            (b, a): sum(bool(value) and after.get(key) == value for key, value in before.items())
            for b, before in enumerate(removed)
            for a, after in enumerate(added)
        }
        for b, a in sorted(likeness, key=lambda pair: -likeness[pair]):
            if removed[b] is not None and added[a] is not None:
                yield Edit(removed[b], added[a])
                removed[b] = added[a] = None
    yield from (Edit(item, None) for item in removed if item is not None)
    yield from (Edit(None, item) for item in added if item is not None)


def _agree(new: Any, old: Any) -> bool:
    """Whether two values are the same, apart from the fields that only one schema has."""
    if old is _UNKNOWN:
        return True
    if isinstance(new, dict) and isinstance(old, dict):
        return all(_agree(new[key], old[key]) for key in new.keys() & old.keys())
    if isinstance(new, list) and isinstance(old, list):
        return len(new) == len(old) and all(map(_agree, new, old))
    if isinstance(new, str) and isinstance(old, str) and new != old:
        return _differ_in_time_of_plan(new, old)
    return bool(_filled(new) == _filled(old))


def _differ_in_time_of_plan(new: str, old: str) -> bool:
    """timestamp() and uuid() are unknown in a plan, but plantimestamp() has a value in each."""
    these, those = _TIMESTAMP.split(new), _TIMESTAMP.split(old)
    try:
        return these[::2] == those[::2] and all(
            abs(datetime.fromisoformat(a) - datetime.fromisoformat(b)) < _MOST_BETWEEN_PLANS
            for a, b in zip(these[1::2], those[1::2], strict=True)
        )
    except ValueError:
        return False


def with_unknowns(value: Any, marks: Any, unknown: object) -> Any:
    """Put `unknown` wherever `marks`, a part of a plan's after_unknown, says so."""
    if marks is True:
        return unknown
    if isinstance(marks, dict) and isinstance(value, dict):
        marked = (key for key in marks if has_unknown(marks[key]))
        return value | {key: with_unknowns(value.get(key), marks[key], unknown) for key in marked}
    if isinstance(marks, list) and isinstance(value, list):
        return [*map(with_unknowns, value, marks, repeat(unknown)), *value[len(marks) :]]
    return value


def _filled(value: Any) -> Any:
    """The value with None for each empty one. Providers switch freely between those forms."""
    if isinstance(value, dict):
        value = {key: filled for key, part in value.items() if (filled := _filled(part))}
    elif isinstance(value, list):
        value = list(map(_filled, value))
    return value or None


def _is_blocks(value: Any) -> bool:
    return bool(value) and isinstance(value, list) and all(isinstance(v, dict) for v in value)


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []
