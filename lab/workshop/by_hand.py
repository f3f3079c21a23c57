"""Finds out what happened when a learner typed a step's command, so that a prediction still counts.

In the workspace's shell, recorder.py and plugins/lab_recap.py leave a note of each command.
"""

import json
import os
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

from lab.drivers import process
from lab.drivers.terraform import Terraform
from lab.results.records import ChangeRecord, Effect, StepOutcome, StepRecord
from lab.run.step_runner import not_run
from lab.scenario.loader import StepEntry
from lab.steps.planning import PlanningStep
from lab.steps.playbook import NO_HOSTS_MATCHED, PlaybookStep
from lab.workspace.shells import ShellCommand
from lab.workspace.workspace import Workspace

_HERE = Path(__file__).parent


def recording(shell: ShellCommand, workspace: Workspace, step_number: int) -> ShellCommand:
    """The same shell, with its applies and playbook runs noted under the step's number."""
    folder, tool = _notes_folder(workspace, step_number), workspace.tools.tool
    (programs := folder / "bin").mkdir(parents=True, exist_ok=True)
    recorder = [sys.executable, "-I", str(_HERE / "recorder.py"), str(folder), str(tool.path)]
    for name in {"terraform", tool.pin.name}:
        process.write_launcher(programs / name, recorder)
    added = {
        "PATH": os.pathsep.join([str(programs), shell.environment["PATH"]]),
        "ANSIBLE_CALLBACK_PLUGINS": str(_HERE / "plugins"),
        "LAB_NOTES": str(folder),
    }
    return replace(shell, environment={**shell.environment, **added})


def record_of(entry: StepEntry, workspace: Workspace) -> StepRecord | None:
    """What the learner's own run of the step did. None if the lab saw no such run."""
    # Oldest first, because a second run finds the work already done.
    for file in sorted(_notes_folder(workspace, entry.number).glob("*.json")):
        note, outcome = json.loads(file.read_bytes()), None
        if isinstance(entry.step, PlaybookStep) and note["command"] == "playbook":
            outcome = _playbook_outcome(entry.step, note)
        elif isinstance(entry.step, PlanningStep) and note["command"] == _command_of(entry):
            outcome = _terraform_outcome(entry.step, note, file.with_suffix(".tfplan"), workspace)
        if outcome:
            return not_run(entry).model_copy(update=dict(outcome))
    return None


def _notes_folder(workspace: Workspace, step_number: int) -> Path:
    return workspace.folder.private / "by-hand" / str(step_number)


def _command_of(entry: StepEntry) -> str | None:
    if not entry.step.can_be_done_by_hand:
        return None
    return "destroy" if entry.kind == "destroy" else "apply"


def _playbook_outcome(step: PlaybookStep, note: dict[str, Any]) -> StepOutcome | None:
    if step.file.name not in note["files"] or step.check != note["check"]:
        return None
    if not note["hosts"]:
        is_expected = any(expected.no_hosts_matched for expected in step.expectations)
        return StepOutcome(summary=NO_HOSTS_MATCHED) if is_expected else None
    worst_first: tuple[Effect, ...] = ("unreachable", "failed", "changed")
    return StepOutcome(effect=next((e for e in worst_first if note[e]), "unchanged"))


def _terraform_outcome(
    step: PlanningStep, note: dict[str, Any], plan_file: Path, workspace: Workspace
) -> StepOutcome | None:
    if not note["succeeded"]:
        # As when the lab runs the step, only a failure that the lesson expects is a result. Any
        # other is a typing mistake, or an apply that the learner did not confirm.
        is_expected = any(expected.fails for expected in step.expectations)
        return StepOutcome(effect="failed") if is_expected else None
    if not plan_file.exists():
        return None
    program, root = workspace.tools.tool.path, workspace.state.copy.root
    terraform = Terraform(program, root, workspace.terraform.environment, workspace.stop)
    changes = (change for change in terraform.show(plan_file).changes if change.action != "none")
    return StepOutcome(
        changes=tuple(ChangeRecord.model_validate(c, from_attributes=True) for c in changes)
    )
