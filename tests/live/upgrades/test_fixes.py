"""Fixes and their proof, in forecasts and upgrades. Plain Terraform checks what is proven."""

import shlex

import pytest

from tests.git import commit

DATA = 'resource "terraform_data" "{}" {{\n  input = "orders-database-{}"\n}}\n'
VARIABLE = 'variable "size" {}\nresource "terraform_data" "sized" { input = var.size }\n'
LIST = """
variable "names" {{ default = {} }}
resource "terraform_data" "web" {{
  count = length(var.names)
  input = var.names[count.index]
}}
output "all" {{ value = terraform_data.web[*].id }}
"""


def applied(user, code, *arguments):
    user.write(code)
    user.init()
    user.apply(*arguments)


def ask(user, project, *arguments):
    before = user.snapshot()
    result = project.ask(*arguments)
    after = user.snapshot()
    after.pop("moved.tf", None)
    assert after == before
    return result


def verdicts(result):
    return [(fix["kind"], fix["proven"]) for fix in result.document["fixes"]]


@pytest.mark.slow
def test_a_rename_is_proven_and_written(user, project):
    applied(user, DATA.format("old", "x"))
    user.write(DATA.format("new", "x"))

    result = ask(user, project, "forecast", "infra", "--fix", "infra/moved.tf")

    assert (result.code, verdicts(result)) == (0, [("moved", True)]), result.out + result.err
    assert "with this block, nothing is destroyed" in result.out
    assert result.document["hosts"][0]["cause"]["kind"] == "renamed"
    assert not user.plan()
    user.terraform("fmt", "-check", "moved.tf")


@pytest.mark.slow
def test_a_move_that_terraform_rejects_does_not_spoil_the_other(user, project):
    applied(user, DATA.format("a", "x") + DATA.format("b", "y"))
    # A second block with this `to` is ambiguous.
    earlier = "moved {\n  from = terraform_data.long_gone\n  to = terraform_data.new_a\n}\n"
    user.write(DATA.format("new_a", "x") + DATA.format("new_b", "y") + earlier)

    result = ask(user, project, "forecast", "infra", "--fix", "infra/moved.tf")

    [fix], [proof] = result.document["fixes"], result.document["fix_proofs"]
    assert (result.code, fix["to"], fix["proven"]) == (0, "terraform_data.new_b", True)
    assert [each["keeps"] for each in proof["withdrawn"]] == [["terraform_data.a"]]
    deleted = [address for address, action, _ in user.plan().changes if action == "delete"]
    assert deleted == proof["still_destroyed"] == ["terraform_data.a"]


@pytest.mark.thorough
def test_a_given_plan_is_proven_only_while_the_folder_gives_that_plan(user, project):
    applied(user, DATA.format("old", "x") + VARIABLE, "-var=size=1")
    user.write(DATA.format("new", "x") + VARIABLE)
    user.terraform("plan", "-var=size=2", "-out=next.plan")
    user.write(user.terraform("show", "-json", "next.plan").stdout, "plan.json")

    same = ask(user, project, "forecast", "infra/plan.json")
    user.write(DATA.format("new", "edited") + VARIABLE)
    edited = ask(user, project, "forecast", "infra/plan.json")

    assert (verdicts(same), verdicts(edited)) == ([("moved", True)], [("moved", False)]), same.out
    assert "differs from this plan, at terraform_data.new" in edited.out


@pytest.mark.thorough
def test_both_fixes_for_an_index_shift_are_proven(user, project):
    applied(user, LIST.format('["web-osaka", "web-tokyo", "web-nagoya"]'))
    user.write(LIST.format('["web-tokyo", "web-nagoya"]'))

    result = ask(user, project, "forecast", "infra")

    assert sorted(verdicts(result)) == [("for-each", True), ("state-mv", True)], result.out
    assert result.document["fix_proofs"][0]["still_destroyed"] == ["terraform_data.web[0]"]
    [commands] = [fix["text"] for fix in result.document["fixes"] if fix["kind"] == "state-mv"]
    for words in filter(None, (shlex.split(line, comments=True) for line in commands.splitlines())):
        user.terraform(*words[1:])
    assert [action for _, action, _ in user.plan().changes] == ["delete"]


@pytest.mark.parametrize(
    "skipped",
    [
        pytest.param("copy", marks=pytest.mark.slow),
        pytest.param("state", marks=pytest.mark.thorough),
    ],
)
def test_an_upgrade_that_renames_a_resource_gets_its_move(user, project, skipped):
    project.write(".gitignore", ".terraform/\n*.tfstate*\n.lab/")
    user.write(DATA.format("old", "x"), "db/main.tf")
    applied(user, 'module "db" { source = "./db" }')
    commit(project.folder)
    user.write(DATA.format("new", "x"), "db/main.tf")
    options = ["--from-ref", "HEAD", "--skip", skipped, "--fix", "infra/moved.tf"]

    result = ask(user, project, "upgrade", "infra", *options)

    assert (result.code, verdicts(result)) == (1, [("moved", skipped == "copy")]), result.out
    assert result.out.index("moved {") < result.out.index("To accept")
    assert not user.plan()
