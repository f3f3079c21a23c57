"""Keeps the objects that the copy renames working under their old names, inside the run."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from lab.isolation.expressions import operand, string_list, with_value, wrap_if_set
from lab.isolation.machine_access import BUILT_IN_NETWORKS
from lab.terraform.hcl import Block, Splice
from lab.terraform.plan import Change, Plan

_NETWORK_REFERENCE = re.compile(r"docker_network\.[\w-]+(\[[^\]]*\])?\.(name|id)")


@dataclass
class OldNames:
    """The old names by which the configuration refers to its own networks and built images."""

    networks: set[str] = field(default_factory=set)
    images: set[str] = field(default_factory=set)

    def learn_from(self, plan: Plan, run_id: str) -> bool:
        """Record the old names that the plan uses. Return whether any of them is new."""
        known = len(self.networks) + len(self.images)
        networks, images = set[str](), set[str]()
        for change in plan.changes:
            if change.type == "docker_network" and change.action != "read":
                networks.add(change.after.get("name") or "")
            for build in change.after.get("build") or [] if change.type == "docker_image" else []:
                names = [change.after.get("name"), *(build.get("tag") or [])]
                images.update(_with_tag(name) for name in names if name)
        for change in plan.changes:
            name = change.after.get("image" if change.type == "docker_container" else "name")
            if change.type == "docker_network" and f"{run_id}-{name}" in networks:
                self.networks.add(str(name))
            elif change.type.startswith("docker_") and _with_tag(f"{run_id}-{name}") in images:
                self.images.add(str(name))
        return len(self.networks) + len(self.images) > known

    def redirect(self, block: Block, run_id: str) -> Iterator[Splice]:
        """Point the block's use of an old name at the renamed object."""
        attribute, names = {
            ("data", "docker_network"): ("name", self.networks),
            ("data", "docker_image"): ("name", self.images),
            ("resource", "docker_image"): ("name", self.images),
            ("resource", "docker_container"): ("image", self.images),
        }.get((block.name, block.labels[0]), ("", set()))
        if names and not block.nested("build"):
            renamed = f'contains({string_list(names)}, v) ? format("{run_id}-%s", v) : v'
            yield from wrap_if_set(block.attribute(attribute), renamed)


def add_aliases(container: Block, bridge_id: str | None) -> Iterator[Splice]:
    """Give a container its old name as an alias, so that other containers still find it."""
    name = container.attribute("name")
    if not name or _ignores_name(container):
        return
    # Docker refuses an alias on a built-in network.
    built_in = "|".join(filter(None, (*BUILT_IN_NETWORKS, bridge_id)))
    takes_aliases = f'!can(regex("^({built_in}|container:.*|)$", %s))'
    for joined in container.nested("networks_advanced"):
        network, own = joined.attribute("name"), joined.attribute("aliases")
        if not network or network.literal in BUILT_IN_NETWORKS:
            continue
        added = f"[{operand(name)}]"
        if not (network.literal or _NETWORK_REFERENCE.fullmatch(network.value)):
            added = f"[for v in {added} : v if {takes_aliases % operand(network)}]"
        if own:
            kept = with_value(operand(own), "[for alias in (v == null ? [] : v) : alias]")
            added = f"concat({kept}, {added})"
        yield from joined.setting("aliases", added)


def join_with_alias(container: Block) -> Iterator[Splice]:
    """Also list the network of `network_mode` in networks_advanced, which can hold an alias."""
    mode = container.attribute("network_mode")
    if not mode or container.nested("networks_advanced") or "container:" in mode.value:
        return
    if mode.literal is None and not _NETWORK_REFERENCE.fullmatch(mode.value):
        is_network = f'!can(regex("^({"|".join(BUILT_IN_NETWORKS)}|container:.*|)$", v))'
        yield from container.insertion(
            'dynamic "networks_advanced" {\n'
            f"  for_each = [for v in [{operand(mode)}] : v if v != null && {is_network}]\n"
            "  content {\n    name = networks_advanced.value\n  }\n}"
        )
    elif mode.literal not in ("", *BUILT_IN_NETWORKS):
        yield from container.insertion(f"networks_advanced {{\n  name = {mode.value}\n}}")


def without_alias_causes(plan: Plan, run_id: str) -> Plan:
    """Drop networks_advanced as a change's cause where only the lab's additions differ."""
    return replace(plan, changes=tuple(_without_alias_cause(c, run_id) for c in plan.changes))


def _without_alias_cause(change: Change, run_id: str) -> Change:
    def own_networks(container: Any) -> set[Any]:
        old_name = (container.get("name") or "").removeprefix(f"{run_id}-")
        return {
            (network.get("name"), network.get("ipv4_address") or None, *sorted(aliases))
            for network in container.get("networks_advanced") or []
            if (aliases := set(network.get("aliases") or []) - {old_name, None})
            or network.get("name") != container.get("network_mode")
        }

    is_side_effect = (
        change.type == "docker_container"
        and {"name", "network_mode"} & set(change.because)
        and own_networks(change.before) == own_networks(change.after)
    )
    because = tuple(name for name in change.because if name != "networks_advanced")
    return replace(change, because=because) if is_side_effect else change


def _ignores_name(container: Block) -> bool:
    """An alias would turn a change of name that the configuration ignores into a replacement."""
    lists = (lifecycle.attribute("ignore_changes") for lifecycle in container.nested("lifecycle"))
    return any(ignored and re.search(r"\bname\b", ignored.value) for ignored in lists)


def _with_tag(image: str) -> str:
    return image if ":" in image.rpartition("/")[2] else f"{image}:latest"
