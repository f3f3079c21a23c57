"""Plans the user's root module against a copy of its state, without changing anything."""

import json
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from lab.core.errors import InputError, ToolError, display_path
from lab.drivers.docker.engine import ObjectKind
from lab.drivers.docker.inspection import Inspector
from lab.drivers.terraform import Variables, first_error
from lab.forecast.context import ForecastContext
from lab.forecast.plans import replanning
from lab.forecast.plans.plan_file import PlanToForecast
from lab.forecast.plans.user_terraform import UserTerraform
from lab.planner import state_copy
from lab.planner.cli_arguments import planning_options
from lab.planner.project import UserProject
from lab.planner.real_state import RealState, provider_of
from lab.terraform import providers
from lab.terraform.configuration import Configuration
from lab.terraform.pins import LOCK_FILE
from lab.terraform.plan import Change, Plan
from lab.workspace.settings import Settings
from lab.workspace.tools import interference


@dataclass(frozen=True)
class LocalStatePlanner:
    context: ForecastContext

    @property
    def project(self) -> UserProject:
        return self.context.project

    def plan(self) -> PlanToForecast:
        asked = self.context.options
        is_in_place = not (asked.is_live or asked.state_file)
        if is_in_place:
            configuration, settings = replanning.checked_configuration(self.context)
            real = self._local_state(configuration)
        else:
            prepared = self.context.replanning
            configuration, settings, real = (
                prepared.configuration,
                prepared.settings,
                prepared.state,
            )
        state = real.document
        versions = state_copy.locked_docker_versions(self.project.root / LOCK_FILE)
        sources = {*providers.required(configuration), *map(provider_of, real.resources)}
        uses_docker = bool(versions) or any(map(state_copy.is_docker, sources))
        stopped: list[Change] = []
        if uses_docker:
            self._require_engine_of_state(state)
        if uses_docker and state_copy.refresh_deletes_stopped(versions):
            safe = state_copy.without_must_run(state, real.origin)
            stopped = self._stopped_containers(state)
            # The planner turns must_run off by itself.
            state = state_copy.without_containers(
                safe if is_in_place else state, {container.before["id"] for container in stopped}
            )
        if is_in_place:
            plan = self._plan_in_place(state, settings, uses_docker)
        else:
            plan = self._plan_copy(replace(real, document=state))
        self._require_same_engine(plan)
        warnings = [
            f"{container.address} is stopped. With a docker provider older than version 4, "
            "your own `terraform plan` will delete it, even if you never apply. "
            "Start the container first, or save its files now."
            for container in stopped
        ]
        ids = frozenset(container.before["id"] for container in stopped)
        return PlanToForecast(_with_deletions(plan, stopped), warnings, deleted_by_refresh=ids)

    def _local_state(self, configuration: Configuration) -> RealState:
        """The state as it is stored. The user's own Terraform decrypts or converts it."""
        # `terraform init` makes no folder if it has nothing to install.
        if providers.required(configuration) or not self.project.state():
            self.project.require_initialised()
        if message := self.project.lock_message():
            raise ToolError(message)
        document, file = self.project.state(), self.project.state_file()
        if not (document and file):
            raise InputError(
                f"the folder {self.project.root.name} has no state. Nothing has been applied."
            )
        replanning.require_harmless_state(state := RealState(document, file))
        return state

    def _plan_copy(self, state: RealState) -> Plan:
        prepared, log = self.context.replanning, self.context.log("plan")
        planner, configuration = prepared.planner, prepared.configuration
        if left_out := planner.plannable(configuration, prepared.settings).left_out:
            raise InputError(f"only --live can plan {min(left_out)} with this state. Pass --live.")
        attempt = planner.plan(configuration, prepared.settings, state, log)
        if attempt.plan:
            log.file.unlink(missing_ok=True)
            return attempt.plan
        error = attempt.errors[0]
        cause = ": ".join(filter(None, (error.location, error.address, error.message[:600])))
        raise InputError(
            f"terraform plan failed: {cause}\n  Terraform's output: {display_path(log.file)}"
        )

    def _plan_in_place(
        self, state: Mapping[str, Any], settings: Settings, uses_docker: bool
    ) -> Plan:
        """Plan in the user's folder, with the providers that are installed there."""
        options = planning_options(self.context.options.environment)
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
