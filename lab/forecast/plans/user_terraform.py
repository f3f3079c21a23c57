"""Runs Terraform or OpenTofu with the user's own version, providers and variables."""

import shutil
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from lab.core.errors import InputError, ToolError, Unavailable
from lab.drivers import process
from lab.drivers.terraform import Terraform
from lab.forecast.context import ForecastContext
from lab.terraform.pins import LOCK_FILE, TOOLS, VERSION, Pin, parse_tool
from lab.toolchain.programs import Program

_PASSED_VARIABLES = ("TF_VAR_", "TF_DATA_DIR", "TF_WORKSPACE", "TF_ENCRYPTION")


@dataclass(frozen=True)
class UserTerraform:
    context: ForecastContext

    def program(self, version: str, *, exactly: bool = False) -> Program:
        """Return this version of Terraform or OpenTofu, or the --tool program.

        If `version` is unavailable, use the default version, or raise if `exactly` is True.
        """
        toolchain, name, program = self.context.toolchain, self.context.project.tool, None
        if option := self.context.options.tool:
            program = toolchain.tool(parse_tool(option))
        elif VERSION.fullmatch(version):
            pin = Pin(name, version)
            with suppress(InputError, Unavailable):
                installed = None if toolchain.is_cached(pin) else self._on_path(pin)
                program = installed or toolchain.program(pin)
        if not program and exactly:
            raise InputError(
                f"only {name} {version} can read this plan, and the lab could not get that "
                "version. Pass the path of that program with --tool PATH."
            )
        return program or toolchain.program(Pin(name, TOOLS[name]))

    def at_version(
        self, version: str, *, exactly: bool, extra_environment: Mapping[str, str]
    ) -> Terraform:
        program = self.program(version, exactly=exactly)
        environment = {
            variable: value
            for variable, value in self.context.options.environment.items()
            if variable.startswith(_PASSED_VARIABLES) or not variable.startswith("TF_")
        }
        environment |= {
            "CHECKPOINT_DISABLE": "1",
            "TMPDIR": str(self.context.folder.scratch),
            process.RUN_ID_VARIABLE: self.context.folder.id,
            **extra_environment,
        }
        return Terraform(program.path, self.context.project.root, environment, self.context.stop)

    def _on_path(self, pin: Pin) -> Program | None:
        # A root module without providers has no lock file to say which of the two tools it uses.
        has_lock_file = (self.context.project.root / LOCK_FILE).exists()
        for name in [pin.name] if has_lock_file else TOOLS:
            if found := shutil.which(name):
                with suppress(InputError, ToolError):
                    program = self.context.toolchain.tool(Path(found))
                    if program.pin.version == pin.version:
                        return program
        return None
