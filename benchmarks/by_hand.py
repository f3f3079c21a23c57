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
_MARKER_UPLOAD = """  upload {
    file    = "/etc/init_marker"
    content = "init_version=v1\\n"
  }

  lifecycle {"""


class ManualProject:
    """A copy of terraform/nodes, with the real providers in a local mirror."""

    def __init__(self, folder: Path, engine: Engine) -> None:
        self.folder = folder
        self.run_id = f"by-hand-{secrets.token_hex(3)}"
        toolchain = Toolchain(Stop(), lambda _: None)
        for file in (bundled.CONFIGURATIONS / "nodes").glob("*.tf"):
            shutil.copy(file, folder)
        self._toolchain = toolchain
        for source in ("kreuzwerker/docker", "hashicorp/local", "hashicorp/tls"):
            self.use_provider(Pin(source, PROVIDERS[source]))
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

    def use_provider(self, pin: Pin) -> None:
        """Make `pin` the only version of its provider in the mirror."""
        program = self._toolchain.program(pin)
        versions = self.folder / "mirror/registry.terraform.io" / pin.name
        shutil.rmtree(versions, ignore_errors=True)
        (home := versions / pin.version / PLATFORM).mkdir(parents=True)
        (home / program.path.name).symlink_to(program.path)

    def run(self, *command: str | Path) -> None:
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
        self.run("terraform", "init")
        self.run("terraform", "apply", "-auto-approve")

    def edit(self, into: str = "main.tf") -> None:
        main = (self.folder / "main.tf").read_text()
        (self.folder / into).write_text(main.replace("  lifecycle {", _MARKER_UPLOAD))

    def replace(self) -> None:
        self.edit()
        self.run("terraform", "plan", "-out=plan")
        self.run("terraform", "apply", "plan")

    def configure(self) -> None:
        self.run("ansible-playbook", "-i", "inventory.ini", bundled.PLAYBOOKS / "app_conf.yml")

    def check(self, test: str) -> None:
        self.run("ansible", "-i", "inventory.ini", "all", "-m", "shell", "-a", test)


@contextmanager
def temporary_project() -> Iterator[ManualProject]:
    with TemporaryDirectory(dir="/tmp") as folder, closing(Engine()) as engine:
        project = ManualProject(Path(folder), engine)
        try:
            yield project
        finally:
            ssh.close_shared_connections(project.folder / "ssh")
            engine.remove_run(project.run_id)


def experiment(project: ManualProject) -> None:
    project.create()
    project.configure()
    project.check(CHECKS["configured"])
    project.replace()
    project.check(CHECKS["erased"])
    project.configure()
    project.check(CHECKS["repaired"])
    project.run("terraform", "destroy", "-auto-approve")


def terraform_alone(project: ManualProject) -> None:
    """Only the Terraform commands that create the hosts and replace them."""
    project.create()
    project.replace()


def upgrade(project: ManualProject, old: Pin, new: Pin) -> None:
    """The commands that `lab upgrade` needs for a configuration with no finding."""
    project.use_provider(old)
    project.create()
    project.run("terraform", "plan", "-detailed-exitcode")
    project.use_provider(new)
    project.run("terraform", "init", "-upgrade")
    project.run("terraform", "plan", "-detailed-exitcode")
    project.run("terraform", "destroy", "-auto-approve")
    project.run("terraform", "apply", "-auto-approve")
    project.run("terraform", "plan", "-detailed-exitcode")
    project.run("terraform", "destroy", "-auto-approve")
