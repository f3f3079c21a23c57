"""The HTML page of `lab atlas`, with the versions side by side."""

from collections import Counter

from lab.report.atlas import notes, rows_of
from lab.report.html.page import render
from lab.results.documents import AtlasDocument

_MEANINGS = {
    "replace": "Destroys the resource and creates a new one",
    "update": "Updates the resource in place",
    "silent": "Plans and applies as an update, but Docker never receives the change",
    "unknown": "Could not be measured",
}


def atlas_page(document: AtlasDocument, only_differences: bool) -> str:
    rows = rows_of(document, only_differences)
    counts = [Counter(verdicts.values()) for verdicts in document.versions.values()]
    found = {verdict for count in counts for verdict in count}
    return render(
        "atlas",
        "atlas",
        document.error,
        atlas=document,
        only_differences=only_differences,
        rows=rows,
        differing=rows_of(document, only_differences=True),
        notes=list(notes(document, rows)),
        counts=counts,
        meanings={verdict: meaning for verdict, meaning in _MEANINGS.items() if verdict in found},
    )
