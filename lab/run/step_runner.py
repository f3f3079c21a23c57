"""Runs steps in a workspace, one at a time, and records the result of each."""

import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Literal

from lab.checks.values import quotes_of
from lab.core.errors import CheckFailed, LabError, Stopped, ToolError, as_lab_error, display_path
from lab.core.messages import shortened
from lab.core.secrets import Secrets
from lab.results.events import Listener, StepFinished, StepStarted
from lab.results.records import Check, StepOutcome, StepRecord
from lab.scenario.loader import Setup, StepEntry
from lab.steps.context import StepContext
from lab.workspace.run_state import Checkpoint
from lab.workspace.tools import interference
from lab.workspace.workspace import Workspace

_MAX_FAILURES_SHOWN = 6


class StepRunner:
    def __init__(self, workspace: Workspace, setup: Setup, listener: Listener) -> None:
        workspace.state.variables = setup.vars | workspace.state.variables
        workspace.state.secrets.declare_made_up(setup.made_up_secrets)
        self.context = StepContext(workspace, setup.groups)
        self._state = workspace.state
        self._listener = listener

    def skip(self, entry: StepEntry) -> None:
        """Continue past a step that has failed, or that a learner has done by hand."""
        self._state.records[entry.number - 1 :] = self._state.records[entry.number - 1 :] or [
            not_run(entry)
        ]
        entry.step.skip(self.context)
        if entry.step.id:
            self._save_checkpoint(entry.step.id)

    def take(self, entry: StepEntry) -> StepRecord:
        """Run the step and record its result.

        A failed check raises CheckFailed, and any other failure raises LabError. The message gives
        the step's file and line.
        """
        workspace = self.context.workspace
        log = workspace.log(f"{entry.number:02}-{entry.kind}")
        self._listener(StepStarted(workspace.folder.id, entry.number, entry.kind, entry.step.title))
        started_at, outcome, error = time.monotonic(), StepOutcome(), None
        try:
            workspace.stop.check()
            outcome = _without_secrets(entry.step.run(self.context, log), workspace.state.secrets)
            if not all(check.passed for check in outcome.checks):
                self._rule_out_interference()
            if entry.step.id:
                self._save_checkpoint(entry.step.id)
        except Exception as raised:
            error = as_lab_error(raised)
        failures = [check for check in outcome.checks if not check.passed]
        status: Literal["error", "failed", "passed"]
        status = "error" if error else "failed" if failures else "passed"
        log_file = log.file if log.file.exists() else None
        details = {
            "seconds": round(time.monotonic() - started_at, 3),
            "log": log_file and display_path(log_file),
        }
        record = not_run(entry).model_copy(update={**dict(outcome), **details, "status": status})
        # A learner may repeat a step, so this replaces any earlier record of it.
        self._state.records[entry.number - 1 :] = [record]
        self._listener(StepFinished(workspace.folder.id, record))
        if isinstance(error, Stopped):
            raise error
        if error:
            message = _message_without_secrets(error, workspace.state.secrets)
            located = LabError(f"{_heading(entry)}: {message}{_log_reference(entry, log_file)}")
            located.exit_code = error.exit_code
            raise located
        if failures:
            raise CheckFailed(_explain(entry, failures) + _log_reference(entry, log_file))
        return record

    def _save_checkpoint(self, step_id: str) -> None:
        workspace = self.context.workspace
        hosts = {host.name: host for host in workspace.hosts()}
        self._state.checkpoints[step_id] = Checkpoint(workspace.terraform.read_state(), hosts)

    def _rule_out_interference(self) -> None:
        """Raise ToolError if Docker, a full disk or a killed host could explain a failed check."""
        workspace = self.context.workspace
        interference.check_disk_and_docker(workspace.folder, workspace.services.engine)
        # A container with `rm = true` removes itself when its command ends.
        resources = (instance.attributes for instance in workspace.terraform.read_state().instances)
        may_be_down = self._state.acted_on | {r["id"] for r in resources if r.get("rm")}
        interference.rule_out_killed_hosts(
            h for h in workspace.hosts() if h.container not in may_be_down
        )


def not_run(entry: StepEntry) -> StepRecord:
    return StepRecord(
        number=entry.number,
        kind=entry.kind,
        id=entry.step.id,
        title=entry.step.title,
        line=entry.location.line,
        status="not-run",
    )


def _without_secrets(outcome: StepOutcome, secrets: Secrets) -> StepOutcome:
    def redact(text: str, quotes: Iterable[str]) -> str:
        # Hide secrets before truncating, because part of a secret would not be recognised.
        return shortened(secrets.hide_in_message(text, quotes))

    checks = tuple(
        Check(
            subject=redact(c.subject, quotes_of(c)),
            expected=redact(c.expected, quotes_of(c)),
            found=redact(c.found, quotes_of(c)),
            passed=c.passed,
        )
        for c in outcome.checks
    )
    # A summary may repeat a check's subject, such as a command, but never what the check found.
    repeated = {quote for c in outcome.checks for quote in quotes_of(c) if quote in c.subject}
    texts = {"summary": redact(outcome.summary, repeated), "diff": secrets.hide(outcome.diff)}
    return outcome.model_copy(update={"checks": checks, **texts})


def _message_without_secrets(error: LabError, secrets: Secrets) -> str:
    # A ToolError says what failed, and quotes the tool after a colon.
    tool_output = str(error).partition(": ")[2] if isinstance(error, ToolError) else ""
    return secrets.hide_in_message(str(error), [tool_output])


def _heading(entry: StepEntry) -> str:
    return f"{entry.location}, step {entry.number} ({entry.kind})"


def _explain(entry: StepEntry, failures: Sequence[Check]) -> str:
    paragraphs = [
        f"{_heading(entry)}: {check.subject}\n"
        f"  expected  {check.expected}\n"
        f"  found     {check.found}"
        for check in failures[:_MAX_FAILURES_SHOWN]
    ]
    if len(failures) > _MAX_FAILURES_SHOWN:
        paragraphs.append(f"  and {len(failures) - _MAX_FAILURES_SHOWN} more, in record.json")
    return "\n".join(paragraphs)


def _log_reference(entry: StepEntry, log_file: Path | None) -> str:
    tool = entry.step.logged_tool
    return f"\n  {tool}'s output: {display_path(log_file)}" if log_file else ""
