"""The HCL operations behind the edit step. Each must match exactly one attribute or block."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TypeVar

from lab.core.errors import InputError, suggestion
from lab.terraform import hcl
from lab.terraform.hcl import Attribute, Block, Item, Splice

Found = TypeVar("Found", bound=Item)


def fragment(text: str) -> list[Item]:
    """The attributes and blocks in a piece of HCL."""
    try:
        body = hcl.parse(text.encode() + b"\n", Path("edit"))
    except InputError:
        raise InputError(
            'this is not valid HCL. Write whole attributes or blocks, like: restart = "always"'
        ) from None
    if not (body.attributes or body.blocks):
        raise InputError("this HCL contains no attributes or blocks.")
    return [*body.attributes, *body.blocks]


def exactly_one(
    found: Sequence[Found], what: str, choices: Sequence[str], narrow_with: str
) -> Found:
    if not found:
        raise InputError(f'nothing matches "{what}". {suggestion(what, choices)}')
    if len(found) > 1:
        places = ", ".join(str(item.location) for item in found)
        raise InputError(f'"{what}" matches {len(found)} times ({places}). Add {narrow_with}.')
    return found[0]


def find_member(block: Block, name: str, containing: str | None) -> Item:
    """The attribute or nested block with this name. Raises unless exactly one matches."""
    members: list[Item] = [*block.attributes, *block.blocks]
    named = [item for item in members if name in _names(item)]
    # An earlier edit may have realigned the equals signs.
    wanted = re.sub(" +=", " =", containing or "")
    found = [item for item in named if wanted in re.sub(" +=", " =", item.text)]
    if named and not found:
        raise InputError(
            f'no "{name}" in {block.location} contains "{containing}". Check the text.'
        )
    choices = [_names(item)[-1] for item in members]
    return exactly_one(found, name, choices, "containing: with text that is unique to one match")


def find_nested_block(block: Block, path: str, containing: str | None) -> Block:
    """The nested block at a path such as `provisioner.connection`. Exactly one must match."""
    for name in path.split("."):
        inner = find_member(block, name, containing)
        if not isinstance(inner, Block):
            raise InputError(f'"{name}" is an attribute, not a block. Change it with set:.')
        block = next(iter(inner.nested("content")), inner) if inner.name == "dynamic" else inner
    return block


def add(block: Block, text: str) -> list[Splice]:
    items = fragment(text)
    for item in items:
        if isinstance(item, Attribute) and (present := block.attribute(item.name)):
            raise InputError(f'"{item.name}" already exists ({present.location}). Use set:.')
    # Insert after the last attribute, or the last block of the same type, as a person would.
    similar: Sequence[Item] = (
        block.attributes
        if isinstance(items[-1], Attribute)
        else [other for other in block.blocks if other.name == items[-1].name]
    )
    return block.insertion(text, after=similar[-1] if similar else None)


def append(file: Block, text: str) -> list[Splice]:
    if any(isinstance(item, Attribute) for item in fragment(text)):
        raise InputError("an attribute must be added inside a block. Name the block with block:.")
    gap = "" if not file.source else "\n" if file.source.endswith(b"\n") else "\n\n"
    return [Splice(file.end, file.end, f"{gap}{text.strip()}\n")]


def assign(block: Block, text: str, containing: str | None) -> list[Splice]:
    splices = []
    for new in fragment(text):
        if not any(new.name in _names(item) for item in (*block.attributes, *block.blocks)):
            hint = suggestion(new.name, [item.name for item in block.attributes])
            raise InputError(
                f'{block.location} has no "{new.name}" to set. Use add: to create it. {hint}'
            )
        old = find_member(block, new.name, containing if isinstance(new, Block) else None)
        if isinstance(old, Attribute) and isinstance(new, Attribute):
            splices.append(old.assignment(hcl.indented(new.value, old.indent).strip()))
        else:
            splices.append(old.replacement(new.text))
    return splices


def _names(item: Item) -> tuple[str, ...]:
    is_dynamic = isinstance(item, Block) and item.name == "dynamic"
    return (item.name, *item.labels) if isinstance(item, Block) and is_dynamic else (item.name,)


def ignoring_changes(resource: Block, names: Iterable[str]) -> list[Splice]:
    """Add attributes to a resource's ignore_changes, unless it already ignores them."""
    lifecycle = next(iter(resource.nested("lifecycle")), None)
    ignored = lifecycle.attribute("ignore_changes") if lifecycle else None
    current = ignored.value if ignored else "[]"
    missing = [
        n for n in sorted(names) if not re.search(rf"[\[,]\s*{re.escape(n)}\s*[,\]]", current)
    ]
    # A value that is not a list is the keyword `all`.
    if not (missing and current.startswith("[")):
        return []
    value = f"[{', '.join(missing)}, {current[1:]}"
    if lifecycle:
        return lifecycle.setting("ignore_changes", value)
    return resource.insertion(f"lifecycle {{\n  ignore_changes = {value}\n}}")
