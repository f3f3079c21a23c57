"""What --from-ref takes from the commit, and what from the working tree."""

from contextlib import contextmanager
from pathlib import Path

import pytest

from lab.core.errors import InputError
from lab.core.stop import Stop
from lab.toolchain.programs import Toolchain
from lab.versions.sides import UpgradeRequest, sides
from lab.workspace.settings import Settings
from tests.git import commit, git

NULL = """terraform {{
  required_providers {{
    null = {{ source = "hashicorp/null", version = "{}" }}
  }}
}}
resource "null_resource" "a" {{}}
"""
LOCK = 'provider "registry.terraform.io/hashicorp/null" {{\n  version = "{}"\n}}\n'
DATA = 'resource "terraform_data" "{}" {{}}\n'


@pytest.fixture
def repository(tmp_path, monkeypatch):
    (top := tmp_path / "私の repository").mkdir()
    monkeypatch.chdir(top)
    return top


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)


@contextmanager
def since(ref, **options):
    request, toolchain = UpgradeRequest(Path("infra"), old_ref=ref), Toolchain(Stop(), print, True)
    with sides(request, Settings.from_options(**options), toolchain, print) as both:
        yield both


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ((">= 3.0", "3.1.0"), (">= 3.0", "3.2.1")),
        (("3.1.0", None), ("3.2.1", None)),
        (("3.1.0", None), ("~> 3.2", "3.2.1")),
    ],
)
def test_a_provider_is_bumped_by_the_lock_file_or_by_a_constraint(repository, before, after):
    for constraint, locked in (before, after):
        write({"infra/main.tf": NULL.format(constraint)})
        write({"infra/.terraform.lock.hcl": LOCK.format(locked)} if locked else {})
        commit(repository)

    with since("HEAD~") as both:
        assert [side.settings.providers["hashicorp/null"] for side in both] == ["3.1.0", "3.2.1"]


def test_a_lock_file_that_git_ignores_does_not_hide_a_bump(repository):
    write({"infra/main.tf": NULL.format("3.1.0"), ".gitignore": ".terraform*"})
    commit(repository)
    write(
        {"infra/main.tf": NULL.format("3.2.1"), "infra/.terraform.lock.hcl": LOCK.format("3.2.1")}
    )

    with since("HEAD") as both:
        assert [side.settings.providers["hashicorp/null"] for side in both] == ["3.1.0", "3.2.1"]


def test_a_constraint_that_the_lock_file_does_not_meet_is_refused(repository):
    write(
        {"infra/main.tf": NULL.format("< 3.2"), "infra/.terraform.lock.hcl": LOCK.format("3.1.0")}
    )
    commit(repository)
    write({"infra/main.tf": NULL.format("~> 3.2")})

    with pytest.raises(InputError, match=r"main.tf:1: .* add --to 'null@~>3.2'"), since("HEAD"):
        pass


def test_untracked_files_are_on_both_sides_unless_they_are_new_code(repository):
    write({"infra/main.tf": DATA.format("a"), "infra/gone.txt": "", ".gitignore": "ignored.tf"})
    write({"unrelated/big.bin": ""})
    commit(repository)
    git(repository, "rm", "infra/gone.txt")
    write({"infra/added.txt": ""})
    commit(repository)
    write({"infra/new.tf": DATA.format("b"), "infra/ignored.tf": DATA.format("c")})
    write({"infra/terraform.tfvars": "", "infra/backend.tf": "terraform {}"})

    with since("HEAD~") as (old, _):
        root = old.configuration.root
        names = {file.name for file in root.iterdir()}
        assert names == {"main.tf", "gone.txt", "ignored.tf", "terraform.tfvars", "backend.tf"}
        assert list(root.parent.iterdir()) == [root]
        assert any(
            folder.stat().st_mode & 0o777 == 0o700
            for folder in root.parents[: len(repository.parts) + 2]
        )
    assert not root.exists()


def test_links_submodules_and_variable_files_are_those_of_the_commit(repository):
    def write_version(name):
        write({"shared/linked.tf": DATA.format(name), "vendor/db/main.tf": DATA.format(name)})
        write({"prod.tfvars": name})
        commit(repository / "vendor")
        commit(repository)

    write({"infra/main.tf": 'module "db" { source = "../vendor/db" }'})
    Path("infra/linked.tf").symlink_to("../shared/linked.tf")
    write_version("old")
    write({"infra/more.tf": 'variable "added" {}', "vendor/db/more.tf": DATA.format("more")})
    write_version("new")

    with since("HEAD~", var_file=["prod.tfvars"], var=["added=1"]) as (old, new):
        addresses = {"module.db", "terraform_data.old", "module.db.terraform_data.old"}
        assert set(old.configuration.addresses()) == addresses
        assert [side.settings.variable_files[0].read_text() for side in (old, new)] == [
            "old",
            "new",
        ]
        assert (old.settings.assignments, new.settings.assignments) == ((), ("added=1",))


def test_no_hook_runs_and_line_endings_are_those_of_a_checkout(repository):
    write(
        {"infra/main.tf": DATA.format("a").replace("\n", "\r\n"), ".gitattributes": "*.tf eol=crlf"}
    )
    commit(repository)
    for name in ("post-checkout", "post-index-change"):
        write({f".git/hooks/{name}": "#!/bin/sh\ntouch ran\n"})
        Path(".git/hooks", name).chmod(0o755)

    with since("HEAD") as both:
        assert (both, Path("ran").exists()) == (None, False)


@pytest.mark.parametrize(
    ("ref", "message"),
    [
        ("nowhere", 'has no commit "nowhere". Check --from-ref'),
        ("--output=x", "is not a git ref"),
        ("", "is not a git ref"),
        ("HEAD~2", "infra has no .tf file at HEAD~2. If this change adds the folder"),
        ("HEAD~", "^HEAD~:infra/main.tf:2: this is not valid HCL"),
    ],
)
def test_a_ref_that_cannot_be_used(repository, ref, message):
    commit(repository)
    for text in ("\nresource = = 1", DATA.format("a")):
        write({"infra/main.tf": text})
        commit(repository)

    with pytest.raises(InputError, match=message), since(ref):
        pass


def test_without_a_repository_or_its_history(repository, monkeypatch):
    write({"infra/main.tf": DATA.format("a")})
    with pytest.raises(InputError, match="infra is not in a git repository"), since("HEAD"):
        pass
    base = commit(repository)
    commit(repository)
    git(repository, "clone", "--depth=1", repository.as_uri(), "../shallow")
    monkeypatch.chdir("../shallow")

    with pytest.raises(InputError, match=f"`git fetch --depth=1 origin {base}`"), since(base):
        pass
