"""Removes what is left out from the code, so that the rest is valid and keeps its line numbers."""

import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field, replace

from lab.isolation.configuration_policy import is_known
from lab.isolation.permissions import Permissions
from lab.isolation.provider_blocks import KEPT_SETTINGS
from lab.results.upgrade import Adaptation
from lab.terraform import dependencies, hcl, moves
from lab.terraform.address import without_keys
from lab.terraform.configuration import Configuration
from lab.terraform.dependencies import Dependencies, Module, Node, provider_uses
from lab.terraform.hcl import Attribute, Block, Item, Splice
from lab.terraform.pins import DOCKER

SKIPPED_PROVISIONER = "provisioner is skipped"
SKIPPED_ACTION = "action is skipped"
_LISTS = ("depends_on", "replace_triggered_by")
_CONDITIONS = ("precondition", "postcondition", "validation")
_COMMA = re.compile(rb"[ \t]*,")


def optional_parts(permissions: Permissions, module: Module, block: Block) -> list[Item]:
    """The parts that can be dropped in place of the block, if they refer to what is left out."""
    if block.name == "provider":
        # The lab replaces these settings anyway.
        source = module.source(block.labels[0])
        kept = ("alias", "for_each") if source == DOCKER else KEPT_SETTINGS.get(source)
        return [part for part in _parts(block) if kept and part.name not in kept]
    names = ["depends_on", *(_CONDITIONS if block.name in ("output", "variable") else ())]
    address = module.prefix + block.address
    if block.name == "resource" and not permissions.allows("provisioners", address):
        names += ["provisioner", "connection"]
    inner = [part for lifecycle in block.nested("lifecycle") for part in _parts(lifecycle)]
    return [*(part for part in _parts(block) if part.name in names), *filter(_is_optional, inner)]


def without(
    configuration: Configuration,
    graph: Dependencies,
    gone: Collection[Node],
    permissions: Permissions,
) -> tuple[Configuration, tuple[Adaptation, ...]]:
    """`gone` must have the same nodes for all remaining calls of a module."""
    remaining = [module for module in graph.modules.values() if module.call not in gone]
    by_folder = {module.folder: module for module in remaining}
    files = {file: text for file, text in configuration.files.items() if file.parent in by_folder}
    removal = _Removal(graph, gone, permissions, _unused_providers(graph, gone, permissions))
    code = replace(configuration, files=files).with_blocks_edited(
        lambda block: removal.splices(by_folder[block.location.file.parent], block)
    )
    return code, tuple(
        Adaptation(address=module.prefix + name, change=change)
        for module in remaining
        for prefix, name, change in dict.fromkeys(removal.changes)
        if prefix == by_folder[module.folder].prefix
    )


def _unused_providers(
    graph: Dependencies, gone: Collection[Node], permissions: Permissions
) -> Callable[[str], bool]:
    before, after = set[str](), set[str]()
    for module in graph.modules.values():
        uses = [
            (Node(module.prefix, name), module.source(provider))
            for name in module.items
            for _, provider in provider_uses(module.blocks(name))
        ]
        for name, source in module.sources.items():
            functions = Node(module.prefix, f"provider::{name}")
            marker = f"{functions.name}::".encode()
            if functions not in gone and any(
                marker in item.source[item.start : item.end]
                for node_name, items in module.items.items()
                if Node(module.prefix, node_name) not in gone
                for item in items
            ):
                after.add(source)
        before.update(source for _, source in uses)
        after.update(source for node, source in uses if node not in gone)

    def is_unused(source: str) -> bool:
        # A state can have resources that the code no longer has, and those need their provider.
        is_allowed = source in permissions.names or permissions.allows("providers")
        return not (source in after or is_allowed) and (source in before or not is_known(source))

    return is_unused


@dataclass
class _Removal:
    graph: Dependencies
    gone: Collection[Node]
    permissions: Permissions
    is_unused: Callable[[str], bool]
    # The prefix, the address in the module, and what has changed.
    changes: list[tuple[str, str, str]] = field(default_factory=list)

    def splices(self, module: Module, block: Block) -> Iterator[Splice]:
        if block.name == "terraform":
            yield from self._requirements(module, block)
        elif block.name in ("moved", "import", "removed") and self._is_obsolete(module, block):
            yield _blank(block)
        for name, item in dependencies.named_items(block):
            is_provider = block.name == "provider"
            if Node(module.prefix, name) in self.gone or (
                is_provider and self.is_unused(module.source(block.labels[0]))
            ):
                if block.name == "action":
                    self.changes.append((module.prefix, name, f"the {SKIPPED_ACTION}"))
                yield _blank(item)
            elif item is block:
                yield from self._optional_parts(module, block)
                if called := self.graph.modules.get(f"{module.prefix}{name}."):
                    yield from self._arguments(called, block)

    def _optional_parts(self, module: Module, block: Block) -> Iterator[Splice]:
        parts = optional_parts(self.permissions, module, block)
        broken = [part for part in parts if self._refers_to_gone(module, part)]
        if any(part.name == "connection" for part in broken):
            broken += [p for p in parts if p.name == "provisioner" and p not in broken]
        for part in parts:
            change = f"its {part.name} is left out, because it refers to what is left out"
            if isinstance(part, Attribute) and part.name in _LISTS:
                splices = _filtered(part, lambda entry: self._names_gone(module, entry))
            else:
                splices = [_blank(part)] if part in broken else []
            if isinstance(part, Block) and part.name == "provisioner":
                change = f"the {' '.join(part.labels)} {SKIPPED_PROVISIONER}"
            elif part.name == "action_trigger":
                change = f"its {SKIPPED_ACTION}"
            elif part.name in _LISTS:
                change = f"its {part.name} loses the entries that are left out"
            if splices and part.name != "connection" and block.name != "output":
                self.changes.append((module.prefix, block.address, change))
            yield from splices

    def _arguments(self, called: Module, call: Block) -> Iterator[Splice]:
        for argument in dependencies.arguments(call):
            if Node(called.prefix, f"var.{argument.name}") in self.gone:
                yield _blank(argument)
        caller = self.graph.modules[called.call.prefix if called.call else ""]
        for entry in dependencies.passed_providers(call):
            outer = caller.source(dependencies.provider_name(entry))
            if self._is_provider_gone(called, entry.name) or self.is_unused(outer):
                yield _blank(entry)

    def _requirements(self, module: Module, terraform: Block) -> Iterator[Splice]:
        for entry in dependencies.requirements(terraform):
            if self.is_unused(module.source(entry.name)):
                yield _blank(entry)
                continue
            for aliases in (e for e in entry.entries if e.name == "configuration_aliases"):
                yield from _filtered(aliases, lambda name: self._is_provider_gone(module, name))
        for meta in terraform.nested("provider_meta"):
            if meta.labels and self.is_unused(module.source(meta.labels[0])):
                yield _blank(meta)

    def _is_obsolete(self, module: Module, block: Block) -> bool:
        if block.name == "import":
            to = [part for part in block.attributes if part.name == "to"]
            if any(node in self.gone for node in self.graph.referred_to(module, block, to)):
                return True
        address = moves.target(block, "from" if block.name == "removed" else "to")
        while True:
            node = Node(module.prefix, dependencies.node_name(address))
            if node in self.gone or not (called := self.graph.modules.get(f"{node}.")):
                break
            module, address = called, address.removeprefix(node.name).lstrip(".")
        if node.name in module.items or node.name.partition(".")[0] in ("", "module", "data"):
            return node in self.gone
        return self.is_unused(module.source(node.name.partition("_")[0]))

    def _is_provider_gone(self, module: Module, name: str) -> bool:
        return Node(module.prefix, f"provider.{name}") in self.gone

    def _refers_to_gone(self, module: Module, item: Item) -> bool:
        return any(node in self.gone for node in self.graph.referred_to(module, item))

    def _names_gone(self, module: Module, entry: str) -> bool:
        """Whether an entry of depends_on or replace_triggered_by names what is left out."""
        node = Node(module.prefix, dependencies.node_name(entry))
        output = without_keys(entry).split(".")[2:3] if entry.startswith("module.") else []
        return node in self.gone or any(
            Node(f"{node}.", f"output.{o}") in self.gone for o in output
        )


def _is_optional(in_lifecycle: Item) -> bool:
    return in_lifecycle.name in (*_LISTS, *_CONDITIONS, "action_trigger")


def _parts(block: Block) -> list[Item]:
    return [*block.attributes, *block.blocks]


def _blank(item: Item) -> Splice:
    comma = _COMMA.match(item.source, item.end)
    return Splice(item.start, comma.end() if comma else item.end, "\n" * item.text.count("\n"))


def _filtered(attribute: Attribute, is_gone: Callable[[str], bool]) -> list[Splice]:
    kind, entries = hcl.collection(attribute.value)
    kept = [entry for entry in entries if not is_gone(entry.strip('"'))]
    if kind != "tuple" or kept == entries:
        return []
    text = ", ".join(kept)
    lines = "\n" * (attribute.value.count("\n") - text.count("\n"))
    return [attribute.assignment(f"[{text}{lines}]")]
