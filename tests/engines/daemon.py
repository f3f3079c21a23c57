"""Runs a second Docker engine, or Podman, in separate folders and namespaces."""

import json
import os
import shutil
import subprocess
import tempfile
import time
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import docker
import psutil
import requests
from docker.errors import DockerException

from tests import conda
from tests.engines import podman
from tests.engines.packages import EngineError, engine_programs, require_major

_TIMEOUT_SECONDS = 90
_NO_ANSWER = (DockerException, requests.RequestException)
# dockerd would use the machine's containerd if it saw containerd's socket in /run.
_INSIDE_NAMESPACES = 'ip link set lo up; mount -t tmpfs tmpfs /run; exec "$@"'


@dataclass(frozen=True)
class Daemon:
    address: str
    pid: int

    @property
    def environment(self):
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("DOCKER_")}
        return inherited | {"DOCKER_HOST": self.address}

    def in_network(self, command):
        """Wrap `command` to run in the engine's network namespace, where ports are published."""
        return ["nsenter", "--target", str(self.pid), "--net", "--", *command]


def check_machine():
    if os.geteuid() != 0:
        raise EngineError("Starting a second Docker engine needs root.")
    needed = ("ip", "iptables", "nsenter", "runc", "unshare")
    if missing := [name for name in needed if not shutil.which(name)]:
        raise EngineError(f"Starting a second Docker engine needs {', '.join(missing)} on PATH.")


@contextmanager
def running(engine):
    """`engine` is a major version of Docker Engine, or "podman"."""
    with ExitStack() as undo:
        if engine == "podman":
            programs = undo.enter_context(conda.installed(*podman.PACKAGES))
            command = podman.command
        else:
            programs, command = engine_programs(engine), _dockerd_command
        home = Path(tempfile.mkdtemp(prefix=f"lab-engine-{engine}-"))
        undo.callback(shutil.rmtree, home)
        # Members of the docker group have to reach the socket.
        home.chmod(0o711)
        undo.callback(_remove_cgroups, home.name)
        address = f"unix://{home}/docker.sock"
        process = _start(command(programs, home, address), programs, home)
        undo.callback(_stop, process, address)
        version = _wait_for_version(process, address, home / "engine.log")
        if engine != "podman":
            require_major(engine, version)
        yield Daemon(address, process.pid)


def _dockerd_command(programs, home, address):
    """With the containerd image store, which is the default of new installations."""
    settings = {
        "hosts": [address],
        "data-root": str(home / "data"),
        "pidfile": str(home / "dockerd.pid"),
        "cgroup-parent": f"/{home.name}",
        "exec-opts": ["native.cgroupdriver=cgroupfs"],
        "features": {"containerd-snapshotter": True},
    }
    (file := home / "daemon.json").write_text(json.dumps(settings))
    return [programs / "dockerd", "--config-file", file]


def _start(command, programs, home):
    # These namespaces belong to the process, so they and their mounts vanish when it exits.
    unshare = ["unshare", "--net", "--mount", "--propagation=slave"]
    with (home / "engine.log").open("wb") as log:
        return subprocess.Popen(
            [*unshare, "sh", "-ec", _INSIDE_NAMESPACES, "sh", *command],
            env=os.environ | {"PATH": f"{programs}{os.pathsep}{os.environ['PATH']}"},
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            # Ctrl-C must not reach the engine while the command needs it for cleaning up.
            start_new_session=True,
        )


def _wait_for_version(process, address, log):
    deadline = time.monotonic() + _TIMEOUT_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(*_NO_ANSWER), closing(docker.APIClient(address, timeout=5)) as api:
            return api.version()["Version"]
        time.sleep(0.2)
    last_lines = "\n".join(log.read_text(errors="replace").splitlines()[-15:])
    raise EngineError(f"The engine did not start. Its log ends with:\n{last_lines}")


def _stop(process, address):
    if process.poll() is not None:
        return
    # Remove the containers first, or dockerd would wait ten seconds for each to stop.
    with suppress(*_NO_ANSWER), closing(docker.APIClient(address, timeout=30)) as api:
        for container in api.containers(all=True):
            with suppress(DockerException):
                api.remove_container(container["Id"], force=True)
    children = psutil.Process(process.pid).children(recursive=True)
    process.terminate()
    try:
        process.wait(_TIMEOUT_SECONDS)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()
    for child in children:
        with suppress(psutil.NoSuchProcess):
            child.kill()


def _remove_cgroups(name):
    root = Path("/sys/fs/cgroup")
    # cgroup v2 has one hierarchy, and v1 has one for each controller.
    for group in (root / name, *root.glob(f"*/{name}")):
        for folder, _, _ in os.walk(group, topdown=False):
            with suppress(OSError):
                Path(folder).rmdir()
