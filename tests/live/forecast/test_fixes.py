"""The proof of fixes for containers, which is planned while their files are read."""

import pytest

from tests.live.forecast.stack import APP, container, upload


def proven(forecast):
    return {fix["kind"] for fix in forecast.document["fixes"] if fix["proven"]}


@pytest.mark.slow
def test_a_new_upload_gets_a_proven_fix_that_leaves_the_container_alone(stack):
    stack.create(container(body=upload("/etc/key", "old")))
    stack.sh("echo mine > /root/notes")
    stack.write("tf/main.tf", container(body=upload("/etc/key", "new")))

    forecast = stack.forecast()

    assert (forecast.code, proven(forecast)) == (1, {"deliver-file"}), forecast
    assert forecast.document["fix_proofs"][0]["still_destroyed"] == []
    assert (stack.read("/root/notes"), stack.read("/etc/key")) == ("mine\n", "old")


@pytest.mark.thorough
def test_no_fix_is_proven_for_a_stopped_container_that_the_refresh_deletes(stack):
    stack.create(container("app") + container("other"), docker="3.0.2")
    for label in ("app", "other"):
        stack.sh("echo mine > /root/notes", label)
    stack.container().stop(timeout=0)
    stack.write(
        "tf/main.tf", container("renamed").replace("@renamed@", "@app@") + container("other")
    )
    stack.set(rev=2)

    forecast = stack.forecast()

    kept = {a for fix in forecast.document["fixes"] if fix["proven"] for a in fix["keeps"]}
    assert kept == {"docker_container.other"}, forecast
    assert APP in forecast.document["fix_proofs"][0]["still_destroyed"]
    assert stack.container().status == "exited"


@pytest.mark.thorough
def test_a_taint_a_trigger_and_a_deleted_block_are_mended_in_one_plan(stack):
    trigger = 'resource "terraform_data" "rev" { input = var.rev }\n'
    triggered = "lifecycle {\n  replace_triggered_by = [terraform_data.rev]\n}"
    code = trigger + container("a", env="[]") + container("b", triggered, env="[]")
    stack.create(code + container("c"))
    for label in "abc":
        stack.sh("echo mine > /root/notes", label)
    stack.terraform("taint", "docker_container.a")
    stack.write("tf/main.tf", code)
    stack.set(rev=2)
    stack.plan()

    forecast = stack.forecast("--plan", "plan.json")

    assert proven(forecast) >= {"untaint", "remove-trigger", "removed"}, forecast
    assert forecast.document["fix_proofs"][0]["still_destroyed"] == []
