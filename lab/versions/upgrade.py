"""Trying an upgrade on two copies: one that lives through it, and one born after it."""

import re
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any

from lab.checks.upgrade import PlanCauses, PlanPair, classify, plan_causes
from lab.core.errors import LabError, display_path
from lab.drivers.docker.engine import RUN_LABEL
from lab.results.documents import UpgradeDocument
from lab.results.events import Working
from lab.results.upgrade import Finding
from lab.run.runner import Runner
from lab.terraform import hcl
from lab.terraform.address import without_keys
from lab.terraform.configuration import Configuration
from lab.terraform.pins import Pin
from lab.terraform.plan import Plan
from lab.workspace.failure_analysis import TerraformFailed
from lab.workspace.log import Log
from lab.workspace.settings import Settings
from lab.workspace.workspace import Workspace

_NOTHING = PlanPair({}, {})
_CULPRIT = re.compile(r'^ +with (\S.*),$|, in resource "([^"]+)" "([^"]+)":$', re.MULTILINE)


@dataclass(frozen=True)
class _Outcome:
    """How the new version fared in one copy."""

    pins: tuple[Pin, ...]
    folder: str
    settling: PlanPair
    error: Finding | None


@dataclass(frozen=True)
class UpgradeCheck:
    runner: Runner
    configuration: Configuration
    settings: Settings
    targets: Sequence[Pin]

    def check(self) -> UpgradeDocument:
        # An unknown version should end this before anything is applied.
        for pin in self.targets:
            self.runner.toolchain.program(pin, self.settings.pinned(*self.targets).registry)
        with ThreadPoolExecutor(1) as beside:
            lives = beside.submit(self._live_through_it)
            if not self.configuration.can_run_twice_at_once:
                lives.result()
            try:
                fresh = self._create_with_the_new()
            finally:
                # If neither copy can run, the old version's complaint is the one that helps.
                old_pins, old, upgraded = lives.result()
        errors = {e.address: e for e in (fresh.error, upgraded.error) if e}
        findings = classify(old, upgraded.settling, fresh.settling)
        return UpgradeDocument(
            before={pin.name: pin.version for pin in old_pins},
            after={pin.name: pin.version for pin in upgraded.pins},
            # Plans that were never made show nothing to be fixed.
            findings=(*errors.values(), *(f for f in findings if not errors or f.kind != "fixed")),
            logs=(upgraded.folder, fresh.folder),
        )

    def _live_through_it(self) -> tuple[tuple[Pin, ...], PlanPair, _Outcome]:
        with self.runner.workspace("upgrade", self.configuration, self.settings) as workspace:
            old_pins, log = workspace.tools.pins, workspace.log("1-old")
            with self._stage(f"Applying with {self._moving(workspace)}"):
                try:
                    workspace.terraform.apply(workspace.terraform.plan(log), log)
                    old = _settle(workspace, log)
                except TerraformFailed as failure:
                    error = LabError(
                        f"the configuration does not apply before the upgrade: {failure}\n"
                        f"  Terraform's output: {display_path(log.file)}"
                    )
                    error.exit_code = failure.exit_code
                    raise error from failure
            for pin in self.targets:
                workspace.tools.switch_to(pin)
            with self._stage(f"Moving that state to {self._moving(workspace)}"):
                return old_pins, old, _try(workspace, workspace.log("2-upgraded"), create=False)

    def _create_with_the_new(self) -> _Outcome:
        settings = self.settings.pinned(*self.targets)
        with (
            self.runner.workspace("upgrade-fresh", self.configuration, settings) as workspace,
            self._stage(f"Applying afresh with {self._moving(workspace)}"),
        ):
            return _try(workspace, workspace.log("3-fresh"), create=True)

    def _moving(self, workspace: Workspace) -> str:
        tool, *providers = workspace.tools.pins
        by_source = {pin.name: pin for pin in providers}
        pins = [by_source.get(target.name, tool) for target in self.targets]
        return ", ".join(map(str, pins))

    @contextmanager
    def _stage(self, subject: str) -> Iterator[None]:
        listener, result = self.runner.toolchain.listener, "did not finish"
        listener(Working(subject))
        try:
            yield
            result = "done"
        finally:
            listener(Working(subject, result))


def _try(workspace: Workspace, log: Log, *, create: bool) -> _Outcome:
    seen: list[PlanCauses] = []
    outcome = partial(_Outcome, workspace.tools.pins, display_path(workspace.folder.path))
    try:
        if create:
            workspace.terraform.apply(workspace.terraform.plan(log), log)
        return outcome(_settle(workspace, log, seen), None)
    except TerraformFailed as failure:
        culprit = _CULPRIT.search(failure.output)
        error = Finding(
            address=".".join(filter(None, culprit.groups())) if culprit else "the configuration",
            action=None,
            kind="error",
            only_when_created=create,
            message=_presentable(workspace, str(failure)),
            log=display_path(log.file),
        )
        return outcome(PlanPair(seen[0], {}) if seen else _NOTHING, error)


def _settle(workspace: Workspace, log: Log, seen: list[PlanCauses] | None = None) -> PlanPair:
    """Plan; if that is not empty, apply it and plan again. `seen` gets the first plan early."""
    read = partial(plan_causes, presentable=partial(_presentable, workspace))
    saved = workspace.terraform.plan(log)
    if not (first := read(saved.plan.changes)):
        return _NOTHING
    if seen is not None:
        seen.append(first)
    workspace.terraform.apply(saved, log)
    second = workspace.terraform.plan(log).plan
    return PlanPair(
        first, read(_behind_replacements(workspace, second, log).changes) | read(second.changes)
    )


def _behind_replacements(workspace: Workspace, plan: Plan, log: Log) -> Plan:
    """A replacement hides a resource's updates. Plan again with its causes ignored."""
    original, causes = workspace.state.configuration, dict[str, set[str]]()
    for change in plan.changes:
        if change.action == "replace" and change.because:
            causes.setdefault(without_keys(change.address), set()).update(change.because)
    try:
        for address, names in causes.items():
            for block in workspace.state.configuration.find(address)[:1]:
                text = hcl.spliced(block.source, _ignoring(block, names))
                workspace.state.configuration = workspace.state.configuration.with_file(
                    block.location.file, text
                )
        return workspace.terraform.plan(log).plan if causes else plan
    finally:
        workspace.state.configuration = original


def _ignoring(resource: hcl.Block, names: set[str]) -> list[hcl.Splice]:
    listed = ", ".join(sorted(names))
    if not (lifecycles := resource.nested("lifecycle")):
        return resource.insertion(f"lifecycle {{\n  ignore_changes = [{listed}]\n}}")
    ignored = lifecycles[0].attribute("ignore_changes")
    if ignored and not ignored.value.startswith("["):
        return []
    return lifecycles[0].setting(
        "ignore_changes", f"[{listed}, {ignored.value[1:] if ignored else ']'}"
    )


def _presentable(workspace: Workspace, value: Any) -> Any:
    """A value as it would be in the user's own configuration, with no secret and no padding."""
    if isinstance(value, str):
        return workspace.state.secrets.hide(value).replace(f"{workspace.folder.id}-", "")
    if isinstance(value, list):
        own = [p for p in value if not (isinstance(p, dict) and p.get("label") == RUN_LABEL)]
        return [_presentable(workspace, part) for part in own]
    if isinstance(value, dict):
        fixed = {free: port for port, free in workspace.state.moved_ports.items()}
        return {
            key: fixed.get(part, part) if key == "external" else _presentable(workspace, part)
            for key, part in value.items()
            if part not in (None, "", [], {})
        }
    return value
