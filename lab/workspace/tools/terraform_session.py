"""Runs Terraform in the run's copy of the configuration. PlanGuard checks each plan first."""

import json
import secrets
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lab.core.errors import LabError, ToolError
from lab.core.secrets import marked_values
from lab.core.stop import Stop
from lab.drivers.process import ProcessResult
from lab.drivers.terraform import Diagnostic, Terraform, Variables, read_state, workspace_folder
from lab.isolation.old_names import without_lab_causes
from lab.isolation.plan_guard import PlanGuard
from lab.terraform.configuration import Configuration
from lab.terraform.pins import LOCK_FILE
from lab.terraform.plan import Plan
from lab.terraform.state import State
from lab.toolchain import mirror
from lab.workspace.configuration.confined_code import ConfinedCode
from lab.workspace.folder import RunFolder
from lab.workspace.log import Log
from lab.workspace.run_state import SavedPlan
from lab.workspace.settings import Settings
from lab.workspace.tools import interference
from lab.workspace.tools.failure_analysis import SCENARIO_VARIABLES, FailureAnalysis


@dataclass(frozen=True)
class PlanRequest:
    configuration: Configuration
    variables: Mapping[str, Any]
    replace: tuple[str, ...] = ()
    destroy: bool = False
    # The address of an action, for a plan that only invokes it.
    invoke: str | None = None


# Terraform's output, and the plan that it saved.
FinishedPlan = tuple[ProcessResult, SavedPlan]


class SessionHooks:
    """The hooks that lab.run.look_ahead overrides. By default, they do nothing."""

    def early_plan(self, request: PlanRequest) -> FinishedPlan | None:
        """Return a plan for this request if one was made in advance and is still valid."""
        return None

    def before_apply(self) -> None:
        pass


class TerraformSession:
    def __init__(self, folder: RunFolder, code: ConfinedCode, stop: Stop) -> None:
        self._folder, self._code, self._stop = folder, code, stop
        self._state = code.state
        self._services, self._tools = code.services, code.tools
        self._initialised_for: object = None
        self._hooks = SessionHooks()
        # True during an apply, and after an interrupted one. Cleanup then waits for any objects
        # that Docker is still creating.
        self.is_applying = False
        self._last_plan_has_warnings = False

    @property
    def _settings(self) -> Settings:
        return self._code.settings

    @property
    def environment(self) -> dict[str, str]:
        moto = self._services.moto
        # GOGC=400 saves time by making Go collect garbage less often. AWS runs do not get it,
        # because the aws provider would use too much memory.
        extra = moto.environment if moto else {"GOGC": "400"}
        if workspace := workspace_folder(self._state.copy.root):
            extra["TF_WORKSPACE"] = workspace.name
        cli_settings = self._folder.private / "mirror" / "terraformrc"
        return self._services.environment | extra | {"TF_CLI_CONFIG_FILE": str(cli_settings)}

    def read_state(self) -> State:
        return self._code.cut_off.hidden_in_state(read_state(self._state.copy.root))

    def variables(
        self, values: Mapping[str, Any] | None = None, folder: Path | None = None
    ) -> Variables:
        """Terraform's -var and -var-file options. `values` defaults to the run's variables."""
        declared, values = self._state.configuration.variables, values or self._state.variables
        file = (folder or self._folder.private) / SCENARIO_VARIABLES
        file.write_text(json.dumps({k: v for k, v in values.items() if k in declared}))
        from_the_lab = {"lab_run_id": self._folder.id, "lab_node_image": self._tools.node_image}
        assignments = [f"{k}={v}" for k, v in from_the_lab.items() if v and k in declared]
        given = [path.absolute() for path in self._settings.variable_files]
        files = [*self._settings.scenario_files, file, *given]
        return Variables(files, [*self._settings.assignments, *assignments])

    def initialised(self, log: Log) -> Terraform:
        """Write the current code, and run `terraform init` if a version or a module changed."""
        state = self._state
        state.secrets.add(self._settings.sensitive_values(state.configuration, state.variables))
        self._code.write()
        if not self.is_initialised_for(state.configuration):
            mirror.create(self._folder.private / "mirror", self._tools.provider_programs())
            (state.copy.root / LOCK_FILE).unlink(missing_ok=True)
            if (result := self._terraform().init()).code != 0:
                raise self._failure("init", result, log)
            self._initialised_for = (self._tools.pins, state.configuration.module_calls)
        return self._terraform()

    def is_initialised_for(self, configuration: Configuration) -> bool:
        return self._initialised_for == (self._tools.pins, configuration.module_calls)

    def set_hooks(self, hooks: SessionHooks) -> None:
        self._hooks = hooks

    def plan(
        self,
        log: Log,
        replace: Sequence[str] = (),
        destroy: bool = False,
        invoke: str | None = None,
    ) -> SavedPlan:
        state = self._state
        request = PlanRequest(state.configuration, state.variables, tuple(replace), destroy, invoke)
        result, saved = self._hooks.early_plan(request) or self._make_plan(request, log)
        state.secrets.add(saved.plan.secrets)
        log.write("terraform plan", self._output(result))
        if self._code.cut_off.may_hide_a_mistake(saved.plan):
            self._validate_without_cut_off(log)
        self.guard(saved.plan)
        plan = self._code.cut_off.hidden_in_plan(saved.plan)
        plan = without_lab_causes(plan, state.configuration, self._folder.id)
        return SavedPlan(plan, saved.file, self._output(result))

    def warnings(self) -> list[Diagnostic]:
        """The warnings of the last plan. This plans again, because the text folds similar ones."""
        if not self._last_plan_has_warnings:
            return []
        throwaway_plan = self._folder.private / "scrap.tfplan"
        found = self._terraform().plan_with_diagnostics(throwaway_plan, self.variables())
        return [diagnostic for diagnostic in found if not diagnostic.is_error]

    def errors_without_cut_off(self) -> list[Diagnostic]:
        """Terraform ignores an unsupported argument in a block that an override file changes."""
        with self._code.without_cut_off():
            return self._terraform().validate()

    def guard(self, plan: Plan) -> None:
        PlanGuard(
            run_id=self._folder.id,
            configuration=self._state.configuration,
            own_paths=self._code.own_paths,
            root_module=self._state.copy.root,
            engine=self._services.engine,
            permissions=self._settings.permissions,
            is_adapted=bool(self._code.adapter and self._code.adapter.rewrites_values),
            cut_off=self._code.cut_off.guard(self._code.bridge_id(self._state.configuration)),
        ).check(plan)

    def apply(self, saved: SavedPlan, log: Log) -> None:
        self._hooks.before_apply()
        with self.applying():
            result = self._terraform(self._environment_for_apply()).apply(saved.file)
            if result.code < 0:
                raise ToolError(f"Terraform was killed by signal {-result.code}")
        self._learn_new_secrets(saved.plan)
        if result.code != 0:
            raise self._failure("apply", result, log)
        log.write("terraform apply", result.stdout + result.stderr)

    @contextmanager
    def applying(self) -> Iterator[None]:
        """Set `is_applying` during the block. It stays true if the block raises an exception."""
        self.is_applying = True
        yield
        self.is_applying = False

    def start_waiting_apply(self, log: Log) -> subprocess.Popen[bytes]:
        """Start an apply that waits at its confirmation prompt, and so holds the state lock."""
        output = self._folder.private / "waiting-apply.log"
        return self.initialised(log).start_waiting_apply(self.variables(), output)

    def _make_plan(self, request: PlanRequest, log: Log) -> FinishedPlan:
        terraform = self.initialised(log)
        file = self._folder.private / f"{secrets.token_hex(4)}.tfplan"
        # What must be adapted shows in a plan that creates everything. That plan is never applied.
        is_unread = bool(self._code.adapter and self._code.adapter.has_unread_switch)
        state = self._folder.private / "empty.tfstate" if is_unread else None
        result = terraform.plan(
            file, self.variables(), request.replace, request.destroy, state, request.invoke
        )
        self._last_plan_has_warnings = "\nWarning: " in f"\n{result.stdout}"
        if result.code != 0:
            if self._code.learn_from_failure(result.stderr):
                return self._make_plan(request, log)
            raise self._failure("plan", result, log)
        plan = terraform.show(file)
        self._state.secrets.add(plan.secrets)
        if self._code.learn_from(plan, request.configuration) or is_unread:
            return self._make_plan(request, log)
        return result, SavedPlan(plan, file)

    def _validate_without_cut_off(self, log: Log) -> None:
        terraform = self.initialised(log)
        with self._code.without_cut_off():
            if (result := terraform.validate_as_text()).code != 0:
                raise self._failure("plan", result, log)

    def _terraform(self, environment: Mapping[str, str] | None = None) -> Terraform:
        program, root = self._tools.tool.path, self._state.copy.root
        terraform = Terraform(program, root, environment or self.environment, self._stop)
        if self._settings.bundled:
            # A file's mode may be the point of a scenario. The run's folder is private anyway.
            terraform.set_umask(0o022)
        return terraform

    def _environment_for_apply(self) -> dict[str, str]:
        """Build the environment for applying a saved plan.

        For OpenTofu, leave out the TF_VAR_* of the variables that the plan has saved. OpenTofu
        refuses the plan if a TF_VAR_* differs from the value that overrode it during planning.
        """
        declared = (
            self._state.configuration.variables if self._tools.tool.pin.name == "tofu" else {}
        )
        saved = {f"TF_VAR_{name}" for name, v in declared.items() if not v.attribute("ephemeral")}
        return {name: text for name, text in self.environment.items() if name not in saved}

    def _learn_new_secrets(self, plan: Plan) -> None:
        """Record the sensitive values that are known only after the apply, such as a new key."""
        applied, marks = self.read_state(), {c.address: c.after_marks for c in plan.changes}
        self._state.secrets.add(applied.secrets)
        for instance in applied.instances:
            self._state.secrets.add(marked_values(instance.attributes, marks.get(instance.address)))

    def _output(self, result: ProcessResult) -> str:
        return self._code.cut_off.hidden_in_text(result.stdout + result.stderr)

    def _failure(self, command: str, result: ProcessResult, log: Log) -> LabError:
        log.write(f"terraform {command}", self._output(result))
        interference.check_disk_and_docker(self._folder, self._services.engine)
        throwaway_plan = self._folder.private / "scrap.tfplan"
        analysis = FailureAnalysis(self._terraform(), self._state, self.variables(), throwaway_plan)
        return analysis.explain(command, result)
