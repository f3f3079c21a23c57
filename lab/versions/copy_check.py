"""The half of an upgrade check that applies two copies of the configuration.

The upgraded copy is applied with the old version and then switched to the new one. The fresh copy
is applied with the new version from the start.
"""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from threading import Event
from typing import Any

from lab.checks.upgrade import PlanCauses, PlanPair, classify, plan_causes
from lab.core.errors import LabError, ToolError, display_path
from lab.drivers.docker.engine import RUN_LABEL
from lab.isolation.adaptation.several_engines import PORT_STRIDE
from lab.isolation.left_out import without_unconfined
from lab.results.upgrade import Adaptation, Finding
from lab.run.runner import Runner
from lab.terraform import edits, hcl
from lab.terraform.address import without_keys
from lab.terraform.configuration import Configuration
from lab.terraform.pins import Pin
from lab.terraform.plan import Plan
from lab.versions import copy_failures
from lab.versions.halves import HalfResult, Side, differing, stage
from lab.workspace.log import Log
from lab.workspace.settings import Settings
from lab.workspace.tools.failure_analysis import TerraformFailed
from lab.workspace.workspace import Workspace

_NO_CHANGES = PlanPair({}, {})


@dataclass(frozen=True)
class _CopyResult:
    """What happened with the new version in one copy."""

    pins: tuple[Pin, ...]
    folder: str
    plans: PlanPair
    error: Finding | None


@dataclass(frozen=True)
class CopyCheck:
    runner: Runner
    old: Side
    # The --seed configuration. It is applied to moto, the AWS emulator, before each copy is
    # applied.
    seed: Configuration | None = None
    # What the lab left out or redirected. The set is filled in as the check runs, so that the
    # caller has it even after an error.
    adaptations: set[Adaptation] = field(default_factory=set)
    # Once this is set, a failure is not the old side's.
    old_applied: Event = field(default_factory=Event)

    def check(self, new: Side) -> HalfResult:
        for side in (self.old, new):
            without_unconfined(side.configuration, side.settings.permissions)
        with ThreadPoolExecutor(1) as background:
            upgrading = background.submit(self._run_upgraded_copy, new)
            try:
                fresh = self._run_fresh_copy(new)
            finally:
                # If both copies fail, raise the old version's error, which is more useful.
                old_pins, old, upgraded = upgrading.result()
        errors = {e.address: e for e in (fresh.error, upgraded.error) if e}
        findings = classify(old, upgraded.plans, fresh.plans)
        return HalfResult(
            before=self.old.versions(old_pins),
            after=new.versions(upgraded.pins),
            # Drop "fixed" findings after an error: the plans that would prove them are missing.
            findings=(*errors.values(), *(f for f in findings if not errors or f.kind != "fixed")),
            tested=frozenset(new.configuration.addresses()),
            logs=(upgraded.folder, fresh.folder),
        )

    def _run_upgraded_copy(self, new: Side) -> tuple[tuple[Pin, ...], PlanPair, _CopyResult]:
        listener = self.runner.toolchain.listener
        with self._copy("upgrade", self.old) as workspace:
            old_pins = workspace.tools.pins
            with stage(listener, f"Applying a copy with {differing(self.old, new)}"):
                old = _run_old_version(workspace, workspace.log("1-old"))
            self.old_applied.set()
            if isinstance(new.settings.tool, Pin):
                workspace.tools.switch_to(new.settings.tool)
            for provider in new.settings.providers.items():
                workspace.tools.switch_to(Pin(*provider))
            with stage(listener, f"Upgrading that copy to {differing(new, self.old)}") as upgrading:
                upgraded = _run_new_version(workspace, workspace.log("2-upgraded"), create=False)
                upgrading.has_failed = bool(upgraded.error)
            return old_pins, old, upgraded

    def _run_fresh_copy(self, new: Side) -> _CopyResult:
        activity = f"Applying a copy from scratch with {differing(new, self.old)}"
        with (
            self._copy("upgrade-fresh", new) as workspace,
            stage(self.runner.toolchain.listener, activity) as applying,
        ):
            fresh = _run_new_version(workspace, workspace.log("3-fresh"), create=True)
            applying.has_failed = bool(fresh.error)
            return fresh

    @contextmanager
    def _copy(self, name: str, side: Side) -> Iterator[Workspace]:
        with self.runner.workspace(name, side.configuration, side.settings) as workspace:
            if self.seed:
                self._apply_seed(self.seed, workspace)
            try:
                yield workspace
            finally:
                self.adaptations.update(workspace.code.adaptations)

    def _apply_seed(self, seed: Configuration, to: Workspace) -> None:
        settings = Settings(tool=to.settings.tool, providers=to.settings.providers)
        with self.runner.workspace("seed", seed, settings) as workspace:
            workspace.services.moto, log = to.services.start_moto(), workspace.log("seed")
            try:
                workspace.terraform.apply(workspace.terraform.plan(log), log)
            except TerraformFailed as failure:
                raise _with_log("the --seed module does not apply", failure, log) from failure


def _run_old_version(workspace: Workspace, log: Log) -> PlanPair:
    try:
        _create(workspace, log)
        return _plan_apply_plan(workspace, log)
    except TerraformFailed as failure:
        copy_failures.check_failure(workspace, failure, log, is_old_version=True)
        problem = "the configuration does not apply before the upgrade"
        raise _with_log(problem, failure, log) from failure


def _with_log(problem: str, failure: TerraformFailed, log: Log) -> LabError:
    error = LabError(f"{problem}: {failure}\n  Terraform's output: {display_path(log.file)}")
    error.exit_code = failure.exit_code
    return error


def _create(workspace: Workspace, log: Log) -> None:
    saved, adapter = workspace.terraform.plan(log), workspace.code.adapter
    if not any(change.creates for change in saved.plan.changes):
        raise ToolError(
            f"{workspace.tools.tool.pin} finds no resource to create, so nothing was checked. "
            "Check --tool, --workspace and the variables."
        )
    while True:
        try:
            return workspace.terraform.apply(saved, log)
        except TerraformFailed:
            # The apply may have mounted a path that was unknown when planning, and so had no
            # substitute. Planning again creates the substitute, and then the apply is retried.
            if not (adapter and adapter.mounts.has_unknown_paths):
                raise
            known, saved = len(adapter.mounts.prepared), workspace.terraform.plan(log)
            if len(adapter.mounts.prepared) == known:
                raise


def _run_new_version(workspace: Workspace, log: Log, *, create: bool) -> _CopyResult:
    first_plans: list[PlanCauses] = []
    result = partial(_CopyResult, workspace.tools.pins, display_path(workspace.folder.path))
    try:
        if create:
            _create(workspace, log)
        return result(_plan_apply_plan(workspace, log, first_plans), None)
    except TerraformFailed as failure:
        copy_failures.check_failure(workspace, failure, log, is_old_version=False)
        error = Finding(
            address=copy_failures.failed_resource(failure) or "the configuration",
            action=None,
            kind="error",
            only_when_created=create,
            message=_for_display(workspace, str(failure)),
            log=display_path(log.file),
        )
        return result(PlanPair(first_plans[0], {}) if first_plans else _NO_CHANGES, error)


def _plan_apply_plan(
    workspace: Workspace, log: Log, first_plans: list[PlanCauses] | None = None
) -> PlanPair:
    """Make a plan. If it has changes, apply it and make a second plan.

    The first plan is appended to `first_plans`, so that the caller has it if the apply fails.
    """
    read = partial(plan_causes, for_display=partial(_for_display, workspace))
    saved = workspace.terraform.plan(log)
    copy_failures.check_containers_run(workspace, saved.plan, log)
    if not (first := read(saved.plan.changes)):
        return _NO_CHANGES
    if first_plans is not None:
        first_plans.append(first)
    workspace.terraform.apply(saved, log)
    second = workspace.terraform.plan(log).plan
    copy_failures.check_containers_run(workspace, second, log)
    return PlanPair(
        first,
        read(_plan_without_replacements(workspace, second, log).changes) | read(second.changes),
    )


def _plan_without_replacements(workspace: Workspace, plan: Plan, log: Log) -> Plan:
    """Plan again, with the attributes that force a replacement added to ignore_changes.

    This reveals the in-place updates that the replacements hide.
    """
    original, causes = workspace.state.configuration, dict[str, set[str]]()
    for change in plan.changes:
        if change.action == "replace" and change.because:
            causes.setdefault(without_keys(change.address), set()).update(change.because)
    try:
        for address, names in causes.items():
            for block in workspace.state.configuration.find(address)[:1]:
                text = hcl.spliced(block.source, edits.ignoring_changes(block, names))
                workspace.state.configuration = workspace.state.configuration.with_file(
                    block.location.file, text
                )
        return workspace.terraform.plan(log).plan if causes else plan
    finally:
        workspace.state.configuration = original


def _for_display(workspace: Workspace, value: Any) -> Any:
    """Mask secrets, drop empty fields, and undo the lab's changes to names, paths and ports."""
    if isinstance(value, str):
        adapter, outside = workspace.code.adapter, str(workspace.code.own_paths.outside)
        text = (adapter.subnets.restored(value) if adapter else value).replace(outside, "")
        return workspace.state.secrets.hide(text).replace(f"{workspace.folder.id}-", "")
    if isinstance(value, list):
        user_items = [p for p in value if not (isinstance(p, dict) and p.get("label") == RUN_LABEL)]
        return [_for_display(workspace, part) for part in user_items]
    if isinstance(value, dict):
        original_ports = {
            free: port % PORT_STRIDE for port, free in workspace.state.moved_ports.items()
        }
        return {
            key: original_ports.get(part, part)
            if key == "external"
            else _for_display(workspace, part)
            for key, part in value.items()
            if part not in (None, "", [], {})
        }
    return value
