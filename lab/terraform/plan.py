"""A plan, as read from `terraform show -json`."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from typing import Any, Literal

from lab.core.errors import InputError
from lab.core.secrets import marked_values
from lab.terraform.address import key_suffix, segments, without_keys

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
    # True for a replacement that drops the old object from the state instead of destroying it.
    forgets: bool = False
    # The address that the object has in the state, if the plan moves it.
    previous_address: str | None = None
    # The whole paths that force a replacement. `because` has their first steps.
    replace_paths: Sequence[Sequence[Any]] = field(default=(), repr=False, compare=False)
    # Terraform's own word for why, such as delete_because_each_key.
    action_reason: str | None = field(default=None, compare=False)

    @property
    def destroys(self) -> bool:
        return self.action in ("replace", "delete") and not self.forgets

    @property
    def creates(self) -> bool:
        return self.action in ("replace", "create")

    def is_pending(self, attribute: str) -> bool:
        """Whether the configuration sets an attribute to a value that is known after apply."""
        marks = self.unknown.get(attribute)
        if self.action == "update" and marks is True and _may_be_block(self.before.get(attribute)):
            return True
        return attribute in self.configured and has_unknown(marks)


@dataclass(frozen=True)
class InvokedAction:
    """An `action` block that the apply invokes."""

    address: str
    type: str
    # The values in its `config` block, and the marks for those that are known only after apply.
    values: Mapping[str, Any] = field(default_factory=dict, repr=False)
    unknown: Mapping[str, Any] = field(default_factory=dict, repr=False)
    # The provider's full name, such as registry.terraform.io/hashicorp/local.
    provider: str = ""
    # The resource that triggers it, and an event such as after_create. None with -invoke.
    resource: str | None = None
    event: str | None = None


@dataclass(frozen=True)
class Plan:
    changes: tuple[Change, ...]
    secrets: tuple[Any, ...] = field(default=(), repr=False)
    # Resources that the refresh found changed or deleted outside Terraform.
    drift: tuple[Change, ...] = field(default=(), repr=False)
    # Resources that are in the state but not in the plan, for example because of -target.
    left_out: tuple[Change, ...] = field(default=(), repr=False)
    root_module: Mapping[str, Any] = field(default_factory=dict, repr=False)
    actions: tuple[InvokedAction, ...] = ()
    # The changes and actions that Terraform puts off until a later plan.
    deferred: tuple[Change, ...] = ()
    deferred_actions: tuple[InvokedAction, ...] = ()
    # The provider blocks, by the key that each resource names in its provider_config_key.
    provider_configs: Mapping[str, Any] = field(default_factory=dict, repr=False)
    # The values of the root module's variables, including secrets.
    variables: Mapping[str, Any] = field(default_factory=dict, repr=False)
    # The planned value of each output that has one before the apply, including secrets.
    outputs: Mapping[str, Any] = field(default_factory=dict, repr=False)
    # What the state records each resource to depend on, as addresses without keys.
    dependencies: Mapping[str, Sequence[str]] = field(default_factory=dict, repr=False)
    # The data sources that were read during the plan, with what they returned.
    lookups: tuple[Change, ...] = field(default=(), repr=False)
    # The attributes that Terraform found the changes to refer to, each with its resource's address.
    relevant_attributes: frozenset[tuple[str, str]] = field(default=frozenset(), repr=False)
    # The answers that `references.origins` has given, which a block's instances share.
    traced: dict[Any, Any] = field(default_factory=dict, init=False, repr=False, compare=False)

    @cached_property
    def blocks(self) -> Mapping[str, Mapping[str, Any]]:
        """The configuration of each resource, by its address without keys."""
        return dict(_blocks(self.root_module))

    @cached_property
    def changes_by_pattern(self) -> Mapping[str, Sequence[Change]]:
        """The changes that give new values, by their address with any of its keys left out."""
        found = defaultdict(list)
        for change in self.changes:
            if change.action not in ("none", "delete", "forget"):
                forms = ({part, part.partition("[")[0]} for part in segments(change.address))
                for parts in product(*forms):
                    found[".".join(parts)].append(change)
        return found

    @cached_property
    def drifted_attributes(self) -> dict[str, tuple[str, ...]]:
        """The attributes that were changed outside Terraform, by the address of their resource."""
        return {change.address: change.because for change in self.drift}

    @property
    def summary(self) -> Summary:
        def count(*actions: Action) -> int:
            return sum(change.action in actions for change in self.changes)

        destroyed = sum(change.destroys for change in self.changes)
        return Summary(count("create", "replace"), count("update"), destroyed)


def parse_plan(document: Mapping[str, Any]) -> Plan:
    root = document.get("configuration", {}).get("root_module", {})
    configured = {address: set(block.get("expressions", {})) for address, block in _blocks(root)}
    changes = tuple(
        _change(entry, configured.get(without_keys(entry["address"]), set()))
        for entry in filter(_is_listed, _listed(document, "resource_changes"))
    )
    deferred = tuple(
        _change(entry["resource_change"], set())
        for entry in _listed(document, "deferred_changes")
        if _is_listed(entry["resource_change"])
    )
    planned = {change.address for change in changes}
    in_state = list(resources_in(document.get("prior_state", {}).get("values", {})))
    return Plan(
        changes,
        tuple(_sensitive_values(document)),
        drift=tuple(_change(entry, set()) for entry in _listed(document, "resource_drift")),
        left_out=tuple(
            Change(address, found["type"], "none", before=values, after=values)
            for address, found in in_state
            if found["mode"] == "managed" and address not in planned
            for values in [found.get("values") or {}]
        ),
        root_module=root,
        actions=tuple(map(_invoked_action, _listed(document, "action_invocations"))),
        deferred=deferred,
        deferred_actions=tuple(
            _invoked_action(entry["action_invocation"])
            for entry in _listed(document, "deferred_action_invocations")
        ),
        provider_configs=document.get("configuration", {}).get("provider_config", {}),
        variables={name: one.get("value") for name, one in document.get("variables", {}).items()},
        outputs={
            name: output.get("after")
            for name, output in (document.get("output_changes") or {}).items()
            if not has_unknown(output.get("after_unknown"))
        },
        dependencies={a: found["depends_on"] for a, found in in_state if "depends_on" in found},
        lookups=tuple(
            Change(address, found["type"], "none", after=values, after_marks=marks)
            for address, found in in_state
            if found["mode"] == "data" and address not in planned
            for values, marks in [(found.get("values") or {}, found.get("sensitive_values"))]
        ),
        relevant_attributes=frozenset(
            (entry["resource"], str(name))
            for entry in _listed(document, "relevant_attributes")
            for name in (entry.get("attribute") or ())[:1]
        ),
    )


def resources_in(values: Mapping[str, Any]) -> Iterator[tuple[str, Mapping[str, Any]]]:
    """The resources in a plan's planned values or prior state, with their addresses."""
    modules = [values.get("root_module", {})]
    for module in modules:
        modules += module.get("child_modules", [])
        for resource in module.get("resources", []):
            # Terraform 0.12 leaves the module and the key out of the address.
            data = "data" if resource.get("mode") == "data" else None
            parts = (module.get("address"), data, resource["type"], resource["name"])
            address = ".".join(filter(None, parts)) + key_suffix(resource.get("index"))
            yield resource["address"] if resource["address"].endswith("]") else address, resource


def not_understood(what: str) -> InputError:
    return InputError(
        f"this plan has {what}, which the lab does not understand. "
        "Upgrade the lab, or make the plan with Terraform 1.0 to 1.15 or OpenTofu up to 1.11."
    )


def has_unknown(marks: Any) -> bool:
    """Whether this part of a plan's after_unknown marks any value as unknown."""
    if isinstance(marks, dict | list):
        return any(map(has_unknown, marks.values() if isinstance(marks, dict) else marks))
    return marks is True


def is_sensitive(change: Change, attribute: str) -> bool:
    """Whether the plan marks an attribute of this name as sensitive, at any depth."""

    def is_marked(value: Any, marks: Any) -> bool:
        if isinstance(value, list):
            each = marks if isinstance(marks, list) else [marks] * len(value)
            return any(map(is_marked, value, each))
        if not (isinstance(value, dict) and marks):
            return False
        own = marks if isinstance(marks, dict) else dict.fromkeys(value, marks)
        return own.get(attribute) is True or any(is_marked(value.get(k), own[k]) for k in own)

    sides = ((change.before, change.before_marks), (change.after, change.after_marks))
    return any(is_marked(*side) for side in sides)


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


def describe_trigger(resource: str | None, event: str | None) -> str:
    """Say what invokes an action. The text is empty if neither part is given."""
    return " ".join(filter(None, [resource and f"by {resource}", event and f"on {event}"]))


def _change(entry: Mapping[str, Any], configured: set[str]) -> Change:
    detail = entry["change"]
    address, actions = _address(entry), tuple(detail["actions"])
    if actions not in _ACTIONS:
        raise not_understood(f'the action "{", ".join(actions)}" on {address}')
    action, order = _ACTIONS[actions]
    before, after = detail.get("before") or {}, detail.get("after") or {}
    unknown = detail.get("after_unknown") or {}
    if action == "update":
        because = _updated_attributes(before, after, unknown, configured)
    else:
        because = {path[0] for path in detail.get("replace_paths", []) if path}
    return Change(
        address=address,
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
        forgets=action == "replace" and "forget" in actions,
        previous_address=entry.get("previous_address"),
        replace_paths=tuple(tuple(path) for path in detail.get("replace_paths", []) if path),
        action_reason=entry.get("action_reason"),
    )


def _address(entry: Mapping[str, Any]) -> str:
    # Terraform 1.0.0 gives neither an address nor a key for a resource that has drifted.
    parts = (entry.get("module_address"), entry["type"], entry.get("name"))
    return entry.get("address") or ".".join(filter(None, parts))


def _is_listed(entry: Mapping[str, Any]) -> bool:
    """Ephemeral resources are not kept, and to delete a data source is only to stop reading it."""
    mode: str = entry.get("mode", "managed")
    if mode not in ("managed", "data", "ephemeral"):
        raise not_understood(f'the mode "{mode}" of {_address(entry)}')
    return mode == "managed" or (mode == "data" and "delete" not in entry["change"]["actions"])


def _invoked_action(entry: Mapping[str, Any]) -> InvokedAction:
    values, unknown = entry.get("config_values") or {}, entry.get("config_unknown") or {}
    trigger = entry.get("lifecycle_action_trigger") or {}
    # The plan writes AfterCreate for the event that the configuration calls after_create.
    event = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", trigger.get("action_trigger_event") or "").lower()
    return InvokedAction(
        entry["address"],
        entry["type"],
        values,
        unknown,
        provider=entry.get("provider_name") or "",
        resource=trigger.get("triggering_resource_address"),
        event=event or None,
    )


def _sensitive_values(document: Mapping[str, Any]) -> Iterator[Any]:
    root = document.get("configuration", {}).get("root_module", {})
    for name, declaration in root.get("variables", {}).items():
        if declaration.get("sensitive"):
            yield document.get("variables", {}).get(name, {}).get("value")
    entries = (*_listed(document, "resource_changes"), *_listed(document, "resource_drift"))
    # An output that is a whole resource is sensitive if one of the resource's attributes is.
    outputs = (document.get("output_changes") or {}).values()
    text_outputs = (output for output in outputs if isinstance(output.get("after"), str))
    for change in (*(entry["change"] for entry in entries), *text_outputs):
        for side in ("before", "after"):
            yield from marked_values(change.get(side), change.get(f"{side}_sensitive"))
    for _, resource in resources_in(document.get("prior_state", {}).get("values", {})):
        yield from marked_values(resource.get("values"), resource.get("sensitive_values"))
    for action in _listed(document, "action_invocations"):
        yield from marked_values(action.get("config_values"), action.get("config_sensitive"))


def _listed(document: Mapping[str, Any], name: str) -> list[Mapping[str, Any]]:
    return document.get(name) or []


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
    # The plan does not list dynamic blocks among what the configuration sets, so any block that is
    # wholly unknown counts. An empty list may also be a result, such as a list of addresses.
    blocks = {name for name in pending if _may_be_block(before.get(name))}
    filled_blocks = {name for name in blocks if isinstance(before[name], list) and before[name]}
    # Providers switch freely between null, "" and [], so prefer differences in non-empty values.
    non_empty = {name for name in known if before.get(name) or after.get(name)}
    return (non_empty | (pending & configured) | filled_blocks) or known or blocks


def _may_be_block(value: Any) -> bool:
    if isinstance(value, list):
        return all(isinstance(item, dict) for item in value)
    return isinstance(value, dict)


def _blocks(module: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Mapping[str, Any]]]:
    for resource in module.get("resources", []):
        yield prefix + resource["address"], resource
    for name, call in module.get("module_calls", {}).items():
        yield from _blocks(call.get("module", {}), f"{prefix}module.{name}.")
