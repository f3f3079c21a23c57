"""Chooses the provider programs for a plan of the real state."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from lab.core.errors import InputError, Unavailable
from lab.planner.project import UserProject
from lab.terraform import providers
from lab.terraform.configuration import Configuration
from lab.terraform.pins import Pin
from lab.toolchain.download import PLATFORM
from lab.toolchain.programs import Program, Toolchain
from lab.workspace.settings import Settings
from lab.workspace.tools.selection import choose_provider


@dataclass(frozen=True)
class ProviderPrograms:
    project: UserProject
    configuration: Configuration
    settings: Settings
    # The name of the tool, which decides the registry.
    tool: str
    # Without --live, a program in the user's .terraform folder is the last resort.
    prefers_installed: bool

    def get(self, sources: Iterable[str], toolchain: Toolchain) -> list[Program]:
        found: dict[str, Program] = {}

        def get_one(source: str, shared: Toolchain) -> None:
            found[source] = self._program(source, shared)

        if tasks := [partial(get_one, source) for source in sources]:
            toolchain.side_by_side(tasks)
        return [found[source] for source in sorted(found)]

    def _program(self, source: str, toolchain: Toolchain) -> Program:
        """A locked version is never swapped for another one, which would plan differently."""
        lock = providers.locked(self.configuration)
        if not (version := self.settings.providers.get(source) or lock.get(source)):
            if source in providers.required(self.configuration):
                settings = self.settings
                return choose_provider(source, self.configuration, settings, toolchain, self.tool)
            # Only the state still uses this provider.
            version = toolchain.resolve(f"{source}@latest", self.tool)[-1].version
        pin = Pin(source, version)
        if not (installed := self._installed(pin)):
            return toolchain.program(pin, self.tool)
        if not self.prefers_installed:
            with suppress(InputError, Unavailable):
                return toolchain.program(pin, self.tool)
        return installed

    def _installed(self, pin: Pin) -> Program | None:
        registry = "" if pin.name.count("/") > 1 else "*/"
        pattern = f"providers/{registry}{pin.name}/{pin.version}/{PLATFORM}/terraform-provider-*"
        return next((Program(pin, file) for file in self.project.data_folder.glob(pattern)), None)
