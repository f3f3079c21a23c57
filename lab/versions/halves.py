"""What the two halves of an upgrade check take, and what each of them returns."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from lab.core.errors import InputError, Stopped
from lab.results.events import Listener, StageProgress
from lab.results.upgrade import Finding, NotTested, PendingChange, ToolMessage
from lab.risk.known_types import KnownTypes
from lab.terraform.configuration import Configuration
from lab.terraform.pins import Pin
from lab.terraform.plan import Plan
from lab.workspace.settings import Settings


class NothingToCheck(InputError):
    """One half has nothing that it may check. The other half can still give a verdict."""


@dataclass(frozen=True)
class Side:
    """The code and the versions before the upgrade, or after it."""

    configuration: Configuration
    settings: Settings
    # The version of each module that the upgrade changes, by an address such as module.db.
    modules: Mapping[str, str] = field(default_factory=dict)
    # The git commit that the code comes from, if it is not the code in the user's folder.
    ref: str | None = None
    # What the lab and the project know about resource types.
    types: KnownTypes = field(default_factory=KnownTypes, compare=False)

    def pinned(self, *pins: Pin) -> "Side":
        return replace(self, settings=self.settings.pinned(*pins))

    def versions(self, pins: Iterable[Pin]) -> dict[str, str]:
        return {pin.name: pin.version for pin in pins} | dict(self.modules)


@dataclass(frozen=True)
class HalfResult:
    # The versions that ran, as `Side.versions` gives them.
    before: Mapping[str, str]
    after: Mapping[str, str]
    findings: tuple[Finding, ...]
    # The resources that the new versions planned, as addresses without keys.
    tested: frozenset[str] = frozenset()
    not_tested: tuple[NotTested, ...] = ()
    pending: tuple[PendingChange, ...] = ()
    changed_outputs: tuple[str, ...] = ()
    deprecations: tuple[ToolMessage, ...] = ()
    is_refreshed: bool = True
    logs: tuple[str, ...] = ()
    # The first plan of the new versions for objects that the old ones created.
    plan: Plan | None = field(default=None, compare=False, repr=False)
    # Masks the secrets in a value of that plan.
    hide: Callable[[str], str] = field(default=str, compare=False, repr=False)

    @property
    def has_errors(self) -> bool:
        return any(finding.kind == "error" for finding in self.findings)


@dataclass
class Stage:
    has_failed: bool = False


@contextmanager
def stage(listener: Listener, activity: str) -> Iterator[Stage]:
    current, result = Stage(), "failed"
    listener(StageProgress(activity))
    try:
        yield current
        result = "failed" if current.has_failed else "done"
    except Stopped:
        result = "stopped"
        raise
    finally:
        listener(StageProgress(activity, result))


def differing(side: Side, other: Side) -> str:
    """Name the versions in which `side` differs from `other`, for the title of a stage."""
    own, others = (
        [s.settings.tool, *map(Pin, s.settings.providers, s.settings.providers.values())]
        for s in (side, other)
    )
    names = [str(pin) for pin in own if pin not in others]
    names += [f"{name}@{version}" for name, version in side.modules.items()]
    code = f"the code at {side.ref}" if side.ref else "your code"
    return ", ".join(names) or code
