"""What a forecast refuses, and what it says of resources that it cannot look into."""

import json
import os
import resource
import subprocess
import sys

import pytest

from lab.core.errors import Refused
from lab.core.filesystem import Entry, resolved
from lab.forecast.user_terraform import planning_options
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
    assert resolved(disk, "/bin/sh", follow_last=False) == "/usr/bin/sh"
    assert resolved(disk, "/bin/sh") == "/loop"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[" * 100_000 + "]" * 100_000, "nested deeper than the limit of 200 levels"),
        ('{"planned_values":' + "[" * 300 + "]" * 300 + "}", "deeper than the limit of 200 levels"),
        ('{"remote_plan_format": 1, "run_id": "run-1"}', "run in HCP Terraform. Pass what"),
        ("[]", "is no plan"),
        ("7", "is no plan"),
    ],
    ids=["very deep", "deep", "remote", "list", "number"],
)
def test_a_plan_that_cannot_be_read_gets_the_true_reason(project, text, message):
    project.write("plan.json", text)

    result = project.ask("forecast", "--plan", "plan.json")

    assert (result.code, message in result.err) == (2, True), result.err


def test_a_plan_over_the_limit_is_refused_without_being_read(project):
    with (project.folder / "plan.json").open("wb") as file:
        file.truncate(200_000_000)

    def cap_memory():
        resource.setrlimit(resource.RLIMIT_DATA, (190_000_000, 190_000_000))

    command = [sys.executable, "-m", "lab", "forecast", "--plan", "plan.json"]
    done = subprocess.run(command, cwd=project.folder, capture_output=True, preexec_fn=cap_memory)

    assert (done.returncode, b"over the limit of 100 MB" in done.stderr) == (2, True), done.stderr


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_plan_as_powershell_saves_it_is_read(project, encoding):
    (project.folder / "plan.json").write_text(plan_of("aws_instance"), encoding)

    assert project.ask("forecast", "--plan", "plan.json").code == 1


@pytest.mark.parametrize("arguments", [["list"], ["list", "--json", "-"], ["schema"]])
def test_a_reader_that_has_gone_is_no_error(arguments):
    reading, writing = os.pipe()
    os.close(reading)

    command = [sys.executable, "-m", "lab", *arguments]
    done = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)

    assert (done.returncode, done.stderr) == (0, b"")


def test_a_provider_that_only_the_state_still_uses_is_not_planned(project):
    project.write("tf/main.tf", 'resource "terraform_data" "a" {}')
    (project.folder / "tf/.terraform").mkdir()
    provider = 'provider["registry.terraform.io/hashicorp/aws"]'
    orphan = {"type": "aws_instance", "name": "old", "provider": provider, "instances": []}
    project.write("tf/terraform.tfstate", json.dumps({"version": 4, "resources": [orphan]}))

    result = project.ask("forecast", "tf")

    assert (result.code, "does not plan aws_instance.old" in result.err) == (2, True)


def test_a_remote_module_in_another_data_folder_is_checked_too(project):
    project.write("tf/main.tf", 'module "m" {\n  source = "a/b/c"\n}')
    project.write("tf/data/modules/m/main.tf", 'data "external" "run" {}')
    modules = {"Modules": [{"Key": "m", "Dir": "data/modules/m"}]}
    project.write("tf/data/modules/modules.json", json.dumps(modules))

    result = project.ask("forecast", "tf", env={"TF_DATA_DIR": "data"})

    assert (result.code, "does not plan data.external.run" in result.err) == (2, True)


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({"TF_CLI_ARGS": "-no-color", "TF_CLI_ARGS_apply": "-auto-approve"}, []),
        ({"TF_CLI_ARGS_plan": "-var 'a=b c' -out x -destroy"}, ["-var=a=b c", "-destroy"]),
        (
            {"TF_CLI_ARGS_apply": "--target=a.b", "TF_CLI_ARGS": "-var=a=1"},
            ["--target=a.b", "-var=a=1"],
        ),
        ({"TF_CLI_ARGS_plan": "-state=other"}, None),
        ({"TF_CLI_ARGS_plan": "-var=a=1", "TF_CLI_ARGS_apply": "-var=a=2"}, None),
    ],
)
def test_options_in_the_environment_are_followed_or_refused(variables, expected):
    if expected is None:
        with pytest.raises(Refused):
            planning_options(variables)
    else:
        assert planning_options(variables) == expected


@pytest.mark.parametrize("option", ["--json", "--html", "--markdown"])
@pytest.mark.parametrize("name", ["terraform.tfstate", "plan.json"])
def test_a_result_never_overwrites_the_state_or_the_plan(project, option, name):
    files = [project.write(file, plan_of()) for file in ("terraform.tfstate", "plan.json")]

    result = project.lab("forecast", "--plan", "plan.json", option, name)

    assert (result.code, "would overwrite" in result.err) == (2, True)
    assert [file.read_text() for file in files] == [plan_of()] * 2
