"""The version of Terraform or OpenTofu that each side of an upgrade asks for."""

from collections.abc import Callable, Iterator
from itertools import product
from pathlib import Path

from packaging.specifiers import SpecifierSet

from lab.core.errors import InputError, Unavailable
from lab.terraform.configuration import Configuration
from lab.terraform.hcl import Attribute
from lab.terraform.pins import VERSION, Pin, parse_range
from lab.toolchain.programs import Toolchain
from lab.versions.halves import Side

# The files of tfenv, tofuenv and asdf, and each tool's name in asdf's file.
_VERSION_FILES = {"terraform": ".terraform-version", "tofu": ".opentofu-version"}
_ASDF_FILE, _ASDF_NAMES = ".tool-versions", {"terraform": "terraform", "tofu": "opentofu"}
# Enough version numbers to tell whether two ranges overlap.
_ANY_VERSION = [".".join(map(str, parts)) for parts in product((0, 1), range(40), range(35))]


def with_changed_tool(
    old: Side, new: Side, old_path: Callable[[Path], Path], toolchain: Toolchain
) -> tuple[Side, Side]:
    """If a commit changes the version that the project asks for, give each side its own."""
    root = new.configuration.root
    before, after = _wanted(old, root, old_path), _wanted(new, root, lambda file: file)
    if before == after:
        return old, new
    return _using(old, before, toolchain), _using(new, after, toolchain)


def check_required_version(old: Side, new: Side, is_chosen: bool) -> None:
    """Refuse new code that the project's own Terraform cannot run, as `terraform init` would."""
    tool, root = new.settings.tool, new.configuration.root
    known = {constraint.value for constraint in _constraints(old.configuration)}
    added = [each for each in _constraints(new.configuration) if each.value not in known]
    if not (added and isinstance(tool, Pin)):
        return
    wanted = SpecifierSet(f"=={tool.version}") if is_chosen else _wanted(new, root, lambda f: f)
    possible = list(wanted.filter(_ANY_VERSION))
    for constraint in added:
        if possible and not any(_range(constraint).filter(possible)):
            has = str(wanted).replace("~=", "~> ").replace("==", "")
            raise InputError(
                f"the new code needs {tool.name} {constraint.literal}, but the project uses {has}, "
                f"so `{tool.name} init` would fail. Upgrade {tool.name} first.",
                constraint.location,
            )


def _wanted(side: Side, root: Path, path_of: Callable[[Path], Path]) -> SpecifierSet:
    if version := _in_version_file(side.settings.registry, root, path_of):
        return SpecifierSet(f"=={version}")
    own = _constraints(side.configuration, side.configuration.root)
    return SpecifierSet(",".join(str(_range(constraint)) for constraint in own))


def _in_version_file(tool: str, root: Path, path_of: Callable[[Path], Path]) -> str | None:
    """Look in the root module, and in the folders above it up to the top of the repository."""
    for folder in (root, *root.parents):
        for name, prefix in ((_VERSION_FILES[tool], []), (_ASDF_FILE, [_ASDF_NAMES[tool]])):
            if (folder / name).is_file() and (file := path_of(folder / name)).is_file():
                for words in map(str.split, file.read_text("utf-8-sig", "replace").splitlines()):
                    version = "".join(words[len(prefix) :][:1]).removeprefix("v")
                    if words[: len(prefix)] == prefix and VERSION.fullmatch(version):
                        return version
        if (folder / ".git").exists():
            break
    return None


def _using(side: Side, wanted: SpecifierSet, toolchain: Toolchain) -> Side:
    tool = side.settings.tool
    if not isinstance(tool, Pin) or tool.version in wanted:
        return side
    exact = [each.version for each in wanted if each.operator == "=="]
    choices = list(filter(VERSION.fullmatch, exact)) or toolchain.versions(tool.name).releases
    if not (allowed := list(wanted.filter(choices))):
        raise Unavailable(
            f"the lab cannot get a {tool.name} that matches {wanted}. "
            f"Name both versions with --from {tool.name}@VERSION and --to {tool.name}@VERSION."
        )
    return side.pinned(Pin(tool.name, allowed[-1]))


def _constraints(configuration: Configuration, folder: Path | None = None) -> Iterator[Attribute]:
    for block in configuration.blocks("terraform", folder):
        if (constraint := block.attribute("required_version")) and constraint.literal:
            yield constraint


def _range(constraint: Attribute) -> SpecifierSet:
    try:
        return parse_range(constraint.literal or "")
    except InputError as error:
        raise InputError(str(error), constraint.location) from None
