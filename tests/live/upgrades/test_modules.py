"""Upgrades of a module, on a state that plain Terraform has applied."""

import shutil

import pytest

from tests.live.upgrades.module_sources import HOST, registry, repository, without_cached_modules

REPLACED = [("module.db.terraform_data.db", "replace")]


@pytest.fixture(params=["git", "registry"])
def call(request, user, tmp_path):
    """Writes a call of the module at a version."""
    source = repository(tmp_path / "the module")
    user.environment |= without_cached_modules(tmp_path / "cache")
    with registry(tmp_path / "terraformrc") as environment:
        if request.param == "registry":
            user.environment |= environment

        def write(version, more=""):
            lines = f'source = "{HOST}/team/db/any"\n  version = "{version}"'
            if request.param == "git":
                lines = f'source = "{source}?ref={"" if version == "2.0.0" else "v"}{version}"'
            user.write(f'module "db" {{\n  {lines}\n  name = "a"\n}}\n{more}')

        yield write


only_git = pytest.mark.parametrize("call", ["git"], indirect=True)


@pytest.fixture
def upgrade(call, user, project):
    call("1.0.0")
    user.init()
    user.apply()

    def run(*options, halves=("--skip", "copy")):
        before = user.snapshot()
        result = project.ask("upgrade", "infra", *halves, *options, env=user.environment)
        assert user.snapshot() == before
        return result

    return run


def found(result):
    return [(finding["address"], finding["action"]) for finding in result.document["findings"]]


def versions(result):
    return [result.document[side]["module.db"] for side in ("before", "after")]


def test_a_version_that_replaces_a_resource_is_found_as_by_hand(upgrade, call, user):
    result = upgrade("--to", "module.db@>= 2, < 3")

    call("2.0.0")
    user.init()
    assert [change[:2] for change in user.plan().changes] == REPLACED
    assert (result.code, found(result), versions(result)) == (1, REPLACED, ["1.0.0", "2.0.0"])


@only_git
def test_a_downloaded_module_has_the_path_that_the_state_has(upgrade, user):
    shutil.rmtree(user.root / ".terraform")

    result = upgrade("--to", "module.db@1.1.0")

    assert (result.code, found(result), result.document["pending"]) == (0, [], []), result.out


@pytest.mark.thorough
def test_the_old_version_is_the_installed_one_even_if_the_code_has_moved_on(upgrade, call):
    call("2.0.0")

    result = upgrade("--to", "module.db@2.0.0")
    named = upgrade("--from", "module.db@1.1.0", "--to", "module.db@2.0.0")
    offline = upgrade("--from", "module.db@1.1.0", "--to", "module.db@2.0.0", "--offline")

    assert (found(result), versions(result)) == (REPLACED, ["1.0.0", "2.0.0"])
    assert (found(named), versions(named)) == (REPLACED, ["1.1.0", "2.0.0"])
    assert (found(offline), versions(offline)) == (REPLACED, ["1.1.0", "2.0.0"])


@only_git
def test_an_error_is_located_where_the_user_would_find_the_module(upgrade):
    result = upgrade("--to", "module.db@3.0.0")

    locations = [finding["location"] for finding in result.document["findings"]]
    assert (result.code, locations) == (1, ["infra/.terraform/modules/db/main.tf:5"]), result.err


@pytest.mark.thorough
@only_git
def test_the_copy_switches_to_the_new_module(upgrade):
    result = upgrade("--to", "module.db@2.0.0", halves=("--skip", "state"))

    assert (result.code, found(result)) == (1, REPLACED), result.out + result.err


@pytest.mark.thorough
@only_git
def test_an_accepted_finding_can_name_the_version(upgrade, user):
    entry = f"address: {REPLACED[0][0]}, kind: on-upgrade, action: replace"
    entry += ", because: [triggers_replace]"

    def accepting(condition):
        user.write(f"format: 1\nupgrade: [{{{entry}, to: {condition}}}]", "lab-accepted.yml")
        return upgrade("--to", "module.db@2.0.0").code

    conditions = ['{module.db: "~> 2.0"}', '{module.db: ">= 3"}', '{module.other: ">= 1"}']
    assert list(map(accepting, conditions)) == [0, 1, 1]


@pytest.mark.thorough
def test_a_module_that_needs_a_newer_provider_names_the_fix(upgrade, call, user, tmp_path):
    call("1.0.0", 'resource "null_resource" "other" {}')
    lock = 'provider "registry.terraform.io/hashicorp/null" {\n  version = "3.1.0"\n}\n'
    user.write(lock, ".terraform.lock.hcl")

    refused = upgrade("--to", "module.db@latest")
    together = upgrade("--to", "module.db@latest", "--to", "null@3.2.1")

    assert refused.code == 2
    assert (
        "infra/.terraform/modules/db/main.tf:5: module.db 4.0.0 needs null >=3.2.0, but the lock "
        "file has 3.1.0, so `terraform init` would fail. Upgrade both together: add --to "
        "'null@>=3.2.0'."
    ) in refused.document["error"]
    assert (together.code, versions(together)) == (0, ["1.0.0", "4.0.0"]), together.err


@pytest.mark.thorough
def test_mistakes_in_the_choice_of_a_module(upgrade, call, user):
    call("1.0.0", 'module "own" { source = "./own" }')
    user.write("", "own/main.tf")
    messages = {
        "module.dbs@2.0.0": 'does not call module.dbs. Did you mean "module.db"?',
        "module.own@2.0.0": "module.own is a local module",
        "module.db@1.5.0": "has no version 1.5.0. The nearest are 1.0.0, 1.1.0, 2.0.0, 3.0.0.",
        "module.db@> 4": "no version matches module.db@> 4. The newest are 1.0.0,",
        "module.db": "names no version",
        "module.db[0]@2.0.0": "Leave the key out",
    }

    for choice, message in messages.items():
        result = upgrade("--to", choice)
        assert (result.code, message in result.document["error"]) == (2, True), result.err
