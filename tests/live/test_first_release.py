"""What earlier releases left in a folder, opened by this one. This needs the git history."""

import shutil
import subprocess

import pytest

from tests.driver import REPOSITORY, leftovers
from tests.terminal import Terminal

pytestmark = pytest.mark.thorough

FORMAT_1, BEFORE_RESTORE = "a2c47e8", "e1f1cfb"
STEPS = """
- apply: {id: first}
- edit: {block: docker_container.web, add: restart = "always"}
- plan: {id: saved}
- apply: {plan: saved}
- inspect: {fields: {Id: {same_as: first}}}
"""


@pytest.fixture
def first_release(tmp_path):
    return release(FORMAT_1, tmp_path / "first-release")


def release(commit, folder):
    folder.mkdir()
    archive = subprocess.check_output(["git", "archive", commit], cwd=REPOSITORY)
    subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
    return folder


def test_a_kept_run_can_be_entered_and_cleaned(project, first_release):
    scenario = project.scenario(STEPS)
    kept = project.run(scenario, "--keep", env={"PYTHONPATH": str(first_release)})
    run_id = kept.run["id"]
    assert str(first_release) in project.everything_stored()
    shutil.rmtree(first_release)

    assert project.lab("shell", "--", "id", "-u").out == "0\n"
    in_the_copy = ("shell", "--workspace", "--")
    assert project.lab(*in_the_copy, "terraform", "plan", "-detailed-exitcode").code == 0
    assert "pong" in project.lab(*in_the_copy, "ansible", "web", "-m", "ping").out
    assert project.lab("clean").code == 0
    assert leftovers(run_id) == []


def test_a_paused_lesson_continues_on_the_same_hosts(project, first_release):
    scenario = project.scenario(STEPS)
    learner = Terminal(project, "workshop", scenario, env={"PYTHONPATH": str(first_release)})
    learner.read_to()
    for _ in range(3):
        learner.press()
    assert learner.leave("q")[0] == 0
    (run_id,) = project.run_ids
    assert '"moments"' in project.everything_stored()
    shutil.rmtree(first_release)

    learner = Terminal(project, "workshop", scenario)
    assert "$ terraform apply saved.tfplan" in learner.read_to()
    assert "✓ 4 apply" in learner.press()
    assert "✓ 5 inspect" in learner.press("1")
    assert (learner.leave("")[0], project.run_ids, leftovers(run_id)) == (0, [run_id], [])


def test_the_forecast_lesson_paused_before_it_had_a_restore_goes_on_to_one(project, tmp_path):
    earlier = release(BEFORE_RESTORE, tmp_path / "earlier")
    lesson = ("workshop", "forecast-first", "--lang", "en")
    learner = Terminal(project, *lesson, "--from", "10", env={"PYTHONPATH": str(earlier)})
    learner.read_to()
    assert learner.leave("q")[0] == 0
    shutil.rmtree(earlier)

    learner = Terminal(project, *lesson)

    assert "Both files are gone" in learner.read_to()
    assert "✓ 10 playbook" in learner.press()
    assert "✓ 11 probe" in learner.press()
    assert "Every saved path is back" in learner.press()
