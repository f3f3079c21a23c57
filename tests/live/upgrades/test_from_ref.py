"""Upgrades from the code at a git commit, on a state that plain Terraform has applied."""

import json

import pytest

from tests.git import commit, git
from tests.live.upgrades.module_sources import repository, without_cached_modules
from tests.real import files_of

ROOT = """
variable "size" {{}}
module "db" {{
  source = "{}?ref={}"
  name   = "a"
}}
module "web" {{ source = "../modules/web" }}
resource "terraform_data" "sized" {{ triggers_replace = [var.size, abspath(path.root)] }}
"""
WEB = """resource "terraform_data" "page" {
  triggers_replace = [path.module, file("${path.module}/../../files/page.txt")]
}"""


@pytest.fixture
def source(tmp_path):
    return repository(tmp_path / "module")


@pytest.fixture
def upgrade(user, project, source, tmp_path):
    project.write(".gitignore", ".terraform/\n*.tfstate*\n*.tfvars\n.lab/\nresult.json")
    project.write("modules/web/main.tf", WEB)
    project.write("files/page.txt", "old")
    user.write(ROOT.format(source, "v1.0.0"))
    user.write("size = 1", "terraform.tfvars")
    commit(project.folder)
    user.init()
    user.apply()
    (temporary := tmp_path / "temporary").mkdir()
    environment = without_cached_modules(tmp_path / "cache") | {"TMPDIR": str(temporary)}

    def run(*options):
        before = user.snapshot(), files_of(project.folder / ".git")
        result = project.ask("upgrade", "infra", "--from-ref", "HEAD", *options, env=environment)
        assert (user.snapshot(), files_of(project.folder / ".git")) == before
        assert not list(temporary.iterdir())
        assert str(temporary) not in result.out + result.err
        return result

    return run


def found(result):
    return {(finding["address"], finding["action"]) for finding in result.document["findings"]}


@pytest.mark.parametrize("skipped", ["copy", pytest.param("state", marks=pytest.mark.thorough)])
def test_a_module_bump_and_an_edit_are_judged_together(upgrade, user, project, source, skipped):
    user.write(ROOT.format(source, "2.0.0"))
    project.write("files/page.txt", "new")

    result = upgrade("--skip", skipped)

    user.init()
    messages = map(json.loads, user.terraform("plan", "-json").stdout.splitlines())
    changes = [message["change"] for message in messages if message["type"] == "planned_change"]
    by_hand = {(change["resource"]["addr"], change["action"]) for change in changes}
    assert (result.code, found(result), len(by_hand)) == (1, by_hand, 2), result.out + result.err
    assert result.document["pending"] == []
    assert [result.document[side]["module.db"] for side in ("before", "after")] == [
        "1.0.0",
        "2.0.0",
    ]


def test_nothing_runs_if_only_other_files_differ(upgrade, project):
    project.write("elsewhere/main.tf", "")

    result = upgrade()

    assert (result.code, "so nothing was run" in result.out) == (0, True), result.err


@pytest.mark.thorough
def test_to_adds_to_the_change(upgrade):
    result = upgrade("--to", "module.db@2.0.0", "--skip", "copy")

    assert found(result) == {("module.db.terraform_data.db", "replace")}, result.err


@pytest.mark.thorough
def test_a_mistake_in_the_old_code_is_named_by_its_ref(upgrade, project):
    project.write("modules/web/main.tf", WEB + '\noutput "x" { value = var.gone }')
    git(project.folder, "commit", "-am", "Break it")
    project.write("modules/web/main.tf", WEB)

    result = upgrade("--skip", "copy")

    assert (result.code, "HEAD:modules/web/main.tf:4" in result.document["error"]) == (2, True)
