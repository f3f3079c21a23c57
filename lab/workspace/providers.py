"""Which providers a configuration needs, and which version of each a run gets."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from packaging.specifiers import SpecifierSet

from lab.model import hcl
from lab.model.errors import InputError, Unavailable
from lab.model.hcl import Attribute, Block
from lab.model.pins import DOCKER, PROVIDERS, VERSION, Pin, parse_range
from lab.toolchain.programs import Program, Toolchain
from lab.toolchain.sources import REGISTRIES
from lab.workspace.configuration import Configuration
from lab.workspace.settings import Settings

BUILT_IN = "terraform"
LOCK_FILE = ".terraform.lock.hcl"


@dataclass(frozen=True)
class Use:
    """A block that needs a provider."""

    source: str
    block: Block


def uses(configuration: Configuration) -> Iterator[Use]:
    for folder in sorted(configuration.folders):
        declared = {
            entry.name: _source(entry)
            for block in configuration.blocks("terraform", folder)
            for entry in _requirements(block)
        }
        for top in configuration.blocks(folder=folder):
            for block in (top, *top.nested("data")) if top.name == "check" else (top,):
                if name := _local_name(block):
                    implied = BUILT_IN if name == BUILT_IN else f"hashicorp/{name}"
                    if name == "docker" and name not in declared:
                        raise InputError(
                            "this module does not say which Docker provider it means. Add "
                            f'docker = {{ source = "{DOCKER}" }} to its required_providers.',
                            block.place,
                        )
                    yield Use(declared.get(name, implied), block)


def needed(configuration: Configuration) -> dict[str, SpecifierSet]:
    """Each provider's source, with the versions that the configuration allows."""
    ranges = {use.source: SpecifierSet() for use in uses(configuration)}
    for block in configuration.blocks("terraform"):
        for entry in _requirements(block):
            constraint = next((e.literal for e in entry.entries if e.name == "version"), None)
            allowed = ranges.get(_source(entry), SpecifierSet())
            if text := constraint or entry.literal:
                try:
                    allowed &= parse_range(text)
                except InputError as error:
                    raise InputError(str(error), entry.place) from None
            ranges[_source(entry)] = allowed
    ranges.pop(BUILT_IN, None)
    return ranges


def locked(configuration: Configuration) -> dict[str, str]:
    """The versions in the user's lock file."""
    return read_lock(configuration.root / LOCK_FILE)


def read_lock(file: Path) -> dict[str, str]:
    blocks = hcl.parse(file.read_bytes(), file).nested("provider") if file.exists() else []
    return {
        plain_source(block.labels[0]): version.literal
        for block in blocks
        if block.labels
        and (version := block.attribute("version"))
        and version.literal
        and VERSION.fullmatch(version.literal)
    }


def choose(
    source: str, configuration: Configuration, settings: Settings, toolchain: Toolchain, tool: str
) -> Program:
    """The version asked for, else the locked one, the lab's default, or the newest allowed."""
    if version := settings.providers.get(source):
        return toolchain.program(Pin(source, version), tool)
    allowed, lock = needed(configuration)[source], {} if settings.bundled else locked(configuration)
    if source.count("/") != 1:
        raise InputError(f"the lab gets providers from the public registries only, not {source}.")
    if source in lock:
        with suppress(InputError, Unavailable):
            return toolchain.program(Pin(source, lock[source]), tool)
    if source in PROVIDERS and PROVIDERS[source] in allowed:
        return toolchain.program(Pin(source, PROVIDERS[source]), tool)
    versions = toolchain.versions(source, tool).releases
    if fitting := [version for version in versions if version in allowed]:
        return toolchain.program(Pin(source, fitting[-1]), tool)
    if not versions:
        raise Unavailable(f"could not get any version of {source}. Check its name and the network.")
    raise InputError(
        f"no version of {source} that can be had here fits {allowed}. Choose one with "
        f"--provider; the newest are {', '.join(versions[-5:])}."
    )


def _requirements(terraform: Block) -> list[Attribute]:
    return [entry for table in terraform.nested("required_providers") for entry in table.attributes]


def _source(entry: Attribute) -> str:
    source = next((e.literal for e in entry.entries if e.name == "source"), None)
    return plain_source(source or f"hashicorp/{entry.name}")


def plain_source(source: str) -> str:
    host, _, rest = source.lower().partition("/")
    if host == "terraform.io":
        return BUILT_IN
    return rest if host in REGISTRIES.values() else source.lower()


def _local_name(block: Block) -> str | None:
    if block.name == "provider" and block.labels:
        return block.labels[0]
    if block.name in ("resource", "data", "ephemeral", "action") and block.labels:
        explicit = block.attribute("provider")
        name = explicit.value.strip('"') if explicit else block.labels[0].partition("_")[0]
        return name.partition(".")[0]
    return None
