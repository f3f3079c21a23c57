"""Every bundled scenario holds, and none would hold without its cause."""

import re

import pytest

from lab.scenario import catalogue
from tests.driver import leftovers

# test_upload.py does both for the main experiment.
NAMES = [name for name in catalogue.files() if name != "upload"]

# Where the cause is not one step that can be left out.
WITHOUT_CAUSE = {
    "auto-heal": ("docker_container.targets[each.key].id", '"constant"'),
    "idempotence": ("lab:two_ways.yml", "declared.yml"),
    "provisioner-failure": ('"exit 1"', '"exit 0"'),
    "state-lock": ("lock: {action: hold", "plan: {id: no-lock"),
    "raw-inventory": ('{output: "*"}', "inventory.ini"),
    "secret-handoff": ("value     = var.db_password", "value     = md5(var.db_password)"),
    "provisioner-destroy": ("create_before_destroy = true", "create_before_destroy = false"),
}


@pytest.mark.parametrize("name", NAMES)
def test_it_holds(project, name):
    result = project.run(name)

    assert (result.code, result.run["status"]) == (0, "passed"), result.err
    assert leftovers(result.run["id"]) == []


@pytest.mark.thorough
def test_user_data_replaces_on_the_last_provider_that_did_so(project):
    hostile = {"AWS_PROFILE": "none", "AWS_CA_BUNDLE": "/none", "TF_CLI_ARGS": "-no-such-flag"}

    result = project.run("aws-user-data", "--provider", "aws@4.1.0", env=hostile)

    assert result.code == 0, result.err
    assert "-/+ aws_instance.web  replace, because of user_data" in result.out


@pytest.mark.thorough
@pytest.mark.parametrize("name", NAMES)
def test_it_fails_without_its_cause(project, name):
    text = catalogue.files()[name].read_text()
    if name in WITHOUT_CAUSE:
        changed = text.replace(*WITHOUT_CAUSE[name])
    else:
        changed = "".join(
            part for part in re.split(r"(?m)^(?=  - )", text) if "id: cause" not in part
        )
    assert changed != text
    project.write("changed.yml", changed)
    playbook = (catalogue.bundled.PLAYBOOKS / "two_ways.yml").read_text()
    project.write(
        "declared.yml",
        playbook.replace(
            ">> /etc/appended.conf", "> /etc/appended.conf creates=/etc/appended.conf"
        ),
    )

    result = project.run("changed.yml", "--allow-unconfined")

    assert (result.code, result.run["status"]) == (1, "failed"), result.err
