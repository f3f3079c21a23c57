"""A private copy must plan as the user's own folder does, and leave that folder alone."""

import pytest

from tests.git import commit

pytestmark = pytest.mark.slow

RANDOM_ID = """
resource "random_id" "suffix" {
  byte_length = 4
  keepers     = { unused = null }
}
"""
UNAFFECTED = 'resource "random_pet" "name" {}\n'
WHERE_IT_RUNS = """
variable "name" {}

resource "terraform_data" "paths" {
  triggers_replace = [
    abspath(path.root), "${path.cwd}/x", abspath("${abspath(path.module)}/../note.txt"),
    file("../note.txt"), terraform.workspace, var.name, "path.cwd",
  ]
}
"""


@pytest.fixture
def applied(user):
    user.write(RANDOM_ID)
    user.init("random@3.1.0")
    user.apply()
    return user


def test_paths_variables_and_the_workspace_plan_as_they_do_for_the_user(user, project):
    project.write("note.txt", "beside the root module")
    user.write(UNAFFECTED + WHERE_IT_RUNS)
    user.write('name = "本番"', "terraform.tfvars")
    user.init("random@3.1.0")
    user.terraform("workspace", "new", "staging")
    user.apply()
    before = user.snapshot()

    result = project.ask("upgrade", "infra", "--to", "random@3.9.0", "--skip", "copy")

    assert result.code == 0, result.out + result.err
    assert (result.document["checked"], result.document["pending"]) == (["state"], [])
    assert user.snapshot() == before
    assert not [f for f in (project.folder / ".lab").rglob("*") if "tfstate" in f.name]


def test_an_archive_is_not_written_into_the_users_folder(user, project):
    user.write(
        UNAFFECTED
        + """
        data "archive_file" "code" {
          type        = "zip"
          source_file = "main.tf"
          output_path = abspath("code.zip")
        }
        resource "terraform_data" "function" { input = data.archive_file.code.output_path }
        """
    )
    user.init("random@3.1.0", "archive@2.4.0")
    user.apply()
    (user.root / "code.zip").unlink()

    result = project.ask("upgrade", "infra", "--to", "random@3.9.0", "--skip", "copy")

    assert result.code == 0, result.out + result.err
    assert not (user.root / "code.zip").exists()


def test_a_state_that_does_not_plan_before_the_upgrade_gives_no_verdict(applied, project):
    applied.write('\noutput "missing" { value = file("missing.txt") }', "outputs.tf")

    result = project.ask("upgrade", "infra", "--to", "random@3.9.0", "--skip", "copy")

    assert result.code == 2
    assert "infra/outputs.tf:2" in result.err
    assert result.document["checked"] == []


def test_a_pulled_state_is_judged_instead_of_the_local_one(applied, project):
    (applied.root / "terraform.tfstate").rename(project.folder / "pulled.json")
    upgrade = ("upgrade", "infra", "--to", "random@3.4.1", "--skip", "copy")

    without, pulled = project.ask(*upgrade), project.ask(*upgrade, "--state", "pulled.json")

    assert (without.code, without.document["checked"]) == (3, [])
    assert pulled.code == 1
    assert [(f["address"], f["action"]) for f in pulled.document["findings"]] == [
        ("random_id.suffix", "replace")
    ]


def test_a_mistyped_workspace_is_an_error(applied, project):
    applied.terraform("workspace", "new", "prod")

    result = project.ask("upgrade", "infra", "--to", "random@3.4.1", "--workspace", "prd")

    assert result.code == 2
    assert 'Did you mean "prod"?' in result.err


def test_the_state_of_another_project_gives_no_verdict(applied, project):
    applied.write(UNAFFECTED)

    result = project.ask("upgrade", "infra", "--to", "random@3.9.0", "--skip", "copy")

    assert result.code == 2
    assert "describes none of this state's resources" in result.err


def test_a_commit_that_changes_terraform_and_an_output_is_judged_with_both(user, project):
    user.write(UNAFFECTED + 'output "name" { value = random_pet.name.id }')
    project.write(".terraform-version", "1.5.7\n")
    project.write(".gitignore", ".terraform/\n*.tfstate*\n.lab/\nresult.json")
    user.init("random@3.1.0")
    user.apply()
    commit(project.folder)
    user.write(UNAFFECTED + 'output "name" { value = upper(random_pet.name.id) }')
    project.write(".terraform-version", "1.15.5\r\n")

    result = project.ask("upgrade", "infra", "--from-ref", "HEAD", "--skip", "copy")

    versions = [result.document[side]["terraform"] for side in ("before", "after")]
    assert (result.code, versions) == (0, ["1.5.7", "1.15.5"]), result.err
    assert result.document["changed_outputs"] == ["name"]
    assert "1 output changed" in result.out


def test_an_edit_of_what_is_left_out_gives_no_verdict(applied, project):
    lookup = 'data "http" "page" {{ url = local.url }}\nlocals {{ url = "http://127.0.0.1:1/{}" }}'
    applied.write(lookup.format("old"), "page.tf")
    project.write(".gitignore", ".terraform/\n*.tfstate*\n.lab/\nresult.json")
    commit(project.folder)
    applied.write(lookup.format("new"), "page.tf")

    result = project.ask("upgrade", "infra", "--from-ref", "HEAD")

    assert result.code == 3
    assert "nothing could plan data.http.page" in result.err
