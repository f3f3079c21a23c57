"""A user's own Terraform, with no lab in between: what the lab must leave alone."""

import os
import subprocess
import sys
from pathlib import Path

from lab.core.stop import Stop
from lab.terraform.pins import DEFAULT_TOOL, DOCKER, PROVIDERS, Pin
from lab.toolchain import mirror
from lab.toolchain.programs import Toolchain


class RealTerraform:
    def __init__(self, root, docker="4.2.0", tool=DEFAULT_TOOL, more=()):
        toolchain = Toolchain(Stop(), lambda _: None)
        pins = [
            Pin(DOCKER, docker),
            *(Pin(s, PROVIDERS[s]) for s in ("hashicorp/local", "hashicorp/tls")),
            *more,
        ]
        settings = mirror.create(root.parent / "mirror", map(toolchain.program, pins))
        self.root = root
        self.toolchain = toolchain
        self.program = toolchain.program(tool).path
        self.environment = os.environ | {
            "TF_CLI_CONFIG_FILE": str(settings),
            "CHECKPOINT_DISABLE": "1",
        }

    def __call__(self, *arguments, check=True):
        return self._type(self.program, *arguments, check=check)

    def init_without_mirror(self, provider):
        """Terraform 0.12 knows no mirrors, and takes its providers from one flat folder."""
        program, plugins = self.toolchain.program(provider).path, self.root.parent / "plugins"
        plugins.mkdir()
        (plugins / f"{program.name}_v{provider.version}").symlink_to(program)
        self("init", f"-plugin-dir={plugins}")

    def playbook(self, file):
        command = [Path(sys.executable).with_name("ansible-playbook"), "-i", "inventory.ini", file]
        self._type(
            *command,
            ANSIBLE_SSH_ARGS="-o ControlMaster=no",
            ANSIBLE_SSH_RETRIES="5",
            ANSIBLE_PIPELINING="1",
        )

    def _type(self, *command, check=True, **environment):
        done = subprocess.run(
            command,
            cwd=self.root,
            env=self.environment | environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0 or not check, done.stdout + done.stderr
        return done.stdout


def files_of(folder):
    return {
        file: file.read_bytes()
        for file in folder.rglob("*")
        if file.is_file() and ".lab" not in file.parts and file.name != "result.json"
    }
