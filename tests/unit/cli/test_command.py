import os
import subprocess
import sys

import pytest


@pytest.mark.parametrize("arguments", [["list"], ["list", "--json", "-"], ["schema"]])
def test_a_closed_output_pipe_is_not_an_error(arguments):
    reading, writing = os.pipe()
    os.close(reading)

    command = [sys.executable, "-m", "lab", *arguments]
    done = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)

    assert (done.returncode, done.stderr) == (0, b"")
