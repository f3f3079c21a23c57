"""Gives a forecast what it needs to plan a private copy of its root module."""

from dataclasses import dataclass, replace

from lab.core.errors import InputError, Location, Refused
from lab.drivers.docker.endpoint import selected_endpoint
from lab.forecast.containers.planned.provider_hosts import how_to_select, is_same_engine
from lab.forecast.context import ForecastContext
from lab.forecast.plans.user_terraform import UserTerraform
from lab.isolation.configuration_policy import reaches_outside
from lab.planner.backend import Backend
from lab.planner.cli_arguments import planning_options
from lab.planner.planner import Planner
from lab.planner.project import ASK_FOR_A_PLAN
from lab.planner.real_state import RealState, StateChoice, provider_of, read_state
from lab.planner.state_copy import is_docker
from lab.terraform import providers
from lab.terraform.configuration import Configuration
from lab.terraform.pins import HARMLESS_PROVIDERS
from lab.workspace.settings import Settings

_HARMLESS_PROVIDERS = {*HARMLESS_PROVIDERS, providers.BUILT_IN}
_ADVICE = f"{ASK_FOR_A_PLAN} Or pass --live, to plan with your own backend and credentials."


@dataclass(frozen=True)
class Replanning:
    planner: Planner
    configuration: Configuration
    settings: Settings
    state: RealState


def prepare(context: ForecastContext) -> Replanning:
    """Raises a LabError with the reason if the lab may not plan there."""
    asked, project = context.options, context.project
    configuration, settings = checked_configuration(context)
    choice = StateChoice(asked.state_file, asked.is_live)
    state = read_state(choice, project, configuration, settings, context.folder, context.toolchain)
    if not asked.is_live:
        require_harmless_state(state)
    if not asked.tool and settings.registry == project.tool:
        version = state.document.get("terraform_version", "")
        settings = replace(settings, tool=UserTerraform(context).program(version).path)
    # This planner needs no closing: it starts moto only for aws without --live, which is refused.
    planner = Planner(project, context.folder, context.toolchain, context.secrets, asked.is_live)
    return Replanning(planner, configuration, settings, state)


def checked_configuration(context: ForecastContext) -> tuple[Configuration, Settings]:
    asked, project = context.options, context.project
    settings = Settings.from_options(
        tool=asked.tool,
        workspace=project.workspace,
        var=asked.variables,
        var_file=asked.variable_files,
    )
    configuration = project.configuration()
    needs_local_state = not (asked.is_live or asked.state_file)
    if needs_local_state and {project.backend, Backend.of(project).type} != {"local"}:
        raise InputError(f"the lab can only plan with local state. {_ADVICE}")
    _require_safe_to_plan(configuration, asked.is_live)
    settings.check(configuration)
    options = planning_options(asked.environment)
    inherited = [o.partition("=")[2] for o in options if o.lstrip("-").startswith("var=")]
    with_inherited = replace(settings, assignments=(*inherited, *settings.assignments))
    context.secrets.add(with_inherited.sensitive_values(configuration, {}))
    return configuration, settings.for_project(configuration)


def require_harmless_state(state: RealState) -> None:
    """Terraform still runs the provider of a resource that was removed from the configuration."""
    for resource in state.resources:
        if (source := provider_of(resource)) and source not in _HARMLESS_PROVIDERS:
            raise Refused(
                "the lab will not run `terraform plan`, because the state contains "
                f"{resource['type']}.{resource['name']}, whose provider could reach real "
                f"infrastructure or run programs. {_ADVICE}",
                Location(state.origin),
            )


def _require_safe_to_plan(configuration: Configuration, is_live: bool) -> None:
    for use in providers.uses(configuration):
        if not is_live and (use.source not in _HARMLESS_PROVIDERS or reaches_outside(use)):
            raise InputError(
                f"the lab will not run `terraform plan`, because {use.block.address} could "
                f"reach real infrastructure or run programs. {_ADVICE}",
                use.block.location,
            )
        # Even with --live, the forecast reads the containers' files on the selected engine.
        is_engine = use.block.name == "provider" and is_docker(use.source)
        host = use.block.attribute("host") if is_engine else None
        if host and host.literal and not is_same_engine(host.literal, selected_endpoint().address):
            raise InputError(
                f"the lab will not run `terraform plan`, because {use.block.address} uses "
                f"another engine than the one at {selected_endpoint().address}. "
                f"{how_to_select(host.literal)}, and run the forecast again.",
                use.block.location,
            )
