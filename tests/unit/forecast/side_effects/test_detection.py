import pytest

from lab.forecast.side_effects.detection import SideEffectFinder
from lab.planner.project import UserProject
from lab.terraform.plan import Change, InvokedAction, Plan

ON_DESTROY = 'resource "terraform_data" "a" {\n provisioner "local-exec" {\n when = destroy\n}\n}'
REMOVED = 'removed {\n from = terraform_data.a\n provisioner "local-exec" {\n when = destroy\n}\n}'


@pytest.mark.parametrize(
    ("source", "is_in_plan", "action", "runs"),
    [
        (ON_DESTROY, True, "create", False),
        (ON_DESTROY, True, "replace", True),
        (ON_DESTROY, True, "update", False),
        (ON_DESTROY.replace("when = destroy", ""), True, "create", True),
        (ON_DESTROY.replace("when = destroy", ""), True, "delete", False),
        ("", True, "delete", True),
        (REMOVED, False, "delete", True),
        ("", False, "delete", False),
    ],
)
def test_a_provisioner_counts_unless_its_source_shows_that_it_does_not_run(
    tmp_path, source, is_in_plan, action, runs
):
    (tmp_path / "main.tf").write_text(source)
    block = {"address": "terraform_data.a", "provisioners": [{"type": "local-exec"}]}
    plan = Plan(
        (Change("terraform_data.a", "terraform_data", action),),
        root_module={"resources": [block] if is_in_plan else []},
    )

    assert len(list(SideEffectFinder(plan, UserProject(tmp_path)).find())) == runs


def test_a_type_that_the_lab_does_not_know_may_write_anywhere(tmp_path):
    changes = [
        Change("shell_script.a", "shell_script", "create"),
        Change("shell_script.b", "shell_script", "none"),
        Change("random_id.a", "random_id", "create"),
        Change("data.external.a", "external", "read"),
        Change("data.http.a", "http", "read"),
    ]
    plan = Plan(tuple(changes), actions=(InvokedAction("action.docker_exec.a", "docker_exec"),))

    found = [
        effect.change.address for effect in SideEffectFinder(plan, UserProject(tmp_path)).find()
    ]

    assert found == ["shell_script.a", "data.external.a", "action.docker_exec.a"]
