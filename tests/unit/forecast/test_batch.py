"""Several plans in one call."""

import json
import re

import pytest

from tests.unit.risk.disks.plans import plan_of, resource

ERASING = json.dumps(plan_of(resource("aws_ebs_volume.data", "delete", {"id": "vol-1"})))
HARMLESS = json.dumps(plan_of(resource("terraform_data.marker", "delete", {})))


def blocking(result):
    return [h["plan"] for h in result.document["hosts"] if h["disks"] and not h["accepted"]]


def test_each_plan_is_judged_with_the_accepted_losses_of_its_own_folder(project):
    for name, plan in {"dns": HARMLESS, "prod": ERASING, "test 用": ERASING}.items():
        project.write(f"{name}/plan.json", plan)
    entry = "{address: aws_ebs_volume.data, action: delete}"
    project.write("test 用/lab-accepted.yml", f"format: 1\nforecast: [{entry}]")
    plans = ["dns/plan.json", "prod/plan.json", "test 用/plan.json", "./prod/plan.json"]

    result = project.ask("forecast", *plans, "--markdown=summary.md")

    summary = (project.folder / "summary.md").read_text()
    assert (result.code, blocking(result)) == (1, ["prod/plan.json"])
    assert summary.startswith("### ✗ At risk in 1 of 3 plans: 1 disk erased\n")
    assert "Add to `prod/lab-accepted.yml`" in summary
    assert "prod/plan.json: aws_ebs_volume.data  delete" in result.out


def test_a_warning_that_holds_for_many_plans_is_given_once(project):
    for name in "abc":
        project.write(f"{name}/plan.json", ERASING)

    result = project.ask("forecast", *(f"{name}/plan.json" for name in "abc"))

    (warning,) = result.document["warnings"]
    assert warning.startswith("a/plan.json and 2 other plans: The lab cannot tell")


def test_an_entry_for_a_shared_file_accepts_the_loss_in_one_plan_only(project):
    arguments = ["forecast", "--plan=dns.json", "--plan=prod.json", "--plan=test.json"]
    for name, plan in {"dns": HARMLESS, "prod": ERASING, "test": ERASING}.items():
        project.write(f"{name}.json", plan)
    before = project.ask(*arguments, "--markdown=summary.md")
    summary = (project.folder / "summary.md").read_text()
    header, _, for_test = re.search(r"(?s)```yaml\n(.*?)```", summary)[1].split("  - ")
    project.write("lab-accepted.yml", f"{header}  - {for_test}  - address: terraform_data.marker")

    after = project.ask(*arguments)

    assert (before.code, blocking(before)) == (1, ["prod.json", "test.json"])
    assert (after.code, blocking(after)) == (1, ["prod.json"])
    assert "matches no resource" not in after.out


def test_an_entry_for_a_file_outside_the_root_module_names_even_a_single_plan(project):
    project.write("accepted.yml", "format: 1")
    for name in ("prod", "test"):
        project.write(f"{name}/plan.json", ERASING)
    project.lab("forecast", "test/plan.json", "--accept=accepted.yml", "--markdown=summary.md")
    summary = (project.folder / "summary.md").read_text()
    project.write("accepted.yml", re.search(r"(?s)```yaml\n(.*?)```", summary)[1])

    result = project.ask("forecast", "prod/plan.json", "test/plan.json", "--accept=accepted.yml")

    assert blocking(result) == ["prod/plan.json"]


@pytest.mark.parametrize(("other", "rest"), [(HARMLESS, ""), (ERASING, ". At risk in the rest")])
def test_a_plan_that_cannot_be_read_fails_the_command_and_hides_no_other(project, other, rest):
    project.write("a/plan.json", "{")
    project.write("b/plan.json", other)

    result = project.ask("forecast", "a/plan.json", "b/plan.json", "--markdown=summary.md")

    summary = (project.folder / "summary.md").read_text()
    assert result.code == 2
    assert summary.startswith(f"### ✗ No forecast could be made for 1 of 2 plans{rest}")
    assert "a/plan.json: this plan is cut off" in summary
    assert [bool(plan["error"]) for plan in result.document["plans"]] == [True, False]
    assert "✓" not in result.out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--plan", "a/plan.json", "b/plan.json"], "name the plans themselves"),
        (["a", "b", "--plan", "a/plan.json"], "name the plans themselves"),
        (["a/plan.json", "c/*.json"], "c/*.json: there is no such file"),
        (["c/*.json"], "there is no folder or file c/*.json"),
        (["a/plan.json", "--pause"], "--pause has no effect by itself"),
        (["a/plan.json", "b/plan.json", "--html", "b/plan.json"], "would overwrite"),
    ],
)
def test_unclear_arguments_are_refused(project, arguments, message):
    for name in "ab":
        project.write(f"{name}/plan.json", HARMLESS)

    result = project.lab("forecast", *arguments)

    assert (result.code, message in result.err) == (2, True), result.err
