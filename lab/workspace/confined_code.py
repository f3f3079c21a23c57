"""Confines the run's current configuration, and writes the result to the run's copy."""

from dataclasses import dataclass
from ipaddress import IPv4Network
from pathlib import Path

from lab.drivers.docker import compatibility
from lab.isolation import ports, subnets
from lab.isolation.configuration_policy import check_configuration
from lab.isolation.rewriting import Confinement, confine, literal_ports
from lab.terraform.configuration import Configuration
from lab.terraform.edits import ignoring_changes
from lab.terraform.hcl import spliced
from lab.terraform.pins import AWS
from lab.workspace.run_state import RunState
from lab.workspace.services import Services
from lab.workspace.settings import Settings
from lab.workspace.tools import Tools


@dataclass(frozen=True)
class ConfinedCode:
    run_id: str
    state: RunState
    settings: Settings
    services: Services
    tools: Tools

    def files_for(self, configuration: Configuration) -> dict[Path, bytes]:
        """Return the confined text of each file.

        This also fetches any missing providers, and assigns free ports and subnets to the run.
        """
        state, services = self.state, self.services
        check_configuration(configuration, self.settings.trusted)
        services.connect_for(configuration)
        self.tools.provide_for(configuration, services.engine)
        ports.assign_free_ports(state.moved_ports, literal_ports(configuration))
        confinement = Confinement(
            run_id=self.run_id,
            ports=state.moved_ports,
            versions=state.provider_versions,
            aws_endpoint=services.start_moto().endpoint if AWS in state.provider_versions else None,
            subnets=self._subnets(configuration),
        )
        return confine(self._ignoring_engine_defaults(configuration), confinement)

    def write(self) -> None:
        self.state.copy.write_code(self.files_for(self.state.configuration))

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

    def _ignoring_engine_defaults(self, configuration: Configuration) -> Configuration:
        """Keep an engine's own defaults from replacing the hosts of a bundled scenario.

        A user's configuration is left alone, because the same would happen in their real apply.
        """
        ignored = compatibility.attributes_to_ignore(self.services.engine_used)
        for file in configuration.files if ignored and self.settings.bundled else ():
            splices = [
                splice
                for block in configuration.parsed(file).nested("resource")
                for splice in ignoring_changes(block, ignored.get(block.labels[0], ()))
            ]
            configuration = configuration.with_file(
                file, spliced(configuration.files[file], splices)
            )
        return configuration

    def _subnets(self, configuration: Configuration) -> dict[str, IPv4Network]:
        engine, assigned = self.services.engine, self.state.subnets
        if not (engine and self.settings.own_subnets):
            return {}
        names = sorted(subnets.networks_without_subnet(configuration))
        # Assign no new subnets if the code uses create_before_destroy: a replacement network would
        # ask for its subnet while the old network still has it.
        overlaps = any(b"create_before_destroy" in code for code in configuration.files.values())
        for name in () if overlaps else names:
            if name not in assigned and (free := subnets.claim(engine, self.services.on_exit)):
                assigned[name] = free
        return {name: assigned[name] for name in names if name in assigned}
