"""The inputs of `lab upgrade` and `lab bisect`: the user's configuration and its versions."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from packaging.specifiers import SpecifierSet
from packaging.version import Version

from lab.core.errors import InputError, Unavailable, display_path, suggestion
from lab.core.messages import InputErrors
from lab.isolation.configuration_policy import check_configuration
from lab.isolation.permissions import KINDS, Permissions
from lab.terraform import providers
from lab.terraform.configuration import Configuration
from lab.terraform.pins import AWS, LOCK_FILE, TOOLS, VERSION, Pin, parse_choice, short_name
from lab.toolchain.programs import Toolchain
from lab.versions.halves import Side
from lab.workspace.configuration.loading import load_configuration
from lab.workspace.settings import Settings


def load_folder(
    folder: Path, settings: Settings, pins: Iterable[Pin], toolchain: Toolchain
) -> tuple[Configuration, Settings]:
    """Load and check a root module. The settings get the project's own tool and workspace."""
    if not folder.is_dir():
        raise InputError(f"there is no folder {folder}. Name the folder of a root module.")
    configuration, errors = load_configuration(folder, settings, toolchain), InputErrors()
    sources = set(providers.required(configuration))
    with errors.collecting():
        settings.check(configuration)
        settings.check_required(configuration, set())
    with errors.collecting():
        _check_allowed_names(settings, configuration, sources)
    for name in {pin.name for pin in pins} - TOOLS.keys():
        with errors.collecting():
            providers.check_provider_used(name, sources)
    errors.raise_if_any()
    return configuration, replace(settings.for_project(configuration), adapts=True)


def load_seed(folder: str | None, configuration: Configuration) -> Configuration | None:
    if not folder:
        return None
    seed = Configuration.load(Path(folder))
    check_configuration(seed, Permissions())
    if not all(AWS in providers.required(each) for each in (seed, configuration)):
        raise InputError(
            "--seed creates resources in the AWS emulator, so both modules must use the aws "
            "provider. Leave out --seed."
        )
    return seed


def _check_allowed_names(
    settings: Settings, configuration: Configuration, sources: set[str]
) -> None:
    known = [*KINDS, *sources, *configuration.addresses()]
    for name in settings.allowed.names:
        if name not in known:
            raise InputError(f'--allow names "{name}", which is unknown. {suggestion(name, known)}')


def changed_in_lock_files(old_file: Path, folder: Path) -> tuple[list[Pin], list[Pin]]:
    """Compare two lock files, and return the old and new versions of the providers that differ."""
    files = (old_file, folder / LOCK_FILE)
    old, new = map(providers.read_lock, files)
    for file, versions in zip(files, (old, new), strict=True):
        if not versions:
            raise InputError(
                f"{display_path(file)} is missing, or locks no provider. Check --from-lock."
            )
    changed = [source for source in new if old.get(source, new[source]) != new[source]]
    return [Pin(s, old[s]) for s in changed], [Pin(s, new[s]) for s in changed]


def settings_before_upgrade(
    configuration: Configuration,
    old_pins: Sequence[Pin],
    targets: Sequence[Pin],
    settings: Settings,
) -> Settings:
    """Return the settings with the versions to upgrade from.

    A provider that `old_pins` does not name gets its version from the lock file, or from an exact
    version constraint.
    """
    start, lock = settings.pinned(*old_pins), providers.locked(configuration)
    allowed = providers.required(configuration)
    for name in {pin.name for pin in old_pins if pin.name not in TOOLS} - {p.name for p in targets}:
        raise InputError(
            f"--from names {short_name(name)}, but --to does not. "
            "To keep a provider at one version, use --provider."
        )
    for pin in targets:
        if pin.name in TOOLS or pin.name in start.providers:
            continue
        if not (version := lock.get(pin.name) or _exact_version(allowed[pin.name])):
            raise InputError(
                f"neither a lock file nor an exact version constraint says which version of "
                f"{pin.short_name} you have. Pass --from {pin.short_name}@VERSION."
            )
        start = start.pinned(Pin(pin.name, version))
    return start


def with_changed_providers(
    old: Side, new: Side, toolchain: Toolchain, warn: Callable[[str], None]
) -> tuple[Side, Side]:
    """Pin each provider whose version differs between the code and lock files of the two sides."""
    before, after = (providers.required(side.configuration) for side in (old, new))
    old_lock, new_lock = (providers.locked(side.configuration) for side in (old, new))
    for source in sorted(before.keys() & after.keys()):
        was = old.settings.providers.get(source)
        # A lock file that git does not track may have been upgraded already.
        if not was and source in old_lock and (not old.ref or old_lock[source] in before[source]):
            was = old_lock[source]
        becomes = new.settings.providers.get(source) or new_lock.get(source)
        if not (was or becomes) and before[source] == after[source]:
            continue
        if not was and source in new.settings.providers and not old.ref:
            # The user has to say what --to upgrades from.
            continue
        was = was or _newest_allowed(source, before[source], old, toolchain, warn)
        becomes = becomes or _newest_allowed(source, after[source], new, toolchain, warn)
        if (
            was != becomes
            or source in new.settings.providers
            or source not in new_lock
            or was != old_lock.get(source)
        ):
            old, new = old.pinned(Pin(source, was)), new.pinned(Pin(source, becomes))
    return old, new


def _newest_allowed(
    source: str,
    allowed: SpecifierSet,
    side: Side,
    toolchain: Toolchain,
    warn: Callable[[str], None],
) -> str:
    """The version that `terraform init` chooses if there is no lock file."""
    if exact := _exact_version(allowed):
        return exact
    available, name = toolchain.versions(source, side.settings.registry), short_name(source)
    option, code = ("--from", f"the code at {side.ref}") if side.ref else ("--to", "your code")
    if not (matching := [version for version in available.releases if version in allowed]):
        raise (InputError if available.complete else Unavailable)(
            f"no available version of {name} matches {allowed}, which {code} needs. "
            f"Choose one with {option} {name}@VERSION."
        )
    doubt = (
        "" if available.complete else " The registry did not answer, so there may be a newer one."
    )
    warn(
        f"No lock file has {name} for {code}, so {matching[-1]} is used, the newest allowed.{doubt}"
    )
    return matching[-1]


def check_ranges(choices: Sequence[str], start: Settings, toolchain: Toolchain) -> Iterator[str]:
    """Check what each range in --to has resolved to, and yield warnings about it."""
    for choice in choices:
        name, wanted = parse_choice(choice)
        if (
            name not in start.providers
            or VERSION.fullmatch(wanted)
            or toolchain.versions(name).complete
        ):
            continue
        newest, current = toolchain.resolve(choice)[-1], start.providers[name]
        doubt = (
            f"the registry did not answer, and the newest version that the lab can get for "
            f"{choice} is {newest.version}"
        )
        if Version(newest.version) < Version(current):
            raise Unavailable(
                f"{doubt}. That is older than your {current}, so nothing was checked. "
                f"Check the network, or pass --to {newest} to test a downgrade."
            )
        yield f"Warning: {doubt}. There may be a newer one."


def _exact_version(allowed: SpecifierSet) -> str | None:
    exact = (each.version for each in allowed if each.operator == "==" and "*" not in each.version)
    # Terraform reads "3.0" as 3.0.0.
    return next((version + ".0" * (2 - version.count(".")) for version in exact), None)
