"""An upgrade of a real state in which other changes are pending, with real plans."""

import pytest

from tests.live.upgrades.small_providers import IMPORTED_PASSWORD, PASSWORD

APPLIED = """
resource "terraform_data" "user" {
  count            = 12
  triggers_replace = random_password.%s.result
}
resource "terraform_data" "edited" { input = { size = 1 } }
resource "terraform_data" "old_name" { input = "a" }
resource "terraform_data" "removed" {}
resource "terraform_data" "restless" { input = { id = uuid(), at = timestamp() } }
resource "terraform_data" "planned_at" { input = "at ${plantimestamp()}" }
"""
ADDED = """
resource "terraform_data" "added" {}
moved {
  from = terraform_data.old_name
  to   = terraform_data.new_name
}
"""


@pytest.mark.thorough
def test_only_the_password_and_what_refers_to_it_are_the_upgrades_fault(user, project):
    case, (address, _, _) = IMPORTED_PASSWORD, IMPORTED_PASSWORD.symptom
    case.set_up(user)
    user.write(applied := APPLIED % address.partition(".")[2], "more.tf")
    user.apply()
    edited = applied.replace("size = 1", "size = 2").replace("old_name", "new_name")
    user.write(edited.replace('resource "terraform_data" "removed" {}', ADDED), "more.tf")

    result = project.ask(
        "upgrade", "infra", "--to", case.at(case.bad), "--html", "a.html", "--markdown", "a.md"
    )

    assert result.code == 1, result.out + result.err
    found = {f["address"]: f for f in result.document["findings"] if "state" in f["seen_in"]}
    assert {a: f["caused_by"] for a, f in found.items()} == {address: None} | {
        f"terraform_data.user[{n}]": address for n in range(12)
    }
    assert (found[address]["action"], found[address]["action_in_copy"]) == ("replace", "update")
    assert {change["address"].partition(".")[2] for change in result.document["pending"]} == {
        "added", "edited", "planned_at", "removed", "restless",
    }  # fmt: skip
    assert "12 resources of type terraform_data" in result.out + result.err
    assert PASSWORD not in f"{result} {project.everything_stored()}"
