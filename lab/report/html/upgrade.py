"""The HTML page of `lab upgrade`: each finding, with its old and new values side by side."""

import json
from collections.abc import Mapping

from lab.report import fixes
from lab.report.html.page import clipped, render
from lab.report.upgrade import wording
from lab.report.upgrade.accept_entries import acceptance_yaml
from lab.report.upgrade.groups import grouped
from lab.report.upgrade.verdict import conditions, verdict
from lab.results.documents import UpgradeDocument
from lab.terraform.pins import short_name

_MAX_VALUE_LENGTH = 4000


def upgrade_page(document: UpgradeDocument, logs: Mapping[str, str], accept_file: str) -> str:
    return render(
        "upgrade",
        "upgrade",
        document.error,
        upgrade=document,
        logs=logs,
        accept_file=accept_file,
        wording=wording,
        verdict=verdict(document),
        conditions=conditions(document),
        groups=grouped(document.findings),
        entries=acceptance_yaml(document),
        fix_sections=fixes.sections(document.fixes, document.fix_proofs),
        fixes_title=fixes.TITLE,
        short_name=short_name,
        compare_lines=_compare_lines,
    )


def _compare_lines(value: object, other: object) -> list[tuple[bool, str]]:
    """Each line of a value's JSON, with True if the other value does not have that line."""
    shared = {line.rstrip(",") for line in _lines(other)}
    return [(line.rstrip(",") not in shared, line) for line in _lines(value)]


def _lines(value: object) -> list[str]:
    return clipped(json.dumps(value, ensure_ascii=False, indent=2), _MAX_VALUE_LENGTH).split("\n")
