"""The lab as a user meets it: a command, in a folder."""

import json
import os
import subprocess
import sys
import textwrap
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import docker
import psutil

from lab.core.stop import Stop
from lab.run import preflight
from lab.scenario.loader import load
from lab.toolchain.programs import Toolchain
from lab.workspace.settings import Settings

REPOSITORY = Path(__file__).parent.parent

# One container and no network, whose every read costs the provider two seconds.
ONE_HOST = """\
terraform {
  required_providers {
    docker = { source = "kreuzwerker/docker" }
  }
}

variable "lab_node_image" {}

resource "docker_image" "node" {
  name = var.lab_node_image
}

resource "docker_container" "web" {
  name  = "web"
  image = docker_image.node.image_id

  lifecycle {
    ignore_changes = [network_mode, log_opts]
  }
}
"""


@dataclass
class Result:
    code: int
    out: str
    err: str
    document: dict

    @property
    def run(self):
        (only,) = self.document["runs"]
        return only


class Project:
    def __init__(self, folder):
        self.folder = folder
        self.started = []
        self.terminals = []

    def write(self, name, text):
        file = self.folder / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(textwrap.dedent(text), "utf-8")
        return file

    def scenario(self, steps, *, main_tf=ONE_HOST, header="", name="my.yml"):
        """A scenario whose first step is on line 5, if there is no header."""
        self.write("tf/main.tf", main_tf)
        top = f"format: 1\ntitle: Mine\nterraform: tf\n{header}steps:\n"
        self.write(name, top + textwrap.dedent(steps).strip("\n") + "\n")
        return name

    def start(self, *arguments, env=None, stdout=subprocess.PIPE):
        process = subprocess.Popen(
            [sys.executable, "-m", "lab", *arguments],
            cwd=self.folder,
            env=os.environ | {"LAB_DEBUG": "1"} | (env or {}),
            stdin=subprocess.DEVNULL,
            stdout=stdout,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )
        self.started.append(process)
        return process

    def finish(self, process, document=None):
        out, err = process.communicate(timeout=900)
        assert "Traceback" not in out + err, err
        return Result(
            process.returncode, out, err, json.loads(document.read_text()) if document else {}
        )

    def lab(self, *arguments, env=None):
        return self.finish(self.start(*arguments, env=env))

    def ask(self, *arguments, env=None):
        """A command, with its JSON."""
        document = self.folder / "result.json"
        return self.finish(self.start(*arguments, "--json", str(document), env=env), document)

    def run(self, *arguments, env=None):
        return self.ask("run", *arguments, env=env)

    @property
    def run_ids(self):
        return sorted(marker.parent.name for marker in self.folder.glob(".lab/runs/*/run.json"))

    def everything_stored(self):
        files = [file for file in self.folder.glob(".lab/**/*") if file.is_file()]
        return "\n".join(file.read_text("utf-8", "replace") for file in files)


@contextmanager
def project_in(parent):
    """A user's folder, with the kind of name that breaks careless quoting."""
    folder = parent / "my 実験 100%"
    folder.mkdir(parents=True)
    project = Project(folder)
    try:
        yield project
    finally:
        for process in project.started:
            process.terminate()
            with process:
                process.wait()
        for terminal in project.terminals:
            terminal.close(force=True)
        if project.run_ids:
            project.lab("clean")


def prepared(file, *, loads_playbooks=False, **options):
    """Check a scenario as `lab run --offline` does before it starts."""
    toolchain, settings = Toolchain(Stop(), lambda _: None, True), Settings.from_options(**options)
    return preflight.prepare(load(Path(file)), settings, toolchain, loads_playbooks=loads_playbooks)


def docker_objects(run_id):
    """Found by name, which does not depend on the label that the lab cleans up by."""
    with docker.from_env().api as api:
        names = [
            *(name for container in api.containers(all=True) for name in container["Names"] or []),
            *(network["Name"] for network in api.networks()),
            *(volume["Name"] for volume in api.volumes()["Volumes"] or []),
            *(tag for image in api.images() for tag in image["RepoTags"] or []),
        ]
    return [name for name in names if run_id in name]


def leftovers(run_id):
    processes = [
        process.info["cmdline"]
        for process in psutil.process_iter(["cmdline", "cwd"])
        if run_id in f"{process.info['cmdline']} {process.info['cwd']}"
    ]
    return [*docker_objects(run_id), *processes, *Path("/tmp").glob(f"*{run_id}*")]


def wait_until(condition, seconds=300):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)
    return found
