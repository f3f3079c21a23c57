"""`lab bisect` on a real state, with the versions of the random provider that are in the cache."""

import subprocess
import sys

import pytest

from lab.core.stop import Stop
from lab.terraform.pins import DEFAULT_TOOL
from lab.toolchain.programs import Toolchain
from tests.live.upgrades.module_sources import repository, without_cached_modules
from tests.live.upgrades.recording_backend import recording_backend
from tests.live.upgrades.small_providers import IMPORTED_PASSWORD
from tests.unit.forecast.test_imports import LIST_MODULES

STATE_ONLY = ("--skip", "copy")
ENDS = ("--good", "random@3.1.0", "--bad", "random@3.4.2")


@pytest.fixture
def imported(user):
    IMPORTED_PASSWORD.set_up(user)
    return user


@pytest.fixture
def recorded(tmp_path):
    """Options that record each call of the real Terraform, and a function that counts them."""
    tool, calls = tmp_path / "terraform", tmp_path / "calls"
    calls.touch()
    real = Toolchain(Stop(), lambda _: None).program(DEFAULT_TOOL).path
    tool.write_text(f"#!/bin/sh\necho \"$*\" >> '{calls}'\nexec '{real}' \"$@\"\n")
    tool.chmod(0o755)

    def count(command):
        return sum(line.startswith(command) for line in calls.read_text().splitlines())

    return ("--tool", str(tool)), count


def verdicts(result):
    return {attempt["version"]: attempt["verdict"] for attempt in result.document["tried"]}


@pytest.mark.slow
def test_the_state_is_pulled_once_and_the_old_side_is_planned_once(user, project, recorded):
    tool, count = recorded
    with recording_backend() as backend:
        user.write(f'terraform {{\nbackend "http" {{ address = "{backend.url}" }}\n}}', "b.tf")
        IMPORTED_PASSWORD.set_up(user)
        backend.requests.clear()

        result = project.ask("bisect", "infra", *ENDS, *STATE_ONLY, *tool, "--live")

    assert (count("state pull"), set(backend.requests)) == (1, {"GET"}), result.err
    assert result.code == 0, result.out + result.err
    tried = verdicts(result)
    assert len(tried) >= 2
    assert "3.1.0" not in tried
    assert count("plan") == len(tried) + 1
    assert result.document["checked"] == ["state"]
    assert "on-upgrade: random_password.database: replace" in result.out
    assert "The copy was not checked: you passed --skip copy." in result.out


@pytest.mark.slow
def test_the_versions_of_a_module_are_searched(user, project, tmp_path):
    source = repository(tmp_path / "the module")
    user.environment |= without_cached_modules(tmp_path / "cache")
    user.write(f'module "db" {{\nsource = "{source}?ref=v1.0.0"\nname = "a"\n}}')
    user.init()
    user.apply()

    def search(*options):
        result = project.ask("bisect", "infra", *options, *STATE_ONLY, env=user.environment)
        assert result.code == 0, result.out + result.err
        return result

    first = search("--good", "module.db@1.0.0", "--bad", "module.db@3.0.0")
    newest = search("--newest-safe", "module.db@< 4")

    assert (first.document["last_good"], first.document["first_bad"]) == ("1.1.0", "2.0.0")
    assert newest.document["newest_safe"] == "1.1.0"


@pytest.mark.thorough
def test_the_copy_is_not_waited_for_once_the_state_is_bad(imported, project):
    result = project.ask("bisect", "infra", *ENDS)

    bad = [attempt for attempt in result.document["tried"] if attempt["verdict"] == "bad"]
    assert {tuple(attempt["checked"]) for attempt in bad} == {("state",)}, result.out


@pytest.mark.slow
def test_the_newest_safe_version_is_the_newest_that_plain_terraform_leaves_alone(imported, project):
    result = project.ask("bisect", "infra", "--newest-safe", "random@>=3.2, <3.5", *STATE_ONLY)

    assert result.code == 0, result.out + result.err
    assert (result.document["from_version"], result.document["newest_safe"]) == ("3.1.0", "3.4.3")
    assert not imported.added_by("random@3.4.3")


@pytest.mark.slow
def test_no_version_is_safe_until_its_finding_is_accepted(imported, project):
    search = ("bisect", "infra", "--newest-safe", "random@3.4.1..3.4.2", *STATE_ONLY)

    before = project.ask(*search)
    (finding,) = before.document["tried"][-1]["findings"]
    imported.write(
        f"""
        format: 1
        upgrade:
          - address: random_password.database
            kind: on-upgrade
            action: replace
            because: {finding["because"]}
            to: {{random: "3.4.1"}}
        """,
        "lab-accepted.yml",
    )
    after = project.ask(*search)

    assert (before.code, before.document["newest_safe"]) == (1, None), before.out + before.err
    assert verdicts(before) == {"3.4.2": "bad", "3.4.1": "bad"}
    assert (after.code, verdicts(after)) == (0, {"3.4.2": "bad", "3.4.1": "good"}), after.err
    assert "findings that you have accepted" in after.out


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("skipped", "message"),
    [("copy", "cannot be planned before the upgrade"), ("state", "does not apply before the")],
)
def test_an_old_side_that_fails_ends_the_search(imported, project, skipped, message):
    # random 3.1.0 has no `numeric`.
    imported.write('resource "random_string" "a" {\nlength = 4\nnumeric = true\n}', "more.tf")

    result = project.ask("bisect", "infra", "--newest-safe", "random@latest", "--skip", skipped)

    assert (result.code, result.document["tried"]) == (2, []), result.out + result.err
    assert message in result.err


@pytest.mark.slow
def test_the_search_ends_if_no_half_can_check_anything(user, project):
    user.write('resource "random_pet" "a" {}')

    result = project.ask("bisect", "infra", *ENDS, *STATE_ONLY)

    assert (result.code, result.document["tried"]) == (3, [])
    assert "nothing could plan random" in result.err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["upload", *ENDS, "--live"], "--live works only with the folder"),
        (["upload", *ENDS, "--state", "a"], "--state works only with the folder"),
        (["upload", *ENDS, *STATE_ONLY], "--skip works only with the folder"),
        (["upload", "--newest-safe", "random@latest"], "--newest-safe works only with the folder"),
        (["infra", "--good", "random@3.1.0"], "pass both --good and --bad"),
        (["infra", *ENDS, "--newest-safe", "random@latest"], "cannot be combined"),
        (["infra", *ENDS, "--accept", "a"], "--accept works only with --newest-safe"),
        (["infra", "--good", "tls@4.0.4", "--newest-safe", "random@latest"], "must name the same"),
        (["infra", "--newest-safe", "random@latest"], "Pass --good random@VERSION."),
    ],
)
def test_bad_input(user, project, arguments, message):
    user.write('resource "random_pet" "a" {}')

    result = project.ask("bisect", *arguments)

    assert (result.code, message in result.err) == (2, True), result.err


@pytest.mark.slow
def test_a_check_of_the_state_alone_imports_no_library_that_it_does_not_use(imported, project):
    arguments = ("upgrade", "infra", "--to", "random@3.1.0", *STATE_ONLY)

    done = subprocess.run(
        [sys.executable, "-c", LIST_MODULES, *arguments],
        cwd=project.folder,
        capture_output=True,
        text=True,
    )

    assert done.returncode == 0, done.stdout + done.stderr
    heavy = {"docker", "requests", "rattler", "ansible", "ansible_runner", "jinja2", "lab.steps"}
    assert not heavy & {*done.stderr.split()}
