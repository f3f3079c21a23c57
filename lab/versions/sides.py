"""Works out the old and the new side of an upgrade from the command line."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from lab.core.errors import InputError
from lab.terraform.pins import TOOLS
from lab.toolchain.choices import newest_of_each
from lab.toolchain.programs import Toolchain
from lab.versions.halves import Side
from lab.versions.inputs import (
    changed_in_lock_files,
    check_ranges,
    load_folder,
    settings_before_upgrade,
)
from lab.workspace.settings import Settings


@dataclass(frozen=True)
class UpgradeRequest:
    folder: Path
    # The values of --from, --to, --provider, --from-lock and --from-ref.
    old: Sequence[str] = ()
    new: Sequence[str] = ()
    fixed: Sequence[str] = ()
    old_lock: str | None = None
    old_ref: str | None = None


@contextmanager
def sides(
    request: UpgradeRequest, settings: Settings, toolchain: Toolchain, warn: Callable[[str], None]
) -> Iterator[tuple[Side, Side] | None]:
    """Yield the old and the new side, or None if they do not differ."""
    if request.old_lock and (request.old or request.new):
        raise InputError("--from-lock cannot be combined with --from or --to. Leave them out.")
    if not (request.new or request.old_lock):
        raise InputError("say what to upgrade to, such as: --to docker@4.2.0")
    fixed_pins = newest_of_each(request.fixed, toolchain, "--provider")
    old_pins = newest_of_each(request.old, toolchain, "--from")
    targets = newest_of_each(request.new, toolchain, "--to")
    if request.old_lock:
        old_pins, targets = changed_in_lock_files(Path(request.old_lock), request.folder)
    if not targets:
        yield None
        return
    old_tool = [pin for pin in old_pins if pin.name in TOOLS]
    pins = [*fixed_pins, *old_pins, *targets]
    settings = settings.pinned(*fixed_pins, *old_tool)
    configuration, settings = load_folder(request.folder, settings, pins, toolchain)
    old = Side(configuration, settings_before_upgrade(configuration, old_pins, targets, settings))
    for warning in check_ranges(request.new, old.settings, toolchain):
        warn(warning)
    new = old.pinned(*targets)
    # Fetch the new versions first, so that an unknown version fails before any apply.
    for pin in targets:
        toolchain.program(pin, new.settings.registry)
    yield old, new
