import pytest

from lab.results.fixes import FixRecord
from lab.risk.fixes.matching import match_objects
from lab.risk.known_types import KnownTypes
from tests.unit.risk.fixes.moved_plans import (
    Ref,
    changed,
    created,
    deleted,
    fixes_of,
    kept,
    matches_of,
    moves_of,
    plan_of,
    renamed,
    shifted,
)


@pytest.mark.parametrize(
    ("kind", "old", "new"),
    [
        ("aws_sqs_queue", {"name": "a", "policy": "", "tags": {}}, {"name": "a", "tags": None}),
        ("aws_sqs_queue", {"name": "a", "delay_seconds": 1}, {"name": "a", "delay_seconds": 9}),
        ("aws_s3_bucket", {"bucket": "a", "tags": {"x": "1"}}, {"bucket": "a", "tags": {"x": "2"}}),
        ("x_y", {"name": "a", "credits": [{"kind": "standard"}]}, {"name": "a", "credits": []}),
        ("x_y", {"content": '{"a": 1, "b": 2}'}, {"content": '{"b":2,"a":1}'}),
        ("x_y", {"dns_names": ["a.b", "c"]}, {"dns_names": ["c", "a.b"]}),
        ("random_id", {"keepers": {"for": "db"}}, {"keepers": {"for": "db"}}),
        ("aws_vpc", {"cidr": "10.0.0.0/8"}, {"cidr": "10.0.0.0/8", "tags": {"Team": "a"}}),
    ],
)
def test_the_same_object_is_found_under_another_name(kind, old, new):
    found = moves_of(deleted(f"{kind}.a", id="1", **old), created(f"{kind}.b", **new))
    assert found == {f"{kind}.a": f"{kind}.b"}


@pytest.mark.parametrize(
    ("kind", "old", "new"),
    [
        ("aws_sqs_queue", {"name": "a"}, {"name": "b"}),
        ("aws_sqs_queue", {"name": "a", "region": "eu"}, {"name": "a", "region": "us"}),
        ("aws_route53_record", {"name": "a", "type": "A"}, {"name": "a", "type": "TXT"}),
        ("aws_s3_object", {"bucket": "a", "key": "my a"}, {"bucket": "a", "key": "my b"}),
        ("x_record", {"name": "a", "domain_id": 1}, {"name": "a", "domain_id": 2}),
        (
            "google_bigquery_table",
            {"table_id": "a", "dataset_id": "x"},
            {"table_id": "a", "dataset_id": "y"},
        ),
        ("random_id", {"byte_length": 4}, {"byte_length": 4}),
        ("null_resource", {}, {}),
        ("tls_private_key", {"algorithm": "RSA"}, {"algorithm": "RSA"}),
        ("x_y", {"ami": "ami-1", "tags": {"a": "web"}}, {"ami": "ami-1", "tags": {"a": "db"}}),
        ("random_id", {"keepers": {"a": "x", "b": "y"}}, {"keepers": {"a": "x"}}),
    ],
)
def test_two_objects_do_not_match_for_being_the_only_two(kind, old, new):
    assert not moves_of(deleted(f"{kind}.a", id="1", **old), created(f"{kind}.b", **new))


def test_values_that_an_unchanged_object_has_too_identify_nothing():
    assert not moves_of(*renamed("x_y.a", "x_y.b", ami="ami-1"), kept("x_y.c", ami="ami-1"))


@pytest.mark.parametrize(("region", "count"), [("eu-west-1", 1), ("us-east-1", 0)])
def test_the_provider_must_be_for_the_region_of_the_old_object(region, count):
    old = deleted("aws_sqs_queue.a", name="a", arn="arn:aws:sqs:eu-west-1:1:a")
    configs = {"p": {"expressions": {"region": {"references": ["var.region"]}}}}
    more = {"provider_configs": configs, "variables": {"region": region}}
    assert len(moves_of(old, created("aws_sqs_queue.b", name="a"), **more)) == count


def test_equal_candidates_are_named_and_not_matched():
    matches = matches_of(
        *renamed("x_y.a", "x_y.c", ami="ami-1"), *renamed("x_y.b", "x_y.d", ami="ami-1")
    )
    assert not matches.moves
    assert matches.ambiguous == {"x_y.a": ("x_y.c", "x_y.d"), "x_y.b": ("x_y.c", "x_y.d")}


@pytest.mark.parametrize(("keepers", "is_matched"), [({"for": "db"}, True), ({}, False)])
def test_equal_objects_keep_their_keys_only_if_a_value_identifies_the_block(keepers, is_matched):
    moves = {f'random_id.a["{key}"]': f'random_id.b["{key}"]' for key in "xy"}
    entries = (e for pair in moves.items() for e in renamed(*pair, length=4, keepers=keepers))
    assert moves_of(*entries) == (moves if is_matched else {})


_VOLUME = {"availability_zone": "eu-west-1a", "size": 9, "tags": {"Env": "prod", "Use": "data"}}


@pytest.mark.parametrize(
    ("kind", "values"),
    [
        ("aws_ebs_volume", _VOLUME),
        ("aws_db_instance", {"instance_class": "db.t3.micro", "db_name": "app", "name": "app"}),
        ("aws_instance", {"ami": "ami-1", "instance_type": "t3.micro", "subnet_id": "subnet-1"}),
        ("tls_private_key", {"algorithm": "ED25519"}),
        ("random_password", {"override_special": "!#", "keepers": {"env": "prod", "n": "2"}}),
    ],
)
@pytest.mark.parametrize(
    "pairs",
    [
        {"T.acme": "T.globex"},
        {'T.t["acme"]': 'T.t["globex"]'},
        {"T.acme": "module.globex.T.this"},
        {"T.acme": "module.acme_eu.T.this"},
        {"module.acme.T.this": "module.globex.T.this"},
        {f'module.m["{key}"].T.old': f'module.m["{key}"].T.new' for key in "ab"},
        {'module.m["a"].T.old': 'module.m["a"].T.new'},
        {"T.old": "T.new", "module.m.T.old": "module.m.T.new"},
    ],
)
def test_a_lookalike_is_named_and_not_matched(kind, values, pairs):
    pairs = {old.replace("T", kind): new.replace("T", kind) for old, new in pairs.items()}
    entries = (entry for pair in pairs.items() for entry in renamed(*pair, **values))
    matches = matches_of(*entries, kept("aws_subnet.a", id="subnet-1"))
    assert (matches.moves, matches.uncertain) == ((), pairs)


@pytest.mark.parametrize("tag", ["Name", "Customer"])
@pytest.mark.parametrize(("of_sibling", "count"), [("acme", 0), ("globex", 1)])
def test_a_tag_identifies_an_object_unless_a_sibling_shares_it(tag, of_sibling, count):
    sibling = kept("x_y.c", tags={tag: of_sibling})
    assert len(moves_of(*renamed("x_y.a", "x_y.b", tags={tag: "acme"}), sibling)) == count


def test_what_only_joins_objects_that_stay_is_matched_by_them():
    entries = renamed("x_link.a", "x_link.b", subnet_id="subnet-1")
    assert moves_of(*entries, kept("x_subnet.a", id="subnet-1")) == {"x_link.a": "x_link.b"}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("x_y.a", "module.m.x_y.a"),
        ("module.m.x_y.a", "module.outer.module.m.x_y.a"),
        ("x_y.a", 'x_y.a["main"]'),
        ("x_y.logs", "module.logs.x_y.this"),
        ("x_disk.logs", "module.logs_disk.x_disk.this"),
        ("x_y.a[0]", 'x_y.a["eu-west-1a"]'),
    ],
)
def test_an_object_without_a_name_is_matched_by_its_unchanged_block(old, new):
    assert moves_of(*renamed(old, new, **_VOLUME)) == {old: new}


def _renaming(**names):
    return [
        changed(f"x_y.{own}", "replace", {"id": own, "name": own}, {"name": name})
        for own, name in names.items()
    ]


@pytest.mark.parametrize(
    ("names", "commands"),
    [
        ({"a": "b", "b": "a"}, ["a a_aside", "b a", "a_aside b"]),
        ({"a": "c", "b": "a", "c": "b"}, ["a a_aside", "c a", "b c", "a_aside b"]),
        ({"a": "b", "b": "new"}, []),
        ({"a": "b", "b": "a", "c": "a"}, []),
    ],
)
def test_names_that_go_round_are_mended_in_the_state(names, commands):
    text = "".join(fix.text for fix in fixes_of(*_renaming(**names))).replace("x_y.", "")
    assert text.splitlines() == [f"terraform state mv {command}" for command in commands]


def test_a_move_with_an_edit_warns_until_it_is_proven():
    old = deleted("aws_dynamodb_table.a", name="t", id="t", hash_key="pk")
    (fix,) = fixes_of(old, created("aws_dynamodb_table.b", name="t", hash_key="sk"))
    assert "also changes hash_key of aws_dynamodb_table.a" in FixRecord.of(fix).note
    assert "hash_key" not in FixRecord.of(fix, proven=True).note


def test_a_move_says_what_it_rests_on():
    (fix,) = fixes_of(*renamed("random_id.a", "random_id.b", keepers={"for": "db"}))
    assert fix.note.endswith("Matched by the same keepers.")


def _account(old, new, old_user, new_user, reference="random_password.this"):
    return (
        deleted(f"{old}.random_password.this", result=f"secret of {old_user}", length=9),
        deleted(f"{old}.x_user.this", name=old_user, password=f"secret of {old_user}"),
        created(f"{new}.random_password.this", length=9),
        created(f"{new}.x_user.this", name=new_user, password=Ref(reference)),
    )


@pytest.mark.parametrize("reference", ["random_password.this", "local.password"])
def test_an_object_without_a_name_goes_with_its_user(reference):
    entries = (
        *_account("module.a", "module.d", "ann", "ann", reference),
        *_account("module.b", "module.c", "bob", "bob", reference),
    )
    assert moves_of(*entries) == {
        f"module.{old}.{name}.this": f"module.{new}.{name}.this"
        for old, new in ("ad", "bc")
        for name in ("random_password", "x_user")
    }


def test_a_removed_and_an_added_call_of_one_module_share_nothing():
    assert not moves_of(*_account("module.a", "module.b", "ann", "bob"))


@pytest.mark.parametrize("reference", ["x_role.b", "each.value"])
def test_the_same_name_under_another_parent_is_another_object(reference):
    assert not moves_of(
        deleted("x_role.a", id="role-1", name="a"),
        deleted("x_policy.a", name="default", role="role-1"),
        created("x_role.b", name="b"),
        created("x_policy.b", name="default", role=Ref(reference)),
        dependencies={"x_policy.a": ["x_role.a"]},
    )


def test_an_object_goes_with_the_one_that_it_refers_to():
    entries = []
    for index, name in enumerate(("logs", "media")):
        entries += (
            deleted(f"x_store.a[{index}]", id=f"store-{index}", name=name),
            deleted(f"x_acl.a[{index}]", store=f"store-{index}"),
            created(f'x_store.a["{name}"]', name=name),
            created(f'x_acl.a["{name}"]', store=Ref("x_store.a each.key")),
        )
    moves = moves_of(*entries)
    assert (moves["x_acl.a[0]"], moves["x_acl.a[1]"]) == ('x_acl.a["logs"]', 'x_acl.a["media"]')


def test_a_user_that_stays_shows_what_was_renamed():
    user = changed("x_user.a", "update", {"key": "abcdef"}, {"key": Ref("random_id.b")})
    entries = (deleted("random_id.a", id="abcdef"), created("random_id.b"), user)
    assert moves_of(*entries) == {"random_id.a": "random_id.b"}


@pytest.mark.parametrize("action", ["replace", "update"])
@pytest.mark.parametrize(
    ("new", "moves", "dropped"),
    [
        ("bcd", {1: 0, 2: 1, 3: 2}, [0]),
        ("ad", {3: 1}, [1, 2]),
        ("zabcd", {0: 1, 1: 2, 2: 3, 3: 4}, []),
        ("bacd", {0: 1, 1: 0}, []),
    ],
)
def test_a_shift_is_found_in_replacements_and_in_updates(action, new, moves, dropped):
    matches = matches_of(*shifted("x_y.a[{}]", "abcd", new, action))
    (shift,) = matches.shifts
    assert (shift.block, matches.moves) == ("x_y.a", ())
    assert {m.old: m.new for m in shift.moves} == {
        f"x_y.a[{old}]": f"x_y.a[{to}]" for old, to in moves.items()
    }
    assert list(shift.dropped) == [f"x_y.a[{index}]" for index in dropped]


@pytest.mark.parametrize("new", ["abc", "azcd", "wxyz"])
def test_other_changes_to_a_list_are_no_shift(new):
    assert not moves_of(*shifted("x_y.a[{}]", "abcd", new))


def test_a_value_that_passes_from_one_environment_to_the_next_is_no_shift():
    assert not moves_of(
        changed('module.m["dev"].x_y.a[0]', "update", {"image": "app:2"}, {"image": "app:3"}),
        changed('module.m["prod"].x_y.a[0]', "update", {"image": "app:1"}, {"image": "app:2"}),
    )


def test_an_expression_in_json_syntax_is_traced_although_it_has_a_constant_value():
    user = changed("x_user.a", "update", {"key": "abcdef"}, {"key": Ref("random_id.b")})
    plan = plan_of(deleted("random_id.a", id="abcdef"), created("random_id.b"), user)
    plan.blocks["x_user.a"]["expressions"]["key"]["constant_value"] = "${random_id.b.id}"
    assert [move.new for move in match_objects(plan, KnownTypes()).moves] == ["random_id.b"]


def _keys_and_users(before, after):
    """Each user is a name, and the number of the key that it has."""
    users = [
        changed(
            f"x_user.a[{index}]",
            "update",
            *({"name": name, "key": f"uses\nsecret{key}"} for name, key in sides),
        )
        for index, sides in enumerate(zip(before, after, strict=True))
    ]
    keys = [kept(f"random_id.a[{n}]", id=f"secret{n}", length=4) for n in (0, 1)]
    dependencies = {user.address: ["random_id.a"] for user, _ in users}
    return moves_of(*users, *keys, dependencies=dependencies)


def test_an_object_that_shows_no_change_shifts_with_its_user():
    moves = _keys_and_users([("ann", 0), ("bob", 1)], [("bob", 0), ("ann", 1)])
    assert (moves["random_id.a[0]"], moves["random_id.a[1]"]) == tuple(
        f"random_id.a[{n}]" for n in (1, 0)
    )


def test_users_that_turn_to_the_next_key_shift_nothing():
    assert not _keys_and_users([("ann", 0), ("bob", 0)], [("ann", 1), ("bob", 1)])
