"""Plans the user's root module against a copy of its local state, without changing anything."""

import json
import re
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from lab.core.errors import InputError, Location, Refused, ToolError, display_path
from lab.drivers.docker.endpoint import selected_endpoint
from lab.drivers.docker.engine import ObjectKind
from lab.drivers.docker.inspection import Inspector
from lab.drivers.terraform import Variables, first_error
from lab.forecast.containers.planned.provider_hosts import how_to_select, is_same_engine
from lab.forecast.context import ForecastContext
from lab.forecast.plans.plan_file import PlanToForecast
from lab.forecast.plans.user_terraform import UserTerraform
from lab.isolation.configuration_policy import COMPUTING_PROVIDERS, reaches_outside
from lab.planner import state_copy
from lab.planner.cli_arguments import planning_options
from lab.planner.project import ASK_FOR_A_PLAN, UserProject
from lab.terraform import providers
from lab.terraform.configuration import Configuration
from lab.terraform.pins import AWS, DOCKER, LOCK_FILE, PROVIDERS
from lab.terraform.plan import Change, Plan
from lab.workspace.settings import Settings
from lab.workspace.tools import interference

_HARMLESS_PROVIDERS = {
    *PROVIDERS,
    *COMPUTING_PROVIDERS,
    "hashicorp/template",
    providers.BUILT_IN,
} - {AWS}
# A state names a provider as provider["registry.terraform.io/hashicorp/null"].alias
_PROVIDER_IN_STATE = re.compile(r'provider\["([^"]+)"\]')


@dataclass(frozen=True)
class LocalStatePlanner:
    context: ForecastContext

    @property
    def project(self) -> UserProject:
        return self.context.project

    def plan(self) -> PlanToForecast:
        asked = self.context.options
        settings = Settings.from_options(var=asked.variables, var_file=asked.variable_files)
        configuration = self.project.configuration()
        self._require_safe_to_plan(configuration)
        self.project.require_initialised()
        settings.check(configuration)
        options = planning_options(asked.environment)
        state, state_file = self._read_state()
        env_assignments = [o.partition("=")[2] for o in options if o.lstrip("-").startswith("var=")]
        all_settings = replace(settings, assignments=(*env_assignments, *settings.assignments))
        self.context.secrets.add(all_settings.sensitive_values(configuration, {}))

        versions = state_copy.locked_docker_versions(self.project.root / LOCK_FILE)
        stopped: list[Change] = []
        uses_docker = bool(versions) or DOCKER in providers.required(configuration)
        if uses_docker:
            self._require_engine_of_state(state)
        if uses_docker and state_copy.refresh_deletes_stopped(versions):
            safe = state_copy.without_must_run(state, state_file)
            stopped = self._stopped_containers(state)
            state = state_copy.without_containers(
                safe, {container.before["id"] for container in stopped}
            )
        plan = self._run_plan(state, settings, options, uses_docker)
        self._require_same_engine(plan)
        warnings = [
            f"{container.address} is stopped. With a docker provider older than version 4, "
            "your own `terraform plan` will delete it, even if you never apply. "
            "Start the container first, or save its files now."
            for container in stopped
        ]
        return PlanToForecast(_with_deletions(plan, stopped), warnings)

    def _read_state(self) -> tuple[dict[str, Any], Path]:
        if message := self.project.lock_message():
            raise ToolError(message)
        state, file = self.project.state(), self.project.state_file()
        if not (state and file):
            raise InputError(
                f"the folder {self.project.root.name} has no state. Nothing has been applied."
            )
        # Check the providers in the state too. Terraform still runs the provider of a resource
        # that was removed from the configuration.
        for resource in state.get("resources", []):
            named = _PROVIDER_IN_STATE.search(resource.get("provider", ""))
            if named and providers.plain_source(named[1]) not in _HARMLESS_PROVIDERS:
                raise Refused(
                    "the lab will not run `terraform plan`, because the state contains "
                    f"{resource['type']}.{resource['name']}, whose provider could reach real "
                    f"infrastructure or run programs. {ASK_FOR_A_PLAN}",
                    Location(file),
                )
        return state, file

    def _run_plan(
        self, state: Mapping[str, Any], settings: Settings, options: list[str], uses_docker: bool
    ) -> Plan:
        private, engine = self.context.folder.private, self.context.engine if uses_docker else None
        (copy := private / "copy.tfstate").write_text(json.dumps(state))
        # Give Terraform an empty CLI configuration. A dev_overrides block in the user's own could
        # swap in a provider that the lock file does not name.
        (cli_settings := private / "terraformrc").touch()
        environment = {
            "TF_CLI_CONFIG_FILE": str(cli_settings),
            "TF_CLI_ARGS_plan": shlex.join(options),
            **(engine.environment if engine else {}),
        }
        terraform = UserTerraform(self.context).at_version(
            state.get("terraform_version", ""), exactly=False, extra_environment=environment
        )
        variables = Variables([f.absolute() for f in settings.variable_files], settings.assignments)
        finished = terraform.plan(private / "plan", variables, state=copy)
        # Check stderr too: Terraform 1.15 reports a missing -var-file, but still exits with 0.
        if finished.code != 0 or "Error: " in finished.stderr:
            (log := self.context.log("plan")).write("terraform plan", finished.stderr)
            interference.check_disk_and_docker(self.context.folder, engine)
            cause = self.context.secrets.hide(first_error(finished))[:600]
            raise InputError(
                f"terraform plan failed: {cause}\n  Terraform's output: {display_path(log.file)}"
            )
        return terraform.show(private / "plan")

    def _require_safe_to_plan(self, configuration: Configuration) -> None:
        backends = [
            block
            for terraform in configuration.blocks("terraform")
            for block in terraform.blocks
            if block.name in ("backend", "cloud")
        ]
        if self.project.backend != "local" or any(b.labels != ("local",) for b in backends):
            raise InputError(f"the lab can only plan with local state. {ASK_FOR_A_PLAN}")
        for use in providers.uses(configuration):
            if use.source not in _HARMLESS_PROVIDERS or reaches_outside(use):
                raise InputError(
                    f"the lab will not run `terraform plan`, because {use.block.address} could "
                    f"reach real infrastructure or run programs. {ASK_FOR_A_PLAN}",
                    use.block.location,
                )
            host = use.block.attribute("host") if use.block.name == "provider" else None
            if (
                host
                and host.literal
                and not is_same_engine(host.literal, selected_endpoint().address)
            ):
                raise InputError(
                    f"the lab will not run `terraform plan`, because {use.block.address} uses "
                    f"another engine than the one at {selected_endpoint().address}. "
                    f"{how_to_select(host.literal)}, and run the forecast again.",
                    use.block.location,
                )

    def _require_engine_of_state(self, state: Mapping[str, Any]) -> None:
        """Raise if the engine has none of the state's containers or networks.

        A plan against the wrong engine only creates containers, and so would seem to erase nothing.
        A state without containers is checked by its volumes.
        """
        kind: ObjectKind = "container" if _ids_in(state, "container") else "volume"
        kinds: tuple[ObjectKind, ...] = (kind, "network")
        engine = self.context.engine
        ids = [(each, id_) for each in kinds for id_ in _ids_in(state, each)]
        if _ids_in(state, kind) and not any(engine.inspect(*found) for found in ids):
            raise InputError(
                f"none of the state's {kind}s is on the engine at {engine.address}. If they were "
                "all removed, pass your own plan with --plan. Otherwise, set DOCKER_HOST to the "
                "engine that the configuration's provider uses."
            )

    def _stopped_containers(self, state: Mapping[str, Any]) -> list[Change]:
        inspector = Inspector(self.context.engine)
        return [
            container
            for container in state_copy.containers(state)
            if container.before.get("must_run")
            and (found := inspector.container(container.before["id"]))
            and not found.is_running
        ]

    def _require_same_engine(self, plan: Plan) -> None:
        """Raise if a container that the plan keeps is not on the lab's Docker engine.

        A missing container means that the provider uses a different engine. The lab has not checked
        that engine for stopped containers, which a refresh may delete.
        """
        for change in plan.changes:
            if change.type != "docker_container" or not change.before or change.destroys:
                continue
            if not Inspector(self.context.engine).container(change.before["id"]):
                raise InputError(
                    f"{change.address} is not on the engine at {self.context.engine.address}. "
                    "Set DOCKER_HOST to the engine that the configuration's provider uses."
                )


def _ids_in(state: Mapping[str, Any], kind: ObjectKind) -> list[str]:
    """The ids of the state's objects, except containers that remove themselves on exit."""
    return [
        values["id"]
        for resource in state.get("resources", [])
        if resource["type"] == f"docker_{kind}" and resource.get("mode") == "managed"
        for instance in resource["instances"]
        if (values := instance.get("attributes") or {}).get("id") and not values.get("rm")
    ]


def _with_deletions(plan: Plan, stopped: Sequence[Change]) -> Plan:
    """Add a deletion to the plan for each stopped container that the user's refresh will delete.

    A container that the apply then creates again is shown as replaced.
    """
    current = {container.address: container for container in stopped if not container.is_deposed}
    changes = [
        replace(
            change,
            action="replace",
            because=("must_run",),
            reason="attributes",
            before=current[change.address].before,
        )
        if change.address in current and change.action == "create"
        else change
        for change in plan.changes
    ]
    replaced = {change.before.get("id") for change in changes}
    deleted = [container for container in stopped if container.before["id"] not in replaced]
    return replace(plan, changes=(*changes, *deleted))
