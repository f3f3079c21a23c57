"""`lab upgrade` runs Terraform as the project has it. These projects need no containers."""

import pytest

from tests.real import RealTerraform, files_of

NULL = 'resource "null_resource" "one" {}\n'
SAME_VERSION = ("--from", "null@3.3.0", "--to", "null@3.3.0")
REQUIRES = 'terraform {\nrequired_providers {\nnull = { source = "hashicorp/null", %s }\n}\n}\n'


def lock(registry, source, version):
    return f'provider "{registry}/{source}" {{\n  version = "{version}"\n}}\n'


def test_an_opentofu_project_runs_with_opentofu(project):
    each = 'provider "null" {\nalias = "each"\nfor_each = toset(["a"])\n}\n'
    project.write("tf/main.tofu", each + NULL.replace("{}", '{ provider = null.each["a"] }'))
    project.write("tf/versions.tf", REQUIRES % "")
    project.write(
        "tf/.terraform.lock.hcl", lock("registry.opentofu.org", "hashicorp/null", "3.3.0")
    )

    detected = project.ask("upgrade", "tf", "--to", "null@3.3.0")
    forced = project.ask("upgrade", "tf", "--to", "null@3.3.0", "--tool", "terraform")

    assert (detected.code, next(iter(detected.document["before"]))) == (0, "tofu"), detected.err
    assert forced.code == 3
    assert "finds no resource to create" in forced.err


@pytest.mark.parametrize(
    ("arguments", "environment", "selected"),
    [
        (["--workspace", "prod"], {"TF_WORKSPACE": "other"}, "other"),
        ([], {"TF_WORKSPACE": "prod"}, "other"),
        ([], {}, "prod"),
    ],
)
def test_the_copy_runs_in_the_users_workspace(project, arguments, environment, selected):
    project.write("tf/main.tf", NULL.replace("{}", "{ count = { prod = 1 }[terraform.workspace] }"))
    project.write("tf/.terraform/environment", selected)
    state = '{"version": 4, "serial": 1, "lineage": "real", "resources": []}'
    project.write("tf/terraform.tfstate.d/prod/terraform.tfstate", state)
    before = files_of(project.folder)

    result = project.ask("upgrade", "tf", *SAME_VERSION, *arguments, env=environment)

    assert (result.code, result.document["findings"]) == (0, []), result.err
    assert files_of(project.folder) == before


def test_a_scenario_reads_the_state_of_its_workspace(project):
    main_tf = 'resource "terraform_data" "a" { input = terraform.workspace }'
    steps = "- apply:\n- state: {resources: {terraform_data.a: {attributes: {input.value: prod}}}}"

    result = project.run(project.scenario(steps, main_tf=main_tf, header="workspace: prod\n"))

    assert result.code == 0, result.err


@pytest.mark.quick
def test_an_exact_pin_test_files_and_an_empty_folder_need_nothing(project):
    archive = """
        data "archive_file" "a" {
          type        = "zip"
          source_dir  = "files"
          output_path = "%s"
        }
    """
    outside = project.folder.parent / "outside.zip"
    project.write("tf/main.tf", REQUIRES % 'version = "3.3.0"' + NULL + archive % outside)
    project.write("tf/files/a.txt", "a")
    project.write("tf/tests/a.tftest.hcl", 'run "a" {\n  module { source = "./tests/setup" }\n}\n')
    project.write("tf/tests/setup/main.tf", 'data "http" "a" { url = "" }')
    project.write("tf/empty.tf", 'output "a" { value = file("empty/../files/a.txt") }')
    (project.folder / "tf/empty").mkdir()

    result = project.ask("upgrade", "tf", "--to", "null@3.3.0")

    assert (result.code, result.document["before"]["hashicorp/null"]) == (0, "3.3.0"), result.err
    assert not outside.exists()


def test_latest_does_not_pass_by_moving_down_when_the_registry_is_silent(project):
    project.write("tf/main.tf", NULL)
    project.write(
        "tf/.terraform.lock.hcl", lock("registry.terraform.io", "hashicorp/null", "99.0.0")
    )
    assert project.ask("upgrade", "tf", *SAME_VERSION).code == 0

    result = project.ask("upgrade", "tf", "--to", "null@latest", "--offline")

    assert result.code == 3
    assert "That is older than your 99.0.0" in result.err


def test_a_forecast_plans_with_providers_that_touch_nothing(project):
    code = 'variable "n" { default = 4 }\nresource "random_id" "a" { byte_length = var.n }'
    project.write("tf/main.tf", code)
    toolchain = RealTerraform(project.folder / "tf").toolchain
    terraform = RealTerraform(project.folder / "tf", more=toolchain.resolve("random@latest"))
    terraform("init")
    terraform("apply", "-auto-approve")

    result = project.ask("forecast", "tf", "--var", "n=8", "--tool", str(terraform.program))

    assert result.code == 0, result.out + result.err
    assert [host["action"] for host in result.document["hosts"]] == ["replace"]
