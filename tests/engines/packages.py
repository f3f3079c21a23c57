"""Extracts programs from Debian packages into the lab's cache, without installing them."""

import platform
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from lab.core.stop import Stop
from lab.toolchain.cache import Cache, cache_folder

KEYRING = Path("/usr/share/keyrings/debian-archive-keyring.gpg")
# The Debian suite that has each major version of Docker Engine.
SUITES = {"26": "trixie", "28": "sid"}


class EngineError(Exception):
    """The engine could not be fetched or started."""


def engine_programs(major):
    """A folder with dockerd and containerd. Debian's runc is left out: it needs a newer libc."""

    def fill(folder):
        _unpack(SUITES[major], ["docker.io", "containerd"], folder)
        # Check here, so that a wrong version is not cached and a later run downloads again.
        require_major(major, _run([folder / "dockerd", "--version"]))

    return _cached(f"docker-{major}", fill)


def busybox():
    """A statically linked busybox, which is all that an image needs."""
    folder = _cached("busybox", lambda new: _unpack("trixie", ["busybox-static"], new))
    return folder / "busybox"


def require_major(major, version_text):
    found = re.search(r"(\d+)\.\d+\.\d+", version_text)
    if not found or found[1] != major:
        raise EngineError(
            f"Engine {major} was asked for, but Debian's {SUITES[major]} gave "
            f'"{version_text.strip()}". Correct SUITES in tests/engines/packages.py.'
        )


def _cached(name, fill):
    return Cache(cache_folder(), Stop()).get(f"test-programs/{name}/{platform.machine()}", fill)


def _unpack(suite, packages, destination):
    if not (shutil.which("apt-get") and KEYRING.exists()):
        raise EngineError(f"Fetching {packages[0]} needs apt-get and debian-archive-keyring.")
    with tempfile.TemporaryDirectory() as temporary:
        work = Path(temporary)
        settings = _configure_apt(work, suite)
        for arguments in (["update", "--error-on=any"], ["download", *packages]):
            _run(["apt-get", "--config-file", settings, *arguments], cwd=work)
        for package in work.glob("*.deb"):
            _run(["dpkg-deb", "--extract", package, work / "unpacked"])
        for program in work.glob("unpacked/usr/*bin/*"):
            if program.is_file() and not program.is_symlink():
                shutil.copy(program, destination)


def _configure_apt(work, suite):
    """Use separate package lists, so the machine's apt is unchanged. Signatures are checked."""
    for folder in ("lists/partial", "empty"):
        (work / folder).mkdir(parents=True)
    (work / "status").touch()
    (work / "debian.list").write_text(
        f"deb [signed-by={KEYRING}] http://deb.debian.org/debian {suite} main\n"
    )
    settings = {
        "Dir::State": work,
        "Dir::State::status": work / "status",
        "Dir::Cache": work,
        "Dir::Etc::SourceList": work / "debian.list",
        "Dir::Etc::SourceParts": work / "empty",
        "Acquire::Languages": "none",
    }
    file = work / "apt.conf"
    lines = [f'{name} "{value}";' for name, value in settings.items()]
    # Keep the machine's apt settings, such as a proxy, but not its hooks, which could change it.
    file.write_text("\n".join([*lines, "#clear APT::Update;", ""]))
    return file


def _run(command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    if done.returncode != 0:
        raise EngineError(f"{' '.join(map(str, command))} failed: {done.stderr.strip()}")
    return done.stdout
