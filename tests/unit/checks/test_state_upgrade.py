"""A pending change is not the upgrade's fault, and never hides one that is."""

import pytest

from lab.checks.state_upgrade import added_by_upgrade, pending_changes, with_evidence
from tests.unit.checks.upgrade_plans import change, plan

CONFIGURED = {"acme_box.a": {"x": {}}}
ONE, TWO = {"x": 1}, {"x": 2}
EDIT = change("update", ONE, TWO)
UNCHANGED = change("none", ONE, ONE)
SENSITIVE = change("update", ONE, ONE, after_sensitive={"x": True})
TAINTED = change("replace", ONE, ONE, entry={"action_reason": "replace_because_tainted"})
DEPOSED = change("delete", ONE, None, entry={"deposed": "00000001"})
MOVED = {"address": "acme_box.b", "entry": {"previous_address": "acme_box.a"}}
IMPORT = {"importing": {"id": "a"}}
WEB, SSH = {"port": 80, "from": "any"}, {"port": 22, "from": "office"}


def added(old, new):
    old, new = (c if isinstance(c, list) else [c] for c in (old, new))
    plans = (plan(*changes, expressions=CONFIGURED) for changes in (old, new))
    return [" ".join((f.action, *f.because)) for f in added_by_upgrade(*plans, lambda v: v)]


def edit(before, after, **detail):
    return change("update", {"x": before}, {"x": after}, **detail)


def with_y(action, y, causes=()):
    return change(action, ONE | {"y": "a"}, TWO | {"y": y}, causes)


CASES = {
    "nothing pending": (UNCHANGED, EDIT, ["update x"]),
    "the same edit": (EDIT, EDIT, []),
    "another planned value": (EDIT, edit(1, 3), ["update x"]),
    "one more attribute": (with_y("update", "a"), with_y("update", "b"), ["update y"]),
    "a new default of false": (EDIT, change("update", ONE, TWO | {"y": False}), ["update y"]),
    "update becomes replace": (EDIT, change("replace", ONE, TWO, "x"), ["replace x"]),
    "update becomes delete": (EDIT, change("delete", ONE, None), ["delete"]),
    "replace becomes update": (change("replace", ONE, TWO, "x"), EDIT, []),
    "one more cause": (with_y("replace", "a", "x"), with_y("replace", "b", "xy"), ["replace y"]),
    "an update in a pending replacement": (
        with_y("replace", "a", "x"),
        with_y("replace", "b", "x"),
        ["update y"],
    ),
    "tainted": (TAINTED, TAINTED, []),
    "only sensitivity": (UNCHANGED, SENSITIVE, ["update"]),
    "pending sensitivity": (SENSITIVE, SENSITIVE, []),
    "sensitivity beside an edit": (
        with_y("update", "a"),
        change("update", ONE | {"y": "a"}, TWO | {"y": "a"}, after_sensitive={"y": True}),
        ["update"],
    ),
    "an edit beside sensitivity": (SENSITIVE, EDIT, ["update x"]),
    "null to empty": (UNCHANGED, edit(None, ""), ["update x"]),
    "pending null to empty": (edit(None, ""), edit(None, ""), []),
    "another refresh": (edit("1", 2), edit(1, 2), []),
    "other empty forms": (edit(None, {"a": 1, "b": ""}), edit({}, {"a": 1, "b": None}), []),
    "one more key": (edit({"a": 1}, {"a": 2}), edit({"a": 1, "b": 1}, {"a": 2}), ["update x"]),
    "a block's new field": (
        edit([WEB], [WEB | {"port": 81}]),
        edit([WEB | {"new": 1}], [WEB | {"port": 81, "new": 1}]),
        [],
    ),
    "a second edit in the block": (
        edit([WEB], [WEB | {"port": 81}]),
        edit([WEB], [WEB | {"port": 81, "new": 1}]),
        ["update x"],
    ),
    "an edit in another block": (
        edit([WEB, SSH], [WEB | {"port": 81}, SSH]),
        edit([WEB, SSH], [WEB | {"port": 81}, SSH | {"from": "any"}]),
        ["update x"],
    ),
    "a set in another order": (edit([WEB], [WEB, SSH]), edit([WEB], [SSH, WEB]), []),
    "a removed block with a new field": (edit([WEB], []), edit([WEB | {"new": 1}], None), []),
    "one more removed block": (edit([WEB, SSH], [WEB]), edit([WEB, SSH], []), ["update x"]),
    "uuid()": (*[edit("a", None, after_unknown={"x": True})] * 2, []),
    "timestamp() beside an edit": (
        edit({"at": "a", "b": 1}, {"b": 1}, after_unknown={"x": {"at": True}}),
        edit({"at": "a", "b": 1}, {"b": 2}, after_unknown={"x": {"at": True}}),
        ["update x"],
    ),
    "plantimestamp()": (edit("", "2026-01-01T10:00:59Z"), edit("", "2026-01-01T10:01:02Z"), []),
    "another date": (
        edit("", "2026-01-01T10:00:59Z"),
        edit("", "2027-01-01T10:00:59Z"),
        ["update x"],
    ),
    "moved": (EDIT, change("update", ONE, TWO, **MOVED), []),
    "moved and replaced": (EDIT, change("replace", ONE, TWO, "x", **MOVED), ["replace x"]),
    "created where a moved one was": (
        *[[change("create", None, ONE), change("update", ONE, TWO, **MOVED)]] * 2,
        [],
    ),
    "renamed without a move": (
        UNCHANGED,
        [change("delete", ONE, None), change("create", None, ONE, address="acme_box.b")],
        ["delete", "create"],
    ),
    "deposed": ([UNCHANGED, DEPOSED, DEPOSED], [UNCHANGED, DEPOSED, DEPOSED], []),
    "deleted beside a deposed one": (
        [UNCHANGED, DEPOSED],
        [change("delete", ONE, None), DEPOSED],
        ["delete"],
    ),
    "forget": (UNCHANGED, change("forget", ONE, None), ["forget"]),
    "forget becomes delete": (change("forget", ONE, None), change("delete", ONE, None), ["delete"]),
    "the old object is no longer kept": (
        change("create+forget", ONE, TWO, "x"),
        change("replace", ONE, TWO, "x"),
        ["replace x"],
    ),
    "an import": (*[change("update", ONE, TWO, **IMPORT)] * 2, []),
    "an import that replaces": (
        change("none", ONE, ONE, **IMPORT),
        change("replace", ONE, TWO, "x", **IMPORT),
        ["replace x"],
    ),
    "a pending create": (change("create", None, ONE), change("create", None, ONE | {"y": 1}), []),
    "a pending create that moves": (
        change("create", None, ONE),
        change("create", None, ONE, address="module.m.acme_box.a"),
        [],
    ),
    "no longer planned": (EDIT, UNCHANGED, []),
}


@pytest.mark.parametrize(("old", "new", "expected"), CASES.values(), ids=CASES)
def test_what_the_upgrade_adds(old, new, expected):
    assert added(old, new) == expected
    assert added(new, new) == []


def test_a_pending_change_says_what_the_new_version_makes_of_it():
    (pending,) = pending_changes(plan(EDIT), plan(UNCHANGED))

    assert (pending.action, pending.after_upgrade) == ("update", "none")


def test_a_secret_in_a_nested_block_is_masked():
    new = edit([{"key": "hunter2"}], [{"key": "hunter3"}], before_sensitive={"x": [{"key": True}]})

    (finding,) = added_by_upgrade(plan(UNCHANGED), plan(new), lambda value: value)

    assert "hunter" not in finding.model_dump_json()


def unrefreshed(stored, *changes, expressions=None):
    new = plan(*changes, expressions=expressions)
    resource = {"mode": "managed", "type": "acme_box", "name": "a"}
    found = added_by_upgrade(plan(), new, lambda value: value)
    kept, reasons = with_evidence(found, new, [resource | {"instances": [{"attributes": stored}]}])
    return [finding.because for finding in kept], reasons


@pytest.mark.parametrize(
    ("stored", "planned", "is_evidence"),
    [
        ({}, edit(None, "default"), False),
        ({"x": None}, edit(None, "default"), True),
        ({}, edit("migrated", "default"), True),
        ({"x": [WEB]}, edit([WEB | {"new": None}], [WEB | {"new": 1}]), False),
        ({"x": [WEB]}, edit([WEB | {"new": None}], [SSH | {"new": 1}]), True),
        ({"x": {"a": 1}}, edit({"a": 1}, {"a": 1, "b": 2}), True),
    ],
)
def test_without_a_refresh_only_what_is_stored_is_evidence(stored, planned, is_evidence):
    kept, reasons = unrefreshed(stored, planned)

    assert kept == ([("x",)] if is_evidence else [])
    assert ("--live" in reasons.get("acme_box.a", "")) != is_evidence


def test_what_follows_from_an_unproven_replacement_is_not_tested_either():
    kept, reasons = unrefreshed(
        {},
        change("replace", {"x": None}, ONE, "x"),
        change("replace", {"r": 1}, {}, "r", address="acme_box.b", after_unknown={"r": True}),
        expressions={"acme_box.b": {"r": {"references": ["acme_box.a.id", "acme_box.a"]}}},
    )

    assert (kept, sorted(reasons)) == ([], ["acme_box.a", "acme_box.b"])
