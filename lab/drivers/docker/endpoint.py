"""Which Docker engine the user has selected, through DOCKER_HOST or a Docker context."""

import hashlib
import json
import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from lab.core.errors import ToolError

_DEFAULT_ADDRESS = "unix:///var/run/docker.sock"
_LOOPBACK_NAMES = ("127.0.0.1", "localhost", "::1")
_SCHEMES = ("unix", "ssh", "tcp", "http", "https")


@dataclass(frozen=True)
class TlsSettings:
    # The folder that has ca.pem, cert.pem and key.pem, or some of them.
    folder: Path
    verifies: bool

    def file(self, name: str) -> str | None:
        return str(self.folder / name) if (self.folder / name).exists() else None


@dataclass(frozen=True)
class Endpoint:
    address: str
    tls: TlsSettings | None = None

    @property
    def scheme(self) -> str:
        return urlsplit(self.address).scheme

    @property
    def hostname(self) -> str:
        return urlsplit(self.address).hostname or ""

    @property
    def may_be_remote(self) -> bool:
        """Whether the engine may be on another machine. A loopback address can be a tunnel."""
        return self.scheme != "unix"

    @property
    def looks_local(self) -> bool:
        return self.scheme == "unix" or (self.scheme != "ssh" and self.hostname in _LOOPBACK_NAMES)

    @property
    def environment(self) -> dict[str, str]:
        """The variables that select this engine. The empty ones cancel the user's own values."""
        tls = self.tls
        has_files = tls and any(map(tls.file, ("ca.pem", "cert.pem")))
        return {
            "DOCKER_HOST": self.address,
            "DOCKER_CONTEXT": "",
            "DOCKER_TLS": "1" if tls else "",
            "DOCKER_TLS_VERIFY": "1" if tls and tls.verifies else "",
            "DOCKER_CERT_PATH": str(tls.folder) if tls and has_files else "",
        }


def selected_endpoint() -> Endpoint:
    """The engine that the `docker` command would use.

    The SDK's own lookup is not used, because it falls back to the local engine without a word if it
    cannot find the context, and it ignores a DOCKER_CONFIG folder that has no config.json.
    """
    settings = Path(os.environ.get("DOCKER_CONFIG") or os.path.expanduser("~/.docker")).absolute()  # noqa: PTH111
    if address := os.environ.get("DOCKER_HOST"):
        return _endpoint(address, _tls_from_variables(settings), "DOCKER_HOST")
    name = os.environ.get("DOCKER_CONTEXT") or _current_context(settings)
    return Endpoint(_DEFAULT_ADDRESS) if name == "default" else _from_context(name, settings)


def without_password(address: str) -> str:
    # This does not parse the address, because a password may contain characters such as / and #.
    return re.sub(r"(?s)^((?:[\w+]+://)?+[^:/]*):.*@", r"\1@", address)


def _tls_from_variables(settings: Path) -> TlsSettings | None:
    folder, verifies = os.environ.get("DOCKER_CERT_PATH"), os.environ.get("DOCKER_TLS_VERIFY")
    if not (folder or verifies or os.environ.get("DOCKER_TLS")):
        return None
    return TlsSettings(Path(folder).absolute() if folder else settings, bool(verifies))


def _current_context(settings: Path) -> str:
    try:
        return str(_read_json(settings / "config.json").get("currentContext") or "default")
    except (OSError, ValueError, AttributeError):
        return "default"


def _from_context(name: str, settings: Path) -> Endpoint:
    key = hashlib.sha256(os.fsencode(name)).hexdigest()
    try:
        stored = _read_json(settings / "contexts/meta" / key / "meta.json")["Endpoints"]["docker"]
        address, verifies = str(stored["Host"]), not stored.get("SkipTLSVerify")
    except (OSError, ValueError, LookupError, TypeError):
        raise ToolError(
            f'the Docker context "{without_password(name)}" is missing from {settings}, or is '
            "damaged. Choose one that `docker context ls` lists, or set DOCKER_HOST."
        ) from None
    folder = settings / "contexts/tls" / key / "docker"
    tls = TlsSettings(folder, verifies) if folder.is_dir() or not verifies else None
    return _endpoint(address, tls, f'the Docker context "{name}"')


def _endpoint(address: str, tls: TlsSettings | None, source: str) -> Endpoint:
    address = address.strip().replace("http+unix://", "unix://")
    address = address if "://" in address else f"tcp://{address}"
    if address.startswith("unix://"):
        return Endpoint(address)
    if (shown := without_password(address)) != address:
        raise ToolError(
            f"{source} contains a password, which Docker does not accept in an address. "
            f"Use {shown}, and log in with a key or a certificate."
        )
    if not _is_valid(address):
        raise ToolError(
            f"{source} names {address}, which is not the address of a Docker engine. "
            "Write it as unix:///PATH, ssh://USER@HOST:PORT or tcp://HOST:PORT."
        )
    return Endpoint(address, None if address.startswith("ssh://") else tls)


def _is_valid(address: str) -> bool:
    try:
        parts = urlsplit(address)
        return parts.scheme in _SCHEMES and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False


def _read_json(file: Path) -> Any:
    return json.loads(file.read_bytes())
