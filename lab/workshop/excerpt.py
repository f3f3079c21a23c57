"""Picks the lines of a tool's output to show to a learner. They are only for display."""

import re
from collections.abc import Iterator

from lab.report import fixes
from lab.steps.forecast import LOG_HEADING
from lab.terraform.address import without_keys

_FORCES = "# forces replacement"
_HEADING = re.compile(r"(?m)^(?=  # \S.* (?:must be|will be|is tainted))")
_MAX_RESOURCES = 2
_MAX_LINES = 14
_MAX_FORECAST_LINES = 24


def plan_excerpt(log: str) -> Iterator[str]:
    """Show one instance of each changed resource, with only the lines that cause the change."""
    plan = log.rpartition("$ terraform plan\n")[2].partition("\n$ terraform apply\n")[0]
    sections: dict[str, list[str]] = {}
    for section in _HEADING.split(plan)[1:]:
        lines = section.partition("\n    }\n")[0].splitlines()
        if "will be created" not in lines[0]:
            sections.setdefault(without_keys(lines[0].split()[1]), lines)
    for lines in list(sections.values())[:_MAX_RESOURCES]:
        opening = next((n for n, line in enumerate(lines) if line.endswith("{")), 0) + 1
        body = list(_reasons(lines[opening:], is_update="updated in-place" in lines[0]))
        yield from (*lines[:opening], *body[:_MAX_LINES], "        ...", "    }")
    yield from re.findall(r"(?m)^(?:Plan: .*|No changes\..*)", plan)


def forecast_excerpt(log: str) -> list[str]:
    """The report of the last forecast in the log. A long report loses lines from its middle.

    The fixes are left out, because finding one is the learner's task.
    """
    _, heading, output = log.rpartition(f"$ {LOG_HEADING}\n")
    output = re.sub(rf"(?m)^{fixes.TITLE}\n(?:(?: .*)?\n)*", "...\n\n", output)
    lines, half = output.strip().splitlines() if heading else [], _MAX_FORECAST_LINES // 2
    return [*lines[:half], "...", *lines[-half:]] if len(lines) > _MAX_FORECAST_LINES else lines


def error_excerpt(log: str) -> Iterator[str]:
    """The heading and the explanation of the last error in the log."""
    if "Error: " in log:
        lines = ("Error: " + log.rpartition("\nError: ")[2]).splitlines()
        yield from [line for line in lines if line.strip() and line[0] != " "][:_MAX_LINES]


def _reasons(body: list[str], is_update: bool) -> Iterator[str]:
    closing, heredoc = None, ""
    for line in body:
        heredoc = line if line.endswith("<<-EOT") else heredoc
        if not closing and _FORCES in line and line.lstrip().startswith("EOT"):
            yield from (heredoc, " " * 14 + "...")
        if closing or _FORCES in line or (is_update and line.lstrip().startswith(("~", "+", "-"))):
            yield line
        if closing and closing.match(line):
            closing = None
        elif not closing and re.search(rf"[{{[] {_FORCES}$", line):
            closing = re.compile(rf" {{{len(line) - len(line.lstrip()) + 2}}}[}}\]]")
