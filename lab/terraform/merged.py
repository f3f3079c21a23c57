"""A resource as Terraform sees it, after merging the blocks of override files into it."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from lab.terraform.hcl import Attribute, Block

if TYPE_CHECKING:
    from lab.terraform.configuration import Configuration


@dataclass(frozen=True)
class MergedResource:
    # The original block, and then its overrides in the order in which Terraform applies them.
    blocks: tuple[Block, ...]

    @property
    def base(self) -> Block:
        return self.blocks[0]

    @property
    def names(self) -> set[str]:
        """The names of the attributes and of the types of nested blocks."""
        nested = [inner for block in self.blocks for inner in block.blocks]
        return {
            *(attribute.name for block in self.blocks for attribute in block.attributes),
            *(name for b in nested for name in (b.labels if b.name == "dynamic" else [b.name])),
        }

    @property
    def ignored_changes(self) -> str:
        """The code of ignore_changes. An empty list in an override does not clear it."""
        lifecycles = [inner for block in self.blocks for inner in block.nested("lifecycle")]
        values = [found.value for each in lifecycles if (found := each.attribute("ignore_changes"))]
        return next((v for v in reversed(values) if not re.fullmatch(r"\[\s*\]", v)), "[]")

    def attribute(self, name: str) -> Attribute | None:
        return next(filter(None, (block.attribute(name) for block in reversed(self.blocks))), None)

    def owner(self, name: str) -> Block:
        """The block whose nested blocks of this type count. An override replaces all of them."""
        return next((block for block in reversed(self.blocks) if block.written(name)), self.base)


def merged_resources(
    configuration: "Configuration", resource_type: str, files: Collection[Path] | None = None
) -> list[MergedResource]:
    """The resources of one type, in all files or in the given ones."""
    found: dict[tuple[Path, str], list[Block]] = {}
    for block in sorted(
        configuration.blocks("resource"), key=lambda b: is_override(b.location.file)
    ):
        file = block.location.file
        if block.labels[0] == resource_type and (files is None or file in files):
            found.setdefault((file.parent, block.address), []).append(block)
    return [MergedResource(tuple(blocks)) for blocks in found.values()]


def is_override(file: Path) -> bool:
    return bool(re.search(r"(^|_)override\.(tf|tofu)(\.json)?$", file.name))
