"""A plan, as read from `terraform show -json`."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from lab.core.secrets import marked_values
from lab.terraform.address import key_suffix, without_keys

Action = Literal["create", "update", "replace", "delete", "forget", "read", "none"]
Reason = Literal["attributes", "tainted", "triggered", "requested"]
Order = Literal["create-first", "destroy-first"]

_ACTIONS: dict[tuple[str, ...], tuple[Action, Order | None]] = {
    ("no-op",): ("none", None),
    ("create",): ("create", None),
    ("read",): ("read", None),
    ("update",): ("update", None),
    ("delete",): ("delete", None),
    ("forget",): ("forget", None),
    ("delete", "create"): ("replace", "destroy-first"),
    ("create", "delete"): ("replace", "create-first"),
    ("create", "forget"): ("replace", "create-first"),
    ("forget", "create"): ("replace", "destroy-first"),
}
_REASONS: dict[str, Reason] = {
    "replace_because_cannot_update": "attributes",
    "replace_because_tainted": "tainted",
    "replace_by_triggers": "triggered",
    "replace_by_request": "requested",
}


@dataclass(frozen=True)
class Summary:
    add: int
    change: int
    destroy: int

    def __str__(self) -> str:
        return f"{self.add} to add, {self.change} to change, {self.destroy} to destroy"


@dataclass(frozen=True)
class Change:
    address: str
    type: str
    action: Action
    because: tuple[str, ...] = ()
    reason: Reason | None = None
    order: Order | None = None
    # `before` and `after` hold secrets in plain text. `before_marks` and `after_marks` flag them.
    before: Mapping[str, Any] = field(default_factory=dict, repr=False)
    after: Mapping[str, Any] = field(default_factory=dict, repr=False)
    unknown: Mapping[str, Any] = field(default_factory=dict, repr=False)
    before_marks: Any = field(default=None, repr=False)
    after_marks: Any = field(default=None, repr=False)
    # The attributes and blocks that the configuration sets, except dynamic blocks.
    configured: frozenset[str] = field(default=frozenset(), repr=False)
    is_deposed: bool = False

    @property
    def destroys(self) -> bool:
        return self.action in ("replace", "delete")

    @property
    def creates(self) -> bool:
        return self.action in ("replace", "create")

    def is_pending(self, attribute: str) -> bool:
        """Whether the configuration sets an attribute to a value that is known after apply."""
        return attribute in self.configured and has_unknown(self.unknown.get(attribute))


@dataclass(frozen=True)
class Plan:
    changes: tuple[Change, ...]
    secrets: tuple[Any, ...] = field(default=(), repr=False)
    # Resources that the refresh found changed or deleted outside Terraform.
    drift: tuple[Change, ...] = field(default=(), repr=False)
    # Resources that are in the state but not in the plan, for example because of -target.
    left_out: tuple[Change, ...] = field(default=(), repr=False)
    root_module: Mapping[str, Any] = field(default_factory=dict, repr=False)
    # The addresses of the action blocks that the apply invokes.
    invocations: tuple[str, ...] = ()
    # The provider blocks, by the key that each resource names in its provider_config_key.
    provider_configs: Mapping[str, Any] = field(default_factory=dict, repr=False)
    # The values of the root module's variables, including secrets.
    variables: Mapping[str, Any] = field(default_factory=dict, repr=False)

    @property
    def summary(self) -> Summary:
        def count(*actions: Action) -> int:
            return sum(change.action in actions for change in self.changes)

        return Summary(count("create", "replace"), count("update"), count("delete", "replace"))


def parse_plan(document: Mapping[str, Any]) -> Plan:
    root = document.get("configuration", {}).get("root_module", {})
    configured = dict(_configured_attributes(root))
    changes = tuple(
        _change(entry, configured.get(without_keys(entry["address"]), set()))
        for entry in document.get("resource_changes", [])
    )
    secrets = [
        document.get("variables", {}).get(name, {}).get("value")
        for name, declaration in root.get("variables", {}).items()
        if declaration.get("sensitive")
    ]
    for change in changes:
        secrets += marked_values(change.before, change.before_marks)
        secrets += marked_values(change.after, change.after_marks)
    planned = {change.address for change in changes}
    prior = document.get("prior_state", {}).get("values", {}).get("root_module", {})
    return Plan(
        changes,
        tuple(secrets),
        drift=tuple(_change(entry, set()) for entry in document.get("resource_drift", [])),
        left_out=tuple(found for found in _state_resources(prior) if found.address not in planned),
        root_module=root,
        invocations=tuple(entry["address"] for entry in document.get("action_invocations", [])),
        provider_configs=document.get("configuration", {}).get("provider_config", {}),
        variables={name: one.get("value") for name, one in document.get("variables", {}).items()},
    )


def has_unknown(marks: Any) -> bool:
    """Whether this part of a plan's after_unknown marks any value as unknown."""
    if isinstance(marks, dict | list):
        return any(map(has_unknown, marks.values() if isinstance(marks, dict) else marks))
    return marks is True


def describe(
    action: Action,
    because: tuple[str, ...] | None = None,
    reason: Reason | None = None,
    order: Order | None = None,
) -> str:
    """Describe a change. Expected and actual changes share this wording, for easy comparison."""
    names = ", ".join(sorted(because or ()))
    if action == "update":
        return f"update in place: {names}" if names else "update in place"
    words: list[str] = ["no change" if action == "none" else action]
    if names:
        words.append(f"because of {names}")
    if reason and not (names and reason == "attributes"):
        words.append("because of its attributes" if reason == "attributes" else reason)
    return ", ".join([*words, order] if order else words)


def _change(entry: Mapping[str, Any], configured: set[str]) -> Change:
    detail = entry["change"]
    action, order = _ACTIONS[tuple(detail["actions"])]
    before, after = detail.get("before") or {}, detail.get("after") or {}
    unknown = detail.get("after_unknown") or {}
    if action == "update":
        because = _updated_attributes(before, after, unknown, configured)
    else:
        because = {path[0] for path in detail.get("replace_paths", []) if path}
    return Change(
        address=entry["address"],
        type=entry["type"],
        action=action,
        because=tuple(sorted(because)),
        reason=_REASONS.get(entry.get("action_reason", "")),
        order=order,
        before=before,
        after=after,
        unknown=unknown,
        before_marks=detail.get("before_sensitive"),
        after_marks=detail.get("after_sensitive"),
        configured=frozenset(configured),
        is_deposed=bool(entry.get("deposed")),
    )


def _state_resources(module: Mapping[str, Any]) -> Iterator[Change]:
    for resource in module.get("resources", []):
        if resource["mode"] == "managed":
            # Terraform 0.12 leaves the module and the key out of the address.
            parts = (module.get("address"), resource["type"], resource["name"])
            address = ".".join(filter(None, parts)) + key_suffix(resource.get("index"))
            address = resource["address"] if resource["address"].endswith("]") else address
            values = resource.get("values") or {}
            yield Change(address, resource["type"], "none", before=values, after=values)
    for child in module.get("child_modules", []):
        yield from _state_resources(child)


def _updated_attributes(
    before: Mapping[str, Any],
    after: Mapping[str, Any],
    unknown: Mapping[str, Any],
    configured: set[str],
) -> set[str]:
    # An attribute that is unknown until the apply counts as a cause only if the configuration sets
    # it. Otherwise it is a result of the update.
    pending = {name for name, mark in unknown.items() if mark is True}
    differing = {name for name in {*before, *after} if before.get(name) != after.get(name)}
    known = differing - pending
    # Providers switch freely between null, "" and [], so prefer differences in non-empty values.
    non_empty = {name for name in known if before.get(name) or after.get(name)}
    return (non_empty | (pending & configured)) or known


def _configured_attributes(
    module: Mapping[str, Any], prefix: str = ""
) -> Iterator[tuple[str, set[str]]]:
    for resource in module.get("resources", []):
        yield prefix + resource["address"], set(resource.get("expressions", {}))
    for name, call in module.get("module_calls", {}).items():
        yield from _configured_attributes(call.get("module", {}), f"{prefix}module.{name}.")
