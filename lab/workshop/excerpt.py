"""Picks the lines of a tool's output to show to a learner. They are only for display."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from lab.report import fixes
from lab.steps import forecast, restore
from lab.terraform.address import without_keys

_FORCES = "# forces replacement"
_HEADING = re.compile(r"(?m)^(?=  # \S.* (?:must be|will be|is tainted))")
_MAX_RESOURCES = 2
_MAX_LINES = 14
_MAX_FORECAST_LINES = 24
_MAX_TASK_LINES = 16
_MAX_MESSAGE_LINES = 7
_TASK_LINE = re.compile(r"(?m)^(?:TASK |ok:|changed:|fatal:).*")
# What Ansible says about its inventory and its hosts, up to the counts that lessons speak of.
_HANDOFF_LINE = re.compile(
    r"(?m)^(?:\[WARNING\]: (?:No inventory|Could not match).*|skipping: no hosts.*|PLAY RECAP"
    r"|\S+ +: ok=.* failed=\d+)"
)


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
    totals = re.findall(r"(?m)^(?:Plan: .*|No changes\..*)", plan)
    outputs = re.search(r"(?m)^Changes to Outputs:(?:\n .*)+", plan)
    yield from totals or (outputs[0].splitlines()[:_MAX_LINES] if outputs else ())


def apply_excerpt(log: str) -> list[str]:
    """What an apply says about its actions, and about the output that it withholds."""
    found = re.findall(r"(?m)^(?:Action complete: \S+|.*\(output suppressed .*)", log)
    return list(dict.fromkeys(found))[:_MAX_LINES]


def playbook_excerpt(log: str, shows_handoff: bool) -> list[str]:
    """Each task's result, with the reason for a failure.

    For a hand-off, also what `terraform output` printed, the inventory's warnings and the recap.
    """
    before, _, output = log.rpartition("$ ansible-playbook ")
    tasks = list(_TASK_LINE.finditer(output))[:_MAX_TASK_LINES]
    handoff = list(_HANDOFF_LINE.finditer(output)) if shows_handoff else []
    lines = re.findall(r"(?m)^\$ terraform output.*(?:\n.+){1,4}", before)[-1:]
    for match in sorted([*tasks, *handoff], key=re.Match.start):
        shown, _, details = match[0].rstrip("*").partition(" => ")
        lines.append(re.sub(r" {3,}", "  ", shown.rstrip()))
        if shown.startswith("fatal:"):
            lines += _failure_message(output[match.end() - len(details) :])
    return "\n".join(lines).splitlines()


def file_excerpt(content: str, words: Sequence[str]) -> list[str]:
    """A short file whole. Of a long one, the lines that have one of the words."""
    lines = content.splitlines()
    if len(lines) <= _MAX_LINES:
        return lines
    return [line.strip() for line in lines if any(word in line for word in words)][:_MAX_LINES]


def forecast_excerpt(log: str) -> list[str]:
    """The report of the last forecast in the log. A long report loses lines from its middle.

    The fixes are left out, because finding one is the learner's task.
    """
    _, heading, output = log.rpartition(f"$ {forecast.LOG_HEADING}\n")
    output = re.sub(rf"(?m)^{fixes.TITLE}\n(?:(?: .*)?\n)*", "...\n\n", output)
    lines, half = output.strip().splitlines() if heading else [], _MAX_FORECAST_LINES // 2
    return [*lines[:half], "...", *lines[-half:]] if len(lines) > _MAX_FORECAST_LINES else lines


def restore_excerpt(log: str) -> list[str]:
    _, heading, output = log.rpartition(f"$ {restore.LOG_HEADING}\n")
    return output.strip().splitlines() if heading else []


def error_excerpt(log: str) -> Iterator[str]:
    """The heading and the explanation of the last error in the log."""
    if "Error: " not in log:
        return
    # The explanation may have a line that starts with "Error: " too, but not after an empty line.
    error = "Error: " + log.rpartition("\n\nError: " if "\n\nError: " in log else "\nError: ")[2]
    lines = [line for line in error.splitlines() if line.strip() and line[0] != " "]
    # If Terraform ran a playbook, the cause is at the end of that playbook's long output.
    if task := re.search(r'(fatal: \S+) .*?"msg": "(.*?)(?:\\n|"[,}])', " ".join(error.split())):
        lines = [lines[0], "...", f"{task[1]} {task[2]}"]
    yield from lines[:_MAX_LINES]


def _failure_message(text: str) -> list[str]:
    """The end of the message in the task's result, which is the JSON at the start of the text."""
    with suppress(ValueError, KeyError, TypeError):
        message = str(json.JSONDecoder().raw_decode(text)[0]["msg"])
        lines = [f"  {line}" for line in message.splitlines() if line.strip("@ ")]
        return lines[-_MAX_MESSAGE_LINES:]
    return []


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
