"""The workspace: one configuration, confined, with its tools and its state."""

import json
import secrets
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from ipaddress import IPv4Network
from pathlib import Path
from typing import Any

from lab.drivers import moto, terraform
from lab.drivers.docker.engine import Engine
from lab.drivers.moto import Moto
from lab.drivers.process import Finished
from lab.drivers.terraform import Terraform, Variables
from lab.model.errors import InputError, LabError, ToolError
from lab.model.hosts import Host
from lab.model.pins import AWS, DOCKER, TOOLS, Pin
from lab.model.plan import Plan
from lab.model.secrets import Secrets, marked_values
from lab.model.state import State
from lab.model.stop import Stop
from lab.toolchain import mirror, node_image
from lab.toolchain.programs import Program, Toolchain
from lab.workspace import cleanup, interference, ports, providers, subnets
from lab.workspace.configuration import Configuration
from lab.workspace.confine import Confinement, confine, literal_ports
from lab.workspace.copy import Copy
from lab.workspace.diagnosis import SCENARIO_VARIABLES, Diagnosis
from lab.workspace.environment import tool_environment
from lab.workspace.folder import RunFolder
from lab.workspace.guard import Guard
from lab.workspace.hosts import find_hosts
from lab.workspace.log import Log
from lab.workspace.screen import screen
from lab.workspace.settings import Settings


@dataclass(frozen=True)
class SavedPlan:
    plan: Plan
    file: Path


class Workspace:
    """Steps change `configuration` and `variables`; the copy follows before each plan."""

    def __init__(
        self,
        folder: RunFolder,
        configuration: Configuration,
        settings: Settings,
        toolchain: Toolchain,
    ) -> None:
        self.folder = folder
        self.configuration = configuration
        self.settings = settings
        self.stop: Stop = toolchain.stop
        self.variables: dict[str, Any] = {}
        self.secrets = Secrets()
        self.engine: Engine | None = None
        self.moto: Moto | None = None
        self.tool: Program
        self.providers: dict[str, Program] = {}
        self.copy: Copy
        # Closed first when the run ends, kept or not.
        self.resources = ExitStack()
        self.toolchain = toolchain
        self._lab_variables = {"lab_run_id": folder.id}
        self.moved_ports: dict[int, int] = {}
        self.subnets: dict[str, IPv4Network] = {}
        self._initialised_for: object = None
        self._mid_apply = False

    def open(self, copy: Copy | None = None) -> None:
        """Get the tools, and make the copy unless there is one. Docker gets nothing yet."""
        self._connect(self.configuration)
        self.tool = self.toolchain.tool(self.settings.tool)
        self._provide(self.configuration)
        self.copy = copy or Copy.make(self.configuration, self.folder.copy)
        self.folder.mark(self.copy.root, docker=self.engine is not None)

    def close(self, keep: bool = False) -> None:
        try:
            self.resources.close()
            if keep:
                cleanup.end_processes(self.folder)
            else:
                cleanup.tear_down(self.folder, self.engine, mid_apply=self._mid_apply)
        finally:
            if self.engine:
                self.engine.close()

    @property
    def pins(self) -> tuple[Pin, ...]:
        return (self.tool.pin, *(self.providers[source].pin for source in sorted(self.providers)))

    @property
    def environment(self) -> dict[str, str]:
        own = not self.settings.bundled
        everything = own and self.settings.allow_unconfined
        base = tool_environment(self.folder, variables=own, everything=everything)
        return base | (self.engine.environment if self.engine else {})

    def docker(self) -> Engine:
        if not self.engine:
            raise InputError("this step needs hosts, but the configuration does not use Docker.")
        return self.engine

    def log(self, name: str) -> Log:
        return Log(self.folder.path / f"{name}.log", self.secrets)

    def state(self) -> State:
        return terraform.read_state(self.copy.root)

    def hosts(self) -> list[Host]:
        return find_hosts(self.state(), self.docker(), self.folder, self.copy.root)

    def switch(self, pin: Pin) -> None:
        """Go on with another tool, or another version of a provider, on the same state."""
        if pin.name in TOOLS:
            self.tool = self.toolchain.program(pin)
        else:
            self.providers[pin.name] = self.toolchain.program(pin, self.tool.pin.name)

    def follow(self, root: Path) -> None:
        """Go on with the configuration in another folder, or as it now is in the copy."""
        configuration = Configuration.load(root).without_additions()
        confined = self.confined(configuration)
        self.configuration, self.copy = configuration, self.copy.following(configuration.root)
        self.copy.hold(confined)

    def edited_by_hand(self) -> list[Path]:
        """The files of the copy that are not as the lab wrote them."""
        return self.copy.differences(self.confined(self.configuration))

    def render(self) -> None:
        """Write the confined configuration into the copy."""
        self.copy.hold(self.confined(self.configuration))

    def confined(self, configuration: Configuration) -> dict[Path, bytes]:
        screen(configuration, self.settings.trusted)
        self._connect(configuration)
        self._provide(configuration)
        if AWS in self.providers and not self.moto:
            self.moto = Moto(self.folder.private, self.environment, self.stop)
            self.resources.callback(self.moto.close)
        ports.move(self.moved_ports, literal_ports(configuration))
        versions = {source: program.pin.version for source, program in self.providers.items()}
        endpoint, addressed = (
            self.moto.endpoint if self.moto else None,
            self._subnets(configuration),
        )
        to = Confinement(self.folder.id, self.moved_ports, versions, endpoint, addressed)
        return confine(configuration, to)

    def plan(self, log: Log, replace: Sequence[str] = (), destroy: bool = False) -> SavedPlan:
        """A plan that has passed the guard."""
        tool = self.ready(log)
        file = self.folder.private / f"{secrets.token_hex(4)}.tfplan"
        finished = tool.plan(file, self.given_variables(), replace, destroy)
        if finished.code != 0:
            raise self._failure("plan", finished, log)
        plan = tool.show(file)
        if ports.move(self.moved_ports, ports.unmoved(plan)):
            return self.plan(log, replace, destroy)
        return self.accept(finished, SavedPlan(plan, file), log)

    def accept(self, finished: Finished, saved: SavedPlan, log: Log) -> SavedPlan:
        self.secrets.learn(saved.plan.secrets)
        log.write("terraform plan", finished.stdout + finished.stderr)
        self.guard(saved.plan)
        return saved

    def guard(self, plan: Plan) -> None:
        trusted = self.settings.trusted
        Guard(self.folder.id, self.configuration, self.copy, self.engine, trusted).check(plan)

    @contextmanager
    def applying(self) -> Iterator[None]:
        """If this is cut short, the clean-up watches for objects that arrive late."""
        self._mid_apply = True
        yield
        self._mid_apply = False

    def apply(self, saved: SavedPlan, log: Log) -> None:
        with self.applying():
            finished = self._terraform().apply(saved.file)
            if finished.code < 0:
                raise ToolError(f"Terraform was killed by signal {-finished.code}")
        self._learn_new_secrets(saved.plan)
        if finished.code != 0:
            raise self._failure("apply", finished, log)
        log.write("terraform apply", finished.stdout + finished.stderr)

    def park_apply(self, log: Log) -> subprocess.Popen[bytes]:
        output = self.folder.private / "parked.log"
        return self.ready(log).park_at_prompt(self.given_variables(), output)

    def _subnets(self, configuration: Configuration) -> dict[str, IPv4Network]:
        if not (self.engine and self.settings.own_subnets):
            return {}
        names = sorted(subnets.unaddressed_networks(configuration))
        # A network that is replaced in this order would ask for the subnet that it still holds.
        overlaps = any(b"create_before_destroy" in code for code in configuration.files.values())
        for name in () if overlaps else names:
            if name not in self.subnets and (free := subnets.claim(self.engine, self.resources)):
                self.subnets[name] = free
        return {name: self.subnets[name] for name in names if name in self.subnets}

    def _connect(self, configuration: Configuration) -> None:
        needed = providers.needed(configuration)
        if AWS in needed:
            moto.require()
        if not self.engine and DOCKER in needed:
            self.engine = Engine()
            self.folder.mark(self.folder.root, docker=True)

    def _provide(self, configuration: Configuration) -> None:
        for source in providers.needed(configuration):
            if source not in self.providers:
                self.providers[source] = providers.choose(
                    source, configuration, self.settings, self.toolchain, self.tool.pin.name
                )
        wanted = "lab_node_image" in configuration.variables
        if wanted and self.engine and "lab_node_image" not in self._lab_variables:
            self._lab_variables["lab_node_image"] = node_image.provide(self.toolchain, self.engine)

    @property
    def terraform_environment(self) -> dict[str, str]:
        settings = {"TF_CLI_CONFIG_FILE": str(self.folder.private / "mirror" / "terraformrc")}
        # Less garbage collection, where no provider is large.
        return (
            self.environment | (self.moto.environment if self.moto else {"GOGC": "400"}) | settings
        )

    def _terraform(self) -> Terraform:
        return Terraform(self.tool.path, self.copy.root, self.terraform_environment, self.stop)

    def ready(self, log: Log) -> Terraform:
        """Terraform, in a copy that is up to date and initialised."""
        self.secrets.learn(self.settings.sensitive_values(self.configuration, self.variables))
        self.render()
        if not self.is_initialised_for(self.configuration):
            mirror.lay_out(self.folder.private / "mirror", self.providers.values())
            (self.copy.root / providers.LOCK_FILE).unlink(missing_ok=True)
            if (finished := self._terraform().init()).code != 0:
                raise self._failure("init", finished, log)
            self._initialised_for = (self.pins, self.configuration.module_calls)
        return self._terraform()

    def is_initialised_for(self, configuration: Configuration) -> bool:
        return self._initialised_for == (self.pins, configuration.module_calls)

    def given_variables(
        self, variables: Mapping[str, Any] | None = None, folder: Path | None = None
    ) -> Variables:
        """With the scenario's variables as they are now, or else these, in a file in `folder`."""
        declared, values = self.configuration.variables, variables or self.variables
        file = (folder or self.folder.private) / SCENARIO_VARIABLES
        file.write_text(json.dumps({k: v for k, v in values.items() if k in declared}))
        own = [f"{k}={v}" for k, v in self._lab_variables.items() if k in declared]
        given = [path.absolute() for path in self.settings.variable_files]
        files = [*self.settings.scenario_files, file, *given]
        return Variables(files, [*self.settings.assignments, *own])

    def _learn_new_secrets(self, plan: Plan) -> None:
        """Values that were unknown in the plan, such as a new key."""
        state, marks = self.state(), {c.address: c.after_marks for c in plan.changes}
        self.secrets.learn(state.secrets)
        for instance in state.instances:
            self.secrets.learn(marked_values(instance.attributes, marks.get(instance.address)))

    def _failure(self, command: str, finished: Finished, log: Log) -> LabError:
        log.write(f"terraform {command}", finished.stdout + finished.stderr)
        interference.rule_out(self.folder, self.engine)
        variables, scrap = self.given_variables(), self.folder.private / "scrap.tfplan"
        given = (self._terraform(), self.configuration, self.copy, variables, self.secrets, scrap)
        return Diagnosis(*given).of(command, finished)
