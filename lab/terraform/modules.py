"""Remote modules: their source addresses, and what `terraform init` has installed."""

import json
import os
import re
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import parse_qsl, quote

from lab.core.errors import InputError, Location
from lab.terraform.pins import REGISTRIES, VERSION, parse_range

_GIT_HOSTS = ("github.com/", "bitbucket.org/")
_REGISTRY_ADDRESS = re.compile(r"(?:([^/:]+\.[^/:]+(?::\d+)?)/)?([\w-]+/[\w-]+/[0-9a-z]+)")
_SCP_ADDRESS = re.compile(r"([\w.-]+@[^/:]+):/?(.*)")
# A repository with several modules starts each tag with a module's name, as in vpc/v1.2.0.
_VERSION_TAG = re.compile(rf"(?P<prefix>|.*?[^\d.])(?P<version>{VERSION.pattern})")


@dataclass(frozen=True)
class ModuleSource:
    """A source address, in the same form however it was abbreviated."""

    # "registry", "git" or "other".
    kind: str
    # NAMESPACE/NAME/SYSTEM in a registry, or else a URL.
    package: str
    subfolder: str
    # None for the public registry, which depends on the tool.
    host: str | None = None
    ref: str | None = None

    @classmethod
    def parse(cls, text: str) -> "ModuleSource":
        address, _, query = text.partition("?")
        getter, _, address = (
            address.rpartition("::") if re.match(r"\w+::", text) else ("", "", address)
        )
        parts: list[str] = re.split(r"(?<!:)(?<!:/)//", address, maxsplit=1)
        package, subfolder = parts[0], "".join(parts[1:])
        if package.startswith(_GIT_HOSTS):
            host, owner, name, *rest = f"{package}/".split("/")
            getter, package = "git", f"https://{host}/{owner}/{name.removesuffix('.git')}.git"
            subfolder = "/".join([*rest, subfolder])
        elif scp := _SCP_ADDRESS.fullmatch(package):
            getter, package = "git", f"ssh://{scp[1]}/{scp[2]}"
        elif package.startswith("/"):
            package = f"file://{quote(package)}"
        subfolder = os.path.normpath(subfolder.strip("/"))
        if getter == "git" or package.startswith("git://"):
            return cls("git", package, subfolder, ref=dict(parse_qsl(query)).get("ref"))
        if not getter and (found := _REGISTRY_ADDRESS.fullmatch(package)):
            host = (found[1] or "").lower()
            return cls(
                "registry",
                found[2],
                subfolder,
                host if host not in ("", *REGISTRIES.values()) else None,
            )
        return cls("other", f"{package}?{query}", subfolder)

    def is_same_module(self, other: "ModuleSource") -> bool:
        """Whether the two differ at most in their version."""
        return (self.host, self.package, self.subfolder) == (
            other.host,
            other.package,
            other.subfolder,
        )


@dataclass(frozen=True)
class ModuleCall:
    """What a call of a remote module asks for."""

    # Terraform's name for the call, such as `app.database`.
    key: str
    # None if the source or the version is an expression.
    source: str | None
    constraint: str | None
    location: Location

    @property
    def address(self) -> str:
        return address_of(self.key)

    @property
    def is_fixed(self) -> bool:
        """Whether the call names one release or commit, so that a download stays valid."""
        source = ModuleSource.parse(self.source or "")
        if source.kind == "registry":
            return bool(VERSION.fullmatch((self.constraint or "").lstrip("=v ").strip()))
        return bool(
            source.ref and (split_tag(source.ref) or re.fullmatch("[0-9a-f]{40}", source.ref))
        )

    def at(self, version: str) -> "ModuleCall":
        """The call with another registry version or git ref."""
        assert self.source
        if ModuleSource.parse(self.source).kind == "registry":
            return ModuleCall(self.key, self.source, version, self.location)
        address, _, query = self.source.partition("?")
        others = [part for part in query.split("&") if part and not part.startswith("ref=")]
        source = f"{address}?{'&'.join([*others, f'ref={quote(version)}'])}"
        return ModuleCall(self.key, source, None, self.location)

    def accepts(self, download: "Download") -> bool:
        if not self.source or ModuleSource.parse(self.source) != ModuleSource.parse(
            download.source
        ):
            return False
        if not (self.constraint and download.version):
            return not self.constraint
        try:
            return download.version in parse_range(self.constraint)
        except InputError:
            # Terraform knows more forms of versions, and reports those that are wrong.
            return download.version == self.constraint


@dataclass(frozen=True)
class Download:
    """One version of a remote module."""

    key: str
    source: str
    # The version of a module from a registry.
    version: str | None
    # Where `terraform init` puts the package. Another version, or none, may be there now.
    package: Path
    # The module's folder inside the package.
    subfolder: Path
    # Where the package's files are.
    stored: Path

    @property
    def folder(self) -> Path:
        return self.package / self.subfolder

    @property
    def revision(self) -> str | None:
        """The registry version or the git ref. Other sources have neither."""
        source = ModuleSource.parse(self.source)
        return self.version or source.ref or ("HEAD" if source.kind == "git" else None)

    @property
    def shown_version(self) -> str | None:
        tag = split_tag(self.revision or "")
        return tag[1] if tag else self.revision


def address_of(key: str) -> str:
    return ".".join(f"module.{name}" for name in key.split("."))


def split_tag(tag: str) -> tuple[str, str] | None:
    """Split a tag such as v1.2.0 into its prefix and its version."""
    found = _VERSION_TAG.fullmatch(tag)
    return (found["prefix"], found["version"]) if found else None


def without_credentials(text: str) -> str:
    text = re.sub(r"(https?://)[^/\s@]+@", r"\1", text)
    return re.sub(
        r"(?i)\b(sshkey|\w*(?:token|secret|signature)\w*)=[^&\s\"']+", r"\1=(hidden)", text
    )


def installed_modules(root: Path, data_folder: Path) -> dict[str, Download]:
    """The remote modules that Terraform has installed for a root module, by key."""
    manifest = data_folder / "modules/modules.json"
    found = {}
    try:
        for entry in json.loads(manifest.read_bytes())["Modules"] if manifest.exists() else []:
            key, source = entry["Key"], entry.get("Source", "")
            paths = (root / entry["Dir"], manifest.parent / key)
            folder, package = (Path(os.path.normpath(path)) for path in paths)
            package = package if folder.is_relative_to(package) else folder
            if key and not source.startswith(("./", "../")):
                inside = folder.relative_to(package)
                found[key] = Download(key, source, entry.get("Version"), package, inside, package)
    except (ValueError, KeyError, TypeError):
        raise InputError(
            "this file is damaged. Remove it, and run `terraform init`.", Location(manifest)
        ) from None
    return found
