"""Plans a private copy of the code and the state with fixes applied."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

from lab.core.errors import InputError
from lab.planner.fixes.code_edits import edited_code
from lab.planner.fixes.proof import Prover
from lab.planner.fixes.state_edits import CannotApply, Rejected, edited_state
from lab.planner.planner import PlanAttempt, Planner
from lab.planner.real_state import RealState
from lab.risk.causes.tracing import causes_of
from lab.risk.fixes.matching import match_objects
from lab.risk.fixes.model import Fix, Matches
from lab.risk.fixes.moves import move_fixes
from lab.risk.fixes.remedies import remedies
from lab.risk.known_types import KnownTypes
from lab.terraform.configuration import Configuration
from lab.terraform.plan import Plan
from lab.workspace.log import Log
from lab.workspace.settings import Settings

_LONGEST_ERROR = 300


@dataclass
class FixPlanner:
    planner: Planner
    configuration: Configuration
    settings: Settings
    state: RealState
    # The plan without any fix, and the objects that it destroys because their address changed.
    original: Plan
    matches: Matches
    _attempts: dict[tuple[object, ...], PlanAttempt] = field(default_factory=dict)

    def prover(self, types: KnownTypes) -> Prover:
        def moves_in(plan: Plan) -> list[Fix]:
            return move_fixes(plan, match_objects(plan, types))

        dropped = [address for shift in self.matches.shifts for address in shift.dropped]
        return Prover(
            self.original,
            self.plan_with,
            moves_in,
            dropped,
            self._why_not_applied,
            self._remedies_in,
        )

    def _remedies_in(self, plan: Plan, addresses: Collection[str]) -> list[Fix]:
        if not addresses:
            return []
        hide, code = self.planner.secrets.hide, self.configuration
        return remedies(
            plan, Matches(), causes_of(plan, Matches(), hide, code), addresses, hide, code
        )

    def plan_with(self, fixes: Sequence[Fix]) -> Plan:
        """The same edits are planned only once, whatever objects they are meant to keep."""
        key = tuple(map(_edit_of, fixes))
        if key not in self._attempts:
            self._attempts[key] = self._attempt(fixes)
        if plan := self._attempts[key].plan:
            return plan
        error = self._attempts[key].errors[0]
        message = " ".join(error.message.split())[:_LONGEST_ERROR].rstrip(".")
        raise Rejected(f"Terraform reports an error in {error.address} ({message})")

    def _why_not_applied(self, fix: Fix) -> str | None:
        try:
            if fix.kind not in ("moved", "removed"):
                edited_code(self.configuration, [fix])
        except CannotApply as error:
            return str(error)
        return None

    def _attempt(self, fixes: Sequence[Fix]) -> PlanAttempt:
        code = edited_code(self.configuration, fixes)
        state = replace(self.state, document=edited_state(self.state.document, fixes))
        log = Log(self.planner.folder.private / "fixes.log", self.planner.secrets)
        attempt = self.planner.plan(code, self.settings, state, log)
        is_old = attempt.pins[0].version.startswith(("1.1.", "1.2."))
        # In the copy, every module is local, so Terraform would not refuse there.
        if is_old and code.downloads and any(fix.kind == "moved" for fix in fixes):
            raise InputError("before 1.3, Terraform may refuse a move in a downloaded module.")
        return attempt


def _edit_of(fix: Fix) -> tuple[object, ...]:
    if fix.ignored or fix.values:
        return fix.block, tuple(fix.ignored), tuple(fix.values.items()), tuple(fix.moves)
    return fix.kind, fix.text
