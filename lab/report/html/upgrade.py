"""The page of an upgrade: each finding, with its values side by side."""

import json
from collections.abc import Mapping

from lab.report import upgrade as wording
from lab.report.html.page import clipped, render
from lab.results.documents import UpgradeDocument
from lab.terraform.pins import short_name

_LONGEST_VALUE = 4000


def upgrade_page(document: UpgradeDocument, logs: Mapping[str, str], accept_file: str) -> str:
    return render(
        "upgrade",
        "upgrade",
        document.error,
        upgrade=document,
        logs=logs,
        accept_file=accept_file,
        wording=wording,
        short_name=short_name,
        against=_against,
    )


def _against(value: object, other: object) -> list[tuple[bool, str]]:
    """The lines of a value, and for each whether the other value lacks it."""
    shared = {line.rstrip(",") for line in _lines(other)}
    return [(line.rstrip(",") not in shared, line) for line in _lines(value)]


def _lines(value: object) -> list[str]:
    return clipped(json.dumps(value, ensure_ascii=False, indent=2), _LONGEST_VALUE).split("\n")
