"""Plans and applies one copy of the configuration, and words what Terraform says about it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from lab.checks.upgrade import PlanCauses, PlanPair, plan_causes
from lab.core.errors import ToolError, display_path
from lab.core.messages import shortened
from lab.drivers.docker.engine import RUN_LABEL
from lab.drivers.terraform import Diagnostic
from lab.isolation.adaptation.several_engines import PORT_STRIDE
from lab.results.upgrade import Finding, ToolMessage
from lab.terraform import edits, hcl
from lab.terraform.address import without_keys
from lab.terraform.pins import Pin
from lab.terraform.plan import Plan
from lab.versions import copy_failures
from lab.workspace.log import Log
from lab.workspace.run_state import SavedPlan
from lab.workspace.tools.diagnostics import located, printed_errors
from lab.workspace.tools.failure_analysis import TerraformFailed
from lab.workspace.workspace import Workspace

_AWS_PROVIDER = re.compile(r'\bprovider(\.aws$|\["[^"]*/aws"\])')


@dataclass
class AppliedCopy:
    """What one version does in one copy. A failure leaves the plans that were made until then."""

    workspace: Workspace
    log: Log
    pins: tuple[Pin, ...]
    creation: Plan | None = None
    # The plan after the creation or the upgrade, and the plans after that one has been applied.
    first: Plan | None = None
    second: list[Plan] = field(default_factory=list)
    errors: tuple[Finding, ...] = ()

    @classmethod
    def start(cls, workspace: Workspace, log_name: str) -> "AppliedCopy":
        return cls(workspace, workspace.log(log_name), workspace.tools.pins)

    @property
    def plans(self) -> list[Plan]:
        return [plan for plan in (self.first, *reversed(self.second)) if plan]

    def plan_creation(self) -> SavedPlan:
        saved = self.workspace.terraform.plan(self.log)
        self.creation = saved.plan
        return saved

    def create(self, saved: SavedPlan) -> None:
        workspace, log, adapter = self.workspace, self.log, self.workspace.code.adapter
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

    def plan_apply_plan(self) -> None:
        """Make a plan. If it has changes, apply it and make a second plan."""
        workspace, log = self.workspace, self.log
        saved = workspace.terraform.plan(log)
        copy_failures.check_containers_run(workspace, saved.plan, log)
        self.first = saved.plan
        if self._causes([saved.plan]):
            workspace.terraform.apply(saved, log)
            second = workspace.terraform.plan(log).plan
            copy_failures.check_containers_run(workspace, second, log)
            self.second = [_plan_without_replacements(workspace, second, log), second]

    def causes(self, moved_in: Plan | None = None) -> PlanPair:
        """The addresses are those that the resources have after the moves in `moved_in`."""
        moves = {c.previous_address: c.address for c in moved_in.changes} if moved_in else {}
        first, second = (
            {
                replace(cause, address=moves.get(cause.address, cause.address)): difference
                for cause, difference in self._causes(plans).items()
            }
            for plans in ([self.first] if self.first else [], self.second)
        )
        return PlanPair(first, second)

    def record(self, failure: TerraformFailed, *, is_creating: bool) -> None:
        """Make a finding of each error of the new version, unless the lab may have caused it."""
        copy_failures.check_failure(self.workspace, failure, self.log, is_old_version=False)
        may_hide_more = failure.is_mistake and self.workspace.code.cut_off.is_active
        errors = (
            (may_hide_more and self.workspace.terraform.errors_without_cut_off())
            or printed_errors(failure.output)
            or [Diagnostic(str(failure), None, None, None)]
        )
        # A mistake in the code fails with any state, and so does a provider that cannot start.
        is_creating &= not failure.is_mistake and any(error.address for error in errors)
        self.errors = tuple(
            Finding(
                **dict(message),
                action=None,
                kind="error",
                only_when_created=is_creating,
                log=display_path(self.log.file),
            )
            for message in self._messages(errors)
        )

    def warnings(self) -> list[ToolMessage]:
        """The warnings of the last plan, except those about the settings that the lab gives aws."""
        found = self._messages(self.workspace.terraform.warnings())
        return [warning for warning in found if not _AWS_PROVIDER.search(warning.address)]

    def for_display(self, value: Any) -> Any:
        return _for_display(self.workspace, value)

    def _causes(self, plans: Iterable[Plan]) -> PlanCauses:
        return plan_causes((c for plan in plans for c in plan.changes), self.for_display)

    def _messages(self, diagnostics: Iterable[Diagnostic]) -> list[ToolMessage]:
        state = self.workspace.state
        return [
            ToolMessage(
                address=self.for_display(found.address),
                location=found.location,
                message=shortened(self.for_display(found.message)),
            )
            for found in located(diagnostics, state.copy, state.configuration, state.secrets)
        ]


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
