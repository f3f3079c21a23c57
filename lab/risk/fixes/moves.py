"""The fixes that give matched objects their new addresses."""

from dataclasses import replace

from lab.risk.fixes.model import Fix, Matches
from lab.terraform.plan import Plan

_NOTE = "Add this to the root module. Terraform then keeps what is there, under its new address."


def move_fixes(plan: Plan, matches: Matches) -> list[Fix]:
    """One fix for each `moved` block, and up to two alternatives for each index shift."""
    fixes: list[Fix] = []
    if matches.moves:
        from lab.risk.fixes.moved_blocks import fewest_blocks, moved_block

        blocks = fewest_blocks(plan, matches.moves)
        fixes += (Fix("moved", moved_block(m), _NOTE, tuple(blocks[m]), (m,)) for m in blocks)
    if matches.shifts:
        from lab.risk.fixes.shifts import shift_fixes

        fixes += shift_fixes(plan, matches.shifts)
    return [_with_reasons(fix, matches) for fix in fixes]


def _with_reasons(fix: Fix, matches: Matches) -> Fix:
    reasons = sorted({matches.reasons[a] for a in fix.keeps if a in matches.reasons})
    return (
        replace(fix, note=f"{fix.note} The match rests on {'; '.join(reasons)}.")
        if reasons
        else fix
    )
