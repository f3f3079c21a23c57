"""Formats a forecast for the terminal or a pull request, with the worst losses first."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import get_args

from rich.filesize import decimal
from rich.text import Text

from lab.report import markdown
from lab.report.console import text
from lab.report.engine_name import on_engine
from lab.results.documents import ForecastDocument
from lab.results.forecast import AT_RISK, Fate, HostForecast, PathFate
from lab.terraform.address import without_keys
from lab.terraform.plan import describe

_FATES: Sequence[str] = get_args(Fate)
_STYLES = {"lost": "bold red", "differs": "yellow", "unknown": "magenta", "restored": "green"}
_MAX_ROWS_PER_FATE = 15
_MANY_FILES = 6
_NOT_REHEARSED = "A new container may change kept files when it starts. Use --rehearse to check."
RESTORE_NOTE = "The script restores the lost files. With --all, it also overwrites existing files."


@dataclass
class PathRow:
    """A row of the report: one path, or several paths in one folder that have the same fate."""

    fate: str
    path: str
    reason: str
    size: int
    count: int = 1
    diff: str | None = None

    @property
    def label(self) -> str:
        path = self.path.replace("\n", "\\n").replace("\t", "\\t")
        return path if self.count == 1 else f"{path.rstrip('/')}/ ({self.count} paths)"


def for_terminal(forecast: ForecastDocument, everything: bool) -> Iterator[Text]:
    for host in worst_first(forecast.hosts):
        yield text("\n", (host.address, "bold"), f"  {cause(host)}")
        rows = rows_of(host, everything)
        listed = rows if everything else _first_of_each_fate(rows)
        for row in listed:
            fate = (f"  {row.fate:<9}", _STYLES.get(row.fate, "dim"))
            yield text(fate, f"{decimal(row.size):>10}  {row.label}", (f"  {row.reason}", "dim"))
            for line in (row.diff or "").splitlines()[2:]:
                yield text((f"{'':23}{line}", {"+": "green", "-": "red"}.get(line[:1], "dim")))
        if len(rows) > len(listed):
            yield text(f"  and {len(rows) - len(listed)} more; --all lists every path")
        yield text(f"  {summary(host)}")
        if host.saved:
            yield text(f"  Saved in {host.saved}")
    if forecast.restore_command:
        yield text(
            "\nAfter the apply, run: ", (forecast.restore_command, "bold"), f"\n{RESTORE_NOTE}"
        )
    for warning in forecast.warnings:
        yield text(("\nWarning: ", "bold yellow"), warning)
    if note := startup_note(forecast):
        yield text("\n", (note, "dim"))
    is_blocked = any(host.is_blocking for host in forecast.hosts)
    yield text(
        "\n",
        (
            f"{'✗' if is_blocked else '✓'} {verdict(forecast)}",
            "bold red" if is_blocked else "bold green",
        ),
    )
    if forecast.engine:
        yield text((f"Inspected{on_engine(forecast.engine)}.", "dim"))


def for_pull_request(forecast: ForecastDocument) -> str:
    parts = [f"### {verdict(forecast)}\n"]
    parts += [f"> **Error:** {markdown.escaped(forecast.error)}\n"] if forecast.error else []
    parts += [f"> **Warning:** {markdown.escaped(warning)}\n" for warning in forecast.warnings]
    for host in worst_first(forecast.hosts):
        words = markdown.escaped(f"{cause(host)}. {summary(host)}.")
        parts.append(f"{markdown.code(host.address)}: {words}\n")
        if rows := rows_of(host, everything=False):
            cells = [
                [r.fate, markdown.code(r.label), decimal(r.size), markdown.escaped(r.reason)]
                for r in _first_of_each_fate(rows)
            ]
            if len(rows) > len(cells):
                cells.append(["", f"and {len(rows) - len(cells)} more", "", ""])
            parts.append(markdown.table(["Fate", "Path", "Size", "Why"], cells))
    parts += [f"{markdown.escaped(note)}\n"] if (note := startup_note(forecast)) else []
    if forecast.engine:
        parts.append(markdown.escaped(f"Inspected{on_engine(forecast.engine)}.") + "\n")
    return "\n".join(parts)


def startup_note(forecast: ForecastDocument) -> str | None:
    has_unrehearsed_kept_files = any(
        host.action == "replace"
        and not host.rehearsed
        and not host.mounted_at
        and any(file.fate == "kept" for file in host.files)
        for host in forecast.hosts
    )
    return _NOT_REHEARSED if has_unrehearsed_kept_files else None


def worst_first(hosts: Sequence[HostForecast]) -> list[HostForecast]:
    def severity(host: HostForecast) -> tuple[bool, int, int, str]:
        counts: Counter[str] = Counter(file.fate for file in host.files if file.is_blocking)
        return not host.is_blocking, -counts["lost"], -counts.total(), host.address

    return sorted(hosts, key=severity)


def rows_of(host: HostForecast, everything: bool) -> list[PathRow]:
    rows = []
    for fate in _FATES if everything else (*AT_RISK, "restored"):
        files = [f for f in host.files if f.fate == fate and (everything or not f.accepted)]
        found = (
            [PathRow(fate, f.path, f.reason, f.size, diff=f.diff) for f in files]
            if everything
            else _collapsed(files)
        )
        rows += sorted(found, key=lambda row: (0 if everything else -row.size, row.path))
    return rows


def _first_of_each_fate(rows: Sequence[PathRow]) -> list[PathRow]:
    """Return the first _MAX_ROWS_PER_FATE rows of each fate, and every `differs` row with a diff.

    Each fate has its own limit, so that many lost files cannot hide the files that differ.
    """
    seen: Counter[str] = Counter()
    listed = []
    for row in rows:
        seen[row.fate] += 1
        if seen[row.fate] <= _MAX_ROWS_PER_FATE or (row.diff and row.fate == "differs"):
            listed.append(row)
    return listed


def _collapsed(files: Sequence[PathFate]) -> list[PathRow]:
    """Show a folder as one row if all its files have the same fate, or if it holds many files."""
    counts = Counter(file.path.rpartition("/")[0] for file in files)
    folders = {file.path for file in files if file.type in ("directory", None)}
    folders |= {
        folder for folder, count in counts.items() if count >= _MANY_FILES and folder.count("/") > 1
    }
    rows: dict[str, PathRow] = {}
    for file in files:
        parts = file.path.split("/")
        above = ("/".join(parts[:depth]) for depth in range(2, len(parts)))
        needs_own_row = file.diff and file.fate == "differs"
        top = file.path if needs_own_row else next((f for f in above if f in folders), file.path)
        diff = file.diff if top == file.path else None
        row = rows.setdefault(top, PathRow(file.fate, top, file.reason, 0, 0, diff))
        row.size, row.count = row.size + file.size, row.count + 1
        row.reason = row.reason if row.reason == file.reason else "for several reasons"
    return list(rows.values())


def cause(host: HostForecast) -> str:
    words = describe(host.action, host.because, host.reason)
    kind = without_keys(host.address).split(".")[-2:-1]
    affects_another_resource = host.files and kind not in (["docker_container"], ["docker_volume"])
    if affects_another_resource and host.action == "create":
        words = "create, overwriting existing files"
    return (
        f"{words}; paths are shown as {host.name} sees them" if affects_another_resource else words
    )


def summary(host: HostForecast) -> str:
    doubt, remark = f": {host.doubt}" if host.doubt else "", " (accepted)" if host.accepted else ""
    if not host.inspected:
        return "not inspected" + (
            doubt + remark if host.may_hold_data else ": it holds only what Terraform put there"
        )
    counts = Counter("accepted" if file.accepted else file.fate for file in host.files)
    words = [f"{counts[fate]} {fate}" for fate in (*_FATES, "accepted") if counts[fate]]
    counted = ", ".join(words) or "no files have changed since Terraform created it"
    return f"{counted}; but {host.doubt}{remark}" if host.doubt else counted


def verdict(forecast: ForecastDocument) -> str:
    if not forecast.hosts:
        return "This apply does not replace or delete anything"
    # A file in a volume is listed under both the volume and its container. Count it only once.
    counts: Counter[str] = Counter()
    for host in forecast.hosts:
        container, _, mount = (host.mounted_at or "").partition(":")
        listed = {
            file.path
            for other in forecast.hosts
            if container and other.name == container
            for file in other.files
            if file.is_blocking
        }
        counts.update(f.fate for f in host.files if f.is_blocking and mount + f.path not in listed)
    words = [f"{counts[fate]} {fate}" for fate in AT_RISK if counts[fate]]
    if not_inspected := sum(_blocks_without_paths(host) for host in forecast.hosts):
        words.append(f"{not_inspected} not inspected")
    return (
        f"At risk in this apply: {', '.join(words)}"
        if words
        else "Nothing that was inspected is at risk"
    )


def _blocks_without_paths(host: HostForecast) -> bool:
    """True if the resource is at risk although none of its listed paths is."""
    return host.is_blocking and not any(file.is_blocking for file in host.files)
