"""A person who has a fresh copy of the repository, an empty cache, and one Python."""

import grp
import os
import pwd
import shutil
import subprocess
import tempfile
import tomllib
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from packaging.specifiers import SpecifierSet

from tests.driver import REPOSITORY

ROOT = 0
ORDINARY_USER = pwd.getpwnam("nobody").pw_uid

_PROJECT = tomllib.loads((REPOSITORY / "pyproject.toml").read_text("utf-8"))["project"]
PYTHONS = list(SpecifierSet(_PROJECT["requires-python"]).filter(f"3.{n}" for n in range(100)))

# What a machine may need in order to reach its package indexes and its engine.
_INHERITED = ("_PROXY", "_CA_BUNDLE", "SSL_CERT_", "PIP_CERT", "_INDEX", "DOCKER_HOST")


@dataclass(frozen=True)
class Newcomer:
    home: Path
    user_id: int
    python_folder: Path

    @property
    def clone(self):
        return self.home / "lifecycle-lab"

    def type(self, line, daemon=None):
        """Run a shell command in the clone, against the machine's engine or a second one."""
        groups = f"--groups={grp.getgrnam('docker').gr_gid}"
        ids = [f"--reuid={self.user_id}", f"--regid={self.user_id}", groups]
        command = [shutil.which("setpriv"), *ids, "sh", "-c", line]
        variables = (daemon.environment if daemon else os.environ).items()
        environment = {k: v for k, v in variables if any(part in k.upper() for part in _INHERITED)}
        environment |= {"HOME": str(self.home), "PATH": f"{self.python_folder}:/usr/bin:/bin"}
        return subprocess.run(
            daemon.in_network(command) if daemon else command,
            cwd=self.clone,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )

    def give_files(self):
        """Make this user the owner of the files that the test has written."""
        subprocess.run(["chown", "-R", f"{self.user_id}:{self.user_id}", self.home], check=True)


def copy_of_the_repository(folder):
    """The files that a fresh clone would have, if the changes in the work tree were committed."""
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=REPOSITORY, text=True).split("\0"):
        if (REPOSITORY / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(REPOSITORY / name, folder / name)
    return folder


@contextmanager
def arriving(user_id, python_folder):
    with tempfile.TemporaryDirectory(prefix="lab-newcomer-") as home:
        newcomer = Newcomer(Path(home), user_id, python_folder)
        copy_of_the_repository(newcomer.clone)
        newcomer.give_files()
        yield newcomer
