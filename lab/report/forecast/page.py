"""The HTML page of a forecast. It lists the worst losses first, and shortens very long results."""

from rich.filesize import decimal

from lab.report import fixes
from lab.report.forecast import causes, stores, wording
from lab.report.forecast.order import SECTION_TITLES, worst_first
from lab.report.forecast.rows import needs_titles, rows_of
from lab.report.html.page import render
from lab.results.documents import ForecastDocument

_MAX_HOSTS = 200
# These limits apply to the whole page. They are divided evenly among the hosts and the diffs.
_MAX_ROWS = 2000
_MAX_DIFF_CHARACTERS = 200_000

_MEANINGS = {
    "lost": "The path exists now, but will not after the apply",
    "differs": "The path will exist after the apply, but will not be the same as now",
    "unknown": "The lab cannot tell what happens to the path",
    "restored": "The apply erases the path, but the start-up or the playbook recreates it",
    "kept": "The path is in a mount that survives, in the new image or in an upload",
    "noise": "A file that is safe to lose, such as a pid file or a cache",
}


def forecast_page(document: ForecastDocument, everything: bool) -> str:
    groups = causes.by_origin(worst_first(causes.pointing_to_fixes(document))[:_MAX_HOSTS])
    hosts = [host for group in groups for host in group]
    rows_per_host = _MAX_ROWS // max(1, sum(bool(host.files) for host in hosts))
    listed = []
    for host in hosts:
        rows = rows_of(host, everything)
        listed.append((host, rows[:rows_per_host], max(0, len(rows) - rows_per_host)))
    shown = [row for _, rows, _ in listed for row in rows]
    fates = {row.fate for row in shown}
    return render(
        "forecast",
        "forecast",
        document.error,
        forecast=document,
        listed=listed,
        origins=[None if i else causes.shared_origin(g) for g in groups for i in range(len(g))],
        fix_sections=fixes.sections(document.fixes, document.fix_proofs),
        fixes_title=fixes.TITLE,
        longest_diff=_MAX_DIFF_CHARACTERS // max(1, sum(bool(row.diff) for row in shown)),
        meanings={fate: meaning for fate, meaning in _MEANINGS.items() if fate in fates},
        wording=wording,
        stores=stores,
        decimal=decimal,
        section_titles=SECTION_TITLES,
        needs_titles=needs_titles,
    )
