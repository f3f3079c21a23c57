"""The page of a forecast: the worst first, and of a size that a browser can open."""

from rich.filesize import decimal

from lab.report import forecast as wording
from lab.report.html.page import render
from lab.results.documents import ForecastDocument

_MAX_HOSTS = 200
# For the whole page, shared out evenly.
_MAX_ROWS = 2000
_MAX_DIFF_CHARACTERS = 200_000

_MEANINGS = {
    "lost": "It is there now, and will not be",
    "differs": "It will be there, but not as it is now",
    "unknown": "It could not be read or rehearsed",
    "restored": "The apply erases it, and the rehearsal brought it back",
    "kept": "It is in a mount that survives, or the new image or an upload has it",
    "noise": "A pid file, a cache or the like",
}


def forecast_page(document: ForecastDocument, everything: bool) -> str:
    hosts = wording.worst_first(document.hosts)[:_MAX_HOSTS]
    rows_per_host = _MAX_ROWS // max(1, sum(bool(host.files) for host in hosts))
    listed = []
    for host in hosts:
        rows = wording.rows_of(host, everything)
        listed.append((host, rows[:rows_per_host], max(0, len(rows) - rows_per_host)))
    shown = [row for _, rows, _ in listed for row in rows]
    fates = {row.fate for row in shown}
    return render(
        "forecast",
        "forecast",
        document.error,
        forecast=document,
        listed=listed,
        longest_diff=_MAX_DIFF_CHARACTERS // max(1, sum(bool(row.diff) for row in shown)),
        meanings={fate: meaning for fate, meaning in _MEANINGS.items() if fate in fates},
        wording=wording,
        decimal=decimal,
    )
