import subprocess

import pytest

from tests import conda
from tests.driver import REPOSITORY


@pytest.mark.environment
def test_actionlint_accepts_the_projects_workflows():
    workflows = sorted(REPOSITORY.glob(".github/workflows/*.yml"))

    with conda.installed("actionlint") as programs:
        done = subprocess.run([programs / "actionlint", *workflows], capture_output=True, text=True)

    assert workflows
    assert done.returncode == 0, done.stdout + done.stderr
