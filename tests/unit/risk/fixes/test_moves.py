import random
import shlex

import pytest

from tests.unit.risk.fixes.moved_plans import (
    changed,
    created,
    deleted,
    fixes_of,
    kept,
    renamed,
    shifted,
)


def blocks(moves, *others):
    entries = [e for old, new in moves.items() for e in renamed(old, new, name=old)]
    fixes = fixes_of(*entries, *others)
    assert sorted(address for fix in fixes for address in fix.keeps) == sorted(moves)
    return {move.old: move.new for fix in fixes for move in fix.moves}


def test_a_block_is_written_as_terraform_fmt_would():
    (fix,) = fixes_of(*renamed("x_y.a[0]", 'x_y.a["$${東京}"]', name="a"))
    assert fix.text == 'moved {\n  from = x_y.a[0]\n  to   = x_y.a["$${東京}"]\n}\n'


@pytest.mark.parametrize(
    ("old", "new", "rests"),
    [
        ("x_y.a", "module.m.x_y.b", ["[0]", "[1]"]),
        ("module.a", "module.b", ['["k"].x_y.a', '["l"].x_y.a']),
        ("module.a[0]", 'module.a["k"]', [".x_y.a", ".module.n.x_y.b[0]"]),
        ("module.a", "module.a[0]", [".x_y.a", ".x_y.b"]),
        ("module.a.module.b", "module.b", [".x_y.a", ".x_y.b"]),
    ],
)
def test_what_moves_alike_takes_one_block(old, new, rests):
    assert blocks({old + rest: new + rest for rest in rests}) == {old: new}


@pytest.mark.parametrize(
    "other",
    [
        kept("module.a.x_y.c", name="stays"),
        kept("module.b.x_y.c", name="is there"),
        deleted("module.a.x_y.c", name="dropped"),
    ],
)
def test_a_module_is_not_moved_whole_if_that_would_touch_anything_else(other):
    moves = {f"module.a.x_y.{name}": f"module.b.x_y.{name}" for name in "ab"}
    assert blocks(moves, other) == moves


def test_a_rename_inside_a_renamed_module_starts_from_the_new_module():
    moves = {f"module.a.x_y.{old}": f"module.b.x_y.{new}" for old, new in ("aa", "bb", "cd")}
    assert blocks(moves) == {"module.a": "module.b", "module.b.x_y.c": "module.b.x_y.d"}


def test_a_move_that_terraform_implies_is_overridden_from_the_address_in_the_state():
    first = changed("x_y.a[0]", "replace", {"name": "b"}, {"name": "a"}, previous_address="x_y.a")
    (fix,) = fixes_of(first, created("x_y.a[1]", name="b"))
    assert (fix.moves[0].old, fix.moves[0].new, fix.keeps) == ("x_y.a", "x_y.a[1]", ("x_y.a[0]",))


def test_a_move_of_the_configuration_is_not_undone():
    assert not fixes_of(deleted("x_y.b", "x_y.a", name="a"), created("x_y.a", name="a"))


@pytest.mark.parametrize("seed", range(40))
def test_the_commands_never_move_onto_an_object_and_leave_each_where_it_belongs(seed):
    chance = random.Random(seed)
    old, new = (chance.sample("abcdefg", chance.randint(3, 7)) for _ in range(2))
    pattern = 'module.m["it\'s $HOME"].x_y.a[{}]'
    state = {pattern.format(index): name for index, name in enumerate(old)}
    for fix in fixes_of(*shifted(pattern, old, new))[:1]:
        for line in fix.text.splitlines():
            *command, source, target = shlex.split(line)
            assert command == ["terraform", "state", "mv"]
            assert target not in state
            state[target] = state.pop(source)
    for index, name in enumerate(new):
        assert name not in old or state[pattern.format(index)] == name


def test_a_shifted_module_moves_by_whole_instances_with_what_shows_no_change():
    state_mv, for_each = fixes_of(
        *shifted("module.m[{}].x_y.a", ["db-ann", "db-bob", "db-cy"], ["db-bob", "db-cy"]),
        *(kept(f"module.m[{n}].random_id.a", id=f"id{n}", length=4) for n in (0, 1)),
        deleted("module.m[2].random_id.a", id="id2", length=4),
    )
    assert [(move.old, move.new) for move in state_mv.moves] == [
        ("module.m[0]", "module.m[3]"),
        ("module.m[1]", "module.m[0]"),
        ("module.m[2]", "module.m[1]"),
    ]
    assert [(move.old, move.new) for move in for_each.moves] == [
        ("module.m[1]", 'module.m["bob"]'),
        ("module.m[2]", 'module.m["cy"]'),
    ]
    assert for_each.values == {"for_each": 'toset(["bob", "cy"])'}


def test_a_key_is_quoted_and_never_a_secret():
    entries = [*shifted("x_y.a[{}]", ["a", '${b}"', "hunter2"], ['${b}"', "hunter2"])]
    assert 'x_y.a["$${b}\\""]' in fixes_of(*entries)[1].text
    assert [fix.kind for fix in fixes_of(*entries, secrets=("hunter2",))] == ["state-mv"]


def test_no_block_names_a_whole_resource_that_is_still_declared():
    first = changed("x_y.a[0]", "replace", {"name": "b"}, {"name": "a"}, previous_address="x_y.a")
    assert not fixes_of(first, created("x_y.b", name="b"))


def test_a_credential_never_becomes_a_key():
    urls = [f"postgres://app:{word}@db/x" for word in ("one", "two", "three")]
    assert [fix.kind for fix in fixes_of(*shifted("x_y.a[{}]", urls, urls[1:]))] == ["state-mv"]
