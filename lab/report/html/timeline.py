"""The layout of the "Hosts over time" chart: a column for each probe, a lane for each host."""

import json
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from lab.results.records import ChangeRecord, ProbedHost, StepRecord
from lab.terraform.address import without_keys
from lab.terraform.plan import describe

Presence = Literal["present", "absent", "gone"]

# The most probes to show side by side. The chart then wraps into a new strip, to fit on a phone.
_PROBES_IN_A_STRIP = 4
# With more hosts than this, hosts with identical results are collapsed.
_MAX_UNCOLLAPSED_LANES = 4


@dataclass(frozen=True)
class Break:
    """A break in a lane, where the host's container was replaced or destroyed."""

    # (step number, description of the change) for each cause. Empty if the cause is unknown.
    causes: tuple[tuple[int, str], ...]


@dataclass(frozen=True)
class Cell:
    """One host at one probe."""

    # What the probe step found on this host. None if the probe left this host out.
    seen: ProbedHost | None
    # The id of the host's container. If this probe left the host out, the id is set only if the
    # probes before and after it found the same container.
    container: str | None
    files: dict[str, Presence]
    break_before: Break | None = None


@dataclass(frozen=True)
class Column:
    # The probe step that this column shows. None in the extra column that shows what happened after
    # the last probe.
    probe: StepRecord | None
    has_break: bool
    # The steps that caused the breaks just before this column.
    causing_steps: tuple[StepRecord, ...]


@dataclass(frozen=True)
class Lane:
    host: str
    cells: tuple[Cell, ...]

    @property
    def gone(self) -> list[str]:
        states = (state for cell in self.cells for state in cell.files.items())
        return list(dict.fromkeys(path for path, presence in states if presence == "gone"))

    @property
    def paths(self) -> list[str]:
        """All probed paths, the lost ones first."""
        return list(dict.fromkeys([*self.gone, *(p for cell in self.cells for p in cell.files)]))

    @property
    def is_broken(self) -> bool:
        return any(cell.break_before for cell in self.cells)


@dataclass(frozen=True)
class Strip:
    """A part of the chart that is narrow enough for one screen."""

    columns: tuple[Column, ...]
    lanes: tuple[Lane, ...]
    # The lanes that are collapsed because their results are identical to one in `lanes`.
    collapsed: tuple[Lane, ...]


@dataclass(frozen=True)
class Timeline:
    lanes: tuple[Lane, ...]
    strips: tuple[Strip, ...]

    @property
    def gone(self) -> list[str]:
        return list(dict.fromkeys(path for lane in self.lanes for path in lane.gone))


def timeline(steps: Sequence[StepRecord]) -> Timeline | None:
    probes = [step for step in steps if step.hosts]
    if not probes:
        return None
    hosts = dict.fromkeys(probed.host for probe in probes for probed in probe.hosts)
    lanes = [Lane(host, tuple(_cells(host, probes, steps))) for host in hosts]
    columns = []
    for index, probe in enumerate([*probes, None]):
        breaks = [found for lane in lanes if (found := lane.cells[index].break_before)]
        numbers = {number for found in breaks for number, _ in found.causes}
        if probe or breaks:
            causing_steps = tuple(step for step in steps if step.number in numbers)
            columns.append(Column(probe, bool(breaks), causing_steps))
    width = math.ceil(len(columns) / math.ceil(len(columns) / _PROBES_IN_A_STRIP))
    spans = [slice(n, min(n + width, len(columns))) for n in range(0, len(columns), width)]
    return Timeline(tuple(lanes), tuple(_strip(columns, lanes, span) for span in spans))


def _cells(host: str, probes: Sequence[StepRecord], steps: Sequence[StepRecord]) -> Iterator[Cell]:
    """A cell for each probe, and one for the time after the last probe."""
    results = [next((s for s in probe.hosts if s.host == host), None) for probe in probes]
    last: ProbedHost | None = None
    since = 0
    present_before: set[str] = set()
    for index, (probe, seen) in enumerate(zip(probes, results, strict=True)):
        if seen is None:
            following = next(filter(None, results[index:]), None)
            is_same_container = last and following and last.container == following.container
            yield Cell(None, last.container if last and is_same_container else None, {})
            continue
        files: dict[str, Presence] = {
            path: "present" if exists else "gone" if path in present_before else "absent"
            for path, exists in seen.files.items()
        }
        present_before = present_before - files.keys() | {
            path for path in files if seen.files[path]
        }
        ending = None
        if last and last.container != seen.container:
            between = [step for step in steps if since < step.number < probe.number]
            ending = Break(_causes(host, between, is_certain=True))
        yield Cell(seen, seen.container, files, ending)
        last, since = seen, probe.number
    causes = _causes(host, [step for step in steps if step.number > since], is_certain=False)
    yield Cell(None, None, {}, Break(causes) if causes else None)


def _causes(
    host: str, steps: Sequence[StepRecord], is_certain: bool
) -> tuple[tuple[int, str], ...]:
    """Find the changes that replaced or destroyed a host's container.

    A run's record does not link hosts to resources, so match them by name. `is_certain` means that
    a probe saw a new container. In that case, if no name matches but all changed containers have
    the same cause, return that cause.
    """
    changes = [
        (step.number, change)
        for step in steps
        if _was_carried_out(step)
        for change in step.changes
        if change.action in ("replace", "delete", "create")
        and without_keys(change.address).split(".")[-2:-1] == ["docker_container"]
    ]
    named = [(number, change) for number, change in changes if _is_named(change, host)]
    causes = dict.fromkeys(
        (number, describe(change.action, change.because, change.reason))
        for number, change in named or changes
    )
    return tuple(causes) if named or (is_certain and len(causes) == 1) else ()


def _was_carried_out(step: StepRecord) -> bool:
    """Whether the step is an apply or a destroy that really applied its plan.

    The status is not enough, because a step that fails as expected is also "passed". The `effect`
    field tells the two apart: it is set when the step failed as expected.
    """
    return step.kind in ("apply", "destroy") and step.status == "passed" and not step.effect


def _is_named(change: ChangeRecord, host: str) -> bool:
    return change.address.endswith((f"[{json.dumps(host, ensure_ascii=False)}]", f".{host}"))


def _strip(columns: Sequence[Column], lanes: Sequence[Lane], span: slice) -> Strip:
    shown: list[Lane] = []
    collapsed: list[Lane] = []
    histories = []
    for lane in (Lane(whole.host, whole.cells[span]) for whole in lanes):
        history = [(cell.files, cell.break_before, cell.seen is None) for cell in lane.cells]
        is_distinct = history not in histories
        (shown if is_distinct or len(lanes) <= _MAX_UNCOLLAPSED_LANES else collapsed).append(lane)
        if is_distinct:
            histories.append(history)
    return Strip(tuple(columns[span]), tuple(shown), tuple(collapsed))
