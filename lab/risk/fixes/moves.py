"""The fixes that give matched objects their new addresses."""

from collections.abc import Sequence
from dataclasses import replace

from lab.risk.causes.addresses import some_of
from lab.risk.fixes.model import Fix, Matches
from lab.terraform.plan import Plan

_NOTE = "Add this to the root module. Terraform then knows what is there by its new address."


def move_fixes(plan: Plan, matches: Matches) -> list[Fix]:
    """A fix for each `moved` block and each swap, and up to two alternatives for each shift."""
    fixes: list[Fix] = []
    if matches.moves:
        from lab.risk.fixes.moved_blocks import fewest_blocks, moved_block

        for move, keeps in fewest_blocks(plan, matches.moves).items():
            warning = _about_edits(keeps, matches)
            fix = Fix("moved", moved_block(move), _NOTE, tuple(keeps), (move,), warning=warning)
            fixes.append(fix)
    if matches.shifts:
        from lab.risk.fixes.shifts import shift_fixes

        fixes += shift_fixes(plan, matches.shifts)
    fixes = [_with_reasons(fix, matches) for fix in fixes]
    if matches.swaps:
        from lab.risk.fixes.swaps import swap_fixes

        fixes += swap_fixes(plan, matches.swaps)
    return fixes


def _with_reasons(fix: Fix, matches: Matches) -> Fix:
    reasons = sorted({matches.reasons[a] for a in fix.keeps if a in matches.reasons})
    sentences = (f"Matched by {reason}." for reason in reasons)
    return replace(fix, note=" ".join([fix.note, *sentences]))


def _about_edits(keeps: Sequence[str], matches: Matches) -> str:
    if not (edited := [address for address in keeps if address in matches.edits]):
        return ""
    names = some_of(sorted({name for address in edited for name in matches.edits[address]}))
    return (
        f"The code also changes {names} of {some_of(edited)}, so plan again: if that forces a "
        "replacement, the move alone does not keep it."
    )
