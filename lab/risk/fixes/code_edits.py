"""The edits to one block that stop a replacement: ignore_changes, a pinned value, or no trigger."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from posixpath import normpath
from typing import TYPE_CHECKING, Any

from lab.risk.causes.credentials import is_credential
from lab.risk.causes.model import Cause, Link
from lab.risk.fixes import ignored_paths
from lab.risk.fixes.ignored_paths import Path, at, literal
from lab.risk.fixes.model import Fix
from lab.risk.wording import ignoring, listed
from lab.terraform.address import without_keys
from lab.terraform.plan import Change, Plan
from lab.terraform.references import expressions_of

if TYPE_CHECKING:
    from lab.terraform.configuration import Configuration

_LONGEST_PIN = 200
# Some providers store a digest of the value, which is not what the code must say.
_DIGEST = re.compile(r"[0-9a-f]{40}|[0-9a-f]{64}")
# Providers do not always mark these as sensitive.
_MAY_BE_SECRET = re.compile(
    r"password|secret$|token$|private_key|(user|custom)_data|content|script$"
)


@dataclass(frozen=True)
class Site:
    """A resource at which a fix can stop a replacement."""

    change: Change
    # The values that must not change. There are none for a taint or a trigger.
    paths: tuple[Path, ...] = ()
    changed_by: str | None = None
    origin: str = ""

    @cached_property
    def block(self) -> str:
        return without_keys(self.change.address)


@dataclass(frozen=True)
class _Call:
    expressions: Mapping[str, Any]
    # The module's folder from the root module, or None if its code is downloaded.
    folder: str | None


class CodeEdits:
    def __init__(
        self, plan: Plan, hide: Callable[[str], str], configuration: "Configuration | None"
    ) -> None:
        self._plan, self._hide, self._configuration = plan, hide, configuration
        self._pins: dict[tuple[str, Path], tuple[str, str, str] | None] = {}

    def site(self, change: Change, link: Link, cause: Cause) -> Site | None:
        """What to stop at this link of a chain, or None if no fix would work there."""
        if change.reason == "tainted":
            return Site(change)
        is_editable = not self.downloaded_call(change.address)
        if change.reason == "triggered":
            return Site(change) if is_editable else None
        if change.action not in ("replace", "update") or not link.path:
            return None
        wanted: Sequence[Sequence[Any]] = [link.path[:1]]
        if change.action == "replace" and link.path[0] in change.because:
            wanted = change.replace_paths or [(name,) for name in change.because]
        elif link.path[0] not in change.configured:
            return None
        paths = ignored_paths.narrowest(change, wanted)
        if not all(ignored_paths.is_configurable(change, path) for path in paths):
            return None
        site = Site(change, paths, cause.changed_by, cause.origin)
        return site if self._can_ignore(site) or self._pinned([site]) else None

    def downloaded_call(self, address: str) -> str | None:
        """The outermost module call around a resource whose code is downloaded."""
        parts = without_keys(address).split(".")
        calls = (".".join(parts[:end]) for end in range(2, len(parts) - 1, 2))
        return next((c for c in calls if c in self._calls and not self._calls[c].folder), None)

    def ignoring(self, sites: Sequence[Site], keeps: Sequence[str]) -> Fix | None:
        if not all(map(self._can_ignore, sites)):
            return None
        block, owners = sites[0].block, {p: site.change for site in sites for p in site.paths}
        names = [ignored_paths.written(owners[p], p) for p in ignored_paths.outermost(owners)]
        if any(self._hide(name) != name for name in names if '"' in name):
            names = [*dict.fromkeys(str(path[0]) for path in owners)]
        present = self._already_ignored(block)
        text = f"lifecycle {{\n  {ignoring([*(present or ()), *names])}\n}}\n"
        where = f"Add this to {self._located(block)}, or extend the list that it has."
        if present is not None:
            where = f"{'Set this in' if present else 'Add this to'} {self._located(block)}."
        hidden = (
            f"From then on, plans show no change to {listed(names)}, whether it is made in the "
            "code or outside Terraform. The new value takes effect only when something else "
            "replaces the resource."
        )
        note = " ".join(filter(None, (where, hidden, self._sharing(block))))
        return Fix("ignore-changes", text, note, keeps, block=block, ignored=tuple(names))

    def pinning(self, sites: Sequence[Site], keeps: Sequence[str]) -> Fix | None:
        if not (pinned := self._pinned(sites)):
            return None
        block, values = pinned
        width = max(len(path) for path in values)
        lines = [f"{path:{width}} = {value}\n" for path, value in values.items()]
        if any("." in path for path in values):
            lines = [_nested(path.split("."), value) for path, value in values.items()]
        cost = {
            "outside": "The code then agrees with the change that was made outside Terraform.",
            "data-source": f"From then on, it no longer follows {sites[0].origin}, so a newer "
            "result takes an edit.",
        }.get(sites[0].changed_by or "", "The change is then not made, now or later.")
        note = f"Set this in {self._located(block)}, in place of what the code has for it. {cost}"
        return Fix("pinned-value", "".join(lines), note, keeps, block=block, values=values)

    def without_trigger(self, block: str, keeps: Sequence[str]) -> Fix:
        note = (
            f"In {self._located(block)}, empty replace_triggered_by, or take out the entry that "
            "fires. From then on, a change to what it named no longer replaces the resource. If "
            "you put the entry back after this apply, it fires at the next change."
        )
        text = "lifecycle {\n  replace_triggered_by = []\n}\n"
        values = {"lifecycle.replace_triggered_by": "[]"}
        note = f"{note} {self._sharing(block)}".strip()
        return Fix("remove-trigger", text, note, keeps, block=block, values=values)

    def in_module_call(self, call: str, keeps: Sequence[str]) -> Fix:
        note = (
            f"The code of {call} is downloaded, so terraform init would undo an edit to it, and a "
            "module call takes no lifecycle block. If you need the change, copy the module into "
            "your repository, point source at the copy, and run the forecast again."
        )
        text = f"# In {call}, go back to the version and the inputs that were last applied.\n"
        return Fix("manual", text, note, tuple(keeps), block=call)

    def _located(self, block: str) -> str:
        found = self._configuration.find(block) if self._configuration else ()
        return f"{block} ({found[0].location})" if found else block

    def _can_ignore(self, site: Site) -> bool:
        is_too_wide = ignored_paths.hides_nearly_all(site.change, site.paths)
        return not (is_too_wide or self.downloaded_call(site.block))

    def _pinned(self, sites: Sequence[Site]) -> tuple[str, dict[str, str]] | None:
        """The one block to edit and its values, if every path can be pinned there."""
        places = dict.fromkeys((site.block, path) for site in sites for path in site.paths)
        for place in places.keys() - self._pins.keys():
            self._pins[place] = self._pin(*place)
        pins = [pin for place in places if (pin := self._pins[place])]
        if len(pins) < len(places) or len({block for block, _, _ in pins}) != 1:
            return None
        return pins[0][0], {name: value for _, name, value in pins}

    def _pin(self, block: str, path: Path) -> tuple[str, str, str] | None:
        if _MAY_BE_SECRET.search(str(path[-1])):
            return None
        instances = self._instances[block]
        old, new = at(instances[0].before, path), at(instances[0].after, path)
        if not isinstance(old, str | int | float) or old == "":
            return None
        if is_credential(path, old):
            return None
        text = str(old)
        if len(text) > _LONGEST_PIN or not text.isprintable() or _DIGEST.fullmatch(text):
            return None
        # One value in the code must suit every instance, including those that are yet to come.
        if any(
            at(c.before, path) != old or ignored_paths.is_sensitive_at(c, path) for c in instances
        ):
            return None
        if self._hide(text) != text or not _is_in_single_blocks(instances[0], path):
            return None
        expression = at(expressions_of(self._plan, block), path)
        if len(path) > 1 and not isinstance(expression, dict):
            return None
        if given := self._module_input(block, expression or {}, new):
            return *given, literal(old)
        if self.downloaded_call(block) or self._sharing(block):
            return None
        return block, ".".join(step for step in path if isinstance(step, str)), literal(old)

    def _module_input(
        self, block: str, expression: Mapping[str, Any], new: Any
    ) -> tuple[str, str] | None:
        """The module call and its input, if the value is exactly what that input is given."""
        call, references = ".".join(block.split(".")[:-2]), expression.get("references", [])
        if call not in self._calls or len(references) != 1 or not references[0].startswith("var."):
            return None
        if self.downloaded_call(call) or self._sharing(call):
            return None
        name = references[0].removeprefix("var.")
        given = self._calls[call].expressions.get(name, {})
        value, sources = given.get("constant_value"), given.get("references", [])
        if call.count(".") == 1 and len(sources) == 1 and sources[0].startswith("var."):
            value = self._plan.variables.get(sources[0].removeprefix("var."))
        return (call, name) if new is not None and value == new else None

    def _sharing(self, block: str) -> str:
        call = self._calls.get(".".join(block.split(".")[:-2]))
        if call and call.folder and (count := self._calls_by_folder[call.folder]) > 1:
            return f"The edit applies to all {count} calls of the module."
        return ""

    def _already_ignored(self, block: str) -> list[str] | None:
        """None if the code is not at hand. A plan's JSON has no lifecycle settings."""
        if not (self._configuration and (blocks := self._configuration.find(block))):
            return None
        from lab.terraform.hcl import collection

        lifecycles = [inner for each in blocks for inner in each.nested("lifecycle")]
        lists = [found for each in lifecycles if (found := each.attribute("ignore_changes"))]
        if len(lists) > 1 or (lifecycles and not lists):
            return None
        return collection(lists[0].value)[1] if lists else []

    @cached_property
    def _instances(self) -> dict[str, list[Change]]:
        found = defaultdict(list)
        for change in self._plan.changes:
            if change.action not in ("delete", "forget"):
                found[without_keys(change.address)].append(change)
        return found

    @cached_property
    def _calls(self) -> dict[str, _Call]:
        found: dict[str, _Call] = {}
        modules: list[tuple[str, str | None, Mapping[str, Any]]] = [
            ("", ".", self._plan.root_module)
        ]
        for prefix, parent, module in modules:
            for name, call in module.get("module_calls", {}).items():
                source, address = call.get("source", ""), f"{prefix}module.{name}"
                is_local = parent and source.startswith(("./", "../"))
                folder = normpath(f"{parent}/{source}") if is_local else None
                found[address] = _Call(call.get("expressions", {}), folder)
                modules.append((f"{address}.", folder, call.get("module", {})))
        return found

    @cached_property
    def _calls_by_folder(self) -> Counter[str | None]:
        return Counter(call.folder for call in self._calls.values())


def _is_in_single_blocks(change: Change, path: Path) -> bool:
    """Whether a path such as settings.disk_size says which block it means."""
    lists = (at(change.after, path[:end]) for end, step in enumerate(path) if isinstance(step, int))
    return isinstance(path[-1], str) and all(len(blocks) == 1 for blocks in lists)


def _nested(names: Sequence[str], value: str, indent: str = "") -> str:
    if len(names) == 1:
        return f"{indent}{names[0]} = {value}\n"
    return f"{indent}{names[0]} {{\n{_nested(names[1:], value, indent + '  ')}{indent}}}\n"
