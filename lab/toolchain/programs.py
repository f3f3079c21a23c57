"""Getting Terraform, OpenTofu and providers from the cache, downloading them first if needed."""

import copy
import os
import shutil
import signal
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from packaging.version import Version

from lab.core.errors import InputError, LabError, Unavailable
from lab.core.stop import Stop
from lab.drivers.terraform import identify
from lab.results.events import Fetching, Listener
from lab.results.records import EngineRecord
from lab.terraform.pins import PROVIDERS, REGISTRIES, TOOLS, VERSION, Pin, parse_choice, parse_range
from lab.toolchain.cache import Cache, cache_folder
from lab.toolchain.download import PLATFORM, unpack_program
from lab.toolchain.sources import CondaForge, OfficialReleases, PackageSource, Registry

if TYPE_CHECKING:
    from lab.drivers.docker.engine import Engine


@dataclass(frozen=True)
class Program:
    pin: Pin
    path: Path


@dataclass(frozen=True)
class AvailableVersions:
    """The versions that are cached or can be downloaded, oldest first."""

    versions: list[str]
    # Whether the registry answered. Other sources have only some of the versions.
    complete: bool

    @property
    def releases(self) -> list[str]:
        return [version for version in self.versions if "-" not in version]


class Toolchain:
    def __init__(self, stop: Stop, listener: Listener, offline: bool = False) -> None:
        self.cache = Cache(cache_folder(), stop)
        self.stop = stop
        self.offline = offline
        self.listener = listener
        # Toolchains that `with_own_stop` makes share this list.
        self._engines: list[EngineRecord] = []
        self._conda = CondaForge(self.cache.root / "conda-index", stop)
        self._registries = {tool: Registry(tool) for tool in REGISTRIES}

    @property
    def engine_used(self) -> EngineRecord | None:
        """The engine that this command has connected to, if any, for the command's result."""
        return self._engines[-1] if self._engines else None

    def connect_to_docker(self) -> "Engine":
        from lab.drivers.docker.engine import Engine

        engine = Engine()
        self._engines.append(engine.identity)
        return engine

    def with_own_stop(self) -> "Toolchain":
        """A toolchain for work that can be stopped while the rest of the command goes on."""
        other = copy.copy(self)
        other.stop = Stop(self.stop)
        other.cache = Cache(self.cache.root, other.stop)
        return other

    def side_by_side(self, tasks: Sequence[Callable[["Toolchain"], object]]) -> None:
        """Run downloads and builds in parallel. If one fails, stop the others."""
        shared = self.with_own_stop()
        with ThreadPoolExecutor(len(tasks)) as pool:
            try:
                for finished in as_completed([pool.submit(task, shared) for task in tasks]):
                    finished.result()
            finally:
                shared.stop.request(signal.SIGTERM)

    def tool(self, choice: Pin | Path) -> Program:
        if isinstance(choice, Pin):
            return self.program(choice)
        if not (found := shutil.which(choice) or shutil.which(choice.absolute())):
            raise InputError(
                f"--tool {choice} is not an executable. "
                "Write terraform@1.9.8, tofu@1.11.5, or a path."
            )
        path = Path(found).absolute()
        return Program(identify(path, self.stop), path)

    def program(self, pin: Pin, tool: str = "terraform") -> Program:
        """Return a tool or a provider, and download it first if it is not in the cache.

        `tool` selects the provider registry: "terraform" or "tofu".
        """
        name = pin.name if pin.name in TOOLS else f"terraform-provider-{pin.short_name}"
        folder = self.cache.get(_key(pin), lambda new: self._fetch(pin, tool, new / name))
        # A cache that was copied through a zip file or a USB stick may have lost its file modes.
        if not os.access(folder / name, os.X_OK):
            (folder / name).chmod(0o755)
        return Program(pin, folder / name)

    def is_cached(self, pin: Pin) -> bool:
        return self.cache.find(_key(pin)) is not None

    def versions(self, name: str, tool: str = "terraform") -> AvailableVersions:
        cached = {folder.parent.name for folder in self.cache.root.glob(_key(Pin(name, "*")))}
        listed = self._listings(name, tool)
        found = filter(VERSION.fullmatch, cached.union(*listed.values()))
        return AvailableVersions(
            sorted(found, key=Version), complete=self._registries[tool] in listed
        )

    def resolve(self, choice: str, tool: str = "terraform") -> list[Pin]:
        """The versions that match NAME@VERSION, NAME@RANGE or NAME@latest, oldest first."""
        name, wanted = parse_choice(choice)
        if VERSION.fullmatch(wanted):
            return [Pin(name, wanted)]
        if not wanted:
            raise InputError(
                f'"{choice}" names no version. Write it like docker@3.9.0, or @latest.'
            )
        allowed = parse_range(">=0" if wanted == "latest" else wanted)
        available = self.versions(name, tool).releases
        if not available:
            raise Unavailable(f"could not list the versions of {name}. Check its name.")
        if not (matching := [Pin(name, version) for version in available if version in allowed]):
            newest = ", ".join(available[-8:])
            raise InputError(f"no available version matches {choice}. The newest are {newest}.")
        return matching[-1:] if wanted == "latest" else matching

    def watcher(self, subject: str) -> Callable[[str], None]:
        """A callback that reports a download's progress, and raises if the lab must stop."""

        def watch(detail: str) -> None:
            self.stop.check()
            self.listener(Fetching(subject, detail))

        watch("")
        return watch

    def fetched(self, subject: str) -> None:
        self.listener(Fetching(subject, done=True))

    def _sources(self, name: str, tool: str) -> list[PackageSource]:
        if self.offline:
            return []
        if name in TOOLS:
            return [self._conda, OfficialReleases()]
        # Use conda-forge only for well-known providers. Its package names have no namespace, so a
        # package could be someone else's provider with the same name.
        known = name in PROVIDERS or name.startswith("hashicorp/")
        return [self._registries[tool], self._conda] if known else [self._registries[tool]]

    def _listings(self, name: str, tool: str) -> dict[PackageSource, set[str]]:
        """The versions that each source has, for the sources that answer."""
        listed = {}
        for source in self._sources(name, tool):
            with suppress(Unavailable):
                listed[source] = source.versions(name)
        return listed

    def _fetch(self, pin: Pin, tool: str, destination: Path) -> None:
        if self.offline:
            raise Unavailable(
                f"{pin} is not in the cache. `lab fetch` gets it if you omit --offline."
            )
        watch = self.watcher(str(pin))
        reasons = []
        for source in self._sources(pin.name, tool):
            try:
                unpack_program(source.package(pin), destination, watch, self.stop)
            except Unavailable as reason:
                reasons.append(str(reason))
            else:
                self.fetched(str(pin))
                return
        raise self._fetch_error(pin, tool, "; ".join(reasons))

    def _fetch_error(self, pin: Pin, tool: str, reasons: str) -> LabError:
        listed = self._listings(pin.name, tool).values()
        known = {version for found in listed for version in found if VERSION.fullmatch(version)}
        if not known or pin.version in known:
            return Unavailable(f"could not get {pin}: {reasons}. Check the network, and try again.")
        ordered = sorted([*known, pin.version], key=Version)
        at = ordered.index(pin.version)
        nearest = ", ".join([*ordered[max(0, at - 2) : at], *ordered[at + 1 : at + 3]])
        return InputError(f"there is no {pin} available ({reasons}). The nearest are {nearest}.")


def _key(pin: Pin) -> str:
    return f"programs/{pin.name}/{pin.version}/{PLATFORM}"
