"""Reads the references that a plan's JSON omits: in locals, dynamic blocks and triggers."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from lab.terraform import hcl
from lab.terraform.address import without_keys
from lab.terraform.configuration import Configuration, local_source
from lab.terraform.hcl import Attribute, Block
from lab.terraform.merged import MergedResource, is_override

# What can follow a reference's first index, as in random_id.suffix["a"].hex.
_CONSTANT_STEPS = re.compile(rb'(?:\[(?:\d+|"[^"\\$%]*")\]|\.[A-Za-z_][\w-]*)*')

# The references, and whether they are those of the value itself rather than of one around it.
Found = tuple[list[str], bool]


class Code:
    """Each method returns None if the configuration does not have what is asked for."""

    def __init__(self, configuration: Configuration) -> None:
        self._root = configuration.root
        self._blocks: dict[tuple[Path, str], list[Block]] = defaultdict(list)
        self._locals: dict[tuple[Path | None, str], Attribute] = {}
        self._references: dict[bytes, list[str]] = {}
        for block in sorted(configuration.blocks(), key=lambda b: is_override(b.location.file)):
            folder = block.location.file.parent
            self._blocks[folder, block.address].append(block)
            if block.name == "locals":
                self._locals |= {(folder, local.name): local for local in block.attributes}

    def local(self, calls: Sequence[str], path: Sequence[str | int]) -> Found | None:
        local = self._locals.get((self._folder(calls), str(path[0])))
        return self._in_attribute(local, path[1:]) if local else None

    def argument(
        self, calls: Sequence[str], address: str, path: Sequence[str | int]
    ) -> Found | None:
        """The references of a value in a resource's or a module call's block."""
        if not (merged := self._merged(calls, address)):
            return None
        name = str(path[0])
        if attribute := merged.attribute(name):
            return self._in_attribute(attribute, path[1:])
        return self._in_block(merged.owner(name), path)

    def triggers(self, calls: Sequence[str], address: str) -> list[str] | None:
        merged = self._merged(calls, address)
        lifecycles = (
            [b for block in merged.blocks for b in block.nested("lifecycle")] if merged else []
        )
        found = [a for block in lifecycles if (a := block.attribute("replace_triggered_by"))]
        return self._in_attribute(found[-1], ())[0] if found else None

    def _in_block(self, block: Block, path: Sequence[str | int]) -> Found | None:
        name, rest = str(path[0]), path[1:]
        if attribute := block.attribute(name):
            return self._in_attribute(attribute, rest)
        rest = rest[1:] if rest and isinstance(rest[0], int) else rest
        parts = [
            found for written in block.written(name) for found in self._in_nested(written, rest)
        ]
        references = [reference for found, _ in parts for reference in found]
        return (references, len(parts) == 1 and parts[0][1]) if parts else None

    def _in_nested(self, written: Block, path: Sequence[str | int]) -> Iterator[Found]:
        is_dynamic = written.name == "dynamic"
        for body in written.nested("content") if is_dynamic else [written]:
            if not path:
                attributes = [a for b in (body, *body.descendants()) for a in b.attributes]
                found = [r for a in attributes for r in self._in_attribute(a, ())[0]], False
            elif inner := self._in_block(body, path):
                found = inner
            else:
                continue
            if is_dynamic and (collection := written.attribute("for_each")):
                named = written.attribute("iterator")
                iterator = named.value if named else written.labels[0]
                others = [r for r in found[0] if r.partition(".")[0] != iterator]
                if not path or others != found[0]:
                    found = [*others, *self._in_attribute(collection, ())[0]], False
            yield found

    def _in_attribute(self, attribute: Attribute, path: Sequence[str | int]) -> Found:
        if path and (entry := next((e for e in attribute.entries if e.name == path[0]), None)):
            return self._in_attribute(entry, path[1:])
        source = f"x = ({attribute.value}\n)\n".encode()
        if source not in self._references:
            self._references[source] = [
                source[start : steps.end()].decode()
                for start, end in sorted(hcl.references(source))
                if (steps := _CONSTANT_STEPS.match(source, end))
            ]
        return self._references[source], not path

    def _merged(self, calls: Sequence[str], address: str) -> MergedResource | None:
        folder = self._folder(calls)
        blocks = self._blocks.get((folder, without_keys(address))) if folder else None
        return MergedResource(tuple(blocks)) if blocks else None

    def _folder(self, calls: Sequence[str]) -> Path | None:
        folder = self._root
        for call in calls:
            blocks = self._blocks.get((folder, f"module.{without_keys(call)}"), [])
            if not (called := next(filter(None, map(local_source, reversed(blocks))), None)):
                return None
            folder = called
        return folder
