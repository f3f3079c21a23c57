"""Plans a private copy of a configuration against a private copy of the real state."""

import json
import secrets
import shlex
import shutil
import threading
from collections.abc import Collection, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from lab.core.secrets import Secrets
from lab.drivers import moto, process
from lab.drivers.terraform import (
    Diagnostic,
    Terraform,
    Variables,
    create_workspace,
    first_error,
    workspace_folder,
)
from lab.isolation.configuration_policy import can_confine
from lab.isolation.left_out import Remainder, without_unconfined
from lab.isolation.own_paths import OwnPaths
from lab.planner import state_copy
from lab.planner.cli_arguments import planning_options
from lab.planner.code import PlanningCode
from lab.planner.other_engine import require_own_engine
from lab.planner.programs import ProviderPrograms
from lab.planner.project import UserProject
from lab.planner.real_state import RealState, block_address, provider_of
from lab.results.upgrade import ToolMessage
from lab.terraform import providers
from lab.terraform.configuration import Configuration
from lab.terraform.pins import AWS, DOCKER, Pin
from lab.terraform.plan import Plan, parse_plan
from lab.toolchain import mirror
from lab.toolchain.programs import Toolchain
from lab.workspace.configuration.copy import WorkingCopy
from lab.workspace.folder import RunFolder
from lab.workspace.log import Log
from lab.workspace.settings import Settings
from lab.workspace.tools import interference
from lab.workspace.tools.diagnostics import located
from lab.workspace.tools.environment import tool_environment

_PASSED_WHEN_LIVE = ("TF_VAR_", "TF_TOKEN_")
_SET_WHEN_LIVE = ("TMPDIR", "CHECKPOINT_DISABLE", "TF_IN_AUTOMATION", "TF_DISABLE_PLUGIN_TLS")


@dataclass(frozen=True)
class PlanAttempt:
    # The tool, and then the providers.
    pins: tuple[Pin, ...]
    # None if there are errors, or if the code was only validated.
    plan: Plan | None
    errors: tuple[ToolMessage, ...]
    warnings: tuple[ToolMessage, ...]
    is_refreshed: bool = True


@dataclass(frozen=True)
class _PrivateCopy:
    files: WorkingCopy
    terraform: Terraform
    pins: tuple[Pin, ...]
    # Where the files go that the plan would write outside the copy.
    outside: Path


@dataclass
class Planner:
    """Several plans may be made at the same time. Call `close`, and then remove `folder`."""

    project: UserProject
    folder: RunFolder
    toolchain: Toolchain
    secrets: Secrets
    # Whether the providers run with the user's own settings and credentials.
    is_live: bool
    _moto: moto.Moto | None = None
    _starting: threading.Lock = field(default_factory=threading.Lock)
    _on_exit: ExitStack = field(default_factory=ExitStack)

    def plannable(self, configuration: Configuration, settings: Settings) -> Remainder:
        """The part of the configuration that `plan` plans."""
        if self.is_live:
            return Remainder(configuration, {})
        return without_unconfined(configuration, settings.permissions)

    def plannable_state(
        self, state: RealState, settings: Settings, left_out: Collection[str]
    ) -> RealState:
        """Terraform also runs the provider of a resource that is only in the state."""

        def is_kept(resource: Mapping[str, Any]) -> bool:
            address, source = block_address(resource), provider_of(resource)
            local_address = ".".join(address.split(".")[-3 if resource["mode"] == "data" else -2 :])
            return address not in left_out and (
                self.is_live
                or can_confine(source, local_address)
                or source in settings.permissions.names
                or settings.permissions.allows("providers", address)
            )

        return state.only(is_kept)

    def plan(
        self, configuration: Configuration, settings: Settings, state: RealState, log: Log
    ) -> PlanAttempt:
        self.secrets.add(state.secrets)
        remainder = self.plannable(configuration, settings)
        state = self.plannable_state(state, settings, remainder.left_out)
        if not self.is_live:
            require_own_engine(configuration, state, self.toolchain.connect_to_docker)
        in_state = {provider_of(resource) for resource in state.resources} - {providers.BUILT_IN}
        with self._copy(configuration, remainder.configuration, settings, in_state) as copy:
            versions = {pin.name: pin.version for pin in copy.pins}
            # A refresh against moto would find that everything is gone.
            refresh = self.is_live or AWS not in versions
            # Version 4 needs no protection, but its plan must be comparable with an older one's.
            is_protected = any(map(state_copy.is_docker, versions))
            document = state.document
            safe = state_copy.without_must_run(document, state.origin) if is_protected else document
            root, file = copy.files.root, copy.files.folder.parent / "plan"
            ((workspace_folder(root) or root) / "terraform.tfstate").write_text(json.dumps(safe))
            files = [path.absolute() for path in settings.variable_files]
            diagnostics = _init(copy.terraform) or copy.terraform.plan_with_diagnostics(
                file, Variables(files, settings.assignments), refresh=refresh
            )
            plan = None
            if not any(diagnostic.is_error for diagnostic in diagnostics):
                plan = parse_plan(copy.terraform.show_json(file, without=str(copy.outside)))
                plan = state_copy.with_must_run(plan, document) if is_protected else plan
                self.secrets.add(plan.secrets)
            attempt = self._attempt(copy, configuration, diagnostics, log)
            return replace(attempt, plan=plan, is_refreshed=refresh)

    def validate(self, configuration: Configuration, settings: Settings, log: Log) -> PlanAttempt:
        """Validating configures no provider, so it contacts nothing, whatever the providers are."""
        with self._copy(configuration, configuration, settings, set(), connects=False) as copy:
            diagnostics = _init(copy.terraform) or copy.terraform.validate_with_warnings()
            return self._attempt(copy, configuration, diagnostics, log)

    def close(self) -> None:
        self._on_exit.close()

    def _attempt(
        self, copy: _PrivateCopy, original: Configuration, found: list[Diagnostic], log: Log
    ) -> PlanAttempt:
        errors, warnings = (
            located((d for d in found if d.is_error is wanted), copy.files, original, self.secrets)
            for wanted in (True, False)
        )
        lines = [
            f"{severity}: {message.location or ''} {message.address}: {message.message}"
            for severity, messages in (("Error", errors), ("Warning", warnings))
            for message in messages
        ]
        log.write(f"terraform plan, with {', '.join(map(str, copy.pins))}", "\n".join(lines))
        if errors:
            interference.check_disk_and_docker(self.folder, None)
        return PlanAttempt(copy.pins, None, errors, warnings)

    @contextmanager
    def _copy(
        self,
        original: Configuration,
        code: Configuration,
        settings: Settings,
        in_state: set[str],
        connects: bool = True,
    ) -> Iterator[_PrivateCopy]:
        self.secrets.add(settings.sensitive_values(original, {}))
        sources = providers.required(code).keys() | in_state
        services = self._services(sources) if connects and not self.is_live else {}
        tool = self.toolchain.tool(settings.tool)
        choice = ProviderPrograms(self.project, code, settings, tool.pin.name, self.is_live)
        programs = choice.get(sources, self.toolchain)
        folder = self.folder.private.resolve() / secrets.token_hex(4)
        files = WorkingCopy.for_configuration(original, folder / "copy")
        paths = OwnPaths(self.folder.id, files.folder, folder / "outside")
        try:
            files.create(original)
            create_workspace(files.root, settings.terraform_workspace)
            versions = {program.pin.name: program.pin.version for program in programs}
            endpoint = self._moto.endpoint if self._moto else None
            is_as_written = self.is_live or not connects
            rewriting = PlanningCode(
                files, self.project.root, paths, versions, is_as_written, endpoint
            )
            files.write_code(rewriting.files(code))
            environment = self._environment(settings) | services
            environment["TF_DATA_DIR"] = str(folder / "data")
            environment["TF_CLI_CONFIG_FILE"] = str(mirror.create(folder / "mirror", programs))
            environment["TF_WORKSPACE"] = settings.terraform_workspace or "default"
            terraform = Terraform(tool.path, files.root, environment, self.toolchain.stop)
            pins = (tool.pin, *(program.pin for program in programs))
            yield _PrivateCopy(files, terraform, pins, paths.outside)
        finally:
            shutil.rmtree(folder, ignore_errors=True)

    def _environment(self, settings: Settings) -> dict[str, str]:
        user = self.project.environment
        confined = tool_environment(
            self.folder,
            pass_tf_vars=False,
            pass_user_environment=settings.permissions.may_run_programs,
        )
        passed = {name: text for name, text in user.items() if name.startswith("TF_VAR_")}
        passed["TF_CLI_ARGS_plan"] = shlex.join(planning_options(user))
        if not self.is_live:
            return confined | passed
        own = {
            name: text
            for name, text in user.items()
            if name.startswith(_PASSED_WHEN_LIVE) or not name.startswith("TF_")
        }
        return own | passed | {n: confined[n] for n in (*_SET_WHEN_LIVE, process.RUN_ID_VARIABLE)}

    def _services(self, sources: Collection[str]) -> dict[str, str]:
        """The variables that point the confined providers at the lab's engine and at moto."""
        variables: dict[str, str] = {}
        if DOCKER in sources:
            with closing(self.toolchain.connect_to_docker()) as engine:
                variables |= engine.environment
        if AWS in sources:
            moto.require()
            with self._starting:
                if not self._moto:
                    clean = tool_environment(
                        self.folder, pass_tf_vars=False, pass_user_environment=False
                    )
                    self._moto = moto.Moto(self.folder.private, clean, self.toolchain.stop)
                    self._on_exit.callback(self._moto.close)
            variables |= self._moto.environment
        return variables


def _init(terraform: Terraform) -> list[Diagnostic]:
    if (result := terraform.init()).code == 0:
        return []
    located_errors = [error for error in terraform.validate() if error.file]
    return located_errors or [Diagnostic(first_error(result), None, None, None)]
