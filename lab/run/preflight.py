"""Finds the mistakes in a scenario that can be found before the run starts."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from lab.core.errors import InputError, Location, suggestion
from lab.isolation.configuration_policy import check_configuration
from lab.scenario.loader import Scenario, Setup, StepEntry
from lab.steps.base import Preflight
from lab.terraform import providers
from lab.terraform.configuration import Configuration
from lab.terraform.pins import provider_source, short_name
from lab.user_files.reader import YamlFile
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


def prepare(scenario: Scenario, settings: Settings) -> Job:
    settings = replace(settings, bundled=scenario.is_bundled)
    preflight = check_setup(scenario.header, scenario.source, settings)
    configurations = [preflight.configuration]
    for entry in scenario.entries:
        check_step(entry, preflight)
        if preflight.configuration is not configurations[-1]:
            configurations.append(preflight.configuration)
    job = Job(scenario, preflight.settings, tuple(configurations))
    for name in scenario.header.providers:
        with _errors_at(scenario.source.location(["providers", name])):
            check_provider_used(name, job.providers)
    return job


def check_setup(setup: Setup, source: YamlFile, settings: Settings) -> Preflight:
    pinned = {provider_source(name): version for name, version in setup.providers.items()}
    settings = replace(
        settings,
        providers=pinned | dict(settings.providers),
        scenario_files=tuple(setup.var_files),
        own_subnets=True,
    )
    with _errors_at(source.location(["terraform"])):
        configuration = Configuration.load(setup.terraform)
    check_configuration(configuration, settings.trusted)
    settings.check(configuration)
    for name in setup.vars:
        with _errors_at(source.location(["vars", name])):
            check_declared(configuration, {name: None})
    return Preflight(configuration, settings, set(setup.vars))


def check_step(entry: StepEntry, preflight: Preflight) -> None:
    with _errors_at(entry.location):
        entry.step.preflight(preflight)
        if entry.step.id in preflight.earlier:
            raise InputError(f'two steps have the id "{entry.step.id}". Rename one.')
    if entry.step.id:
        preflight.earlier[entry.step.id] = entry.kind


def check_provider_used(name: str, sources: set[str]) -> None:
    if provider_source(name) not in sources:
        hint = suggestion(short_name(name), map(short_name, sorted(sources)))
        raise InputError(f'no configuration uses the provider "{short_name(name)}". {hint}')


@contextmanager
def _errors_at(location: Location) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise type(error)(str(error), location) from None
