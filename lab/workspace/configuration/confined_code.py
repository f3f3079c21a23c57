"""Rewrites the configuration to touch only the run's own objects, and writes it to disk."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from ipaddress import IPv4Network
from pathlib import Path

from lab.drivers.docker import compatibility
from lab.isolation import dockerfiles, ports, subnets
from lab.isolation.adaptation.adapter import Adapter
from lab.isolation.configuration_policy import check_configuration
from lab.isolation.own_paths import OwnPaths
from lab.isolation.rewriting import Confinement, confine
from lab.results.upgrade import Adaptation
from lab.terraform.configuration import CUT_OFF_SUFFIX, Configuration
from lab.terraform.edits import ignoring_changes
from lab.terraform.pins import AWS
from lab.terraform.plan import Plan
from lab.workspace.configuration.cut_off import RunCutOff
from lab.workspace.folder import RunFolder
from lab.workspace.run_state import RunState
from lab.workspace.settings import Settings
from lab.workspace.tools.selection import Tools
from lab.workspace.tools.services import Services


class ConfinedCode:
    def __init__(
        self,
        folder: RunFolder,
        state: RunState,
        settings: Settings,
        services: Services,
        tools: Tools,
    ) -> None:
        self.run_id = folder.id
        self.state = state
        self.settings = settings
        self.services = services
        self.tools = tools
        copy, private = (Path(os.path.realpath(path)) for path in (folder.copy, folder.private))
        self.own_paths = OwnPaths(folder.id, copy, private / "outside")
        self.cut_off = RunCutOff(folder.id, state, settings, services)
        self.adapter = (
            Adapter(
                state.configuration,
                settings.permissions,
                self.own_paths,
                state.copy.root,
                self.cut_off.create_network,
            )
            if settings.adapts
            else None
        )

    @property
    def adaptations(self) -> list[Adaptation]:
        hide = self.state.secrets.hide
        found = self.adapter.adaptations if self.adapter else []
        return [Adaptation(address=each.address, change=hide(each.change)) for each in found]

    def files_for(self, configuration: Configuration) -> dict[Path, bytes]:
        """Return each file's text, rewritten so that it touches only the run's own objects.

        This also fetches any missing providers, and assigns free ports and subnets to the run.
        """
        state, services = self.state, self.services
        check_configuration(configuration, self.settings.permissions, is_adapted=bool(self.adapter))
        services.connect_for(configuration)
        self.tools.provide_for(configuration, services.engine)
        ports.assign_free_ports(state.moved_ports, ports.literal_ports(configuration))
        bridge_id = self.bridge_id(configuration)
        confinement = Confinement(
            run_id=self.run_id,
            ports=state.moved_ports,
            versions=state.provider_versions,
            aws_endpoint=services.start_moto().endpoint if AWS in state.provider_versions else None,
            subnets=self._subnets(configuration),
            own_paths=self.own_paths,
            old_names=state.old_names,
            bridge_id=bridge_id,
            cut_off=self.cut_off.for_rewriting(configuration, bridge_id),
        )
        adapted = self.adapter.adapted(configuration) if self.adapter else configuration
        code = confine(self._ignoring_engine_defaults(adapted), confinement)
        self.cut_off.provide_bridge(code)
        return code

    def learn_from(self, plan: Plan, configuration: Configuration) -> bool:
        """Record the values that are known only after planning, such as computed ports.

        Return True if they change the rewritten code, so that Terraform must plan again.
        """
        state, engine = self.state, self.services.engine
        changed = [
            ports.assign_free_ports(state.moved_ports, ports.unassigned_ports(plan, configuration)),
            state.old_names and state.old_names.learn_from(plan, self.run_id),
            dockerfiles.redirect_old_names(plan, state.copy.root, self.own_paths),
            self.cut_off.learn_from(plan),
            self.adapter
            and self.adapter.learn_from(
                self.cut_off.hidden_in_plan(plan), engine, self.services.on_exit
            ),
        ]
        return any(changed)

    def learn_from_failure(self, output: str) -> bool:
        """Create the networks that a failed plan could not find. Return True to plan again."""
        engine = self.services.engine
        return bool(self.adapter and engine and self.adapter.learn_from_failure(output, engine))

    def write(self) -> None:
        self.state.copy.write_code(self.files_for(self.state.configuration))

    @contextmanager
    def without_cut_off(self) -> Iterator[None]:
        """Take the override files out of the copy for a while. Nothing may be applied meanwhile."""
        code = self.files_for(self.state.configuration)
        own = {file: text for file, text in code.items() if not file.stem.endswith(CUT_OFF_SUFFIX)}
        self.state.copy.write_code(own)
        try:
            yield
        finally:
            self.state.copy.write_code(code)

    def edited_by_hand(self) -> list[Path]:
        """The code files in the run's copy that differ from what the lab wrote."""
        return self.state.copy.differences(self.files_for(self.state.configuration))

    def adopt(self, root: Path) -> None:
        """Use the configuration in the folder `root` for the rest of the run.

        To keep edits that a person made in the run's copy, pass the copy's own root module.
        """
        configuration = Configuration.load(root).without_confinement_files()
        confined = self.files_for(configuration)
        self.state.copy = self.state.copy.with_original(configuration.root)
        self.state.configuration = configuration
        self.state.copy.write_code(confined)

    def switch_to(self, configuration: Configuration, settings: Settings) -> None:
        """Go on with other code, files and versions, and with the same Terraform state."""
        state, old_settings = self.state, self.settings
        self.settings = settings
        self.services.connect_for(configuration)
        self.tools.choose_again(configuration, settings, self.services.engine)
        has_new_code = configuration != state.configuration
        if has_new_code:
            state.copy = state.copy.switched(state.configuration, configuration)
            state.configuration = configuration
        old_inputs, inputs = ((s.assignments, s.variable_files) for s in (old_settings, settings))
        if self.adapter and (has_new_code or inputs != old_inputs):
            self.adapter.switch_to(configuration)

    def _ignoring_engine_defaults(self, configuration: Configuration) -> Configuration:
        """In a bundled scenario, add the attributes that the engine fills in to ignore_changes.

        Otherwise, every apply would replace the hosts.

        A user's configuration is left alone, because their real apply would replace them too.
        """
        ignored = compatibility.attributes_to_ignore(self.services.engine_used)
        if not (ignored and self.settings.bundled):
            return configuration
        return configuration.with_blocks_edited(
            lambda block: ignoring_changes(block, ignored.get(block.address.partition(".")[0], ()))
        )

    def bridge_id(self, configuration: Configuration) -> str | None:
        looks_up = any(b.labels[0] == "docker_network" for b in configuration.blocks("data"))
        engine = self.services.engine
        bridge = engine.inspect("network", "bridge") if engine and looks_up else None
        return bridge["Id"] if bridge else None

    def _subnets(self, configuration: Configuration) -> dict[str, IPv4Network]:
        engine, assigned = self.services.engine, self.state.subnets
        # The cut-off gives each network a subnet itself.
        if not (engine and self.settings.own_subnets) or self.cut_off.is_active:
            return {}
        names = sorted(subnets.networks_without_subnet(configuration))
        # Assign no new subnets if the code uses create_before_destroy: a replacement network would
        # ask for its subnet while the old network still has it.
        for name in () if configuration.creates_before_destroying else names:
            if name not in assigned and (free := subnets.claim(engine, self.services.on_exit)):
                assigned[name] = free
        return {name: assigned[name] for name in names if name in assigned}
