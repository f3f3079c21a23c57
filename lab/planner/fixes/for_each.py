"""Converts a block from `count` to `for_each`, with the keys that a fix gives its objects."""

import re
from dataclasses import replace

from lab.planner.fixes.state_edits import CannotApply
from lab.risk.fixes.model import Fix
from lab.terraform import hcl
from lab.terraform.configuration import Configuration
from lab.terraform.hcl import Block, Splice

# These take a reference to a whole block, and no expression.
_STATIC_ARGUMENTS = ("depends_on", "replace_triggered_by", "from", "to")


def with_for_each(code: Configuration, block: Block, fix: Fix) -> Configuration:
    """Give each key the values of its index, as any correct conversion does.

    References to the block still get a list, so nothing else has to change.
    """
    keys = re.fullmatch(r"toset\((\[.*\])\)", fix.values.get("for_each", ""), re.DOTALL)
    if not ((count := block.attribute("count")) and keys):
        raise CannotApply(f"the lab cannot convert {fix.block} to for_each by itself")
    in_order = keys[1]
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
    return replace(code, files=files)
