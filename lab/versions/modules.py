"""The versions of a module in an upgrade: module.NAME@VERSION."""

import re
from contextlib import suppress
from dataclasses import replace

from packaging.version import Version

from lab.core.errors import InputError, Location, Unavailable, suggestion
from lab.terraform import providers
from lab.terraform.configuration import Configuration, local_source
from lab.terraform.modules import Download, ModuleCall, ModuleSource, address_of, split_tag
from lab.terraform.pins import VERSION, Pin, parse_range, short_name
from lab.toolchain.module_versions import revisions
from lab.toolchain.modules import ModuleCache
from lab.toolchain.programs import Toolchain
from lab.versions.halves import Side
from lab.workspace.configuration.loading import ModuleChoice, installed_in, load_configuration

_RANGE = re.compile(r"\s*[<>=!~].*|v?\d+(\.\d+)?|.*(\.\.|\*).*")


def is_module(choice: str) -> bool:
    return choice.startswith("module.")


def current_version(side: Side, address: str) -> str:
    return _download(side.configuration, address).shown_version or ""


def module_versions(side: Side, address: str, toolchain: Toolchain) -> list[str]:
    """The module's releases, oldest first."""
    return [version for version in _revisions(side, address, toolchain) if "-" not in version]


def resolve_module(side: Side, choice: str, toolchain: Toolchain) -> Pin:
    """The newest version that a choice allows. For git, the choice may also be any other ref."""
    address, _, wanted = choice.partition("@")
    source = ModuleSource.parse(_download(side.configuration, address).source)
    if not wanted:
        raise InputError(f'"{choice}" names no version. Write it like {address}@2.0.0, or @latest.')
    if VERSION.fullmatch(exact := wanted.removeprefix("v")):
        return Pin(address, exact)
    if source.kind == "git" and wanted != "latest" and not _RANGE.fullmatch(wanted):
        return Pin(address, wanted)
    allowed = parse_range(">=0" if wanted == "latest" else wanted)
    available = module_versions(side, address, toolchain)
    if not (matching := [version for version in available if version in allowed]):
        raise InputError(f"no version matches {choice}. {_listed('newest', available[-8:])}")
    return Pin(address, matching[-1])


def with_module(side: Side, pin: Pin, toolchain: Toolchain) -> Side:
    """The side with another version of one module. The modules outside it stay as they are."""
    before = side.configuration
    key = _download(before, pin.name).key
    present = {download.key: download for download in before.downloads}
    choice = ModuleChoice(
        known=present | installed_in(before.root),
        revisions={key: _revision(side, pin, toolchain)},
        kept={k: d for k, d in present.items() if not f"{k}.".startswith(f"{key}.")},
    )
    changed = replace(
        side, configuration=load_configuration(before.root, side.settings, toolchain, choice)
    )
    return replace(changed, modules={**side.modules, pin.name: current_version(changed, pin.name)})


def as_installed(side: Side, address: str, toolchain: Toolchain) -> Side:
    """The side with the version that the user has installed, even if the code names another."""
    named = _download(side.configuration, address)
    installed = installed_in(side.configuration.root).get(named.key)
    if installed and installed.revision and installed.revision != named.revision:
        sources = [ModuleSource.parse(download.source) for download in (named, installed)]
        if sources[0].is_same_module(sources[1]):
            return with_module(side, Pin(address, installed.revision), toolchain)
    return side


def with_changed_modules(old: Side, new: Side) -> tuple[Side, Side]:
    """Give both sides the versions of the modules in which they differ."""
    before, after = (
        {address_of(d.key): v for d in side.configuration.downloads if (v := d.shown_version)}
        for side in (old, new)
    )
    changed = [name for name in after if before.get(name, after[name]) != after[name]]
    return (
        replace(old, modules={name: before[name] for name in changed}),
        replace(new, modules={name: after[name] for name in changed}),
    )


def check_provider_versions(old: Side, new: Side) -> None:
    """Refuse a provider that the new code rules out, as `terraform init` would.

    A constraint that the old code had too does not count, so that --to can go beyond it.
    """
    before, lock = providers.required(old.configuration), providers.locked(new.configuration)
    for source, allowed in providers.required(new.configuration).items():
        if not (version := new.settings.providers.get(source) or lock.get(source)):
            continue
        is_locked, name = version == lock.get(source), short_name(source)
        for clause in set(allowed) - set(before.get(source, ())):
            is_too_old = Version(version) < Version(clause.version.removesuffix(".*"))
            if not clause.contains(version, prereleases=True) and (is_locked or is_too_old):
                written = str(clause).replace("~=", "~>").replace("==", "=")
                who, location = _constraint_origin(new.configuration, source, str(clause))
                has = "the lock file has" if is_locked else "the check would use"
                raise InputError(
                    f"{who} needs {name} {written}, but {has} {version}, so `terraform init` "
                    f"would fail. Upgrade both together: add --to '{name}@{written}'.",
                    location,
                )


def _constraint_origin(
    configuration: Configuration, source: str, clause: str
) -> tuple[str, Location | None]:
    for file, text in sorted(configuration.files.items()):
        for block in configuration.parsed(file).nested("terraform"):
            alone = Configuration(file.parent, {file: text[block.start : block.end]})
            if clause in map(str, providers.required(alone).get(source, ())):
                owners = [d for d in configuration.downloads if file.is_relative_to(d.package)]
                names = [f"{address_of(d.key)} {d.shown_version or ''}".strip() for d in owners]
                return next(iter(names), "the new code"), block.location
    return "the new code", None


def _download(configuration: Configuration, address: str) -> Download:
    found = {address_of(download.key): download for download in configuration.downloads}
    if not (download := found.get(address)):
        if "[" in address:
            raise InputError(
                f"all instances of a module have one version. Leave the key out of {address}."
            )
        if calls := configuration.find(address):
            for shared in (
                d for d in configuration.downloads if d.folder == local_source(calls[0])
            ):
                raise InputError(
                    f"{address} has the same module block as {address_of(shared.key)}. "
                    "Name that one, which changes both."
                )
            raise InputError(
                f"{address} is a local module, so it has no versions. "
                "To test a change to its code, use --from-ref.",
                calls[0].location,
            )
        raise InputError(f"the configuration does not call {address}. {suggestion(address, found)}")
    if not download.revision:
        raise InputError(
            f"{address} comes from neither a registry nor git, so it has no versions. "
            "Change its source, and use --from-ref."
        )
    return download


def _revision(side: Side, pin: Pin, toolchain: Toolchain) -> str:
    """How the module's source spells a version. A version that is at hand needs no request."""
    if not VERSION.fullmatch(pin.version):
        return pin.version
    present = _download(side.configuration, pin.name)
    call = ModuleCall(present.key, present.source, None, Location(side.configuration.root))
    prefix = (split_tag(present.revision or "") or ("v", ""))[0].removesuffix("v")
    cache = ModuleCache(toolchain, side.settings.tool)
    at_hand = [present, *filter(None, [installed_in(side.configuration.root).get(present.key)])]
    for spelling in (f"{prefix}{pin.version}", f"{prefix}v{pin.version}"):
        if any(map(call.at(spelling).accepts, at_hand)) or cache.find(call.at(spelling)):
            return spelling
    # Terraform may have credentials that the lab cannot read, such as those of a helper program.
    with suppress(*[Unavailable] if present.version or toolchain.offline else []):
        available = _revisions(side, pin.name, toolchain)
        if pin.version in available:
            return available[pin.version]
        ordered = sorted([*available, pin.version], key=Version)
        at = ordered.index(pin.version)
        nearest = [*ordered[max(0, at - 2) : at], *ordered[at + 1 : at + 3]]
        raise InputError(f"{pin.name} has no version {pin.version}. {_listed('nearest', nearest)}")
    return pin.version


def _revisions(side: Side, address: str, toolchain: Toolchain) -> dict[str, str]:
    source = ModuleSource.parse(_download(side.configuration, address).source)
    if toolchain.offline:
        raise Unavailable(f"the versions of {address} cannot be listed with --offline. Name one.")
    try:
        return revisions(source, side.settings.registry, toolchain.stop)
    except Unavailable as reason:
        raise Unavailable(
            f"could not list the versions of {address}: {str(reason).rstrip('.')}. "
            "Check the module's source, your credentials and the network."
        ) from None


def _listed(which: str, versions: list[str]) -> str:
    return f"The {which} are {', '.join(versions)}." if versions else "It has no released version."
