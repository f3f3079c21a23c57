"""Finds the providers that a configuration needs, and the versions that it allows or locks."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from packaging.specifiers import SpecifierSet

from lab.core.errors import InputError, suggestion
from lab.terraform import hcl
from lab.terraform.configuration import Configuration
from lab.terraform.hcl import Attribute, Block
from lab.terraform.pins import (
    DOCKER,
    LOCK_FILE,
    REGISTRIES,
    VERSION,
    parse_range,
    provider_source,
    short_name,
)

BUILT_IN = "terraform"


@dataclass(frozen=True)
class ProviderUse:
    """A block that needs a provider."""

    source: str
    block: Block


def uses(configuration: Configuration) -> Iterator[ProviderUse]:
    for folder in sorted(configuration.folders):
        declared = {
            entry.name: source_of(entry)
            for block in configuration.blocks("terraform", folder)
            for entry in _requirements(block)
        }
        for top in configuration.blocks(folder=folder):
            for block in (top, *top.nested("data")) if top.name == "check" else (top,):
                if name := _local_name(block):
                    implied = BUILT_IN if name == BUILT_IN else f"hashicorp/{name}"
                    if name == "docker" and name not in declared:
                        raise InputError(
                            "this module does not say which Docker provider it uses. Add "
                            f'docker = {{ source = "{DOCKER}" }} to its required_providers.',
                            block.location,
                        )
                    yield ProviderUse(declared.get(name, implied), block)


def required(configuration: Configuration) -> dict[str, SpecifierSet]:
    """Each provider's source, with the versions that the configuration allows."""
    ranges = {use.source: SpecifierSet() for use in uses(configuration)}
    for block in configuration.blocks("terraform"):
        for entry in _requirements(block):
            constraint = next((e.literal for e in entry.entries if e.name == "version"), None)
            allowed = ranges.get(source_of(entry), SpecifierSet())
            if text := constraint or entry.literal:
                try:
                    allowed &= parse_range(text)
                except InputError as error:
                    raise InputError(str(error), entry.location) from None
            ranges[source_of(entry)] = allowed
    ranges.pop(BUILT_IN, None)
    return ranges


def declared(configuration: Configuration) -> set[str]:
    """The source of each provider that a required_providers block lists."""
    blocks = configuration.blocks("terraform")
    return {source_of(entry) for block in blocks for entry in _requirements(block)}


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


def _requirements(terraform: Block) -> list[Attribute]:
    return [entry for table in terraform.nested("required_providers") for entry in table.attributes]


def source_of(entry: Attribute) -> str:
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


def check_provider_used(name: str, sources: set[str]) -> None:
    if provider_source(name) not in sources:
        hint = suggestion(short_name(name), map(short_name, sorted(sources)))
        raise InputError(f'no configuration uses the provider "{short_name(name)}". {hint}')
