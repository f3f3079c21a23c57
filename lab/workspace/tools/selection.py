"""Chooses and fetches a run's tool (Terraform or OpenTofu), providers and image for the hosts."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property, partial
from typing import TYPE_CHECKING

from lab.core.errors import InputError, Unavailable
from lab.terraform import providers
from lab.terraform.configuration import Configuration
from lab.terraform.pins import PROVIDERS, TOOLS, Pin, parse_range
from lab.toolchain.programs import Program, Toolchain
from lab.workspace.run_state import RunState
from lab.workspace.settings import Settings

if TYPE_CHECKING:
    from lab.drivers.docker.engine import Engine

_VERSIONS_WITH_ACTIONS = ">=1.14"


class Tools:
    def __init__(self, state: RunState, settings: Settings, toolchain: Toolchain) -> None:
        self._versions = state.provider_versions
        self._settings = settings
        self._toolchain = toolchain
        # The name of the hosts' image. None until a configuration declares var.lab_node_image.
        self.node_image: str | None = None

    @cached_property
    def tool(self) -> Program:
        """Terraform or OpenTofu."""
        return self._toolchain.tool(self._settings.tool)

    @property
    def pins(self) -> tuple[Pin, ...]:
        """The versions in use: first the tool's, then the providers'."""
        return (self.tool.pin, *(Pin(*provider) for provider in sorted(self._versions.items())))

    def provider_programs(self) -> list[Program]:
        return [self._toolchain.program(pin, self.tool.pin.name) for pin in self.pins[1:]]

    def provide_for(self, configuration: Configuration, engine: "Engine | None") -> None:
        """Fetch whatever the configuration needs and is still missing."""
        chosen = self._settings.tool
        # The tool's name decides which registry the providers come from. If --tool is a path, the
        # program itself reports whether it is Terraform or OpenTofu.
        tool = chosen.name if isinstance(chosen, Pin) else self.tool.pin.name

        def get_provider(source: str, toolchain: Toolchain) -> None:
            program = choose_provider(source, configuration, self._settings, toolchain, tool)
            self._versions[source] = program.pin.version

        def get_image(engine: "Engine", toolchain: Toolchain) -> None:
            from lab.toolchain import node_image

            self.node_image = node_image.provide(toolchain, engine)

        missing = providers.required(configuration).keys() - self._versions.keys()
        tasks = [partial(get_provider, source) for source in sorted(missing)]
        if engine and "lab_node_image" in configuration.variables and not self.node_image:
            tasks.append(partial(get_image, engine))
        if tasks:
            self._toolchain.side_by_side([*tasks, lambda toolchain: toolchain.tool(chosen)])

    def choose_again(
        self, configuration: Configuration, settings: Settings, engine: "Engine | None"
    ) -> None:
        """Choose all versions anew. A provider that only the state still needs keeps its own."""
        self._settings = settings
        if isinstance(settings.tool, Pin):
            self.switch_to(settings.tool)
        for source in providers.required(configuration):
            self._versions.pop(source, None)
        self.provide_for(configuration, engine)

    def switch_to(self, pin: Pin) -> None:
        """Switch to another tool, or another version of a provider, and keep the same state."""
        program = self._toolchain.program(pin, self.tool.pin.name)
        if pin.name in TOOLS:
            self.tool = program
        else:
            self._versions[pin.name] = pin.version


def require_support_for_actions(configurations: Iterable[Configuration], tool: Pin) -> None:
    """Without this check, the run would stop halfway with "Unsupported block type"."""
    if tool.version in parse_range(_VERSIONS_WITH_ACTIONS):
        return
    for block in (block for each in configurations for block in each.blocks("action")):
        raise InputError(
            f"{block.address} needs Terraform 1.14 or later, and this run uses {tool}. "
            "Pass --tool terraform. To skip the scenario with other versions, add "
            f'requires: {{terraform: "{_VERSIONS_WITH_ACTIONS}"}} to it.',
            block.location,
        )


def choose_provider(
    source: str, configuration: Configuration, settings: Settings, toolchain: Toolchain, tool: str
) -> Program:
    """Choose a version of the provider, and fetch it.

    The order of preference is: the version that the user asked for, the version in the lock file,
    the lab's default version, and the newest version that the configuration allows.
    """
    if version := settings.providers.get(source):
        return toolchain.program(Pin(source, version), tool)
    allowed, lock = (
        providers.required(configuration)[source],
        {} if settings.bundled else providers.locked(configuration),
    )
    if source.count("/") != 1:
        raise InputError(f"the lab gets providers from the public registries only, not {source}.")
    if source in lock:
        with suppress(InputError, Unavailable):
            return toolchain.program(Pin(source, lock[source]), tool)
    if source in PROVIDERS and PROVIDERS[source] in allowed:
        return toolchain.program(Pin(source, PROVIDERS[source]), tool)
    versions = toolchain.versions(source, tool).releases
    if matching := [version for version in versions if version in allowed]:
        return toolchain.program(Pin(source, matching[-1]), tool)
    if not versions:
        raise Unavailable(f"could not get any version of {source}. Check its name and the network.")
    raise InputError(
        f"no available version of {source} matches {allowed}. Choose one with "
        f"--provider; the newest are {', '.join(versions[-5:])}."
    )
