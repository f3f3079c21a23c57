"""Each host over time: its container, its address, and which files it had."""

from collections.abc import Callable, Iterator, Sequence

from rich.console import Console
from rich.table import Table
from rich.text import Text

from lab.report.console import table, text
from lab.results.records import StepRecord

_GAP = 2

Column = tuple[str, list[Text]]


def hosts_over_time(
    steps: Sequence[StepRecord], console: Console, word: Callable[[str], str] = str
) -> Iterator[Table]:
    """One table, or several if the files do not fit side by side. `word` translates."""
    if not (columns := _columns(steps, word)):
        return
    shown = columns[:4]
    for column in columns[4:]:
        if _width([*shown, column]) > console.width:
            yield _table(shown)
            shown = columns[:2]
        shown = [*shown, column]
    yield _table(shown)


def _columns(steps: Sequence[StepRecord], word: Callable[[str], str]) -> list[Column]:
    looks = sorted(
        ((sighting, step) for step in steps for sighting in step.hosts if sighting.files),
        key=lambda look: look[0].host,
    )
    paths = list(dict.fromkeys(path for sighting, _ in looks for path in sighting.files))
    had: dict[tuple[str, str], bool] = {}
    containers: dict[str, str] = {}
    rows = []
    for sighting, step in looks:
        earlier = containers.get(sighting.host)
        containers[sighting.host] = sighting.container
        is_new = earlier not in (None, sighting.container)
        row = [
            text("" if earlier else sighting.host),
            text(word(step.id) if step.id else f"{word('step')} {step.number}"),
            text((sighting.container[:8], "bold yellow" if is_new else "")),
            text(sighting.address),
        ]
        for path in paths:
            now, before = sighting.files.get(path), had.get((sighting.host, path))
            presence, style = _presence(now, before)
            row.append(text((word(presence), style)))
            had[sighting.host, path] = bool(before if now is None else now)
        rows.append(row)
    headings = [*map(word, ("host", "when", "container", "address")), *paths] if rows else []
    return [(heading, [row[n] for row in rows]) for n, heading in enumerate(headings)]


def _presence(now: bool | None, before: bool | None) -> tuple[str, str]:
    if now is None:
        return "", ""
    if now:
        return "present", "green"
    return ("GONE", "bold red") if before else ("absent", "dim")


def _width(columns: Sequence[Column]) -> int:
    widths = [max(cell.cell_len for cell in (text(name), *cells)) for name, cells in columns]
    return sum(widths) + _GAP * (len(widths) - 1)


def _table(columns: Sequence[Column]) -> Table:
    made = table(*(heading for heading, _ in columns))
    for row in zip(*(cells for _, cells in columns), strict=True):
        made.add_row(*row)
    return made
