"""The inputs of `lab upgrade` and `lab bisect`: the user's configuration and its versions."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from lab.core.errors import InputError, display_path
from lab.isolation.configuration_policy import check_configuration
from lab.run.preflight import check_provider_used
from lab.terraform import providers
from lab.terraform.configuration import Configuration
from lab.terraform.pins import TOOLS, Pin, short_name
from lab.workspace.settings import Settings


def load_folder(folder: Path, settings: Settings, pins: Iterable[Pin]) -> Configuration:
    if not folder.is_dir():
        raise InputError(f"there is no folder {folder}. Name the folder of a root module.")
    configuration = Configuration.load(folder)
    check_configuration(configuration, settings.trusted)
    settings.check(configuration)
    settings.check_required(configuration, set())
    for name in {pin.name for pin in pins} - TOOLS.keys():
        check_provider_used(name, set(providers.required(configuration)))
    return configuration


def changed_in_lock_files(old_file: Path, folder: Path) -> tuple[list[Pin], list[Pin]]:
    """The old and the new version of each provider that two lock files disagree on."""
    files = (old_file, folder / providers.LOCK_FILE)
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
    """The versions to upgrade from. The lock file supplies any that `old_pins` does not name."""
    start, lock = settings.pinned(*old_pins), providers.locked(configuration)
    for name in {pin.name for pin in old_pins if pin.name not in TOOLS} - {p.name for p in targets}:
        raise InputError(
            f"--from names {short_name(name)}, but --to does not. "
            "To keep a provider at one version, use --provider."
        )
    for pin in targets:
        if pin.name in TOOLS or pin.name in start.providers:
            continue
        if pin.name not in lock:
            raise InputError(
                f"{display_path(configuration.root / providers.LOCK_FILE)} does not say which "
                f"version of {pin.short_name} you have. Pass --from {pin.short_name}@VERSION."
            )
        start = start.pinned(Pin(pin.name, lock[pin.name]))
    return start
