"""One run of a scenario: opens its workspace, cleans up, and writes its record.

The runner or a lesson calls `open`, runs the steps itself, and then calls `end`.
"""

import time
from contextlib import suppress
from typing import Literal

from lab.core.errors import FINDING, OK, InputError, LabError, Stopped, as_lab_error, display_path
from lab.drivers import ssh
from lab.hosts.discovery import declares_ssh_hosts
from lab.hosts.host import with_groups
from lab.hosts.inventory import as_ini
from lab.results.documents import RunDocument
from lab.results.events import RunFinished, RunStarted
from lab.results.records import RunRecord, ToolRecord
from lab.run.network_advice import AdvisingStepRunner
from lab.run.preflight import Job
from lab.run.step_runner import not_run
from lab.steps.playbook import PlaybookStep
from lab.terraform.pins import Pin
from lab.toolchain.programs import Toolchain
from lab.workspace import shells
from lab.workspace.folder import RunFolder
from lab.workspace.run_state import RunState
from lab.workspace.tools.selection import require_support_for_actions
from lab.workspace.workspace import Workspace


class Skipped(LabError):
    """The versions in use do not meet the scenario's `requires`."""

    exit_code = OK


class Run:
    def __init__(
        self, job: Job, toolchain: Toolchain, folder: RunFolder, resumed: RunState | None = None
    ) -> None:
        self.job = job
        self.folder = folder
        self._is_resumed = resumed is not None
        state = resumed or RunState.initial(job.configuration, folder)
        self.workspace = Workspace(folder, state, job.settings, toolchain)
        self.step_runner = AdvisingStepRunner(
            self.workspace, job.scenario.header, toolchain.listener
        )
        self.toolchain = toolchain
        self._started_at = time.monotonic()
        self._pins: tuple[Pin, ...] = ()

    def open(self) -> None:
        scenario = self.job.scenario
        has_playbook = any(isinstance(entry.step, PlaybookStep) for entry in scenario.entries)
        if has_playbook and any(map(declares_ssh_hosts, self.job.configurations)):
            ssh.require_client()
        state, has_network = self.workspace.state, self.job.settings.permissions.allows("network")
        if state.has_network not in (None, has_network):
            raise InputError("the hosts were created with another setting of --allow network.")
        state.has_network = has_network
        self.workspace.open()
        self._pins = self.workspace.tools.pins
        try:
            unmet_requirements = self.workspace.unmet_conditions(scenario.header.requires or {})
        except InputError as error:
            raise InputError(str(error), scenario.source.location(["requires"])) from None
        if unmet_requirements:
            raise Skipped(f"{scenario.name} requires {' and '.join(unmet_requirements)}")
        require_support_for_actions(self.job.configurations, self._pins[0])
        if not self._is_resumed:
            self.workspace.code.write()
        title, count = scenario.header.title, len(scenario.entries)
        engine = self.workspace.services.engine_used
        self.toolchain.listener(
            RunStarted(self.folder.id, scenario.name, title, self._pins, count, engine)
        )

    def prepare_shell(self) -> None:
        """Set up the run's copy of the configuration for running Terraform and Ansible by hand."""
        steps = [entry.step for entry in self.job.scenario.entries]
        # Continue even if `terraform init` fails, so that the user can investigate in the shell.
        with suppress(LabError):
            if not self.workspace.code.edited_by_hand():
                self.workspace.terraform.initialised(self.workspace.log("init"))
        context = self.step_runner.context
        playbook_steps = [step for step in steps if isinstance(step, PlaybookStep)]
        shells.prepare_copy(self.workspace, context.groups, [step.file for step in playbook_steps])
        for step in playbook_steps:
            if checkpoint := context.state.checkpoints.get(step.inventory_from or ""):
                file = self.workspace.state.copy.root / step.saved_inventory
                file.write_text(
                    as_ini(with_groups(checkpoint.hosts.values(), context.groups)), "utf-8"
                )

    def end(self, error: LabError | None, keep: bool = False) -> RunRecord:
        """Write the run's record, after removing what the run created unless `keep` is set."""
        keep = keep and bool(self.workspace.state.records) and not isinstance(error, Stopped)
        try:
            try:
                # Do not prepare a shell for an AWS run. moto stops now, so Terraform in that shell
                # could reach another program that has taken moto's port.
                if keep and not self.workspace.services.moto:
                    self.prepare_shell()
            finally:
                self.workspace.close(keep)
        except Exception as raised:
            earlier = f"{error}\n" if error else ""
            error = LabError(f"{earlier}could not clean up: {as_lab_error(raised)}")
        record = self._record(error, keep)
        try:
            text = RunDocument(runs=(record,)).model_dump_json(indent=2)
            self.folder.record.write_text(text, "utf-8")
        finally:
            self.folder.release()
        self.toolchain.listener(RunFinished(record))
        return record

    def _record(self, error: LabError | None, kept: bool) -> RunRecord:
        job, pins, finished = self.job, self._pins, self.workspace.state.records
        requested = job.settings.tool
        tool = (
            pins[0]
            if pins
            else requested
            if isinstance(requested, Pin)
            else Pin(str(requested), "unknown")
        )
        return RunRecord(
            id=self.folder.id,
            scenario=job.scenario.name,
            title=job.scenario.header.title,
            file=display_path(job.scenario.source.file),
            status=_status(error),
            exit_code=error.exit_code if error else OK,
            message=str(error) if error else None,
            tool=ToolRecord(name=tool.name, version=tool.version),
            providers={pin.name: pin.version for pin in pins[1:]}
            or {name: v for name, v in job.settings.providers.items() if name in job.providers},
            engine=self.workspace.services.engine_used,
            seconds=round(time.monotonic() - self._started_at, 3),
            steps=(*finished, *map(not_run, job.scenario.entries[len(finished) :])),
            folder=display_path(self.folder.path),
            kept=kept,
        )


def _status(error: LabError | None) -> Literal["passed", "failed", "error", "skipped"]:
    if error is None:
        return "passed"
    if isinstance(error, Skipped):
        return "skipped"
    return "failed" if error.exit_code == FINDING else "error"
