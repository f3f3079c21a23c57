"""What a forecast refuses, and what it says of resources that it cannot look into."""

import json

import pytest

from lab.model.disk import Entry, resolved
from tests.driver import ONE_HOST


def plan_of(*kinds):
    change = {
        "actions": ["delete", "create"],
        "before": {},
        "after": {},
        "replace_paths": [["ami"]],
    }
    changes = [{"address": f"{kind}.a", "type": kind, "change": change} for kind in kinds]
    return json.dumps({"planned_values": {}, "errored": False, "resource_changes": changes})


def test_an_instance_is_never_called_safe(project):
    project.write("plan.json", plan_of("aws_instance", "local_file"))
    project.write("harmless.json", plan_of("local_file"))

    result = project.ask("forecast", "--plan", "plan.json")

    assert result.code == 1
    assert "aws_instance.a  replace, because of ami\n  not inspected" in result.out
    assert [host["inspected"] for host in result.document["hosts"]] == [False, False]
    assert project.ask("forecast", "--plan", "harmless.json").code == 0


@pytest.mark.parametrize(
    ("main_tf", "arguments", "message"),
    [
        (ONE_HOST, [], "tf is not initialised. Run `terraform init`"),
        ('terraform {\n  backend "s3" {}\n}', [], "pass it with --plan"),
        (
            'resource "aws_instance" "a" {}',
            [],
            "tf/main.tf:1: the lab does not plan aws_instance.a",
        ),
        (ONE_HOST, ["--plan", "half.json"], "half.json: this is damaged, or is no plan."),
        (ONE_HOST, ["--plan", "tf/main.tf"], "this is damaged, or is no plan."),
        (ONE_HOST, ["--plan", "state.json"], "this is damaged, or is no plan."),
        (ONE_HOST, ["--plan", "errored.json"], "errored.json: this plan failed"),
        (ONE_HOST, ["--playbook", "site.yml"], "--playbook and --inventory go together"),
        (
            ONE_HOST,
            ["--playbook", "site.yml", "--inventory", "hosts"],
            'site.yml:3: "delegate_to" acts',
        ),
        (ONE_HOST, ["--save", "tf"], "Give --save a new or empty folder"),
    ],
)
def test_bad_input(project, main_tf, arguments, message):
    project.write("tf/main.tf", main_tf)
    project.write("half.json", plan_of("local_file")[:50])
    project.write("state.json", '{"format_version": "1.0", "values": {}}')
    project.write("errored.json", plan_of().replace("false", "true"))
    project.write("hosts", "web")
    project.write("site.yml", "- hosts: all\n  tasks:\n    - {command: x, delegate_to: db}")

    result = project.ask("forecast", "tf", *arguments)

    assert result.code == 2
    assert message in result.document["error"]


def test_links_are_followed_as_the_kernel_would():
    links = {"/var/run": "/run", "/bin": "usr/bin", "/usr/bin/sh": "../../loop", "/loop": "loop"}
    disk = {path: Entry("link", 0o777, 0, 0, target) for path, target in links.items()}.get

    assert resolved(disk, "/var/run/app/x") == "/run/app/x"
    assert resolved(disk, "/bin/sh", last=False) == "/usr/bin/sh"
    assert resolved(disk, "/bin/sh") == "/loop"
