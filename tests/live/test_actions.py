"""Terraform's actions in a user's own scenario, and in a project that `lab upgrade` checks."""

import pytest

MAIN_TF = """\
action "local_command" "note" {
  for_each = toset(["a", "b"])
  config {
    command   = "sh"
    arguments = ["-c", "echo ${each.key} >> notes"]
  }
}

resource "terraform_data" "host" {
  for_each = toset(["a", "b"])
  lifecycle {
    action_trigger {
      events  = [after_create]
      actions = [action.local_command.note[each.key]]
    }
  }
}
"""
ALLOW = ("--allow", "provisioners")


@pytest.mark.slow
def test_actions_are_checked_invoked_and_reported_and_a_wrong_expectation_fails(project):
    steps = """
        - apply:
            expect:
              actions:
                - {action: action.local_command.note, resource: terraform_data.host}
        - write: {file: notes, content: ""}
        - invoke:
            action: action.local_command.note["b"]
        - local: {files: {notes: {content: "b\\n"}}}
        - apply:
            replace: terraform_data.host["a"]
            expect: {actions: []}
    """

    result = project.run(project.scenario(steps, main_tf=MAIN_TF), *ALLOW, "--html", "run.html")

    first, _, invoked, _, last = result.run["steps"]
    assert [step["status"] for step in result.run["steps"]] == [*["passed"] * 4, "failed"]
    assert first["summary"] == "2 to add, 0 to change, 0 to destroy; 2 actions to invoke"
    assert invoked["actions"] == [
        {"address": 'action.local_command.note["b"]', "resource": None, "event": None}
    ]
    assert last["actions"] == [
        {
            "address": 'action.local_command.note["a"]',
            "resource": 'terraform_data.host["a"]',
            "event": "after_create",
        }
    ]
    assert 'note["a"]  invoke by terraform_data.host["a"] on after_create' in result.out
    assert "on after_create</span>" in (project.folder / "run.html").read_text()
    assert result.code == 1
    assert 'my.yml:13, step 5 (apply): action.local_command.note["a"]\n' in result.err


@pytest.mark.thorough
@pytest.mark.parametrize("tool", ["tofu@1.11.5", "terraform@1.5.7"])
def test_a_tool_without_actions_skips_or_refuses_the_scenario(project, tool):
    requires = 'requires: {terraform: ">=1.14"}\n'
    project.scenario("- apply:", main_tf=MAIN_TF, header=requires, name="careful.yml")

    refused = project.run(project.scenario("- apply:", main_tf=MAIN_TF), *ALLOW, "--tool", tool)
    skipped = project.run("careful.yml", *ALLOW, "--tool", tool)

    assert refused.code == 2
    assert (
        "tf/main.tf:1: action.local_command.note needs Terraform 1.14 or later, "
        f"and this run uses {tool}."
    ) in refused.err
    assert skipped.run["status"] == "skipped"
    assert skipped.run["message"] == "careful requires terraform >=1.14"


@pytest.mark.thorough
@pytest.mark.parametrize(
    "address", ["module.m.action.local_command.note", 'module.m[0].action.local_command.note["z"]']
)
def test_invoking_no_instance_is_a_mistake_in_the_scenario(project, address):
    project.write("tf/m/main.tf", MAIN_TF)
    main_tf = 'module "m" {\n  source = "./m"\n  count  = 1\n}\n'

    result = project.run(
        project.scenario(f"- invoke:\n    action: {address}", main_tf=main_tf), *ALLOW
    )

    assert result.code == 2, result.err
    assert result.err.startswith("my.yml:5, step 1 (invoke): ")
    assert "matches no instance of the action" in result.err


@pytest.mark.parametrize(
    "is_allowed",
    [pytest.param(False, marks=pytest.mark.slow), pytest.param(True, marks=pytest.mark.thorough)],
)
def test_an_upgrade_skips_actions_and_lists_them_unless_they_are_allowed(project, is_allowed):
    notes = project.folder / "notes"
    main_tf = MAIN_TF.replace(">> notes", f">> '{notes}'")
    project.write("tf/main.tf", main_tf + 'resource "null_resource" "kept" {}\n')
    versions = ("--from", "null@3.2.1", "--to", "null@3.3.0")

    result = project.ask("upgrade", "tf", *versions, *(ALLOW if is_allowed else ()))

    assert (result.code, result.document["checked"]) == (0, ["copy"]), result.out + result.err
    assert notes.exists() == is_allowed
    listed = {entry["address"] for entry in result.document["adaptations"]}
    assert listed == (set() if is_allowed else {"action.local_command.note", "terraform_data.host"})
    assert ("action.local_command.note" in result.out) != is_allowed
