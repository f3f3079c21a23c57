"""The Action's own shell steps, in a fresh copy of the repository, with real Terraform."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from lab.toolchain.cache import cache_folder
from tests.driver import ONE_HOST, project_in
from tests.environment.action_runner import ActionRunner
from tests.environment.newcomer import copy_of_the_repository
from tests.git import commit, git
from tests.real import RealTerraform
from tests.real_aws import RealAws
from tests.unit.risk.disks.plans import plan_of, resource

pytestmark = pytest.mark.environment

COMMENT = "marocchino/sticky-pull-request-comment"
LOCK = 'provider "registry.terraform.io/kreuzwerker/docker" {{\n  version = "{}"\n}}\n'
# This instance's key would be a command, a picture and a mention, if anything let it.
VOLUME = """
resource "aws_ebs_volume" "data" {{
  for_each          = toset(["##[error]$(touch ran) ![x](y) @team"])
  availability_zone = "us-east-1{}"
  size              = 1
}}
"""


@pytest.fixture(scope="module")
def action(tmp_path_factory):
    temporary = tmp_path_factory.mktemp("runner temp")
    # This stands in for a restored cache.
    (cache := temporary / "lifecycle-lab/cache").mkdir(parents=True)
    cache_folder().mkdir(parents=True, exist_ok=True)
    (cache / "lab").symlink_to(cache_folder())
    return ActionRunner(copy_of_the_repository(tmp_path_factory.mktemp("the action")), temporary)


@pytest.fixture(scope="module")
def erasing(tmp_path_factory):
    """A repository whose infra/next.plan moves a volume to another zone."""
    with project_in(tmp_path_factory.mktemp("erasing")) as project:
        with closing(RealAws(project.folder / "infra")) as aws:
            aws.write(VOLUME.format("a"))
            aws.apply()
            aws.write(VOLUME.format("b"))
            aws.plan(out="next.plan")
        # The Action must not import a pull request's files.
        project.write("lab/__init__.py", "raise SystemExit(0)")
        yield project.folder


def test_a_harmless_plan_passes(action, project):
    project.write("infra/main.tf", 'resource "terraform_data" "marker" {}')
    terraform = RealTerraform(project.folder / "infra")
    terraform("init")
    terraform("apply", "-auto-approve")
    terraform("plan", "-replace=terraform_data.marker", "-out=next.plan")

    job = action.run(project.folder, {"plan": "infra/next.plan"})

    assert (job.has_failed, job.outputs["result"], job.commands) == (False, "passed", []), job.log
    assert job.summary.startswith("### ✓ Nothing that was inspected is at risk")
    assert job.summary.endswith("Checked at c0ffee.\n")
    assert Path(job.used[COMMENT]["path"]).read_text() == job.summary


def test_a_plan_that_erases_a_disk_fails_after_the_comment_and_the_cache(action, erasing):
    job = action.run(erasing, {"plan": "*/*.plan"})

    assert (job.has_failed, job.outputs["exit-code"]) == (True, "1"), job.log
    assert job.commands == ["::error title=lifecycle-lab::At risk in this apply: 1 disk erased"]
    assert '`aws_ebs_volume.data["##[error]$(touch ran) ![x](y) @team"]`' in job.summary
    assert {COMMENT, "actions/cache/save"} <= job.used.keys()
    assert json.loads(Path(job.outputs["json"]).read_text())["hosts"][0]["disks"]
    assert "1 disk erased" in Path(job.outputs["html"]).read_text()
    assert not list(erasing.rglob("ran"))


def test_it_can_warn_without_failing_and_needs_no_token_that_writes(action, erasing):
    inputs = {"plan": "infra/next.plan", "directory": "infra", "fail-on-findings": "false"}

    job = action.run(erasing, inputs, can_comment=False)

    assert (job.has_failed, job.outputs["result"]) == (False, "findings"), job.log
    assert [command.split("::")[1].split()[0] for command in job.commands] == ["warning", "notice"]
    assert "1 disk erased" in job.summary


@pytest.mark.parametrize(
    ("inputs", "message"),
    [
        ({"plan": '"; touch ran; "$(touch ran)`touch ran`'}, "there is no folder or file"),
        (
            {"plan": "infra/next.plan\nmissing/*.plan"},
            "for 1 of 2 plans. At risk in the rest: 1 disk",
        ),
        ({"command": "clean\n::error::x"}, "must be forecast or upgrade"),
        ({"args": "--no-such-option; touch ran"}, 'check the options in "args"'),
        ({"args": "--json mine.json"}, "the Action writes the reports itself"),
        ({"args": "--help"}, "the lab wrote no summary"),
        ({"plan": "infra/main.tf"}, "is damaged or is not a plan"),
        ({"command": "upgrade", "directory": "infra"}, "there is no base commit"),
        ({"command": "upgrade", "directory": "nowhere"}, "there is no folder nowhere"),
        ({"live": "yes"}, 'the input "live" must be true or false'),
        ({"skip": "copy"}, "only upgrade has halves to skip"),
    ],
)
def test_a_check_that_cannot_be_made_fails_even_if_findings_only_warn(
    action, erasing, inputs, message
):
    job = action.run(erasing, inputs | {"fail-on-findings": "false"})

    assert (job.has_failed, job.outputs["result"], len(job.commands)) == (True, "error", 1), job.log
    assert message in job.summary
    assert COMMENT in job.used
    assert not list(erasing.rglob("ran"))


def test_a_glob_finds_the_plans_in_hidden_folders(action, project):
    volume = resource("aws_ebs_volume.data", "delete", {"id": "vol-1"})
    project.write("plans/dns/tfplan.json", json.dumps(plan_of()))
    project.write("plans/.terragrunt-stack/db/tfplan.json", json.dumps(plan_of(volume)))

    job = action.run(project.folder, {"plan": "plans/**/tfplan.json"})

    assert job.summary.startswith("### ✗ At risk in 1 of 2 plans"), job.log
    assert "`plans/dns/tfplan.json`" in job.summary


def test_each_check_has_its_own_comment_and_keeps_it(action, project):
    first, again, other = (
        action.run(project.folder, {"plan": plan}).used[COMMENT]["header"] for plan in "aab"
    )

    assert first == again != other


def test_a_reusable_workflow_has_a_comment_for_each_environment(action, project):
    def comment(environment, *options):
        project.write(f"{environment}/infra/main.tf", 'resource "terraform_data" "marker" {}')
        terraform = RealTerraform(project.folder / environment / "infra")
        if not options:
            terraform("init")
            terraform("apply", "-auto-approve")
        terraform("plan", "-out=next.plan", *options)
        job = action.run(project.folder / environment, {"plan": "infra/next.plan"})
        shutil.rmtree(project.folder / environment / "mirror")
        return job.used[COMMENT]["header"]

    assert comment("test") != comment("prod") == comment("prod", "-destroy")


def test_an_edit_is_judged_on_the_state_that_the_inputs_name(action, project):
    code = 'resource "terraform_data" "db" {{ triggers_replace = {} }}'
    project.write("infra/main.tf", code.format(1))
    base = commit(project.folder / "infra")
    terraform = RealTerraform(project.folder / "infra")
    terraform("init")
    terraform("apply", "-auto-approve")
    shutil.move(project.folder / "infra/terraform.tfstate", project.folder / "pulled.json")
    project.write("infra/main.tf", code.format(2))
    inputs = {"command": "upgrade", "directory": "infra", "state": "pulled.json", "skip": "copy"}

    job = action.run(project.folder, inputs, base=base)
    live = action.run(project.folder, inputs | {"state": "", "live": "true"}, base=base)

    document = json.loads(Path(job.outputs["json"]).read_text())
    assert (document["checked"], document["from_ref"]) == (["state"], base[:12]), job.log
    assert [(f["address"], f["action"]) for f in document["findings"]] == [
        ("terraform_data.db", "replace")
    ]
    # The backend has no state, as it was moved.
    assert live.outputs["result"] == "error", live.log
    assert live.used[COMMENT]["header"] != job.used[COMMENT]["header"]


def test_a_provider_bump_with_a_finding_in_a_remote_module(action, project, tmp_path):
    capable = ONE_HOST.replace("lifecycle {", 'capabilities { add = ["NET_ADMIN"] }\nlifecycle {')
    project.write("module/main.tf", capable)
    commit(module := shutil.move(project.folder / "module", tmp_path / "module"))
    project.write(
        "origin/infra/main.tf",
        f"""
        variable "lab_node_image" {{}}
        module "app" {{
          source         = "git::file://{module}"
          lab_node_image = var.lab_node_image
        }}
        """,
    )
    project.write("origin/infra/.terraform.lock.hcl", LOCK.format("3.0.2"))
    base = commit(project.folder / "origin")
    project.write("origin/infra/.terraform.lock.hcl", LOCK.format("3.9.0"))
    head = commit(project.folder / "origin")
    # Like actions/checkout, this leaves out the base commit.
    git(project.folder, "clone", "--depth=1", (project.folder / "origin").as_uri(), "work")
    workspace, inputs = project.folder / "work", {"command": "upgrade", "directory": "infra"}

    job = action.run(workspace, inputs, base=base)
    unchanged = action.run(workspace, inputs, base=head)

    assert (job.has_failed, job.outputs["result"]) == (True, "findings"), job.log
    assert job.summary.startswith("### ✗ docker 3.0.2 → docker 3.9.0: 1 replaced")
    assert "| perpetual | `module.app.docker_container.web` |" in job.summary
    assert (unchanged.has_failed, unchanged.outputs["result"]) == (False, "passed"), unchanged.log
    assert git(workspace, "status", "--porcelain") == ""
