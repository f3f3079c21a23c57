"""The half of an upgrade check that plans the real state with the old and the new versions."""

import signal
from collections.abc import Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import count
from pathlib import Path
from threading import Lock
from typing import Any

from lab.checks.state_upgrade import (
    added_by_upgrade,
    changed_outputs,
    pending_changes,
    with_evidence,
)
from lab.checks.upgrade_risks import with_risks
from lab.core.errors import InputError, Location, ToolError, display_path
from lab.core.secrets import Secrets
from lab.planner.planner import PlanAttempt, Planner
from lab.planner.project import UserProject
from lab.planner.real_state import NoRealState, RealState, StateChoice, block_address, read_state
from lab.results.upgrade import Finding, NotTested
from lab.terraform.address import without_keys
from lab.terraform.plan import Plan
from lab.toolchain.programs import Toolchain
from lab.versions.halves import HalfResult, NothingToCheck, Side, differing, stage
from lab.workspace import cleanup
from lab.workspace.folder import RunFolder
from lab.workspace.log import Log

_NOT_FOUND = "the refresh does not find it, so the next apply creates it with either version"
_MOST_ERRORS = 10


@dataclass
class StateCheck:
    """Compares one old side with any number of new ones. The old side is planned once."""

    project: UserProject
    choice: StateChoice
    old: Side
    toolchain: Toolchain
    home: Path
    _secrets: Secrets = field(default_factory=Secrets)
    _old_plan: Future[PlanAttempt] | None = None
    _numbers: Iterator[int] = field(default_factory=lambda: count(1))
    _starting: Lock = field(default_factory=Lock)
    _on_exit: ExitStack = field(default_factory=ExitStack)

    def check(self, new: Side) -> HalfResult:
        with self._starting:
            state, left_out = self._state, self._left_out(new)
            planned = self._planner.plannable_state(state, self.old.settings, left_out)
            if not state.has_resources:
                raise NothingToCheck("this state has no resources.")
            if not planned.has_resources:
                raise NothingToCheck("only --live can plan the resources in this state.")
            if not self._old_plan:
                self._old_plan = self._background.submit(self._plan_old, new)
        log = self._log(f"{next(self._numbers)}-new")
        after = self._plan(new, self.old, planned, log)
        before = self._old_plan.result()
        assert before.plan
        skipped = {*map(block_address, state.resources)} - {*map(block_address, planned.resources)}
        reasons = dict.fromkeys(skipped, "only --live can plan its provider")
        # `left_out` also has the earlier addresses of what has moved.
        known = {*skipped, *self.old.configuration.addresses(), *new.configuration.addresses()}
        reasons |= {address: why for address, why in left_out.items() if address in known}
        reasons |= dict.fromkeys(_not_found(before.plan), _NOT_FOUND)
        result = self._result(new, before, after, log)
        if after.plan:
            old_plan, new_plan = (_without(p, left_out) for p in (before.plan, after.plan))
            found = added_by_upgrade(old_plan, new_plan, self._for_display)
            if not result.is_refreshed:
                found, unjudged = with_evidence(found, new_plan, planned.resources)
                reasons |= unjudged
            found = with_risks(found, [new_plan], new.types, self._secrets.hide, old_plan)
            result = replace(
                result,
                findings=tuple(found),
                plan=new_plan,
                hide=self._secrets.hide,
                changed_outputs=changed_outputs(old_plan, new_plan),
                tested=frozenset(without_keys(change.address) for change in new_plan.changes),
                # Without a refresh, the look-ups have moto's answers, which cause changes too.
                pending=pending_changes(old_plan, new_plan) if before.is_refreshed else (),
            )
        not_tested = (
            NotTested(address=a, half="state", reason=reasons[a]) for a in sorted(reasons)
        )
        return replace(result, not_tested=tuple(not_tested))

    def replanning(self, new: Side) -> tuple[Planner, RealState]:
        """The planner and the state with which `check` has planned this side."""
        planner = self._planner
        return planner, planner.plannable_state(self._state, self.old.settings, self._left_out(new))

    def validate(self, new: Side) -> HalfResult:
        """Find the errors and the deprecations that need neither a state nor credentials."""
        log, planner = self._log("validated"), self._planner
        with stage(self.toolchain.listener, f"Validating with {differing(new, self.old)}"):
            old = self.old.configuration, self.old.settings, self._log("validated-old")
            validating = self._background.submit(planner.validate, *old)
            after = planner.validate(new.configuration, new.settings, log)
            before = validating.result()
        errors = tuple(error for error in after.errors if error not in before.errors)
        return self._result(new, before, replace(after, errors=errors), log)

    def close(self) -> None:
        self._on_exit.close()

    @cached_property
    def _folder(self) -> RunFolder:
        folder = RunFolder.create(self.home, "upgrade-state")
        self._on_exit.callback(self._remove, folder)
        return folder

    @staticmethod
    def _remove(folder: RunFolder) -> None:
        try:
            cleanup.tear_down(folder, None, mid_apply=False)
            if not any(folder.path.glob("*.log")):
                folder.remove()
        finally:
            folder.release()

    @cached_property
    def _planner(self) -> Planner:
        toolchain = self.toolchain.with_own_stop()
        planner = Planner(self.project, self._folder, toolchain, self._secrets, self.choice.is_live)
        self._on_exit.callback(planner.close)
        return planner

    @cached_property
    def _background(self) -> ThreadPoolExecutor:
        stop = self._planner.toolchain.stop
        pool = self._on_exit.enter_context(ThreadPoolExecutor(1))
        self._on_exit.callback(stop.request, signal.SIGTERM)
        return pool

    @cached_property
    def _state(self) -> RealState:
        old = self.old
        try:
            return read_state(
                self.choice,
                self.project,
                old.configuration,
                old.settings,
                self._folder,
                self.toolchain,
            )
        except NoRealState as reason:
            raise NothingToCheck(str(reason)) from None

    def _left_out(self, new: Side) -> dict[str, str]:
        old, planner = self.old, self._planner
        return {
            **planner.plannable(old.configuration, old.settings).left_out,
            **planner.plannable(new.configuration, new.settings).left_out,
        }

    def _log(self, name: str) -> Log:
        return Log(self._folder.path / f"{name}.log", self._secrets)

    def _plan(self, side: Side, other: Side, state: RealState, log: Log) -> PlanAttempt:
        activity = f"Planning your state with {differing(side, other)}"
        with stage(self.toolchain.listener, activity) as planning:
            attempt = self._planner.plan(side.configuration, side.settings, state, log)
            planning.has_failed = not attempt.plan
        return attempt

    def _plan_old(self, new: Side) -> PlanAttempt:
        attempt = self._plan(self.old, new, self._state, log := self._log("0-old"))
        if not (plan := attempt.plan):
            raise _old_plan_failed(attempt, log)
        found = {change.address for change in plan.changes if change.before}
        if _not_found(plan) and not found:
            raise NothingToCheck(
                "the refresh finds none of the state's resources. If they are on another Docker "
                "engine or in another account, select that one and pass --live."
            )
        if found and all(change.action == "delete" for change in plan.changes if change.before):
            raise InputError(
                "the code before the upgrade describes none of this state's resources, so there "
                "is no verdict. Check that the state belongs to this root module.",
                Location(self._state.origin),
            )
        return attempt

    def _result(self, new: Side, before: PlanAttempt, after: PlanAttempt, log: Log) -> HalfResult:
        known = {(warning.address, warning.message) for warning in before.warnings}
        error = partial(Finding, action=None, kind="error", log=display_path(log.file))
        return HalfResult(
            before=self.old.versions(before.pins),
            after=new.versions(after.pins),
            findings=tuple(error(**dict(message)) for message in after.errors),
            deprecations=tuple(w for w in after.warnings if (w.address, w.message) not in known),
            is_refreshed=before.is_refreshed and after.is_refreshed,
            logs=(display_path(self._folder.path),),
        )

    def _for_display(self, value: Any) -> Any:
        """Mask secrets and drop empty fields."""
        if isinstance(value, list):
            return list(map(self._for_display, value))
        if isinstance(value, dict):
            return {
                k: self._for_display(v) for k, v in value.items() if v not in (None, "", [], {})
            }
        return self._secrets.hide(value) if isinstance(value, str) else value


def _old_plan_failed(attempt: PlanAttempt, log: Log) -> InputError | ToolError:
    if not attempt.is_refreshed:
        return NothingToCheck(
            f"the state cannot be planned without your AWS account ({attempt.errors[0].address}: "
            f"{attempt.errors[0].message[:200]}). Pass --live."
        )
    listed = "".join(
        f"\n  {', '.join(filter(None, (error.location, error.address)))}: {error.message}"
        for error in attempt.errors[:_MOST_ERRORS]
    )
    return InputError(
        f"your state cannot be planned before the upgrade, so there is no verdict:{listed}\n"
        f"  Terraform's output: {display_path(log.file)}\n"
        "Mend that, or pass --skip state to test only a new copy."
    )


def _not_found(plan: Plan) -> list[str]:
    return [change.address for change in plan.drift if change.action == "delete"]


def _without(plan: Plan, left_out: Mapping[str, str]) -> Plan:
    kept = (change for change in plan.changes if without_keys(change.address) not in left_out)
    return replace(plan, changes=tuple(kept))
