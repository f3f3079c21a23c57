import json
import subprocess

import pytest

from lab.core.stop import Stop
from lab.terraform.pins import DEFAULT_TOOL
from lab.toolchain.programs import Toolchain


@pytest.fixture
def evaluate(tmp_path):
    """The value of an attribute's expression, according to Terraform."""
    terraform = Toolchain(Stop(), lambda _: None).program(DEFAULT_TOOL).path

    def value_of(attribute):
        printed = subprocess.check_output(
            [terraform, "console"],
            input=f"jsonencode({attribute.value})",
            cwd=tmp_path,
            env={"CHECKPOINT_DISABLE": "1"},
            text=True,
        )
        return json.loads(json.loads(printed))

    return value_of
