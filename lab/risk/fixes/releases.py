"""The fixes that change only what the state says: forgetting an object, and clearing a taint."""

import shlex
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import TYPE_CHECKING

from lab.risk.fixes.model import Fix
from lab.terraform.address import without_keys
from lab.terraform.plan import Change, Plan

if TYPE_CHECKING:
    from lab.terraform.configuration import Configuration

_UNMANAGED = "stays as it is, but Terraform no longer updates or deletes it"


def forgetting(
    plan: Plan,
    deleted: Sequence[Change],
    moving: Collection[str],
    configuration: "Configuration | None",
) -> Iterator[Fix]:
    if not deleted:
        return
    # A removed block covers everything below its address, which must all be gone and not move.
    in_use = {part for address in moving for part in _enclosing(without_keys(address))}
    in_use |= {part for block in plan.blocks for part in _enclosing(block)}
    in_use |= set(_module_calls(plan))
    by_block: dict[str | None, list[Change]] = defaultdict(list)
    for change in deleted:
        gone = (part for part in _enclosing(without_keys(change.address)) if part not in in_use)
        by_block[next(gone, None)].append(change)
    written = _removed_blocks(configuration)
    for block, changes in by_block.items():
        is_new = block and not written.intersection(_enclosing(block))
        yield _removed(block, changes) if block and is_new else _state_rm(changes, bool(block))


def untainting(tainted: Sequence[Change], keeps: Sequence[str]) -> Fix:
    targets = _in_state(tainted)
    note = (
        "Run this in the root module. An object is tainted if its creation or a provisioner "
        "failed, or if someone ran terraform taint. Check first that it works, because Terraform "
        "then takes it as complete and runs no provisioner again."
    )
    return Fix("untaint", _commands("untaint", targets), note, keeps, targets=targets)


def _removed(block: str, changes: Sequence[Change]) -> Fix:
    is_module = block != without_keys(changes[0].address)
    subject = "Every object in the module" if is_module else "The object"
    note = (
        f"Add this to the root module. {subject} {_UNMANAGED}. This needs Terraform 1.7 or "
        "OpenTofu 1.10. For OpenTofu 1.7 to 1.9, leave out the lifecycle block."
    )
    text = f"removed {{\n  from = {block}\n\n  lifecycle {{\n    destroy = false\n  }}\n}}\n"
    return Fix("removed", text, note, tuple(change.address for change in changes))


def _state_rm(changes: Sequence[Change], has_removed_block: bool) -> Fix:
    targets = _in_state(changes)
    why = (
        "You can set destroy = false in its removed block instead."
        if has_removed_block
        else "A removed block cannot name one instance, or a block that is still in the code."
    )
    note = (
        f"Run this in the root module, just before the apply. Each object {_UNMANAGED}. Until the "
        f"new code is applied, a plan of the old code would create it again. {why}"
    )
    keeps = tuple(change.address for change in changes)
    return Fix("state-rm", _commands("state rm", targets), note, keeps, targets=targets)


def _in_state(changes: Sequence[Change]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(change.previous_address or change.address for change in changes))


def _commands(command: str, addresses: Sequence[str]) -> str:
    return "".join(f"terraform {command} {shlex.quote(address)}\n" for address in addresses)


def _enclosing(block: str) -> list[str]:
    """The modules around a block, outermost first, and then the block."""
    parts = block.split(".")
    return [*(".".join(parts[:end]) for end in range(2, len(parts) - 1, 2)), block]


def _module_calls(plan: Plan) -> Iterator[str]:
    modules = [("", plan.root_module)]
    for prefix, module in modules:
        for name, call in module.get("module_calls", {}).items():
            yield f"{prefix}module.{name}"
            modules.append((f"{prefix}module.{name}.", call.get("module", {})))


def _removed_blocks(configuration: "Configuration | None") -> set[str]:
    """What the root module's removed blocks name. A plan's JSON does not list them."""
    if not configuration:
        return set()
    blocks = (b for b in configuration.blocks(folder=configuration.root) if b.name == "removed")
    return {named.value for block in blocks if (named := block.attribute("from"))}
