"""Cases that small providers cannot produce. tests/live/test_causes.py has a real plan."""

import sys

import pytest

from lab.core.secrets import Secrets
from lab.risk.causes.tracing import causes_of
from lab.risk.fixes.model import IndexShift, Matches, Move
from lab.terraform.address import without_keys
from lab.terraform.plan import parse_plan

REPLACE = ["delete", "create"]


def entry(address, actions, before=None, after=None, *, deposed=None, **detail):
    change = {"actions": actions, "before": before, "after": after, **detail}
    return {"address": address, "type": "t", "change": change, "deposed": deposed}


def replaced(address, old, new, **detail):
    """A resource whose attribute `a` forces its replacement."""
    detail = {"replace_paths": [["a"]], "after_unknown": {"id": True}} | detail
    return entry(address, REPLACE, {"a": old, "id": f"id-of-{address}"}, {"a": new}, **detail)


def following(address, source):
    return replaced(address, f"id-of-{source}", None, after_unknown={"a": True, "id": True})


def refers(*references):
    return {"a": {"references": list(references)}}


def causes(*changes, code=None, state=(), matches=None, **document):
    blocks = {without_keys(c["address"]): {} for c in changes} | (code or {})
    resources = [{"address": address, "expressions": e} for address, e in blocks.items()]
    plan = parse_plan(
        {
            "resource_changes": list(changes),
            "configuration": {"root_module": {"resources": resources}},
            "prior_state": {"values": {"root_module": {"resources": list(state)}}},
            **document,
        }
    )
    secrets = Secrets()
    secrets.add(plan.secrets)
    return causes_of(plan, matches or Matches(), secrets.hide)


def in_state(address, **fields):
    *data, kind, name = address.split(".")
    mode = "data" if data else "managed"
    return {"address": address, "mode": mode, "type": kind, "name": name, **fields}


def reason(cause):
    return cause.explanation.split(" because ", 1)[1]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ([{"size": 1, "b": 0}], [{"size": 2, "b": 0}], "a.size changes from 1 to 2."),
        ([{"size": 1, "tags": None}], [{"size": 2, "tags": {}}], "a.size changes from 1 to 2."),
        ({"x.io/名前": "a"}, {"x.io/名前": "b"}, 'a["x.io/名前"] changes from "a" to "b".'),
        ({"k": "a"}, None, 'a.k changes from "a" to null.'),
        (["A=1", "B=1"], ["B=1", "A=2"], 'a loses ["A=1"] and gains ["A=2"].'),
        ([1, 2], [2, 1], "a changes from [1, 2] to [2, 1]."),
        ([{"n": "x"}], [{"n": "y"}, {"n": "x"}], 'a gains [{n = "y"}].'),
        (
            [{"n": "x", "m": "p", "v": 1}, {"n": "y", "m": "q", "v": 5}],
            [{"n": "y", "m": "q", "v": 5}, {"n": "x", "m": "p", "v": 2}],
            "a[1].v changes from 1 to 2.",
        ),
        (None, "", 'a changes from null to "".'),
        ("x", "x", "its provider asks for that, and names a."),
    ],
)
def test_the_innermost_difference_is_named(old, new, expected):
    assert reason(causes(replaced("t.r", old, new))["t.r"]) == expected


def test_only_the_paths_that_force_the_replacement_count():
    old, new = [{"size": 1, "tier": "a"}], [{"size": 2, "tier": "b"}]
    cause = causes(replaced("t.r", old, new, replace_paths=[["a", 0, "size"]]))["t.r"]

    assert (cause.chain[0].path, cause.others) == (("a", 0, "size"), ())


def test_what_the_provider_fills_in_for_the_new_block_is_no_cause():
    change = replaced(
        "t.r", [{"size": 1, "id": "v-1"}], [{"size": 2}], after_unknown={"a": [{"id": True}]}
    )
    code = {"t.r": {"a": [{"size": {"constant_value": 2}}]}}

    assert reason(causes(change, code=code)["t.r"]) == "a.size changes from 1 to 2."


def test_an_argument_that_is_set_to_null_leads_to_the_cause_of_the_replacement():
    code = {"t.r": refers("t.s.id"), "t.s": {"id": {"references": ["var.unset"]}}}
    cause = causes(following("t.r", "t.s"), replaced("t.s", 1, 2), code=code)["t.r"]

    assert cause.explanation.endswith("t.s is replaced, because a changes from 1 to 2.")


def test_a_value_that_is_new_at_every_apply():
    cause = causes(following("t.r", "nothing"), code={"t.r": {"a": {}}})["t.r"]

    assert cause.explanation.endswith("a new value at every apply, as timestamp() does).")


def test_a_long_value_is_shown_where_it_differs():
    text = "x" * 500 + "{}" + "y" * 500
    link = causes(replaced("t.r", text.format("OLD"), text.format("NEW")))["t.r"].chain[0]

    assert ("OLD" in link.old, "NEW" in link.new, len(link.new) < 70) == (True, True, True)


@pytest.mark.parametrize(
    ("old", "new", "marks"),
    [
        ("hunter1", "hunter2", True),
        ({"hunter1": 1}, {"hunter2": 1}, True),
        ([{"b": {"c": "hunter1"}}], [{"b": {"c": "hunter2"}}], [{"b": {"c": True}}]),
        (["same", "hunter1"], ["same", "hunter2"], [False, True]),
        ([], [{"b": "hunter2"}], [{"b": True}]),
    ],
)
@pytest.mark.parametrize("side", ["before_sensitive", "after_sensitive"])
def test_a_mark_on_either_side_masks_both(old, new, marks, side):
    if not old and side == "before_sensitive":
        old, new = new, old

    assert "hunter" not in repr(causes(replaced("t.r", old, new, **{side: {"a": marks}})))


def test_a_secret_is_masked_in_a_value_that_is_not_marked():
    other = entry("t.s", ["no-op"], {"p": 'hunter"2'}, before_sensitive={"p": True})

    assert "hunter" not in repr(causes(other, replaced("t.r", "u:hunter1@h", 'u:hunter"2@h')))


@pytest.mark.parametrize(("in_code", "changed_by"), [(10, "outside"), (30, "code")])
def test_drift_is_the_origin_only_if_the_plan_undoes_it(in_code, changed_by):
    drift = [entry("t.r", ["update"], {"a": 10}, {"a": 20})]
    code = {"t.r": {"a": {"constant_value": in_code}}}
    cause = causes(replaced("t.r", 20, in_code), code=code, resource_drift=drift)["t.r"]

    assert cause.changed_by == changed_by


@pytest.mark.parametrize("reference", ["t.image.sha", "local.image"])
def test_drift_in_a_resource_that_the_plan_leaves_alone(reference):
    cause = causes(
        replaced("t.r", "sha-1", "sha-2"),
        entry("t.image", ["no-op"], {"sha": "sha-2"}, {"sha": "sha-2"}),
        code={"t.r": refers(reference)},
        state=[in_state("t.r", depends_on=["t.image"])],
        resource_drift=[entry("t.image", ["update"], {"sha": "sha-1"}, {"sha": "sha-2"})],
    )["t.r"]

    assert (cause.origin, cause.changed_by) == ("t.image", "outside")


@pytest.mark.parametrize("reference", ["data.t.ami.id", "local.ami"])
@pytest.mark.parametrize(("found", "origin"), [("ami-2", "data.t.ami"), ("ami-3", "t.r")])
def test_a_data_source_is_the_origin_only_if_it_has_the_new_value(reference, found, origin):
    state = [
        in_state("data.t.ami", values={"id": found}),
        in_state("t.r", depends_on=["data.t.ami"]),
    ]
    cause = causes(replaced("t.r", "ami-1", "ami-2"), code={"t.r": refers(reference)}, state=state)

    assert cause["t.r"].origin == origin


def test_two_arguments_that_share_a_local_do_not_explain_each_other():
    found = causes(
        replaced("t.r", "staging", "production"),
        replaced("t.s", "staging", "production"),
        code={"t.r": refers("local.env"), "t.s": refers("local.env")},
        state=[in_state("t.r", depends_on=["t.s"])],
    )

    assert (found["t.r"].origin, found["t.r"].needs_code) == ("t.r", True)


def test_a_reference_in_one_entry_of_a_map_does_not_explain_another():
    old, unknown = {"now": "12:00", "ref": "id-of-t.s"}, {"a": {"now": True, "ref": True}}
    cause = causes(
        replaced("t.r", old, {}, after_unknown=unknown),
        replaced("t.s", 1, 2),
        code={"t.r": refers("t.s.id", "t.s")},
    )["t.r"]

    assert [(c.chain[0].attribute, c.origin) for c in (cause, *cause.others)] == [
        ("a.now", "t.r"),
        ("a.ref", "t.s"),
    ]


@pytest.mark.parametrize(
    ("old", "new", "detail", "words"),
    [
        ("t.a", "t.b", "name", "it is renamed to t.b"),
        ("t.a", "module.m.t.a", "module", "it moves into a module"),
        ("module.m.t.a", "t.b", "module", "it is renamed and moves out of its module"),
        ("module.m.t.a", "module.n.t.a", "module", "it moves to another module"),
        ("t.a[0]", 't.a["x.y"]', "repetition", "its block changes from count to for_each"),
        ('module.m["x"].t.a', "module.m[0].t.a", "repetition", "module.m changes from for_each"),
        ('t.a["x"]', 't.a["y"]', "key", "its key changes"),
    ],
)
def test_the_kinds_of_rename(old, new, detail, words):
    cause = causes(entry(old, ["delete"], {}), matches=Matches([Move(old, new)]))[old]

    assert (cause.kind, cause.detail, cause.origin) == ("renamed", detail, old)
    assert reason(cause).startswith(words)


def test_an_object_that_terraform_moves_to_the_wrong_index_is_renamed():
    matches = Matches([Move("t.a[0]", "t.a[1]")])

    found = causes(entry("t.a[0]", ["delete", "create"], {}, {}), matches=matches)

    assert found["t.a[0]"].kind == "renamed"


def test_equal_candidates_are_named():
    matches = Matches(ambiguous={"t.a": ["t.b", "t.c"]})
    cause = causes(entry("t.a", ["delete"], {}), matches=matches)["t.a"]

    assert cause.explanation.endswith(
        "t.b and t.c fit it equally well, and the lab does not guess."
    )


def test_a_shift_explains_its_survivors_and_what_follows_them():
    shift = IndexShift("t.a", [Move("t.a[1]", "t.a[0]")], ["t.a[0]"])
    found = causes(
        entry("t.a[0]", ["update"], {"n": "one"}, {"n": "two"}),
        entry("t.a[1]", ["delete"], {"n": "two"}),
        replaced("t.r", "one", "two"),
        code={"t.r": refers("t.a[0].n", "t.a[0]", "t.a")},
        matches=Matches(shifts=[shift]),
    )

    assert {address: (cause.kind, cause.origin) for address, cause in found.items()} == {
        "t.a[0]": ("index-shift", "t.a"),
        "t.a[1]": ("index-shift", "t.a"),
        "t.r": ("attribute", "t.a"),
    }
    assert reason(found["t.a[1]"]).endswith("now at t.a[0], and what the code drops is t.a[0].")


def test_a_deposed_object_does_not_hide_the_current_one():
    deposed = entry("t.r", ["delete"], {}, deposed="abcd")

    assert causes(deposed, entry("t.r", ["no-op"]))["t.r"].detail == "deposed"
    assert causes(deposed, replaced("t.r", 1, 2))["t.r"].kind == "attribute"


def test_a_cycle_ends():
    code = {"t.a": refers("t.b.id"), "t.b": refers("t.a.id")}
    found = causes(following("t.a", "t.b"), following("t.b", "t.a"), code=code)

    assert [link.address for link in found["t.a"].chain] == ["t.a", "t.b"]


def chain(size):
    changes = [following(f"t.r{i}", f"t.r{i - 1}") for i in range(size - 1, 0, -1)]
    code = {f"t.r{i}": refers(f"t.r{i - 1}.id") for i in range(1, size)}
    return causes(*changes, replaced("t.r0", 1, 2), code=code)


def pairs(size):
    changes = [replaced(f"t.a[{i}]", 1, 2) for i in range(size)]
    changes += [following(f"t.b[{i}]", f"t.a[{size - 1 - i}]") for i in range(size)]
    return causes(*changes, code={"t.b": refers("t.a", "count.index")})


def test_a_chain_longer_than_the_stack_reaches_its_origin_in_a_short_sentence():
    size = sys.getrecursionlimit() + 1
    cause = chain(size)[f"t.r{size - 1}"]

    assert (cause.origin, len(cause.explanation) < 1200) == ("t.r0", True)


def test_an_instance_is_found_by_its_value_among_many():
    assert pairs(100)["t.b[3]"].origin == "t.a[96]"


@pytest.mark.parametrize("shape", [chain, pairs])
def test_the_work_grows_in_proportion_to_the_plan(shape):
    def calls(size):
        events = []
        sys.setprofile(lambda *_: events.append(None))
        try:
            shape(size)
        finally:
            sys.setprofile(None)
        return len(events)

    assert calls(400) < 2.2 * calls(200)
