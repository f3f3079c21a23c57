"""Makes, in memory, the edits to the code that fixes ask the user for."""

from collections.abc import Sequence

from lab.planner.fixes.for_each import with_for_each
from lab.planner.fixes.state_edits import CannotApply
from lab.risk.fixes.model import Fix
from lab.risk.fixes.moved_blocks import moved_block
from lab.terraform import edits, hcl
from lab.terraform.address import path_parts
from lab.terraform.configuration import Configuration
from lab.terraform.hcl import Block, Splice
from lab.terraform.merged import is_override

_NEW_FILE = "lifecycle-lab-fixes.tf"


def edited_code(code: Configuration, fixes: Sequence[Fix]) -> Configuration:
    added = [fix.text for fix in fixes if fix.kind in ("moved", "removed", "for-each")]
    with_ignored = (move for fix in fixes if fix.kind == "ignore-changes" for move in fix.moves)
    added += map(moved_block, dict.fromkeys(with_ignored))
    for fix in fixes:
        if fix.kind == "for-each":
            code = with_for_each(code, _block(code, fix), fix)
        elif fix.ignored or fix.values:
            code = _with_arguments(code, fix)
        elif fix.kind not in ("moved", "removed", "state-mv", "state-rm", "untaint"):
            raise CannotApply("the lab cannot make this edit by itself")
    if not added:
        return code
    return code.with_file(code.root / _NEW_FILE, "\n".join([*added, ""]).encode())


def _with_arguments(code: Configuration, fix: Fix) -> Configuration:
    block = _block(code, fix)
    code = _spliced(code, block, edits.ignoring_changes(block, fix.ignored))
    for path, value in fix.values.items():
        block = _block(code, fix)
        code = _spliced(code, block, _setting(block, path, value))
    return code


def _spliced(code: Configuration, block: Block, splices: Sequence[Splice]) -> Configuration:
    return code.with_file(block.location.file, hcl.spliced(block.source, splices))


def _block(code: Configuration, fix: Fix) -> Block:
    found = [b for b in code.find(fix.block or "") if not is_override(b.location.file)]
    if not found:
        raise CannotApply(f"the lab did not find the block of {fix.block}")
    if code.download_with(found[0].location.file):
        raise CannotApply(f"{fix.block} is in a downloaded module, which you cannot edit here")
    return found[0]


def _setting(block: Block, path: str, value: str) -> list[Splice]:
    *parents, name = path_parts(path)
    while parents:
        nested = block.written(parents.pop(0))
        index = int(parents.pop(0)) if parents and parents[0].isdigit() else 0
        if index >= len(nested) or any(each.name == "dynamic" for each in nested):
            raise CannotApply(f"the lab cannot tell where {path} is set")
        block = nested[index]
    return block.setting(name, value)
