"""Time the check of a real state against `init` and `plan` by hand, with one version after another.

By hand, both versions are already in a filesystem mirror, and the first `init` finds the old one
installed. Every method must find that the upgrade changes nothing.
"""

import os
import secrets
import subprocess
from collections.abc import Mapping
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import LabCommand, compare, timed
from lab.core.stop import Stop
from lab.drivers.docker.engine import Engine
from lab.drivers.docker.images import Images
from lab.drivers.moto import Moto
from lab.terraform.pins import DEFAULT_TOOL, parse_provider
from lab.toolchain import node_image
from lab.toolchain.download import PLATFORM
from lab.toolchain.programs import Toolchain

_ROUNDS = int(os.environ.get("ROUNDS", 5))
_SMALL = """
resource "random_password" "db" { length = 20 }
resource "random_pet" "name" { count = 5 }
resource "tls_private_key" "ca" { algorithm = "ED25519" }

resource "tls_self_signed_cert" "ca" {
  private_key_pem       = tls_private_key.ca.private_key_pem
  validity_period_hours = 8760
  allowed_uses          = ["cert_signing"]
  subject { common_name = random_pet.name[0].id }
}
"""
_DOCKER = """
terraform {
  required_providers {
    docker = { source = "kreuzwerker/docker" }
  }
}

variable "run" {}
variable "image" {}

resource "docker_network" "app" {
  name = var.run
  labels {
    label = "lifecycle-lab.run"
    value = var.run
  }
}

resource "docker_container" "app" {
  count        = 3
  name         = "${var.run}-${count.index}"
  image        = var.image
  entrypoint   = ["sleep", "3600"]
  network_mode = "bridge"
  networks_advanced { name = docker_network.app.name }
  lifecycle { ignore_changes = [log_opts] }
  labels {
    label = "lifecycle-lab.run"
    value = var.run
  }
}
"""
_AWS = """
variable "moto" {}

provider "aws" {
  region                  = "us-east-1"
  access_key              = "lab"
  secret_key              = "lab"
  skip_metadata_api_check = true
  endpoints {
    ec2 = var.moto
    iam = var.moto
    sts = var.moto
  }
}

resource "aws_vpc" "main" { cidr_block = "10.0.0.0/16" }

resource "aws_subnet" "app" {
  count      = 6
  vpc_id     = aws_vpc.main.id
  cidr_block = "10.0.${count.index}.0/24"
}

resource "aws_security_group" "app" {
  count  = 3
  name   = "app-${count.index}"
  vpc_id = aws_vpc.main.id
}
"""


@dataclass
class _Upgrade:
    code: str
    old: str
    new: str
    # The versions of the other providers.
    others: tuple[str, ...] = ()
    environment: Mapping[str, str] = field(default_factory=dict)
    options: tuple[str, ...] = ()

    def measure(self, title: str) -> None:
        print(f"\n{title}, from {self.old} to {self.new}:", flush=True)
        with TemporaryDirectory() as name:
            (root := Path(name, "infra")).mkdir()
            (root / "main.tf").write_text(self.code, "utf-8")
            old, new = (self._mirror(Path(name, v), v) for v in (self.old, self.new))

            def init(mirror: Path) -> None:
                self._terraform(root, "init", "-upgrade", f"-plugin-dir={mirror}")

            def plan_both() -> None:
                for mirror in (old, new):
                    init(mirror)
                    self._terraform(root, "plan", "-detailed-exitcode")

            def by_hand() -> float:
                seconds = timed(plan_both)
                init(old)
                return seconds

            init(old)
            self._terraform(root, "apply", "-auto-approve")
            # This stores the values that a provider fills in only when it refreshes.
            self._terraform(root, "apply", "-auto-approve", "-refresh-only")
            options = ("--skip", "copy", *self.options)
            lab = LabCommand(
                "upgrade", str(root), "--to", self.new, *options, environment=self._variables
            )
            lab()  # This compiles the modules.
            compare({"By hand": by_hand, f"`lab upgrade {' '.join(options)}`": lab}, _ROUNDS)

    @property
    def _variables(self) -> dict[str, str]:
        own = {name: text for name, text in os.environ.items() if not name.startswith("AWS_")}
        return {**own, "CHECKPOINT_DISABLE": "1", **self.environment}

    def _mirror(self, folder: Path, version: str) -> Path:
        for pin in map(parse_provider, (version, *self.others)):
            program = _toolchain().program(pin).path
            home = folder / "registry.terraform.io" / pin.name / pin.version / PLATFORM
            home.mkdir(parents=True)
            (home / program.name).symlink_to(program)
        return folder

    def _terraform(self, root: Path, *arguments: str) -> None:
        done = subprocess.run(
            [_toolchain().program(DEFAULT_TOOL).path, *arguments],
            cwd=root,
            env=self._variables,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )
        if done.returncode != 0:
            raise SystemExit(f"terraform {arguments[0]} failed:\n{done.stdout}{done.stderr}")


def _toolchain() -> Toolchain:
    return Toolchain(Stop(), lambda _: None)


def small() -> None:
    _Upgrade(_SMALL, "random@3.6.1", "random@3.9.0", ("tls@4.3.0",)).measure("random and tls")


def docker() -> None:
    run = f"by-hand-{secrets.token_hex(3)}"
    with closing(Engine()) as engine:
        image = Images(engine).identify(node_image.provide(_toolchain(), engine)) or ""
        variables = {**engine.environment, "TF_VAR_run": run, "TF_VAR_image": image}
        try:
            _Upgrade(_DOCKER, "docker@3.9.0", "docker@4.2.0", (), variables).measure("Docker")
        finally:
            engine.remove_run(run)


def aws() -> None:
    with TemporaryDirectory() as name, closing(Moto(Path(name), os.environ, Stop())) as moto:
        variables = {**moto.environment, "TF_VAR_moto": moto.endpoint}
        _Upgrade(_AWS, "aws@4.2.0", "aws@4.7.0", (), variables, ("--live",)).measure("AWS")
