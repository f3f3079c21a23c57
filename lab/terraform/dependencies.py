"""Works out from the code alone what depends on what, through all the modules."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from lab.terraform import hcl, providers
from lab.terraform.configuration import Configuration, local_source
from lab.terraform.hcl import Attribute, Block, Item
from lab.terraform.merged import is_override

RESOURCE_KINDS = ("resource", "data", "ephemeral")
_NAMED_KINDS = (*RESOURCE_KINDS, "action", "module", "output", "check")
_CALL_SETTINGS = ("source", "version", "count", "for_each", "providers", "depends_on")
_MAX_DEPTH = 16
# What may follow the name of a module call with several instances: an index, and then an output.
_INDEXED_OUTPUT = re.compile(rb'(?:\[(?:[^\[\]"]|"[^"\\\[\]]*")*\]|\.\*|\.\d+)\.([\w-]+)')


class Node(NamedTuple):
    # The path of module calls, such as "module.app.", or "" in the root module.
    prefix: str
    # Such as docker_image.web, local.tags, var.name, output.id, module.db or provider.aws.east.
    # The functions of a provider are provider::NAME.
    name: str

    def __str__(self) -> str:
        return self.prefix + self.name


@dataclass
class Module:
    """A module as one path of calls reaches it. Several can have the same folder."""

    prefix: str
    folder: Path
    call: Node | None
    # The code of each node. There are several items if an override file changes it.
    items: dict[str, list[Item]] = field(default_factory=dict)
    # The source of each provider in required_providers, by its local name.
    sources: dict[str, str] = field(default_factory=dict)

    def blocks(self, name: str) -> list[Block]:
        return [item for item in self.items.get(name, ()) if isinstance(item, Block)]

    def source(self, provider: str) -> str:
        """The source of a provider that is given as NAME or NAME.ALIAS."""
        name = provider.partition(".")[0]
        return self.sources.get(name, name if name == providers.BUILT_IN else f"hashicorp/{name}")


class Dependencies:
    def __init__(
        self, configuration: Configuration, ignored: Callable[[Module, Block], Iterable[Item]]
    ) -> None:
        """`ignored` gives the parts of a block whose references are not to count."""
        self._configuration, self._ignored = configuration, ignored
        self._references: dict[bytes, list[tuple[int, int]]] = {}
        self.modules: dict[str, Module] = {}
        self.dependents: dict[Node, list[Node]] = defaultdict(list)
        self._read(Module("", configuration.root, None))
        for module in self.modules.values():
            for name in module.items:
                self._link(Node(module.prefix, name), self._needs(module, name))
            self._link_to_caller(module)

    def referred_to(self, module: Module, item: Item, without: Sequence[Item] = ()) -> list[Node]:
        source, found = item.source, []
        if source not in self._references:
            self._references[source] = sorted([*hcl.references(source), *hcl.functions(source)])
        spans = self._references[source]
        first, last = (bisect_left(spans, (offset, 0)) for offset in (item.start, item.end))
        for start, end in spans[first:last]:
            if not any(part.start <= start < part.end for part in without):
                found += self._targets(module, source, start, end)
        return found

    def _read(self, module: Module) -> None:
        self.modules[module.prefix] = module
        blocks = self._configuration.blocks(folder=module.folder)
        for block in sorted(blocks, key=lambda block: is_override(block.location.file)):
            for name, item in named_items(block):
                module.items.setdefault(name, []).append(item)
            for entry in requirements(block):
                module.sources[entry.name] = providers.source_of(entry)
        for name in module.items if module.prefix.count("module.") < _MAX_DEPTH else ():
            calls = [block for block in module.blocks(name) if block.name == "module"]
            if folder := next(filter(None, map(local_source, reversed(calls))), None):
                self._read(Module(f"{module.prefix}{name}.", folder, Node(module.prefix, name)))

    def _link(self, node: Node, needs: Iterable[Node]) -> None:
        for needed in needs:
            self.dependents[needed].append(node)

    def _needs(self, module: Module, name: str) -> Iterator[Node]:
        if module.call:
            yield module.call
        for item in module.items[name]:
            without = list(self._ignored(module, item)) if isinstance(item, Block) else []
            if isinstance(item, Block) and f"{module.prefix}{name}." in self.modules:
                # An argument concerns only what uses its variable.
                without += arguments(item)
            yield from self.referred_to(module, item, without)
        for _, provider in provider_uses(module.blocks(name)):
            yield Node(module.prefix, f"provider.{provider}")

    def _link_to_caller(self, module: Module) -> None:
        if not module.call:
            return
        caller = self.modules[module.call.prefix]
        # A provider without an alias is inherited, even through a module that does not name it.
        passed = {
            local: name
            for name in self._provider_names(caller)
            for local in (name, *module.sources)
            if module.source(local) == caller.source(name)
            and f"provider.{local}" not in module.items
        }
        for call in caller.blocks(module.call.name):
            for argument in arguments(call):
                variable = Node(module.prefix, f"var.{argument.name}")
                self._link(variable, self.referred_to(caller, argument))
            passed |= {entry.name: provider_name(entry) for entry in passed_providers(call)}
        for inner, outer in passed.items():
            needed = Node(caller.prefix, f"provider.{outer}")
            self._link(Node(module.prefix, f"provider.{inner}"), [needed])

    def _provider_names(self, module: Module) -> set[str]:
        own = {name.split(".")[1] for name in module.items if name.startswith("provider.")}
        above = self._provider_names(self.modules[module.call.prefix]) if module.call else set()
        return {*own, *module.sources, *above}

    def _targets(self, module: Module, source: bytes, start: int, end: int) -> list[Node]:
        text = "".join(source[start:end].decode().split())
        if text.startswith("provider::"):
            return [Node(module.prefix, text.rpartition("::")[0])]
        node = Node(module.prefix, node_name(text))
        if not (called := self.modules.get(f"{node}.")):
            return [node]
        output = text.split(".")[2:3]
        calls = module.blocks(node.name)
        if any(call.attribute("count") or call.attribute("for_each") for call in calls):
            indexed = None if output else _INDEXED_OUTPUT.match(source, end)
            output = [indexed[1].decode()] if indexed else []
        every = [name for name in called.items if name.startswith("output.")]
        names = [f"output.{name}" for name in output] or every
        return [node, *(Node(called.prefix, name) for name in names)]


def node_name(reference: str) -> str:
    """The node that a reference such as data.aws_ami.base.id begins with."""
    parts = re.sub(r"\[.*", "", reference.strip('"'), flags=re.DOTALL).split(".")
    parts = parts[1:] if parts[0] == "resource" else parts
    return ".".join(parts[: 3 if parts[:1] in (["data"], ["ephemeral"], ["action"]) else 2])


def named_items(block: Block) -> list[tuple[str, Item]]:
    """The nodes that a top-level block declares."""
    if block.name == "locals":
        return [(f"local.{value.name}", value) for value in block.attributes]
    if not block.labels:
        return []
    if block.name == "variable":
        return [(f"var.{block.labels[0]}", block)]
    if block.name == "provider":
        alias = block.attribute("alias")
        return [(block.address + (f".{alias.literal}" if alias else ""), block)]
    return [(block.address, block)] if block.name in _NAMED_KINDS else []


def provider_uses(blocks: Sequence[Block]) -> list[tuple[Block, str]]:
    """The resources in one node's blocks, each with its provider as NAME or NAME.ALIAS."""
    if blocks and blocks[0].name == "check":
        return [use for b in blocks for data in b.nested("data") for use in provider_uses([data])]
    if not (blocks and blocks[0].name in (*RESOURCE_KINDS, "action") and blocks[0].labels):
        return []
    chosen = next(filter(None, (block.attribute("provider") for block in reversed(blocks))), None)
    return [(blocks[0], provider_name(chosen) if chosen else blocks[0].labels[0].partition("_")[0])]


def provider_name(attribute: Attribute) -> str:
    return attribute.value.strip('"').partition("[")[0]


def requirements(block: Block) -> list[Attribute]:
    tables = block.nested("required_providers") if block.name == "terraform" else []
    return [entry for table in tables for entry in table.attributes]


def arguments(call: Block) -> list[Attribute]:
    return [attribute for attribute in call.attributes if attribute.name not in _CALL_SETTINGS]


def passed_providers(call: Block) -> Sequence[Attribute]:
    return table.entries if (table := call.attribute("providers")) else ()
