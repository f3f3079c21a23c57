"""Resolves a value's references, through modules and locals, to resources and variables."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from lab.risk.causes.differences import Path
from lab.terraform.address import segments, without_keys
from lab.terraform.plan import Plan
from lab.terraform.references import configuration_of, module_at, split_address

if TYPE_CHECKING:
    from lab.risk.causes.code import Code, Found
    from lab.terraform.configuration import Configuration

_STEP = re.compile(r'\[(\d+)\]|\[("(?:\\.|[^"\\])*")\]|([^.\[]+)')
Calls = tuple[str, ...]


@dataclass(frozen=True)
class Source:
    # A resource's address, in which keys may be left out, or a variable of the root module.
    address: str
    path: Path = ()
    # False if the reference may belong to a neighbouring value, such as another entry of a map.
    is_exact: bool = True


@dataclass
class Sources:
    found: list[Source] = field(default_factory=list)
    # What the references lead through that neither the plan nor the given code shows.
    hidden: list[str] = field(default_factory=list)
    # False if the configuration is not seen to set the value.
    is_set: bool = True
    # True if count.index, each.key or each.value takes part, and so may pick an instance.
    uses_key: bool = False
    is_sensitive: bool = False
    # True if the attribute is neither a constant nor refers to anything, as with timestamp().
    is_only_functions: bool = False


@dataclass(frozen=True)
class _Reference:
    calls: Calls
    text: str
    is_exact: bool
    # The resource or the module call in whose block the reference is, for each.value.
    owner: str = ""


class Resolver:
    def __init__(self, plan: Plan, configuration: "Configuration | None") -> None:
        self._plan, self._configuration = plan, configuration
        self._known: dict[tuple[Calls, str, Path], Sources] = {}

    @cached_property
    def _code(self) -> "Code | None":
        if self._configuration is None:
            return None
        from lab.risk.causes.code import Code

        return Code(self._configuration)

    def of_value(self, address: str, path: Path) -> Sources:
        calls, block = _place(address)
        if (calls, block, path) not in self._known:
            expressions = configuration_of(self._plan, address).get("expressions", {})
            found = self._argument(calls, block, expressions, path)
            sources = self._resolved(calls, block, found) if found else Sources(is_set=False)
            sources.is_only_functions = expressions.get(path[0]) == {}
            if not found and not self._code and _may_be_dynamic(expressions, path):
                sources.hidden.append("a dynamic block")
            self._known[calls, block, path] = sources
        return self._known[calls, block, path]

    def of_triggers(self, address: str) -> Sources | None:
        calls, block = _place(address)
        references = self._code.triggers(calls, block) if self._code else None
        return self._resolved(calls, block, (references, True)) if references else None

    def waited_for(self, address: str) -> list[str]:
        """The resources and modules whose changes put off the reading of a data source."""
        calls, _ = _place(address)
        block = configuration_of(self._plan, address)
        found = [_prefix(calls) + name for name in block.get("depends_on", ())]
        for name in block.get("expressions", {}):
            found += [source.address for source in self.of_value(address, (name,)).found]
        for depth, call in enumerate(calls):
            names = self._call(calls[:depth], call).get("depends_on", ())
            found += [_prefix(calls[:depth]) + name for name in names]
        return found

    def _argument(
        self, calls: Calls, block: str, expressions: Mapping[str, Any], path: Path
    ) -> "Found | None":
        found = _in_json(expressions, path)
        if self._code and not (found and found[1]):
            return self._code.argument(calls, block, path) or found
        return found

    def _resolved(self, calls: Calls, owner: str, found: "Found") -> Sources:
        sources = Sources()
        queue = list(dict.fromkeys(_references(calls, owner, found, True)))
        seen = set(queue)
        for reference in queue:
            for further in self._follow(reference, sources):
                if further not in seen:
                    seen.add(further)
                    queue.append(further)
        return sources

    def _follow(self, reference: _Reference, sources: Sources) -> Iterator[_Reference]:
        """Record a reference in `sources`, or yield those that it stands for."""
        calls, is_exact = reference.calls, reference.is_exact
        kind, *rest = segments(reference.text)
        path = _path(".".join(rest))
        if not rest or kind in ("path", "terraform", "self"):
            return
        if kind in ("count", "each"):
            sources.uses_key = True
            if path[0] == "value":
                yield from _references(calls, "", self._for_each(calls, reference.owner), False)
        elif kind == "var":
            declared = module_at(self._plan, calls).get("variables", {}).get(path[0], {})
            sources.is_sensitive |= bool(declared.get("sensitive"))
            if not calls:
                sources.found.append(Source(f"var.{path[0]}", path[1:], is_exact))
                return
            outer, call = calls[:-1], f"module.{without_keys(calls[-1])}"
            given = self._call(outer, calls[-1]).get("expressions", {})
            yield from _references(outer, call, self._argument(outer, call, given, path), is_exact)
        elif kind == "local":
            if not (found := self._code.local(calls, path) if self._code else None):
                sources.hidden.append(f"local.{path[0]}")
            yield from _references(calls, "", found, is_exact)
        elif kind == "module":
            inner, wanted = (*calls, rest[0]), _path(".".join(rest[1:]))
            for name, output in module_at(self._plan, inner).get("outputs", {}).items():
                if wanted[:1] in ((), (name,)):
                    sources.is_sensitive |= bool(wanted and output.get("sensitive"))
                    found = _all_references(output.get("expression")), len(wanted) == 1
                    yield from _references(inner, "", found, is_exact)
        else:
            length = 2 if kind in ("data", "ephemeral") else 1
            address = _prefix(calls) + ".".join([kind, *rest[:length]])
            sources.found.append(Source(address, _path(".".join(rest[length:])), is_exact))

    def _for_each(self, calls: Calls, owner: str) -> "Found":
        if owner.startswith("module."):
            block = self._call(calls, owner.removeprefix("module."))
        else:
            block = configuration_of(self._plan, _prefix(calls) + owner)
        return _all_references(block.get("for_each_expression")), False

    def _call(self, calls: Calls, name: str) -> Mapping[str, Any]:
        found: Mapping[str, Any] = module_at(self._plan, calls).get("module_calls", {})
        return found.get(without_keys(name)) or {}


def _references(
    calls: Calls, owner: str, found: "Found | None", is_exact: bool
) -> Iterator[_Reference]:
    texts, is_own = found or ([], False)
    return (_Reference(calls, text, is_exact and is_own, owner) for text in texts)


def _in_json(expressions: Mapping[str, Any], path: Path) -> "Found | None":
    blocks, is_exact = [expressions], True
    for depth, step in enumerate(path, 1):
        if isinstance(step, int):
            continue
        if not (inner := [block[step] for block in blocks if step in block]):
            return None
        if all(isinstance(one, dict) and _is_expression(one) for one in inner):
            return _all_references(inner), is_exact and depth == len(path)
        blocks = [one for each in inner for one in (each if isinstance(each, list) else [each])]
        is_exact = is_exact and len(blocks) == 1
    return _all_references(blocks), False


def _may_be_dynamic(expressions: Mapping[str, Any], path: Path) -> bool:
    """Whether the JSON lacks a block on this path. It omits dynamic blocks."""
    steps = enumerate(pairwise(path))
    ends = [i for i, (step, after) in steps if isinstance(step, int) and isinstance(after, str)]
    return bool(expressions and ends) and _in_json(expressions, path[: ends[-1]]) is None


def _is_expression(node: Mapping[str, Any]) -> bool:
    return not node or "constant_value" in node or _are_names(node.get("references"))


def _are_names(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(name, str) for name in value)


def _all_references(node: Any) -> list[str]:
    if isinstance(node, list):
        return [reference for part in node for reference in _all_references(part)]
    if not isinstance(node, dict) or "constant_value" in node:
        return []
    if not _are_names(names := node.get("references")):
        return _all_references(list(node.values()))
    # Terraform lists a.b[0].c, then a.b[0] and a.b. The first is the one that is written.
    pairs = zip(["", *node["references"]], names or (), strict=False)
    return [name for last, name in pairs if not last.startswith((f"{name}.", f"{name}["))]


def _path(text: str) -> Path:
    steps = _STEP.findall(text)
    return tuple(int(index) if index else name or _unquoted(key) for index, key, name in steps)


def _unquoted(key: str) -> str:
    try:
        return str(json.loads(key))
    except ValueError:
        return key[1:-1]


def _place(address: str) -> tuple[Calls, str]:
    calls, local = split_address(address)
    return tuple(calls), without_keys(local)


def _prefix(calls: Sequence[str]) -> str:
    return "".join(f"module.{call}." for call in calls)
