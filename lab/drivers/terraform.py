"""Terraform and OpenTofu, through python-terraform."""

import json
import os
import re
import subprocess
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import python_terraform
from python_terraform import IsFlagged, IsNotFlagged

from lab.core.errors import InputError, ToolError, display_path
from lab.core.stop import Stop
from lab.drivers import process
from lab.drivers.process import ProcessResult
from lab.terraform.pins import Pin
from lab.terraform.plan import Plan, parse_plan
from lab.terraform.project import DEFAULT_WORKSPACE
from lab.terraform.state import State, parse_state

_WORKSPACES = "terraform.tfstate.d"


@dataclass(frozen=True)
class Diagnostic:
    message: str
    file: str | None
    line: int | None
    address: str | None
    is_error: bool = True


@dataclass(frozen=True)
class Variables:
    """Terraform variables. Later files override earlier ones. Assignments override all files.

    Each assignment is NAME=VALUE.
    """

    files: Sequence[Path] = ()
    assignments: Sequence[str] = ()


class _Commands(python_terraform.Terraform):
    """Uses python-terraform to build each command line, and lab.drivers.process to run it.

    `cmd` is overridden because the library's version cannot be cancelled, lets Ctrl-C reach
    Terraform directly, and passes on either all of the user's environment or none of it.

    The lab uses the library's `init` and `apply`. It avoids the library's `plan`, which puts -var
    before -var-file and so lets a file override --var.
    """

    def __init__(self, program: Path, root: Path, environment: Mapping[str, str], stop: Stop):
        super().__init__(working_dir=str(root), terraform_bin_path=str(program))
        # Otherwise the library adds -var-file to every command, which fails with a saved plan.
        self.variables = None
        self.environment = environment
        self.stop = stop
        self.umask: int | None = None

    def __getattr__(self, name: str) -> Any:
        # The library would treat any misspelt attribute as a Terraform command.
        raise AttributeError(name)

    def read_state_file(self, file_path: str | None = None) -> None:
        """Do nothing. The library's version crashes on the empty state file of a first plan."""

    def cmd(self, cmd: str, *args: str, **options: Any) -> ProcessResult:
        command = self.generate_cmd_string(cmd, *args, **options)
        return process.run(command, Path(self.working_dir), self.environment, self.stop, self.umask)


class Terraform:
    def __init__(self, program: Path, root: Path, environment: Mapping[str, str], stop: Stop):
        self._root = root
        self._commands = _Commands(program, root, environment, stop)

    def set_umask(self, umask: int) -> None:
        self._commands.umask = umask

    def init(self) -> ProcessResult:
        result: ProcessResult = self._commands.init()
        return result

    def plan(
        self,
        out: Path,
        variables: Variables,
        replace: Sequence[str] = (),
        destroy: bool = False,
        state: Path | None = None,
        invoke: str | None = None,
    ) -> ProcessResult:
        return self._commands.cmd(
            "plan",
            **_planning_options(variables),
            input=False,
            replace=list(replace),
            destroy=IsFlagged if destroy else IsNotFlagged,
            state=state,
            invoke=invoke,
            out=out,
        )

    def plan_with_diagnostics(
        self, out: Path, variables: Variables, *, refresh: bool = True
    ) -> list[Diagnostic]:
        """Plan without a lock, and return every error and warning. A crash is an error too."""
        options = {"json": IsFlagged, "input": False, "lock": False, "out": out}
        options |= {} if refresh else {"refresh": False}
        result = self._commands.cmd("plan", **options, **_planning_options(variables))
        found = _streamed_diagnostics(result)
        if result.code != 0 and not any(diagnostic.is_error for diagnostic in found):
            found.append(Diagnostic(first_error(result)[:2000], None, None, None))
        # The errors of a crash only say that the provider did not respond.
        if panic := re.search(r"(?m)^panic: (.*)", result.stderr):
            crash = f"The provider crashed: {panic[1]}."
            return [replace(d, message=f"{crash} {d.message}") if d.is_error else d for d in found]
        return found

    def show(self, plan_file: Path) -> Plan:
        return parse_plan(self.show_json(plan_file))

    def show_json(self, plan_file: Path, without: str = "") -> Any:
        """`without` is a text to take out of every value, such as one of the lab's folders."""
        result = self._commands.cmd("show", str(plan_file), json=IsFlagged, no_color=IsFlagged)
        if result.code != 0:
            raise ToolError(f"Terraform could not read the plan: {first_error(result)}")
        return json.loads(result.stdout.replace(without, ""))

    def apply(self, plan_file: Path) -> ProcessResult:
        result: ProcessResult = self._commands.apply(str(plan_file))
        return result

    def validate(self) -> list[Diagnostic]:
        """The errors that `terraform validate` reports."""
        return [diagnostic for diagnostic in self.validate_with_warnings() if diagnostic.is_error]

    def validate_with_warnings(self) -> list[Diagnostic]:
        result = self._commands.cmd("validate", json=IsFlagged)
        report = json.loads(result.stdout) if result.stdout.startswith("{") else {}
        return _diagnostics(report.get("diagnostics", []))

    def validate_as_text(self) -> ProcessResult:
        return self._commands.cmd("validate", no_color=IsFlagged)

    def resource_schemas(self) -> dict[str, Any]:
        result = self._commands.cmd("providers schema", json=IsFlagged)
        if result.code != 0:
            raise ToolError(f"could not read the provider's schema: {first_error(result)}")
        providers = json.loads(result.stdout).get("provider_schemas", {}).values()
        return {k: v for found in providers for k, v in found.get("resource_schemas", {}).items()}

    def try_plan(self, out: Path, variables: Variables | None = None) -> list[Diagnostic]:
        """Plan without refreshing the state, and return the errors."""
        given = _planning_options(variables or Variables())
        options = {"json": IsFlagged, "input": False, "refresh": False, "out": out}
        return _streamed_errors(self._commands.cmd("plan", **options, **given))

    def try_apply(self, plan_file: Path) -> list[Diagnostic]:
        return _streamed_errors(self._commands.apply(str(plan_file), json=IsFlagged))

    def start_waiting_apply(self, variables: Variables, output: Path) -> subprocess.Popen[bytes]:
        """Start an apply and leave it waiting for "yes", so that it holds the state lock."""
        command = self._commands.generate_cmd_string("apply", **_planning_options(variables))
        with output.open("wb") as file:
            environment = self._commands.environment
            child = process.start(
                command, self._root, environment, output=file, stdin=subprocess.PIPE
            )
        try:
            while b"Enter a value" not in output.read_bytes():
                if child.poll() is not None:
                    raise InputError(
                        "the apply ended without asking for approval, so it cannot hold the state "
                        "lock. Add an edit step before this one, so that the plan has a change."
                    )
                self._commands.stop.pause()
        except BaseException:
            process.kill(child)
            raise
        return child


def create_workspace(root: Path, name: str | None) -> None:
    """Do what `terraform workspace new` does for local state."""
    if name and name != DEFAULT_WORKSPACE:
        (root / _WORKSPACES / name).mkdir(parents=True)


def workspace_folder(root: Path) -> Path | None:
    """Find the workspace folder that `create_workspace` made. The default workspace has none."""
    return next((root / _WORKSPACES).glob("*"), None)


def read_state(root: Path) -> State:
    """Read the state file directly, because `terraform show` would start every provider."""
    file = (workspace_folder(root) or root) / "terraform.tfstate"
    try:
        return parse_state(file.read_text("utf-8")) if file.exists() else State()
    except (ValueError, KeyError):
        raise ToolError(
            f"{display_path(file)} is damaged, perhaps by a full disk or a killed apply"
        ) from None


def identify(program: Path, stop: Stop) -> Pin:
    """Find out whether the user's program is Terraform or OpenTofu, and which version."""
    environment = {"PATH": os.environ.get("PATH", os.defpath), "CHECKPOINT_DISABLE": "1"}
    answer = process.run([str(program), "version"], program.parent, environment, stop).stdout
    if found := re.search(r"^(Terraform|OpenTofu) v(\d+\.\d+\.\d+)", answer, re.MULTILINE):
        return Pin("terraform" if found[1] == "Terraform" else "tofu", found[2])
    raise InputError(f"{program} is neither Terraform nor OpenTofu. Check --tool.")


def first_error(result: ProcessResult) -> str:
    """Terraform's first error message, on one line."""
    text = result.stderr.strip() or result.stdout.strip() or f"exit code {result.code}"
    message = text.partition("Error: ")[2].partition("\nError: ")[0] or text
    return " ".join(message.split())


def _streamed_diagnostics(result: ProcessResult) -> list[Diagnostic]:
    messages = [json.loads(line) for line in result.stdout.split("\n") if line.startswith("{")]
    return _diagnostics([message["diagnostic"] for message in messages if "diagnostic" in message])


def _streamed_errors(result: ProcessResult) -> list[Diagnostic]:
    errors = [diagnostic for diagnostic in _streamed_diagnostics(result) if diagnostic.is_error]
    if "panic:" in result.stderr or (result.code != 0 and not errors):
        raise ToolError(f"Terraform or its provider crashed: {result.stderr.strip()[:2000]}")
    return errors


def _diagnostics(diagnostics: list[dict[str, Any]]) -> list[Diagnostic]:
    return [
        Diagnostic(
            message=" ".join(f"{entry['summary']}. {entry.get('detail', '')}".split()),
            file=entry.get("range", {}).get("filename"),
            line=entry.get("range", {}).get("start", {}).get("line"),
            address=entry.get("address"),
            is_error=entry["severity"] == "error",
        )
        for entry in diagnostics
    ]


def _planning_options(variables: Variables) -> dict[str, Any]:
    return {
        "no_color": IsFlagged,
        "var_file": list(variables.files),
        "var": list(variables.assignments),
    }
