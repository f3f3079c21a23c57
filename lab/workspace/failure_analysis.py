"""Why Terraform failed: the user's mistake, at its place in their own file, or something else."""

import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from lab.core.errors import BAD_INPUT, COULD_NOT_TELL, LabError, Location, ToolError
from lab.drivers.process import ProcessResult
from lab.drivers.terraform import Terraform, Variables, first_error
from lab.workspace.run_state import RunState

SCENARIO_VARIABLES = "scenario.tfvars.json"


class TerraformFailed(LabError):
    """A plan or an apply failed, which a scenario may expect."""

    def __init__(self, message: str, output: str, mistake_at: Location | None = None) -> None:
        super().__init__(message, mistake_at)
        self.output = output
        self.exit_code = BAD_INPUT if mistake_at else COULD_NOT_TELL


@dataclass(frozen=True)
class FailureAnalysis:
    terraform: Terraform
    state: RunState
    variables: Variables
    scrap_plan: Path

    def explain(self, command: str, result: ProcessResult) -> LabError:
        if mistake := (command != "apply" and self._wrong_code()) or (
            command == "plan" and self._wrong_variable()
        ):
            return TerraformFailed(self.state.secrets.hide(mistake[0]), result.stderr, mistake[1])
        complaint = self.state.secrets.hide(first_error(result))[:600]
        if re.search(r"client version \S+ is too old", complaint):
            return ToolError(f"{complaint} Use a docker provider after 3.2.0, or Engine 29.3.")
        return TerraformFailed(f"terraform {command} failed: {complaint}", result.stderr)

    def _wrong_code(self) -> tuple[str, Location] | None:
        for error in self.terraform.diagnose():
            if error.file:
                return error.message, self.state.copy.origin(
                    self.state.configuration, error.file, error.line
                )
        return None

    def _wrong_variable(self) -> tuple[str, Location] | None:
        """`terraform validate` never sees the variables' values, so this takes another plan."""
        declared = self.state.configuration.variables
        with suppress(ToolError):
            for error in self.terraform.try_plan(self.scrap_plan, self.variables):
                message, file = error.message, error.file or ""
                if file.endswith((".tfvars", ".tfvars.json")) and SCENARIO_VARIABLES not in file:
                    return message, self.state.copy.origin(
                        self.state.configuration, file, error.line
                    )
                if message.startswith(("Invalid value for", "No value for")) and not error.address:
                    named = re.findall(r'(?:var\.|variable ")([\w-]+)', message)
                    places = [declared[name].location for name in named if name in declared]
                    origin = self.state.copy.origin(
                        self.state.configuration, file or ".", error.line
                    )
                    return message, places[0] if places else origin
        return None
