"""The main experiment as a person would type it, with every tool's default settings."""

import os
import secrets
import shutil
import subprocess
import sysconfig
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from lab import bundled
from lab.core.stop import Stop
from lab.drivers import ssh
from lab.drivers.docker.engine import Engine
from lab.terraform.pins import DEFAULT_TOOL, PROVIDERS, Pin
from lab.toolchain import node_image
from lab.toolchain.download import PLATFORM
from lab.toolchain.programs import Toolchain

CHECKS = {
    "configured": "grep -q managed_by=ansible /etc/app.conf && ! test -e /etc/init_marker",
    "erased": "! test -e /etc/app.conf && grep -q init_version=v1 /etc/init_marker",
    "repaired": "test -e /etc/app.conf && test -e /etc/init_marker",
}
_MARKER = """  upload {
    file    = "/etc/init_marker"
    content = "init_version=v1\\n"
  }

  lifecycle {"""


class Desk:
    """A copy of terraform/nodes, with the real providers in a local mirror."""

    def __init__(self, folder: Path, engine: Engine) -> None:
        self.folder = folder
        self.run_id = f"by-hand-{secrets.token_hex(3)}"
        toolchain = Toolchain(Stop(), lambda _: None)
        for file in (bundled.CONFIGURATIONS / "nodes").glob("*.tf"):
            shutil.copy(file, folder)
        self._toolchain = toolchain
        for source in ("kreuzwerker/docker", "hashicorp/local", "hashicorp/tls"):
            self.offer(Pin(source, PROVIDERS[source]))
        paths = [toolchain.program(DEFAULT_TOOL).path.parent, sysconfig.get_path("scripts")]
        self.environment = (
            os.environ
            | engine.environment
            | {
                "PATH": os.pathsep.join([*map(str, paths), os.environ["PATH"]]),
                "CHECKPOINT_DISABLE": "1",
                "TF_CLI_ARGS_init": "-plugin-dir=mirror",
                "TF_VAR_lab_run_id": self.run_id,
                "TF_VAR_lab_node_image": node_image.provide(toolchain, engine),
                "ANSIBLE_SSH_CONTROL_PATH_DIR": str(folder / "ssh"),
            }
        )

    def offer(self, pin: Pin) -> None:
        """Make this the one version of its provider in the mirror."""
        program = self._toolchain.program(pin)
        versions = self.folder / "mirror/registry.terraform.io" / pin.name
        shutil.rmtree(versions, ignore_errors=True)
        (home := versions / pin.version / PLATFORM).mkdir(parents=True)
        (home / program.path.name).symlink_to(program.path)

    def type(self, *command: str | Path) -> None:
        done = subprocess.run(
            command,
            cwd=self.folder,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )
        if done.returncode != 0:
            raise SystemExit(f"{command} failed:\n{done.stdout}{done.stderr}")

    def create(self) -> None:
        self.type("terraform", "init")
        self.type("terraform", "apply", "-auto-approve")

    def edit(self, into: str = "main.tf") -> None:
        main = (self.folder / "main.tf").read_text()
        (self.folder / into).write_text(main.replace("  lifecycle {", _MARKER))

    def replace(self) -> None:
        self.edit()
        self.type("terraform", "plan", "-out=plan")
        self.type("terraform", "apply", "plan")

    def configure(self) -> None:
        self.type("ansible-playbook", "-i", "inventory.ini", bundled.PLAYBOOKS / "app_conf.yml")

    def check(self, test: str) -> None:
        self.type("ansible", "-i", "inventory.ini", "all", "-m", "shell", "-a", test)


@contextmanager
def desk() -> Iterator[Desk]:
    with TemporaryDirectory(dir="/tmp") as folder, closing(Engine()) as engine:
        made = Desk(Path(folder), engine)
        try:
            yield made
        finally:
            ssh.close_shared_connections(made.folder / "ssh")
            engine.remove_run(made.run_id)


def experiment(at: Desk) -> None:
    at.create()
    at.configure()
    at.check(CHECKS["configured"])
    at.replace()
    at.check(CHECKS["erased"])
    at.configure()
    at.check(CHECKS["repaired"])
    at.type("terraform", "destroy", "-auto-approve")


def floor(at: Desk) -> None:
    """What Terraform alone takes to create the hosts and replace them."""
    at.create()
    at.replace()


def upgrade(at: Desk, old: Pin, new: Pin) -> None:
    """The commands that `lab upgrade` needs for a configuration with no finding."""
    at.offer(old)
    at.create()
    at.type("terraform", "plan", "-detailed-exitcode")
    at.offer(new)
    at.type("terraform", "init", "-upgrade")
    at.type("terraform", "plan", "-detailed-exitcode")
    at.type("terraform", "destroy", "-auto-approve")
    at.type("terraform", "apply", "-auto-approve")
    at.type("terraform", "plan", "-detailed-exitcode")
    at.type("terraform", "destroy", "-auto-approve")
