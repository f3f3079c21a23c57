import pytest

from lab.planner.fixes.code_edits import edited_code
from lab.planner.fixes.state_edits import CannotApply, Rejected, edited_state
from lab.risk.fixes.model import Fix, Move
from lab.terraform.address import instance_address
from lab.terraform.configuration import Configuration


def resource(name, *ids, **more):
    instances = [{"index_key": n, "attributes": {"id": id_}} for n, id_ in enumerate(ids)]
    return {"mode": "managed", "type": "a", "name": name, "instances": instances, **more}


def moved(resources, *pairs):
    fix = Fix("state-mv", "", "", [], [Move(*pair) for pair in pairs])
    return {
        instance_address(each, instance.get("index_key")): instance["attributes"]["id"]
        for each in edited_state({"resources": resources}, [fix])["resources"]
        for instance in each["instances"]
    }


def test_state_moves_are_made_in_their_order():
    pairs = [("a.b[0]", "a.b[3]"), ("a.b[1]", "a.b[0]"), ("a.b[3]", "a.b[1]")]

    assert moved([resource("b", "x", "y")], *pairs) == {"a.b[0]": "y", "a.b[1]": "x"}


def test_a_module_moves_with_all_that_it_has():
    state = [resource("b", "x", module="module.m[1]"), resource("b", "y", module="module.m[10]")]

    assert moved(state, ("module.m[1]", "module.m[0]")) == {
        "module.m[0].a.b[0]": "x",
        "module.m[10].a.b[0]": "y",
    }


@pytest.mark.parametrize("pair", [("a.b[1]", "a.b[0]"), ("a.b[2]", "a.b[3]")])
def test_a_command_that_terraform_would_refuse_is_rejected(pair):
    with pytest.raises(Rejected):
        moved([resource("b", "x", "y")], pair)


def test_two_fixes_edit_one_block():
    code = Configuration.in_memory({"main.tf": 'resource "a" "b" {\n  s {\n    size = 2\n  }\n}\n'})
    ignore = Fix("ignore-changes", "", "", [], block="a.b", ignored=['tags["z-a"]'])
    pin = Fix("pinned-value", "", "", [], block="a.b", values={"s[0].size": "1"})

    [block] = edited_code(code, [ignore, pin]).find("a.b")

    assert block.nested("s")[0].attribute("size").value == "1"
    assert 'tags["z-a"]' in block.nested("lifecycle")[0].attribute("ignore_changes").value
    with pytest.raises(CannotApply):
        edited_code(code, [Fix("ignore-changes", "", "", [], block="a.gone", ignored=["x"])])
