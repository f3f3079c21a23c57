"""An upgrade's findings, for the terminal and for a pull request."""

from lab.report.upgrade.pull_request import for_pull_request
from lab.report.upgrade.terminal import (
    adaptation_lines,
    finding_lines,
    for_terminal,
    while_the_copy_runs,
)
from lab.report.upgrade.verdict import verdict
from lab.report.upgrade.wording import what_happens

__all__ = [
    "adaptation_lines",
    "finding_lines",
    "for_pull_request",
    "for_terminal",
    "verdict",
    "what_happens",
    "while_the_copy_runs",
]
