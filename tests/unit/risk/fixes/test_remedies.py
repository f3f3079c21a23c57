"""The cases that need a cloud provider's kind of plan, or in which there must be no fix."""

import pytest

from lab.risk.causes.tracing import causes_of
from lab.risk.fixes.model import Matches, Move
from lab.risk.fixes.remedies import remedies
from lab.terraform.plan import parse_plan

UPLOAD = {"file": "/etc/motd", "content": "hello\n"}


def entry(address, before, after=None, paths=(), **more):
    actions = ["delete", "create"] if after else ["delete"]
    change = {"actions": actions, "before": before, "after": after, "replace_paths": paths, **more}
    return {"address": address, "type": address.split(".")[-2], "change": change}


def fixes(*entries, code=None, matches=None):
    blocks = [{"address": address, "expressions": found} for address, found in (code or {}).items()]
    configuration = {"root_module": {"resources": blocks}}
    plan = parse_plan({"resource_changes": list(entries), "configuration": configuration})
    matches = matches or Matches()
    at_risk = [change.address for change in plan.changes]
    return remedies(plan, matches, causes_of(plan, matches, str), at_risk, str)


def test_a_nested_attribute_is_ignored_or_pinned_by_itself():
    old, new = ({"settings": [{"disk_size": size, "tier": "small"}]} for size in (20, 10))
    code = {"db.a": {"settings": [{"disk_size": {"constant_value": 10}}]}}

    ignoring, pinning = fixes(entry("db.a", old, new, [["settings", 0, "disk_size"]]), code=code)

    assert ignoring.ignored == ("settings[0].disk_size",)
    assert pinning.values == {"settings.disk_size": "20"}
    assert pinning.text == "settings {\n  disk_size = 20\n}\n"


@pytest.mark.parametrize("path", [["disk", 1, "size"], ["disk", {"size": 2}, "size"]])
def test_a_new_element_or_one_of_a_set_is_ignored_with_its_collection(path):
    old, new = {"disk": [{"size": 1}]}, {"disk": [{"size": 1}, {"size": 2}]}

    assert [fix.ignored for fix in fixes(entry("vm.a", old, new, [path]))] == [("disk",)]


def test_instances_share_one_fix_and_different_values_are_not_pinned():
    entries = (
        entry(f"vm.a[{n}]", {"name": f"a{n}"}, {"name": f"b{n}"}, [["name"]]) for n in (0, 1)
    )

    (fix,) = fixes(*entries, code={"vm.a": {"name": {}}})

    assert (fix.kind, fix.keeps) == ("ignore-changes", ("vm.a[0]", "vm.a[1]"))


@pytest.mark.parametrize(
    ("old", "marks"),
    [
        ("old", {"before_sensitive": {"data": True}}),
        ("old", {"after_sensitive": {"data": True}}),
        ("ab" * 20, {}),
        ("two\nlines", {}),
    ],
)
def test_a_secret_a_digest_or_a_script_is_not_pinned(old, marks):
    replaced = entry("vm.a", {"data": old}, {"data": "new"}, [["data"]], **marks)

    assert [f.kind for f in fixes(replaced, code={"vm.a": {"data": {}}})] == ["ignore-changes"]


def test_an_unmarked_password_is_not_pinned():
    replaced = entry("vm.a", {"admin_password": "a"}, {"admin_password": "b"}, [["admin_password"]])

    assert [fix.kind for fix in fixes(replaced)] == ["ignore-changes"]


def test_there_is_no_fix_for_what_the_provider_alone_decides():
    unknown = {"after_unknown": {"revision": True}}
    replaced = entry("vm.a", {"revision": 1}, {"name": "a"}, [["revision"]], **unknown)

    assert fixes(replaced, code={"vm.a": {"name": {}}}) == []


def test_there_is_no_fix_that_hides_nearly_the_whole_resource():
    old, new = ({"name": "a", "spec": [dict.fromkeys("abcdefgh", value)]} for value in "xy")

    assert fixes(entry("job.a", old, new, [["spec"]]), code={"job.a": {"name": {}}}) == []


@pytest.mark.parametrize(
    "matches", [Matches([Move("db.a", "db.b")]), Matches(ambiguous={"db.a": ["db.b", "db.c"]})]
)
def test_there_is_no_fix_where_a_move_is_the_fix(matches):
    assert fixes(entry("db.a", {"name": "a"}), matches=matches) == []


def test_a_removed_block_does_not_cover_an_object_that_moves():
    entries = (entry(f"module.m.db.{name}", {"name": name}) for name in "ab")

    (fix,) = fixes(*entries, matches=Matches([Move("module.m.db.a", "db.a")]))

    assert "from = module.m.db.b\n" in fix.text


def test_a_command_names_the_address_in_the_state():
    moved = entry("db.b[1]", {"name": "a"}) | {"previous_address": "db.a[1]"}

    assert [f.text for f in fixes(moved, code={"db.b": {}})] == ["terraform state rm 'db.a[1]'\n"]


def delivering(upload, expression=None, **marks):
    old, new = {"name": "web", "upload": []}, {"name": "web", "upload": [upload]}
    block = {"content": expression or {"constant_value": upload["content"]}}
    replaced = entry("docker_container.a", old, new, [["upload"]], **marks)
    (fix,) = fixes(replaced, code={"docker_container.a": {"upload": [block]}})
    return fix


def test_a_short_literal_is_shown():
    assert 'content: "hello\\n"' in delivering(UPLOAD).text


@pytest.mark.parametrize(
    ("upload", "more"),
    [
        (UPLOAD, {"expression": {"references": ["var.text"]}}),
        (UPLOAD, {"after_sensitive": {"upload": True}}),
        (UPLOAD | {"content": "PASSWORD=hello"}, {}),
        (UPLOAD | {"content": "db://me:hello@db"}, {}),
        (UPLOAD | {"content": "hello " * 30}, {}),
        (UPLOAD | {"file": "/etc/api_token"}, {}),
    ],
)
def test_content_that_may_be_secret_is_not_shown(upload, more):
    fix = delivering(upload, **more)

    assert (fix.kind, "hello" in repr(fix)) == ("deliver-file", False)
    assert "save it as uploads/" in fix.note
