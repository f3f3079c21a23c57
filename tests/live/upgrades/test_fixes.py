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


def named(label, name, trigger="null"):
    return f"""
resource "terraform_data" "{label}" {{
  input            = {{ name = "{name}" }}
  triggers_replace = {trigger}
}}
"""


@pytest.mark.thorough
def test_swapped_names_get_three_commands_that_keep_both(user, project):
    applied(user, named("x", "one", '"one"') + named("y", "two", '"two"'))
    user.write(named("x", "two", '"two"') + named("y", "one", '"one"'))

    result = ask(user, project, "forecast", "infra")

    assert verdicts(result) == [("state-mv", True)], result.out + result.err
    assert {host["cause"]["detail"] for host in result.document["hosts"]} == {"swap"}
    for command in result.document["fixes"][0]["text"].splitlines():
        user.terraform(*shlex.split(command)[1:])
    assert not user.plan()


@pytest.mark.thorough
def test_a_rename_with_a_forcing_edit_gets_the_move_with_ignore_changes(user, project):
    applied(user, named("old", "one"))
    user.write(edited := named("new", "one", '"debian"'))

    result = ask(user, project, "forecast", "infra")

    assert verdicts(result) == [("ignore-changes", True)], result.out + result.err
    assert "still destroys terraform_data.old, because of triggers_replace" in result.out
    assert "main.tf:" in result.document["fixes"][0]["note"]
    move, lifecycle = result.document["fixes"][0]["text"].split("# In terraform_data.new:")
    user.write(f"{edited.rstrip()[:-1]}{lifecycle}}}\n{move}")
    assert not user.plan()


@pytest.mark.thorough
def test_a_password_that_is_made_again_gets_a_fix_or_the_reason_for_none(user, project):
    password = 'resource "random_password" "{}" {{\n  length = 9\n}}\n'
    user.write(password.format("tainted") + password.format("gone"))
    user.init("random@3.9.0")
    user.apply()
    user.terraform("taint", "random_password.tainted")
    user.write(password.format("tainted"))

    result = ask(user, project, "forecast", "infra")

    assert (result.code, verdicts(result)) == (0, [("untaint", True)]), result.out + result.err
    assert {risk["outcome"] for h in result.document["hosts"] for risk in h["risks"]} == {"kept"}
    assert "regenerated random_password" in result.out
    assert "it exists only in the state" in result.out
