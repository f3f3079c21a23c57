"""Works out the old and the new side of an upgrade from the command line."""

import filecmp
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from lab.core.errors import InputError
from lab.terraform import providers
from lab.terraform.pins import TOOLS, Pin
from lab.toolchain.choices import newest_of_each
from lab.toolchain.programs import Toolchain
from lab.versions import modules
from lab.versions.halves import Side
from lab.versions.inputs import (
    changed_in_lock_files,
    check_ranges,
    load_folder,
    settings_before_upgrade,
    with_changed_providers,
)
from lab.versions.old_code import OldCode, code_at, has_same_files
from lab.versions.tool_versions import check_required_version, with_changed_tool
from lab.workspace.configuration.loading import ModuleChoice, installed_in, load_configuration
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
    _check(request)
    old_choices, new_choices = (
        [choice for choice in choices if not modules.is_module(choice)]
        for choices in (request.old, request.new)
    )
    fixed_pins = newest_of_each(request.fixed, toolchain, "--provider")
    old_pins = newest_of_each(old_choices, toolchain, "--from")
    targets = newest_of_each(new_choices, toolchain, "--to")
    if request.old_lock:
        old_pins, targets = changed_in_lock_files(Path(request.old_lock), request.folder)
        if not targets:
            yield None
            return
    settings = settings.pinned(*fixed_pins, *(pin for pin in old_pins if pin.name in TOOLS))
    is_tool_chosen = not settings.pinned(*targets).detects_tool
    with ExitStack() as on_exit:
        pins = [*fixed_pins, *old_pins, *targets]
        old = new = Side(*load_folder(request.folder, settings, pins, toolchain))
        if request.old_ref is not None:
            code = on_exit.enter_context(code_at(request.old_ref, new.configuration.root))
            old = _side_at(request.old_ref, code, new, settings, toolchain)
            if not is_tool_chosen:
                old, new = with_changed_tool(old, new, code.provide, toolchain)
        old, new = _with_modules(request, old, new, toolchain)
        old, new = _with_pins(old, new, old_pins, targets, toolchain, warn)
        for warning in check_ranges(new_choices, old.settings, toolchain):
            warn(warning)
        if old.ref and _are_equal(old, new):
            yield None
            return
        modules.check_provider_versions(old, new)
        check_required_version(old, new, is_tool_chosen)
        # Fetch the new versions first, so that an unknown version fails before any apply.
        for pin in targets:
            toolchain.program(pin, new.settings.registry)
        yield old, new


def _check(request: UpgradeRequest) -> None:
    if request.old_lock and (request.old or request.new or request.old_ref is not None):
        raise InputError(
            "--from-lock cannot be combined with --from, --to or --from-ref. Leave them out."
        )
    if not (request.new or request.old_lock or request.old_ref is not None):
        raise InputError("say what to upgrade to, such as: --to docker@4.2.0")
    for choice in filter(modules.is_module, request.fixed):
        raise InputError(f"--provider cannot name a module. Write --to {choice}.")
    old, new = (
        [choice.partition("@")[0] for choice in choices if modules.is_module(choice)]
        for choices in (request.old, request.new)
    )
    for option, names in (("--from", old), ("--to", new)):
        for name in {name for name in names if names.count(name) > 1}:
            raise InputError(f"{option} names two versions of {name}. Give one.")
    for name in set(old) - set(new) if request.old_ref is None else ():
        raise InputError(f"--from names {name}, but --to does not. Add --to {name}@VERSION.")


def _side_at(ref: str, code: OldCode, new: Side, given: Settings, toolchain: Toolchain) -> Side:
    """`given` has the options as the user wrote them, before the new code chose the tool."""
    root = new.configuration.root
    old_files = [code.provide(file.resolve()) for file in given.variable_files]
    pairs = zip(old_files, given.variable_files, strict=True)
    settings = replace(
        given,
        terraform_workspace=new.settings.terraform_workspace,
        variable_files=tuple(old if old.is_file() else present for old, present in pairs),
        adapts=True,
    )
    # A branch or a range that both sides name must be the same download on both.
    known = {download.key: download for download in new.configuration.downloads}
    choice = ModuleChoice(known | installed_in(root))
    configuration = load_configuration(code.path_of(root), settings, toolchain, choice)
    declared = [a for a in given.assignments if a.partition("=")[0] in configuration.variables]
    settings = replace(settings.for_project(configuration), assignments=tuple(declared))
    settings.check_required(configuration, set())
    return Side(configuration, settings, ref=ref)


def _with_modules(
    request: UpgradeRequest, old: Side, new: Side, toolchain: Toolchain
) -> tuple[Side, Side]:
    def with_choices(side: Side, choices: Sequence[str]) -> Side:
        # A module comes before those inside it, which its new version may change.
        for choice in sorted(filter(modules.is_module, choices), key=lambda c: c.count("module.")):
            pin = modules.resolve_module(side, choice, toolchain)
            side = modules.with_module(side, pin, toolchain)
        return side

    for choice in filter(modules.is_module, () if old.ref else request.new):
        old = modules.as_installed(old, choice.partition("@")[0], toolchain)
    old, new = with_choices(old, request.old), with_choices(new, request.new)
    named = new.modules
    old, new = modules.with_changed_modules(old, new)
    if old.ref:
        return old, new
    # A module that --to names is reported even if its version stays.
    return replace(old, modules={**named, **old.modules}), replace(
        new, modules={**named, **new.modules}
    )


def _with_pins(
    old: Side,
    new: Side,
    old_pins: Sequence[Pin],
    targets: Sequence[Pin],
    toolchain: Toolchain,
    warn: Callable[[str], None],
) -> tuple[Side, Side]:
    old, new = old.pinned(*old_pins), new.pinned(*targets)
    if old.configuration is not new.configuration:
        old, new = with_changed_providers(old, new, toolchain, warn)
    in_use = providers.required(old.configuration)
    known = [pin for pin in targets if pin.name in in_use or pin.name in TOOLS]
    settings = settings_before_upgrade(
        old.configuration, [] if old.ref else old_pins, known, old.settings
    )
    return replace(old, settings=settings), new


def _are_equal(old: Side, new: Side) -> bool:
    before, after = old.settings, new.settings
    variable_files = zip(before.variable_files, after.variable_files, strict=True)
    return (
        (before.tool, before.providers, old.modules) == (after.tool, after.providers, new.modules)
        and all(filecmp.cmp(*pair, shallow=False) for pair in variable_files)
        and has_same_files(old.configuration, new.configuration)
    )
