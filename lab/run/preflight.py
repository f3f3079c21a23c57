"""Finds the mistakes in a scenario that can be found before the run starts."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from lab import bundled
from lab.core.errors import InputError, Location, Refused
from lab.core.messages import InputErrors
from lab.isolation.configuration_policy import check_configuration
from lab.scenario.loader import Scenario, Setup, StepEntry
from lab.steps.base import Preflight
from lab.steps.edit import EditStep
from lab.terraform import providers
from lab.terraform.configuration import Configuration
from lab.terraform.pins import provider_source
from lab.terraform.providers import check_provider_used
from lab.toolchain.programs import Toolchain
from lab.user_files.reader import YamlFile
from lab.workspace.configuration.loading import load_configuration
from lab.workspace.settings import Settings, check_declared


@dataclass(frozen=True)
class Job:
    """A validated scenario and the settings to run it with."""

    scenario: Scenario
    settings: Settings
    # The initial configuration, then the configuration after each step that changes it.
    configurations: tuple[Configuration, ...]
    # The number of the last step to run, or None to run all steps.
    until: int | None = None

    @property
    def configuration(self) -> Configuration:
        return self.configurations[0]

    @property
    def providers(self) -> set[str]:
        """The source addresses of all providers that any step of the scenario will use."""
        return {source for each in self.configurations for source in providers.required(each)}


def prepare(
    scenario: Scenario, settings: Settings, toolchain: Toolchain, *, loads_playbooks: bool = True
) -> Job:
    """Check the scenario, and raise one error that lists all of its mistakes."""
    settings, errors = replace(settings, bundled=scenario.is_bundled), InputErrors()
    if scenario.source.file.resolve().parent == bundled.COURSE:
        # The course has no code or credentials of the user's that could leak.
        settings = replace(settings, allowed=settings.allowed.including("network"))
    preflight = check_setup(scenario.header, scenario.source, settings, toolchain, errors)
    preflight.stop = toolchain.stop if loads_playbooks else None
    configurations = [preflight.configuration]
    # Stop checking edit steps after a refusal or a failed edit. Each edit checks the whole
    # configuration again and may depend on earlier edits, so it would only repeat those errors.
    checks_edits = not any(isinstance(error, Refused) for error in errors.found)
    for entry in scenario.entries:
        is_edit, known = isinstance(entry.step, EditStep), len(errors.found)
        if checks_edits or not is_edit:
            with errors.collecting():
                check_step(entry, preflight)
        elif entry.step.id:
            preflight.earlier[entry.step.id] = entry.kind
        checks_edits &= not (is_edit and len(errors.found) > known)
        if preflight.configuration is not configurations[-1]:
            configurations.append(preflight.configuration)
    job = Job(scenario, preflight.settings, tuple(configurations))
    for name in scenario.header.providers if checks_edits else ():
        with errors.collecting(), _errors_at(scenario.source.location(["providers", name])):
            check_provider_used(name, job.providers)
    errors.raise_if_any()
    return job


def check_setup(
    setup: Setup, source: YamlFile, settings: Settings, toolchain: Toolchain, errors: InputErrors
) -> Preflight:
    """Load and check the configuration. Mistakes that still let it load are added to `errors`."""
    pinned = {provider_source(name): version for name, version in setup.providers.items()}
    settings = replace(
        settings,
        providers=pinned | dict(settings.providers),
        scenario_files=tuple(setup.var_files),
        terraform_workspace=settings.terraform_workspace or setup.workspace,
        own_subnets=True,
        allowed=settings.allowed.including(*setup.allow),
    )
    with _errors_at(source.location(["terraform"])):
        configuration = load_configuration(setup.terraform, settings, toolchain)
    with _errors_at(source.location(["workspace"])):
        settings = settings.for_project(configuration)
    # Nothing else can be checked if it is unclear which providers the configuration uses.
    providers.required(configuration)
    with errors.collecting():
        check_configuration(configuration, settings.permissions)
    with errors.collecting():
        settings.check(configuration)
    for name in setup.vars:
        with errors.collecting(), _errors_at(source.location(["vars", name])):
            check_declared(configuration, {name: None})
    return Preflight(configuration, settings, set(setup.vars))


def check_step(entry: StepEntry, preflight: Preflight) -> None:
    try:
        with _errors_at(entry.location):
            entry.step.preflight(preflight)
            if entry.step.id in preflight.earlier:
                raise InputError(f'two steps have the id "{entry.step.id}". Rename one.')
    finally:
        # Record the id even if the step has a mistake, so that later steps that refer to it do not
        # get an error too.
        if entry.step.id:
            preflight.earlier.setdefault(entry.step.id, entry.kind)


@contextmanager
def _errors_at(location: Location) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise type(error)(str(error), location) from None
