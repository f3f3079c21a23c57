"""Converts a block from `count` to `for_each`, with the keys that a fix gives its objects."""

import re
from collections.abc import Sequence
from dataclasses import replace

from lab.planner.fixes.state_edits import CannotApply
from lab.risk.fixes.model import Fix, IndexShift
from lab.terraform import hcl
from lab.terraform.address import segments, without_keys
from lab.terraform.configuration import Configuration
from lab.terraform.hcl import Block, Splice

# These take a reference to a whole block, and no expression.
_STATIC_ARGUMENTS = ("depends_on", "replace_triggered_by", "from", "to")


def with_for_each(
    code: Configuration, block: Block, fix: Fix, shifts: Sequence[IndexShift]
) -> tuple[Configuration, str]:
    """Return the new code, and the `moved` blocks that go with it.

    Each key gets the values that the code gives the index where its object belongs now. That is
    what any correct conversion does, however it is written.
    """
    if not (count := block.attribute("count")):
        raise CannotApply(f"{fix.block} has no count")
    keys = _keys_by_index(fix, shifts)
    known = ", ".join(f'"{index}" = {key}' for index, key in keys.items())
    # An index without an object gets a key of its own, and is created.
    in_order = f'[for i in range({count.value}) : lookup({{ {known} }}, i, "new-${{i}}")]'
    for_each = f"for_each = {{ for i, key in {in_order} : key => i }}"
    name = block.address
    as_list = f"[for key in {in_order} : {name}[key]]"
    files = dict(code.files)
    for file, text in code.files.items():
        if file.parent != block.location.file.parent:
            continue
        static = [
            argument
            for top in code.parsed(file).blocks
            for inner in (top, *top.descendants())
            for argument in inner.attributes
            if argument.name in _STATIC_ARGUMENTS
        ]
        is_own = file == block.location.file
        splices = [Splice(count.start, count.end, for_each)] if is_own else []
        for start, end in hcl.references(text):
            reference = text[start:end].decode()
            if is_own and block.start < start < block.end:
                splices += [Splice(start, end, "each.value")] if reference == "count.index" else []
            elif reference == name and not any(a.start < start < a.end for a in static):
                splices.append(Splice(start, end, as_list))
        files[file] = hcl.spliced(text, splices)
    blocks = (f"moved {{\n  from = {move.old}\n  to   = {move.new}\n}}\n" for move in fix.moves)
    return replace(code, files=files), "\n".join(blocks)


def _keys_by_index(fix: Fix, shifts: Sequence[IndexShift]) -> dict[str, str]:
    """Each key, as HCL, by the index where its object belongs in the new code."""
    belongs_at = {move.old: move.new for shift in shifts for move in shift.moves}
    dropped = {address for shift in shifts for address in shift.dropped}
    keys: dict[str, str] = {}
    for move in fix.moves:
        if move.old in dropped or without_keys(move.old) != fix.block:
            continue
        index, key = (_key(a) for a in (belongs_at.get(move.old, move.old), move.new))
        if not re.fullmatch(r"\d+", index) or keys.setdefault(index, key) != key:
            raise CannotApply(f"the lab cannot convert {fix.block} to for_each by itself")
    return keys


def _key(address: str) -> str:
    return segments(address)[-1].partition("[")[2][:-1]
