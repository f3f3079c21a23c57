"""Lets a configuration that uses several Docker engines run on the lab's single engine.

Each aliased provider block stands for an engine, and gets a number. If two engines use the same
name or port, that number is worked into the name or port so that they no longer collide.
"""

import re
from collections import Counter
from collections.abc import Iterator

from lab.isolation import old_names
from lab.isolation.expressions import string_list, wrap_if_set
from lab.isolation.machine_access import DOCKER_KINDS
from lab.terraform.configuration import Configuration
from lab.terraform.hcl import Block, Splice
from lab.terraform.plan import Change, Plan

# Each host port is raised by its engine's number times this value. The same port on two engines
# then maps to two different free ports.
PORT_STRIDE = 100_000
# The variable that passes the engine's number to a module. The number cannot be written into the
# module's code, because all calls of the module share that code.
_VARIABLE = "lifecycle_lab_engine"


class SeveralEngines:
    def __init__(self, configuration: Configuration, run_id: str) -> None:
        self._root, self._run_id = configuration.root, run_id
        blocks = (b for b in configuration.blocks("provider") if b.labels[0] == "docker")
        aliases = [alias.literal for block in blocks if (alias := block.attribute("alias"))]
        self._numbers = {alias: number for number, alias in enumerate(aliases, 1)}
        self._shared_names: set[str] = set()
        self._is_needed = False

    def learn_from(self, plan: Plan) -> list[str]:
        """Return the addresses of the resources that have a name or a port in common."""
        changes = [c for c in plan.changes if c.type in DOCKER_KINDS and c.action != "read"]
        uses = Counter(claim for change in changes for claim in _claims(change))
        shared = {claim for claim, count in uses.items() if count > 1 and self._numbers}
        self._is_needed = bool(shared)
        self._shared_names = {
            name.removeprefix(f"{self._run_id}-") for kind, name in shared if kind in DOCKER_KINDS
        }
        return [change.address for change in changes if shared & _claims(change)]

    def adapted(self, configuration: Configuration) -> Configuration:
        if not self._is_needed:
            return configuration
        edited = configuration.with_blocks_edited(self._splices)
        declaration = f'variable "{_VARIABLE}" {{}}\n'.encode()
        modules = configuration.folders - {self._root}
        added = {folder / f"{_VARIABLE}.tf": declaration for folder in modules}
        return Configuration(self._root, {**edited.files, **added})

    def _splices(self, block: Block) -> Iterator[Splice]:
        number = self._number_of(block)
        if block.name == "module" and block.attribute("source"):
            yield from block.insertion(f"{_VARIABLE} = {number}")
        if block.name != "resource" or block.address.partition(".")[0] not in DOCKER_KINDS:
            return
        names = [
            block.attribute("name"),
            block.attribute("network_mode"),
            *(joined.attribute("name") for joined in block.nested("networks_advanced")),
            *(volume.attribute("volume_name") for volume in block.nested("volumes")),
        ]
        own = f'contains({string_list(self._shared_names)}, v) ? format("%s-%d", v, {number}) : v'
        for name in names if self._shared_names else ():
            yield from wrap_if_set(name, own)
        yield from old_names.add_aliases(block, None)
        for ports in block.nested("ports"):
            raised = f"tonumber(v) == 0 ? 0 : v + {PORT_STRIDE} * {number}"
            yield from wrap_if_set(ports.attribute("external"), raised)

    def _number_of(self, block: Block) -> str:
        """HCL for the number of the engine that a resource or a module call uses."""
        chosen = block.attribute("provider") or block.attribute("providers")
        aliases = re.findall(r"\bdocker\.([\w-]+)", chosen.value) if chosen else []
        if aliases and aliases[-1] in self._numbers:
            return str(self._numbers[aliases[-1]])
        return "0" if block.location.file.parent == self._root else f"var.{_VARIABLE}"


def _claims(change: Change) -> set[tuple[str, str]]:
    """The name and the host ports that no other resource on the same engine can have."""
    name, ports = change.after.get("name"), change.after.get("ports") or []
    claims = {(str(p.get("protocol")), str(p["external"])) for p in ports if p.get("external")}
    return claims | ({(change.type, name)} if name else set())
