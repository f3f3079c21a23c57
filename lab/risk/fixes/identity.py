"""Which values say what object a resource is, and which may change while it stays that object."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from lab.risk.fixes.addresses import block_of
from lab.risk.fixes.descriptions import Leaf, Path, leaves_of
from lab.risk.known_types import DESCRIBED, KnownTypes
from lab.risk.values import PLACEHOLDER
from lab.terraform.address import path_parts
from lab.terraform.plan import Change, Plan

# The conventions of providers, for a type whose entry gives no name that a configuration sets.
_USUAL_NAMES = (
    *("name", "metadata.name", "filename", "identifier", "function_name", "bucket"),
    *("display_name", "hostname", "tags.Name", "subject.common_name"),
    *("input.name", "input.hostname"),
)
_LABELS = frozenset({"tags", "tags_all", "labels", "annotations", "description", "comment"})
# The same name in another of these is another object.
_SCOPE = re.compile(
    r"(availability_)?zone|region|location|namespace|datacenter"
    r"|(project|account|subscription|compartment|resource_group|organization|org)(_id|_name)?"
)
_REFERENCE = re.compile(r".*_(id|identifier|name|number)")
_IDS = ("id", "arn", "self_link")


class Identity:
    """The rules for one type."""

    def __init__(self, types: KnownTypes, resource_type: str) -> None:
        known = types.get(resource_type)
        is_described = known and known.category in DESCRIBED
        own = PLACEHOLDER.findall(known.details.name) if known and is_described else []
        self._names = [[*map(path_parts, own)], *([path_parts(name)] for name in _USUAL_NAMES)]
        if "identifier" in own:
            # There, `name` is that of a database inside the server.
            self._names.remove([("name",)])
        self.name_paths = frozenset(path for paths in self._names for path in paths)
        self._updatable = {*map(path_parts, known.classified_attributes)} if known else set()

    def name(self, leaves: Iterable[Leaf]) -> frozenset[Leaf]:
        """The values that name an object. Empty if it has none, or the plan does not know it."""
        found = [leaf for leaf in leaves if leaf[0] in self.name_paths]
        present = {path for path, _ in found}
        for paths in self._names:
            if paths and present.issuperset(paths):
                return frozenset(leaf for leaf in found if leaf[0] in paths)
        return frozenset()

    def name_in(self, values: Mapping[str, Any]) -> frozenset[Leaf]:
        return self.name(leaves_of({p[0]: values.get(p[0]) for p in self.name_paths}))

    def may_change(self, path: Path, old: frozenset[Leaf]) -> bool:
        """Whether an object with the same name is still the same if it differs at this path."""
        if is_label(path):
            return True
        if _SCOPE.fullmatch(path[-1] if path[0] == "metadata" else path[0]):
            return False
        values = [value for other, value in old if other[: len(path)] == path]
        if not values:
            return True
        if path == ("name",) or _REFERENCE.fullmatch(path[0]):
            return False
        # A word may name the object's parent, or be a part of its key, such as a record's type.
        words = [value for value in values if not _is_setting(value)]
        ids = [str(value) for other, value in old if other[0] in _IDS]
        is_updatable = any(path[:n] in self._updatable for n in range(1, len(path) + 1))
        return not words or (is_updatable and not any(w in text for w in words for text in ids))


def is_label(path: Path) -> bool:
    return path[0] in _LABELS or (path[0] == "metadata" and not _LABELS.isdisjoint(path))


def _is_setting(value: Any) -> bool:
    return not isinstance(value, str) or value.isdigit() or value[0] in "{[" or "\n" in value


class Places:
    """Where objects are. The plan does not name the provider block of a removed resource."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._settings = cache(self._settings_of)

    def wanted(self, new: Change) -> frozenset[tuple[str, str]]:
        return self._settings(self._provider_key(new))

    def is_elsewhere(self, old: Change, new: Change) -> bool:
        wanted, actual = dict(self.wanted(new)), _place(old.before)
        if key := self._provider_key(old):
            actual = dict(self._settings(key)) | actual
        # A resource's own argument overrides the provider's, and is compared like any other.
        names = (wanted.keys() & actual.keys()) - new.configured
        return any(wanted[name] != actual[name] for name in names)

    def _provider_key(self, change: Change) -> str:
        return str(
            self._plan.blocks.get(block_of(change.address), {}).get("provider_config_key", "")
        )

    def _settings_of(self, key: str) -> frozenset[tuple[str, str]]:
        if not (config := self._plan.provider_configs.get(key)):
            return frozenset()
        expressions = config.get("expressions", {})
        variables = {} if "module_address" in config else self._plan.variables
        found = {name: _value(expressions.get(name), variables) for name in ("region", "project")}
        roles = expressions.get("assume_role")
        for role in roles if isinstance(roles, list) else ():
            found |= _place({"arn": _value(role.get("role_arn"), {})})
        settings = {(name, value) for name, value in found.items() if value}
        return frozenset({*settings, ("alias", config.get("alias", ""))})


def _value(expression: Any, variables: Mapping[str, Any]) -> str:
    match expression:
        case {"constant_value": str(value)}:
            return value
        case {"references": [str(name)]} if name.startswith("var."):
            given = variables.get(name.removeprefix("var."))
            return given if isinstance(given, str) else ""
    return ""


def _place(values: Mapping[str, Any]) -> dict[str, str]:
    found = dict(zip(("region", "account"), str(values.get("arn")).split(":")[3:5], strict=False))
    found |= {name: values[name] for name in ("region", "project") if values.get(name)}
    return {name: value for name, value in found.items() if value and isinstance(value, str)}
