"""The causes of what an upgrade destroys, and the moves for the resources that it has renamed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from lab.core.errors import Stopped, as_lab_error
from lab.planner.fixes.fix_planner import FixPlanner
from lab.results.documents import UpgradeDocument
from lab.results.fixes import FixProof, FixRecord, unproven
from lab.risk.causes.model import Cause
from lab.risk.causes.tracing import causes_of
from lab.risk.fixes.matching import match_objects
from lab.risk.fixes.model import Fix, Matches
from lab.risk.fixes.moves import move_fixes
from lab.terraform.plan import Plan
from lab.versions.halves import HalfResult, Side, stage
from lab.versions.state_check import StateCheck

_FROM_THE_COPY = (
    "this comes from a new copy, and your real state was not planned. Pass --state FILE, or --live."
)
_NOT_REFRESHED = (
    "without your AWS account, the state is planned without a refresh, which proves nothing. "
    "Pass --live."
)


@dataclass(frozen=True)
class UpgradeFixes:
    causes: Mapping[str, Cause]
    fixes: tuple[FixRecord, ...] = ()
    proofs: tuple[FixProof, ...] = ()

    def added_to(self, document: UpgradeDocument) -> UpgradeDocument:
        findings = tuple(
            finding.model_copy(update={"cause": self.causes.get(finding.address)})
            if finding.kind == "on-upgrade" and finding.action != "create"
            else finding
            for finding in document.findings
        )
        update = {"findings": findings, "fixes": self.fixes, "fix_proofs": self.proofs}
        return document.model_copy(update=update)


def upgrade_fixes(new: Side, half: HalfResult, state: StateCheck | None) -> UpgradeFixes:
    """`state` is the check that gave `half`, or None if that is the result of the copy."""
    assert half.plan
    matches = match_objects(half.plan, new.types)
    causes = causes_of(half.plan, matches, half.hide, new.configuration)
    # A rename that is pending with the old versions too is not the upgrade's.
    found = {finding.address for finding in half.findings}
    if not (fixes := [f for f in move_fixes(half.plan, matches) if found & {*f.keeps}]):
        return UpgradeFixes(causes)
    if state and half.is_refreshed:
        records, proof = _prove(new, half.plan, matches, fixes, state)
    else:
        records, proof = unproven(fixes, _NOT_REFRESHED if state else _FROM_THE_COPY)
    return UpgradeFixes(causes, records, (proof,))


def _prove(
    new: Side, plan: Plan, matches: Matches, fixes: Sequence[Fix], check: StateCheck
) -> tuple[tuple[FixRecord, ...], FixProof]:
    try:
        with stage(check.toolchain.listener, "Planning your state with the fixes"):
            planner, state = check.replanning(new)
            planning = FixPlanner(planner, new.configuration, new.settings, state, plan, matches)
            return planning.prover(new.types).prove(fixes)
    except Stopped:
        raise
    except Exception as error:
        return unproven(fixes, f"{str(as_lab_error(error)).rstrip('.')}.")
