"""The plugin, from another project's pytest."""

import re
import subprocess
import sys

import pytest

from tests.driver import REPOSITORY, leftovers

ONE_VALUE = 'resource "terraform_data" "one" {}\n'


def pytest_in(project, *arguments):
    command = [sys.executable, "-m", "pytest", "-q", *arguments]
    return subprocess.run(command, cwd=project.folder, capture_output=True, text=True).stdout


def test_it_does_nothing_until_it_is_asked(project):
    project.scenario("- apply:")
    project.write(
        "test_plain.py",
        """\
        import sys

        def test_light():
            assert not {"lab.run", "lab.model", "docker", "pydantic"} & sys.modules.keys()
        """,
    )

    assert "1 passed in" in pytest_in(project)
    assert project.run_ids == []


@pytest.mark.quick
def test_scenario_files_are_tests(project):
    for name, steps, header in [
        ("holds.yml", "- apply: {expect: {summary: {add: 1}}}", ""),
        ("fails.yml", "- apply: {expect: {summary: {add: 2}}}", ""),
        ("wrong.yml", "- aply:", ""),
        ("skips.yml", "- apply:", 'requires: {terraform: "<1"}\n'),
    ]:
        project.scenario(steps, main_tf=ONE_VALUE, header=header, name=name)
    project.write("playbook.yml", "- hosts: all")

    output = pytest_in(project, "--lab", "-n", "2")

    assert "2 failed, 1 passed, 1 skipped" in output
    assert "fails.yml:5, step 1 (apply): summary\n  expected  2 to add" in output
    assert 'wrong.yml:5: unknown step "aply"' in output


def test_the_fixture_works_as_its_page_says_and_a_stale_host_is_an_error(project):
    example = re.search(r"(?s)```python\n(.*?)```", (REPOSITORY / "docs/pytest.md").read_text())[1]
    stale = """
    old = lab.hosts()["web"]
    assert old.file("/etc/passwd").exists
    lab.step("docker", action="remove")
    assert not old.file("/etc/passwd").exists
"""
    project.write("test_mine.py", example + stale)

    output = pytest_in(project)

    assert "1 failed" in output
    assert '>       assert not old.file("/etc/passwd").exists' in output
    assert "could not look into web" in output
    assert leftovers(*project.run_ids) == []
