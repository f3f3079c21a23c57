"""Downloading an archive, verifying its SHA-256, and unpacking the program in it."""

import os
import platform
import shutil
import sys
import tempfile
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from lab.core.errors import ToolError, Unavailable
from lab.core.stop import Stop
from lab.drivers import process
from lab.toolchain.cache import sha256

if TYPE_CHECKING:
    import requests

_ARCHITECTURES = {"x86_64": "amd64", "aarch64": "arm64"}
PLATFORM = "_".join(
    [platform.system().lower(), _ARCHITECTURES.get(platform.machine(), platform.machine())]
)

# Connect and read timeouts. They are short, so that a blocked source does not delay the next one.
REQUEST_TIMEOUT_SECONDS = (3, 8)
_DOWNLOAD_TIMEOUT_SECONDS = (10, 120)


@dataclass(frozen=True)
class Package:
    url: str
    sha256: str


def http_get(url: str, token: str | None = None) -> "requests.Response":
    import requests

    try:
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        response = requests.get(url, headers=headers, timeout=REQUEST_TIMEOUT_SECONDS)
    except requests.RequestException as error:
        raise Unavailable(f"{urlsplit(url).netloc} does not answer") from error
    if not response.ok:
        raise Unavailable(f"{urlsplit(url).netloc} answers with HTTP {response.status_code}")
    return response


def unpack_program(
    package: Package, destination: Path, watch: Callable[[str], None], stop: Stop
) -> None:
    """Download a package and extract the program that has the same name as the destination."""
    name = destination.name
    with tempfile.TemporaryDirectory(dir=destination.parent) as folder:
        archive = Path(folder, Path(urlsplit(package.url).path).name)
        _download(package, archive, watch)
        unpacked = Path(folder, "unpacked")
        if archive.suffix == ".zip":
            with zipfile.ZipFile(archive) as contents:
                contents.extractall(unpacked)
        else:
            _extract_conda(archive, unpacked, stop)
        programs = [file for file in unpacked.rglob(f"{name}*") if file.is_file()]
        if not programs:
            raise ToolError(f"{archive.name} contains no program named {name}")
        shutil.move(max(programs, key=lambda file: file.stat().st_size).resolve(), destination)
    destination.chmod(0o755)


def _extract_conda(archive: Path, folder: Path, stop: Stop) -> None:
    # Use a child process: rattler holds the GIL while it extracts, which would freeze every run.
    script = "import sys, rattler.package_streaming as p; p.extract(*sys.argv[1:])"
    command = [sys.executable, "-P", "-c", script, str(archive), str(folder)]
    if (finished := process.run(command, archive.parent, os.environ, stop)).code != 0:
        raise ToolError(f"could not unpack {archive.name}: {finished.stderr.strip()[-200:]}")


def _download(package: Package, file: Path, watch: Callable[[str], None]) -> None:
    import requests

    try:
        with requests.get(package.url, stream=True, timeout=_DOWNLOAD_TIMEOUT_SECONDS) as response:
            response.raise_for_status()
            total = int(response.headers.get("Content-Length", 0)) >> 20
            with file.open("wb") as stream:
                for chunk in response.iter_content(1 << 18):
                    stream.write(chunk)
                    watch(f"{stream.tell() >> 20} of {total or '?'} MB")
    except requests.RequestException as error:
        raise Unavailable(f"the download of {file.name} failed or was cut short") from error
    if sha256(file) != package.sha256:
        raise ToolError(f"{file.name} does not have its published SHA-256, so it was discarded")
