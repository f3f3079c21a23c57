"""`lab upgrade`: runs the two halves of an upgrade check side by side, and joins their results."""

import os
import signal
from collections.abc import Callable, Collection, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING

from lab.checks.joining import joined
from lab.core.errors import InputError, LabError, Stopped, ToolError
from lab.planner.project import UserProject
from lab.planner.real_state import StateChoice
from lab.results.documents import UpgradeDocument
from lab.results.upgrade import Adaptation, Finding, Half, in_order
from lab.terraform import providers
from lab.terraform.configuration import Configuration
from lab.terraform.pins import short_name
from lab.toolchain.programs import Toolchain
from lab.versions.changed_code import changed_blocks
from lab.versions.halves import HalfResult, NothingToCheck, Side
from lab.versions.state_check import StateCheck

if TYPE_CHECKING:
    from lab.versions.fixes import UpgradeFixes

_STOPPED = "it was stopped, because the new version already fails on the real state."


@dataclass
class UpgradeCheck:
    """Compares one old side with any number of new ones. Call `close` afterwards."""

    toolchain: Toolchain
    # The folder of the user's root module.
    root: Path
    old: Side
    timeout: float
    state: StateChoice = field(default_factory=StateChoice)
    skipped: Collection[str] = ()
    seed: Configuration | None = None
    # Whether to find the causes of what is destroyed, and the fixes for renamed resources.
    offers_fixes: bool = False
    # This is filled in as the check runs, so that the caller has it even after an error.
    adaptations: set[Adaptation] = field(default_factory=set)
    # After `check`: an error that no other new side would avoid, such as an old side that fails.
    obstacle: LabError | None = None
    _old_applied: Event = field(default_factory=Event)

    def __post_init__(self) -> None:
        if unknown := set(self.skipped) - {"state", "copy"}:
            raise InputError(f'--skip does not know "{min(unknown)}". Write state or copy.')
        if len(set(self.skipped)) > 1:
            raise InputError("with both halves skipped, nothing is checked. Leave out one --skip.")
        if "state" in self.skipped and self.state.is_explicit:
            raise InputError("--skip state cannot be combined with --state or --live.")
        self._state_check = self._new_state_check()

    def check(
        self,
        new: Side,
        on_state_findings: Callable[[tuple[Finding, ...]], None] | None = None,
        is_enough: Callable[[HalfResult], bool] = lambda state: False,
    ) -> UpgradeDocument:
        """If there is no verdict, this raises, or returns what it has with `error` set.

        `on_state_findings` is called if the state has findings while the copy is still running.
        The copy is stopped if the state has errors, or if its result `is_enough` for the caller.
        """
        results: dict[Half, HalfResult] = {}
        missing: dict[Half, str] = {h: f"you passed --skip {h}." for h in _halves(self.skipped)}
        copies, failure = self.toolchain.with_own_stop(), None
        with ThreadPoolExecutor(1) as background:
            copying = None if missing.get("copy") else background.submit(self._copy, new, copies)
            try:
                self._check_state(new, results, missing)
                state = results.get("state")
                offer = self._offer(new, state, self._state_check)
                if copying and state and (state.has_errors or is_enough(state)):
                    missing["copy"] = _STOPPED
                elif copying:
                    if state and state.findings and on_state_findings and not copying.done():
                        on_state_findings(joined({"state": state.findings}))
                    failure = self._wait_for_copy(copying, results, missing)
            finally:
                copies.stop.request(signal.SIGTERM)
        document = self._with_verdict(new, results, missing, failure)
        if not (state and state.plan):
            offer = self._offer(new, results.get("copy"), None)
        return offer.added_to(document) if offer else document

    def close(self) -> None:
        self._state_check.close()

    def _offer(
        self, new: Side, half: HalfResult | None, state: StateCheck | None
    ) -> "UpgradeFixes | None":
        if not (self.offers_fixes and half and half.plan):
            return None
        if not any(finding.action in ("replace", "delete") for finding in half.findings):
            return None
        from lab.versions.fixes import upgrade_fixes

        return upgrade_fixes(new, half, state)

    def _new_state_check(self) -> StateCheck:
        workspace = {"TF_WORKSPACE": self.old.settings.terraform_workspace or "default"}
        project = UserProject(self.root.resolve(), environment={**os.environ, **workspace})
        toolchain = self.toolchain.with_own_stop()
        return StateCheck(project, self.state, self.old, toolchain, Path.cwd())

    def _copy(self, new: Side, toolchain: Toolchain) -> HalfResult:
        # A check of the state alone does not wait for Ansible's libraries to load.
        from lab.run.runner import Runner
        from lab.versions.copy_check import CopyCheck

        runner = Runner(toolchain, Path.cwd(), timeout=self.timeout)
        return CopyCheck(runner, self.old, self.seed, self.adaptations, self._old_applied).check(
            new
        )

    def _check_state(
        self, new: Side, results: dict[Half, HalfResult], missing: dict[Half, str]
    ) -> None:
        self._state_check.toolchain.stop.set_timeout(self.timeout)
        try:
            if "state" not in missing:
                results["state"] = self._state_check.check(new)
        except NothingToCheck as reason:
            missing["state"] = str(reason)
        except LabError as error:
            # What the new side does wrong is a finding, so this is not about the new side.
            self.obstacle = error
            raise

    def _wait_for_copy(
        self, copying: Future[HalfResult], results: dict[Half, HalfResult], missing: dict[Half, str]
    ) -> LabError | None:
        try:
            results["copy"] = copying.result()
        except NothingToCheck as reason:
            missing["copy"] = str(reason)
        except LabError as error:
            if not self._old_applied.is_set():
                self.obstacle = error
            if isinstance(error, Stopped) or not results:
                raise
            missing["copy"] = str(error)
            return error
        return None

    def _with_verdict(
        self,
        new: Side,
        results: Mapping[Half, HalfResult],
        missing: Mapping[Half, str],
        failure: LabError | None,
    ) -> UpgradeDocument:
        """A finding is a verdict by itself. A pass needs everything that the user asked for."""
        halves, errors = list(results.values()), []
        findings: dict[Half | None, tuple[Finding, ...]] = {}
        findings.update((half, result.findings) for half, result in results.items())
        untested = [] if missing.get("copy") == _STOPPED else self._untested(new, results)
        if (untested or not halves) and not any(half.has_errors for half in halves):
            halves.append(validated := self._state_check.validate(new))
            findings[None] = validated.findings
            reasons = "".join(f"\n  The {half}: {why}" for half, why in missing.items())
            errors.append(
                f"nothing could plan {', '.join(untested) or 'this configuration'}, so there is "
                "no verdict. The new version was only validated. To plan the real state with your "
                f"own credentials, pass --live.{reasons}"
            )
        elif "state" in missing and self.state.is_explicit:
            errors.append(f"the real state was not checked: {missing['state']}")
        elif failure:
            errors.append(f"{failure}\nTo judge by the real state alone, pass --skip copy.")
        if errors and not failure:
            self.obstacle = ToolError(errors[0])
        return UpgradeDocument(
            engine=self.toolchain.engine_used,
            before={name: v for half in reversed(halves) for name, v in half.before.items()},
            after={name: v for half in reversed(halves) for name, v in half.after.items()},
            from_ref=self.old.ref,
            checked=tuple(results),
            not_checked=dict(missing),
            is_refreshed=all(half.is_refreshed for half in halves),
            findings=joined(findings),
            changed_outputs=tuple(name for half in halves for name in half.changed_outputs),
            pending=tuple(change for half in halves for change in half.pending),
            deprecations=tuple(dict.fromkeys(w for half in halves for w in half.deprecations)),
            not_tested=tuple(entry for half in halves for entry in half.not_tested),
            adaptations=in_order(self.adaptations),
            allowed=self.old.settings.permissions.options,
            logs=tuple(dict.fromkeys(log for half in halves for log in half.logs)),
            error="\n".join(errors) or None,
        )

    def _untested(self, new: Side, results: Mapping[Half, HalfResult]) -> list[str]:
        """The upgraded providers and modules, and the edited blocks, that no half has planned."""
        halves = results.values()
        old, tested = self.old.settings.providers, {a for half in halves for a in half.tested}
        in_use = {use.source for use in providers.uses(new.configuration)}
        names = [
            short_name(source)
            for source, version in new.settings.providers.items()
            if old.get(source) != version and source in in_use
            if not any(source in half.after for half in halves)
        ]
        left_out = {entry.address for half in halves for entry in half.not_tested}
        names += (m for m in new.modules if _has_inside(m, left_out) and not _has_inside(m, tested))
        # With --live, the state's half has planned what the copy leaves out.
        if self.state.is_live and "state" in results:
            return names
        return names or changed_blocks(self.old.configuration, new.configuration, left_out - tested)


def _has_inside(module: str, addresses: Collection[str]) -> bool:
    return any(address.startswith(f"{module}.") for address in addresses)


def _halves(names: Collection[str]) -> list[Half]:
    return [half for half in ("state", "copy") if half in names]
