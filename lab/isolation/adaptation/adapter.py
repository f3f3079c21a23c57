"""Reads plans to decide what to leave out of a configuration or redirect, and lists each change."""

import re
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from functools import partial
from ipaddress import ip_network
from pathlib import Path

from lab.drivers.docker.engine import Engine
from lab.isolation import machine_access
from lab.isolation.adaptation import code, substitutes
from lab.isolation.adaptation.mounts import Mounts
from lab.isolation.adaptation.moved_subnets import MovedSubnets, Subnet
from lab.isolation.adaptation.several_engines import SeveralEngines
from lab.isolation.expressions import wrap_if_set
from lab.isolation.machine_access import BUILT_IN_NETWORKS
from lab.isolation.own_paths import OwnPaths
from lab.isolation.permissions import Kind, Permissions
from lab.isolation.removal import SKIPPED_PROVISIONER
from lab.results.upgrade import Adaptation
from lab.terraform.address import without_keys
from lab.terraform.configuration import Configuration
from lab.terraform.hcl import Block, Splice
from lab.terraform.plan import Change, Plan


class Adapter:
    def __init__(
        self,
        configuration: Configuration,
        permissions: Permissions,
        own_paths: OwnPaths,
        root_module: Path,
        create_network: substitutes.NetworkMaker,
    ) -> None:
        self._create_network = create_network
        self._configuration = configuration
        self._permissions = permissions
        self._run_id = own_paths.run_id
        self.mounts = Mounts(own_paths, root_module)
        self.subnets = MovedSubnets()
        self._engines = SeveralEngines(configuration, self._run_id)
        self._has_read_original = False
        self._has_switched = False
        # Whether to rewrite the values of resources. False until a plan shows a value that must be
        # adapted, so that most configurations run as written.
        self.rewrites_values = False
        self._fixed = list(self._visible_in_code())
        self._of_paths: list[Adaptation] = []

    @property
    def adaptations(self) -> list[Adaptation]:
        return list(dict.fromkeys([*self._fixed, *self._of_paths]))

    @property
    def has_unread_switch(self) -> bool:
        return self._has_switched and not self._has_read_original

    def switch_to(self, configuration: Configuration) -> None:
        """Learn the adaptations anew for other code. Substitutes and moved subnets stay."""
        self._configuration, self._has_switched = configuration, True
        self._engines = SeveralEngines(configuration, self._run_id)
        self._has_read_original = self.rewrites_values = False
        self.mounts.kept.clear()
        self._fixed, self._of_paths = list(self._visible_in_code()), []

    def adapted(self, configuration: Configuration) -> Configuration:
        return self._engines.adapted(configuration.with_blocks_edited(self._splices))

    def learn_from(self, plan: Plan, engine: Engine | None, held: ExitStack) -> bool:
        """Work out the adaptations that the plan needs, and create substitute networks and paths.

        Return True if the code must be rewritten and planned again.
        """
        if self._has_read_original:
            self._of_paths = self.mounts.prepare(plan) if self.rewrites_values else []
            return False
        self._has_read_original = True
        found = [
            Adaptation(address=change.address, change=text)
            for change in plan.changes
            if change.action != "read"
            for kind, text in _machine_settings(change, self._configuration)
            if not (kind and self._allows(change.address, kind))
        ]
        apart = "it gets another name or port, because the copy has one engine and not several"
        found += [Adaptation(address=a, change=apart) for a in self._engines.learn_from(plan)]
        if engine:
            found += self._replace_networks(plan, engine, held)
        self._fixed += found
        may_use_sockets = partial(self._allows, kind="sockets")
        redirects = self.mounts.choose_kept(plan, engine.address if engine else "", may_use_sockets)
        self.rewrites_values = bool(found) or redirects
        return self.rewrites_values

    def learn_from_failure(self, output: str, engine: Engine) -> bool:
        """Create the networks that data sources did not find. Return whether there were any."""
        missing = list(substitutes.failed_lookups(output, self._run_id))
        names = {name for _, name in missing if not engine.inspect("network", name)}
        for name in names:
            self._create_network(name, ())
        self._fixed += [self._substituted(address, "network", name) for address, name in missing]
        return bool(names)

    def _replace_networks(self, plan: Plan, engine: Engine, held: ExitStack) -> list[Adaptation]:
        needed = substitutes.needed_by(plan, engine, self._run_id)
        fixed = [(c.address, subnet) for c in plan.changes for subnet in _fixed_subnets(c)]
        fixed += [(user, subnet) for s in needed for user in s.users for subnet in s.subnets]
        self.subnets.add((subnet for _, subnet in fixed), engine, held)
        for substitute in needed:
            # The containers of the earlier code are using the one that exists.
            if not (self._has_switched and engine.inspect(substitute.kind, substitute.name)):
                substitute.create(engine, self._run_id, self.subnets, self._create_network)
        return [
            *(self._substituted(user, s.kind, s.name) for s in needed for user in s.users),
            *(
                Adaptation(
                    address=address, change=f"the subnet {subnet} is moved, with its addresses"
                )
                for address, subnet in fixed
            ),
        ]

    def _substituted(self, address: str, kind: str, name: str) -> Adaptation:
        original = name.removeprefix(f"{self._run_id}-")
        change = f'the {kind} "{original}" is not declared, so an empty one takes its place'
        return Adaptation(address=address, change=change)

    def _splices(self, block: Block) -> Iterator[Splice]:
        if block.name == "import":
            yield block.removal()
        yield from (Splice(p.start, p.end, "") for p in self._skipped_provisioners(block))
        if block.address.startswith("data.docker_network."):
            built_in_or_id = "|".join([*BUILT_IN_NETWORKS, "[0-9a-f]{64}"])
            is_kept = f'can(regex("^({self._run_id}-|({built_in_or_id})$)", v))'
            own_name = f'{is_kept} ? v : format("{self._run_id}-%s", v)'
            yield from wrap_if_set(block.attribute("name"), own_name)
        if self.rewrites_values and block.name == "resource" and block.labels:
            addresses = self._configuration.addresses_of(block)
            yield from code.BlockRewriter(
                block,
                lambda kind: self._permissions.allows(kind, *addresses),
                self.mounts.own_paths,
                {path for address in addresses for path in self.mounts.kept.get(address, ())},
                self.subnets,
            ).splices()

    def _skipped_provisioners(self, block: Block) -> list[Block]:
        found = [nested for nested in block.blocks if nested.name == "provisioner"]
        addresses = self._configuration.addresses_of(block) if found else []
        return [] if self._permissions.allows("provisioners", *addresses) else found

    def _allows(self, address: str, kind: Kind) -> bool:
        """Whether --allow permits this access for the resource, in every call of its module.

        All calls of a module share the same code, so it cannot be adapted for only some of them.
        """
        blocks = self._configuration.find(without_keys(address))
        addresses = self._configuration.addresses_of(blocks[0]) if blocks else [address]
        return self._permissions.allows(kind, *addresses)

    def _visible_in_code(self) -> Iterator[Adaptation]:
        for block in self._configuration.blocks():
            changes = [
                f"the {' '.join(provisioner.labels)} {SKIPPED_PROVISIONER}"
                for provisioner in self._skipped_provisioners(block)
            ]
            host = block.attribute("host") if block.address == "provider.docker" else None
            if host and host.literal and not host.literal.startswith("unix://"):
                changes.append("the lab's Docker engine is used in place of the provider's host")
            archive = block.attribute("output_path") if "archive_file" in block.labels else None
            if archive and archive.value.startswith('"/'):
                changes.append("its output_path is redirected to the run's folder")
            for address in self._configuration.addresses_of(block) if changes else ():
                yield from (Adaptation(address=address, change=change) for change in changes)
            if block.name == "import" and (target := block.attribute("to")):
                change = "the import block is left out, so the resource is created"
                yield Adaptation(address=target.value, change=change)


def _fixed_subnets(change: Change) -> Iterator[Subnet]:
    is_network = change.type == "docker_network" and change.action != "read"
    for pool in change.after.get("ipam_config") or [] if is_network else []:
        # Skip an invalid subnet and let Docker report it, because Docker's error is clearer.
        with suppress(ValueError):
            yield ip_network(pool.get("subnet") or "", strict=False)


def _machine_settings(
    change: Change, configuration: Configuration
) -> Iterator[tuple[Kind | None, str]]:
    """Describe each setting of this resource that code.py rewrites.

    Each description comes with the --allow kind that would keep the setting, or None if none would.
    """
    values = change.after
    blocks = configuration.find(without_keys(change.address))
    accesses = *machine_access.accesses(change), *machine_access.unknown_accesses(change, blocks)
    yield from ((access.kind, access.adaptation) for access in accesses)
    if change.type == "docker_network":
        for name in values.get("options") or {}:
            if re.search(code.MACHINE_OPTIONS, name):
                yield "drivers", f"the option {name} is left out"
    if change.type not in ("docker_container", "docker_volume"):
        return
    for options in machine_access.volume_options(change):
        if options.get("type") != "tmpfs" and "bind" not in (options.get("o") or ""):
            kind: Kind | None = None if "device" in options else "drivers"
            yield kind, "the volume is replaced by an empty local one, without its driver options"
    if {*re.findall(r"\d+", values.get("cpu_set") or "")} - {*code.CPUS}:
        yield None, "cpu_set is left out, because this machine has fewer CPUs"
    if float(values.get("cpus") or 0) > len(code.CPUS):
        yield None, "cpus is lowered to the number that this machine has"
    labels = (label.get("label") or "" for label in values.get("labels") or [])
    if change.type == "docker_container" and any(re.search(code.PROXY_LABELS, x) for x in labels):
        yield (
            None,
            "its reverse proxy labels are switched off, so that a live proxy ignores the copy",
        )
