import re
import subprocess

import pytest
from ruamel.yaml import YAML

from tests import conda
from tests.driver import REPOSITORY
from tests.environment.newcomer import copy_of_the_repository
from tests.git import git

pytestmark = pytest.mark.environment

ACTION = "OWNER/lifecycle-lab@COMMIT"


@pytest.fixture(scope="module")
def actionlint():
    with conda.installed("actionlint", "shellcheck") as programs:

        def check(folder):
            command = [programs / "actionlint", f"-shellcheck={programs / 'shellcheck'}"]
            return subprocess.run(command, cwd=folder, capture_output=True, text=True)

        yield check


def test_actionlint_accepts_the_projects_and_the_documented_workflows(actionlint, tmp_path):
    git(copy_of_the_repository(tmp_path), "init")
    page = (REPOSITORY / "docs/ci.md").read_text("utf-8")
    workflows = re.findall(r"(?s)```yaml\n# (\.github/workflows/\S+)\n(.*?)```", page)
    for name, text in workflows:
        # actionlint checks the inputs and outputs of an action only if it is local.
        (tmp_path / name).write_text(text.replace(ACTION, "./"), "utf-8")

    done = actionlint(tmp_path)

    assert len(workflows) == page.count("\njobs:\n") == 3
    assert done.returncode == 0, done.stdout + done.stderr


def test_actionlint_accepts_the_actions_own_steps(actionlint, tmp_path):
    """actionlint reads only workflows, so the steps go into one that has the same inputs."""
    action = YAML(typ="safe").load(REPOSITORY / "action.yml")
    inputs = {name: {"type": "string"} for name in action["inputs"]}
    job = {"runs-on": "ubuntu-latest", "steps": action["runs"]["steps"]}
    (tmp_path / ".github/workflows").mkdir(parents=True)
    git(tmp_path, "init")
    workflow = {"on": {"workflow_call": {"inputs": inputs}}, "jobs": {"action": job}}
    YAML().dump(workflow, tmp_path / ".github/workflows/action.yml")

    done = actionlint(tmp_path)

    assert done.returncode == 0, done.stdout + done.stderr
    assert not [step for step in job["steps"] if "${{" in step.get("run", "")]
