"""Pins (NAME@VERSION) for the tool and the providers: their defaults, and how they are parsed."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from lab.core.errors import InputError

if TYPE_CHECKING:
    from packaging.specifiers import SpecifierSet

LOCK_FILE = ".terraform.lock.hcl"
TOOLS = {"terraform": "1.15.5", "tofu": "1.11.5"}
PROVIDERS = {
    "kreuzwerker/docker": "4.2.0",
    "hashicorp/local": "2.9.0",
    "hashicorp/tls": "4.3.0",
    "hashicorp/null": "3.3.0",
    # Use the oldest version that has user_data_replace_on_change, because recent versions plan five
    # times slower.
    "hashicorp/aws": "4.7.0",
}
REGISTRIES = {"terraform": "registry.terraform.io", "tofu": "registry.opentofu.org"}
DOCKER = "kreuzwerker/docker"
AWS = "hashicorp/aws"
# These providers only compute values, so their resources are safe wherever they run.
COMPUTING_PROVIDERS = (
    *("hashicorp/assert", "hashicorp/cloudinit", "hashicorp/null", "hashicorp/random"),
    *("hashicorp/time", "loafoe/htpasswd", "viktorradnai/bcrypt"),
)
# A forecast may plan with these without --live.
HARMLESS_PROVIDERS = {*PROVIDERS, *COMPUTING_PROVIDERS, "hashicorp/template"} - {AWS}

VERSION = re.compile(r"\d+\.\d+\.\d+(-(alpha|beta|rc)\d*)?")
_ALIASES = {"opentofu": "tofu"}
_NAME = re.compile(r"([a-z0-9][a-z0-9-]*/)?[a-z0-9][a-z0-9-]*")


@dataclass(frozen=True)
class Pin:
    """A tool (`tofu`) or a provider's source (`kreuzwerker/docker`), at one version."""

    name: str
    version: str

    @property
    def short_name(self) -> str:
        return short_name(self.name)

    def __str__(self) -> str:
        return f"{self.short_name}@{self.version}"


DEFAULT_TOOL = Pin("terraform", TOOLS["terraform"])


def short_name(source: str) -> str:
    return source.rpartition("/")[2]


def provider_source(name: str) -> str:
    """Expand a short name such as `docker` to a source such as `kreuzwerker/docker`."""
    if "/" in name:
        return name
    return next((s for s in PROVIDERS if short_name(s) == name), f"hashicorp/{name}")


def parse_provider(text: str) -> Pin:
    name, _, version = text.partition("@")
    if not (_NAME.fullmatch(name) and VERSION.fullmatch(version)):
        raise InputError(f'"{text}" is not a provider version. Write it like docker@3.9.0.')
    return Pin(provider_source(name), version)


def parse_tool(text: str) -> Pin | Path:
    if "@" not in text or "/" in text:
        name = _ALIASES.get(text, text)
        return Pin(name, TOOLS[name]) if name in TOOLS else Path(text)
    name, version = parse_choice(text)
    if name not in TOOLS or not VERSION.fullmatch(version):
        raise InputError(
            f'"{text}" is not a known tool and version. '
            "Write terraform@1.9.8, tofu@1.11.5, or the path of a program."
        )
    return Pin(name, version)


def parse_choice(text: str) -> tuple[str, str]:
    """Split NAME@VERSIONS into a tool name or provider source, and the text after the @."""
    name, _, versions = text.partition("@")
    name = _ALIASES.get(name, name)
    if not _NAME.fullmatch(name):
        raise InputError(f'"{text}" is not a provider or tool. Write it like docker@3.9.0.')
    return name if name in TOOLS else provider_source(name), versions


def parse_range(text: str) -> "SpecifierSet":
    """Read a range as Terraform writes it: `>= 3.0, < 4` or `~> 3.1`. Also `3.0..4.2`, `3.*`."""
    from packaging.specifiers import InvalidSpecifier, SpecifierSet

    oldest, dots, newest = text.partition("..")
    clauses = []
    for clause in (f">={oldest}", f"<={newest}") if dots else text.split(","):
        operator, version = re.findall(r"^\s*([<>=!~]*)\s*v?(.*?)\s*$", clause, re.DOTALL)[0]
        if operator == "~>":
            operator, version = "~=", version if "." in version else f"{version}.0"
        clauses.append(("==" if operator in ("", "=") else operator) + version)
    try:
        return SpecifierSet(",".join(clauses), prereleases=True)
    except InvalidSpecifier:
        raise InputError(f'"{text}" is not a version range. Write it like ">=3.0, <4.0".') from None
