"""The half of an upgrade check that applies two copies of the configuration.

The upgraded copy is applied with the old version and then switched to the new one. The fresh copy
is applied with the new version from the start. Nothing is applied until both have been planned, so
the errors that a plan shows are known at once, and it is known that the old version has none.
"""

import signal
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from threading import Event

from lab.checks.upgrade import PlanPair, classify
from lab.checks.upgrade_risks import with_risks
from lab.core.errors import LabError, Stopped, display_path
from lab.isolation.left_out import without_unconfined_in_both
from lab.results.upgrade import Adaptation, Finding, NotTested, ToolMessage
from lab.run.runner import Runner
from lab.terraform import moves, providers
from lab.terraform.address import without_keys
from lab.terraform.configuration import Configuration
from lab.terraform.pins import short_name
from lab.versions import copy_failures
from lab.versions.applied_copy import AppliedCopy
from lab.versions.halves import HalfResult, NothingToCheck, Side, differing, stage
from lab.workspace.log import Log
from lab.workspace.settings import Settings
from lab.workspace.tools.failure_analysis import TerraformFailed
from lab.workspace.workspace import Workspace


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
        before, after = without_unconfined_in_both(
            self.old.configuration, new.configuration, new.settings.permissions
        )
        old_part = replace(self.old, configuration=before.configuration)
        new_part = replace(new, configuration=after.configuration)
        if before.left_out or after.left_out:
            _check_something_is_left(old_part, new_part)
        self.adaptations.update(before.adaptations, after.adaptations)
        result = _Copies(self, old_part, new_part).run()
        earlier = moves.other_addresses(
            new.configuration, after.left_out.keys() & set(new.configuration.addresses())
        )
        not_tested = (
            NotTested(address=address, half="copy", reason=reason)
            for address, reason in sorted({**before.left_out, **after.left_out}.items())
            if address not in earlier
        )
        return replace(result, not_tested=tuple(not_tested))


class _Copies:
    """Runs the two copies side by side. Each stops the other as soon as a pass is impossible."""

    def __init__(self, check: CopyCheck, old: Side, new: Side) -> None:
        self._check, self._old_side, self._new_side = check, old, new
        self._toolchain = check.runner.toolchain
        self._for_upgraded, self._for_fresh = (
            replace(check.runner, toolchain=self._toolchain.with_own_stop()) for _ in range(2)
        )
        self._old_planned, self._fresh_planned, self._old_applied = Event(), Event(), Event()
        self._old: AppliedCopy | None = None
        self._upgraded: AppliedCopy | None = None
        self._fresh: AppliedCopy | None = None
        self._fresh_plan_failed = False
        self._old_warnings: list[ToolMessage] = []
        self._new_warnings: list[ToolMessage] = []

    def run(self) -> HalfResult:
        with ThreadPoolExecutor(1) as background:
            upgrading = background.submit(self._unless_stopped, self._run_upgraded_copy)
            try:
                self._unless_stopped(self._run_fresh_copy)
            finally:
                # If both copies fail, raise the old version's error, which is more useful.
                upgrading.result()
        return self._result()

    def _unless_stopped(self, work: Callable[[], None]) -> None:
        try:
            work()
        except Stopped:
            # Only the other copy's request ends a copy quietly.
            self._toolchain.stop.check()

    def _run_upgraded_copy(self) -> None:
        old, new, runner = self._old_side, self._new_side, self._for_upgraded
        # The second `_on_error` acts before the clean-up, which takes a while.
        stop_fresh = partial(_stop, self._for_fresh)
        with (
            _on_error(stop_fresh),
            self._copy(runner, "upgrade", old, new.configuration) as workspace,
            _on_error(stop_fresh),
        ):
            self._old = AppliedCopy.start(workspace, "1-old")
            self._apply_old_version(self._old)
            self._check.adaptations.update(workspace.code.adaptations)
            activity = f"Upgrading that copy to {differing(new, old)}"
            with stage(self._toolchain.listener, activity) as upgrading:
                workspace.code.switch_to(new.configuration, new.settings)
                self._upgraded = copy = AppliedCopy.start(workspace, "2-upgraded")
                try:
                    copy.plan_apply_plan()
                except TerraformFailed as failure:
                    copy.record(failure, is_creating=False)
                    upgrading.has_failed = True
                    stop_fresh()

    def _apply_old_version(self, copy: AppliedCopy) -> None:
        activity = f"Applying a copy with {differing(self._old_side, self._new_side)}"
        with stage(self._toolchain.listener, activity):
            try:
                saved = copy.plan_creation()
                self._old_planned.set()
                _wait_for(self._fresh_planned, self._for_upgraded)
                self._old_warnings = copy.warnings() if self._new_warnings else []
                if self._fresh_plan_failed:
                    raise Stopped(signal.SIGTERM)
                copy.create(saved)
                copy.plan_apply_plan()
            except TerraformFailed as failure:
                copy_failures.check_failure(copy.workspace, failure, copy.log, is_old_version=True)
                problem = "the configuration does not apply before the upgrade"
                raise _with_log(problem, failure, copy.log) from failure
        self._old_applied.set()
        self._check.old_applied.set()

    def _run_fresh_copy(self) -> None:
        new = self._new_side
        activity = f"Applying a copy from scratch with {differing(new, self._old_side)}"
        with (
            _on_error(self._stop_upgraded_copy),
            self._copy(self._for_fresh, "upgrade-fresh", new) as workspace,
            stage(self._toolchain.listener, activity) as applying,
        ):
            self._fresh = copy = AppliedCopy.start(workspace, "3-fresh")
            try:
                saved = copy.plan_creation()
            except TerraformFailed as failure:
                copy.record(failure, is_creating=True)
                applying.has_failed = self._fresh_plan_failed = True
            self._new_warnings = copy.warnings()
            self._fresh_planned.set()
            if self._fresh_plan_failed:
                return
            _wait_for(self._old_planned, self._for_fresh)
            try:
                copy.create(saved)
                copy.plan_apply_plan()
            except TerraformFailed as failure:
                copy.record(failure, is_creating=True)
                applying.has_failed = True
        if copy.errors:
            self._stop_upgraded_copy()

    def _stop_upgraded_copy(self) -> None:
        """The old version must first get as far as the new one did, or it may fail there too."""
        as_far = self._old_applied if self._fresh_planned.is_set() else self._old_planned
        with suppress(Stopped):
            _wait_for(as_far, self._for_fresh)
            self._check.old_applied.set()
            _stop(self._for_upgraded)

    @contextmanager
    def _copy(
        self, runner: Runner, name: str, side: Side, later: Configuration | None = None
    ) -> Iterator[Workspace]:
        with runner.workspace(name, side.configuration, side.settings, later) as workspace:
            if self._check.seed:
                _apply_seed(runner, self._check.seed, workspace)
            try:
                yield workspace
            finally:
                self._check.adaptations.update(workspace.code.adaptations)

    def _result(self) -> HalfResult:
        copies = [copy for copy in (self._upgraded, self._fresh) if copy]
        assert self._old
        plans = [plan for copy in copies for plan in (copy.creation, copy.first) if plan]
        return HalfResult(
            before=self._old_side.versions(self._old.pins),
            after=self._new_side.versions(copies[0].pins),
            findings=self._findings(self._old, copies),
            tested=frozenset(without_keys(c.address) for plan in plans for c in plan.changes),
            deprecations=self._deprecations(),
            plan=self._upgraded.first if self._upgraded else None,
            hide=self._upgraded.for_display if self._upgraded else str,
            logs=tuple(
                display_path(copy.workspace.folder.path)
                for copy in (self._old, self._fresh)
                if copy
            ),
        )

    def _findings(self, old: AppliedCopy, copies: list[AppliedCopy]) -> tuple[Finding, ...]:
        errors: list[Finding] = []
        for copy in copies:
            failed = {error.address for error in errors}
            errors += [error for error in copy.errors if error.address not in failed]
        upgraded, fresh = self._upgraded, self._fresh
        if not (upgraded and upgraded.first):
            return tuple(errors)
        from_scratch = fresh.causes() if fresh else PlanPair({}, {})
        found = classify(old.causes(moved_in=upgraded.first), upgraded.causes(), from_scratch)
        # Drop "fixed" findings after an error: the plans that would prove them are missing.
        found = [finding for finding in found if not errors or finding.kind != "fixed"]

        def hide(text: str) -> str:
            for copy in copies:
                text = copy.for_display(text)
            return text

        plans = [plan for copy in copies for plan in copy.plans]
        return (*errors, *with_risks(found, plans, self._new_side.types, hide))

    def _deprecations(self) -> tuple[ToolMessage, ...]:
        known = {
            (address, warning.message)
            for warning in self._old_warnings
            for own in [without_keys(warning.address)]
            for address in (own, *moves.other_addresses(self._new_side.configuration, [own]))
        }
        return tuple(
            warning
            for warning in self._new_warnings
            if (without_keys(warning.address), warning.message) not in known
        )


def _check_something_is_left(old: Side, new: Side) -> None:
    if not all(any(side.configuration.blocks("resource")) for side in (old, new)):
        raise NothingToCheck(
            "every resource had to be left out, because the lab cannot confine it."
        )
    before, after = (
        providers.locked(side.configuration) | dict(side.settings.providers) for side in (old, new)
    )
    changed = [source for source in after if before.get(source) != after[source]]
    code = new.configuration
    resources = [a for block in code.blocks("resource") for a in code.addresses_of(block)]
    is_used = (
        old.settings.tool != new.settings.tool
        or providers.required(code).keys() & changed
        or any(a.startswith(f"{module}.") for module in new.modules for a in resources)
        or (old.ref and _lines(old.configuration) != _lines(code))
    )
    if not is_used and (names := [*map(short_name, changed), *new.modules]):
        raise NothingToCheck(f"everything that uses {', '.join(names)} had to be left out.")


def _lines(configuration: Configuration) -> list[bytes]:
    texts = (text for _, text in sorted(configuration.files.items()))
    return [line for text in texts for line in text.splitlines() if line.strip()]


@contextmanager
def _on_error(action: Callable[[], None]) -> Iterator[None]:
    """Being stopped is no error: the other copy has asked for it, or is being stopped too."""
    try:
        yield
    except Stopped:
        raise
    except BaseException:
        action()
        raise


def _stop(runner: Runner) -> None:
    runner.toolchain.stop.request(signal.SIGTERM)


def _wait_for(event: Event, runner: Runner) -> None:
    while not event.is_set():
        runner.toolchain.stop.pause()


def _apply_seed(runner: Runner, seed: Configuration, to: Workspace) -> None:
    settings = Settings(tool=to.settings.tool, providers=to.settings.providers)
    with runner.workspace("seed", seed, settings) as workspace:
        workspace.services.moto, log = to.services.start_moto(), workspace.log("seed")
        try:
            workspace.terraform.apply(workspace.terraform.plan(log), log)
        except TerraformFailed as failure:
            raise _with_log("the --seed module does not apply", failure, log) from failure


def _with_log(problem: str, failure: TerraformFailed, log: Log) -> LabError:
    error = LabError(f"{problem}: {failure}\n  Terraform's output: {display_path(log.file)}")
    error.exit_code = failure.exit_code
    return error
