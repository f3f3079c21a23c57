"""The options of a run: tool and provider versions, variables, and what is allowed."""

import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from lab.core.errors import InputError, display_path, suggestion
from lab.core.messages import InputErrors
from lab.isolation.permissions import Permissions
from lab.terraform import project
from lab.terraform.configuration import Configuration
from lab.terraform.pins import DEFAULT_TOOL, TOOLS, Pin, parse_tool

# The Terraform variables that the lab sets itself, if the configuration declares them.
LAB_VARIABLES = {"lab_run_id", "lab_node_image"}


@dataclass(frozen=True)
class Settings:
    tool: Pin | Path = DEFAULT_TOOL
    # Whether the lab still has to detect the tool from the project. False once the user or the
    # project has chosen it.
    detects_tool: bool = False
    # The value of terraform.workspace. None until the user or the project has chosen it.
    terraform_workspace: str | None = None
    providers: Mapping[str, str] = field(default_factory=dict)
    # The variable files that the scenario lists under `var_files`.
    scenario_files: tuple[Path, ...] = ()
    # --var and --var-file, which override the scenario's own variables.
    assignments: tuple[str, ...] = ()
    variable_files: tuple[Path, ...] = ()
    allowed: Permissions = field(default_factory=Permissions)
    # Whether to leave out or redirect the parts of the configuration that would otherwise be
    # refused.
    adapts: bool = False
    # A bundled scenario needs no permissions, and ignores the user's TF_VAR_* variables.
    bundled: bool = False
    # Whether the lab assigns a subnet to each Docker network that has none. This is off for
    # `lab upgrade`, because the added ipam_config block could hide or cause a finding.
    own_subnets: bool = False

    @classmethod
    def from_options(
        cls,
        *,
        tool: str | None = None,
        workspace: str | None = None,
        pins: Iterable[Pin] = (),
        var: Iterable[str] | None = None,
        var_file: Iterable[str] | None = None,
        allow: Iterable[str] | None = None,
        allow_unconfined: bool = False,
    ) -> "Settings":
        """Build the settings from the options of a command or of the pytest plugin."""
        return cls(
            tool=parse_tool(tool) if tool else DEFAULT_TOOL,
            detects_tool=not tool,
            terraform_workspace=workspace,
            assignments=tuple(var or ()),
            variable_files=tuple(map(Path, var_file or ())),
            allowed=Permissions.from_options(allow or (), allow_unconfined),
        ).pinned(*pins)

    @property
    def permissions(self) -> Permissions:
        return Permissions(everything=True) if self.bundled else self.allowed

    @property
    def registry(self) -> str:
        """The name of the tool whose provider registry the lab uses: "terraform" or "tofu"."""
        return self.tool.name if isinstance(self.tool, Pin) else DEFAULT_TOOL.name

    def pinned(self, *pins: Pin) -> "Settings":
        """A copy of the settings that uses these versions of the tool or of providers."""
        tool = next((pin for pin in reversed(pins) if pin.name in TOOLS), self.tool)
        chosen = {pin.name: pin.version for pin in pins if pin.name not in TOOLS}
        detects_tool = self.detects_tool and len(chosen) == len({pin.name for pin in pins})
        providers = {**self.providers, **chosen}
        return replace(self, tool=tool, detects_tool=detects_tool, providers=providers)

    def for_project(self, configuration: Configuration) -> "Settings":
        """Use the project's own tool and workspace, unless the user has chosen others."""
        if self.bundled:
            return self
        is_tofu = self.detects_tool and project.needs_opentofu(configuration)
        workspace = self.terraform_workspace or project.selected_workspace(configuration.root)
        if not re.fullmatch(r"[\w~-][\w.~-]*", workspace, re.ASCII):
            raise InputError(
                f'"{workspace}" is not the name of a workspace. Use letters, digits, "-" and "_".'
            )
        tool = parse_tool("tofu") if is_tofu else self.tool
        return replace(self, tool=tool, detects_tool=False, terraform_workspace=workspace)

    def check(self, configuration: Configuration) -> None:
        for assignment in self.assignments:
            name, equals, _ = assignment.partition("=")
            if not equals:
                raise InputError("each --var needs a value. Write --var NAME=VALUE.")
            check_declared(configuration, {name: None})
        # Reject a missing --var-file here: Terraform 1.15 reports it, but then plans without it.
        for file in self.variable_files:
            if not file.is_file():
                raise InputError(f"there is no file {display_path(file)}. Check --var-file.")

    def check_required(self, configuration: Configuration, given: set[str]) -> None:
        """Raise InputError if a variable has neither a value nor a default.

        Variable files are not parsed: a variable counts as set if its name appears in any of them.
        """
        texts = self._variable_texts(configuration)
        names = given | {text.partition("=")[0] for text in self.assignments} | LAB_VARIABLES
        errors = InputErrors()
        for name, block in configuration.variables.items():
            is_set = name in names or f"TF_VAR_{name}" in os.environ or name in texts
            if not (is_set or block.attribute("default")):
                fix = f"Pass --var {name}=VALUE, or --var-file."
                problem = f'the variable "{name}" has no value. {fix}'
                errors.found.append(InputError(problem, block.location))
        errors.raise_if_any()

    def sensitive_values(self, configuration: Configuration, given: Mapping[str, Any]) -> list[Any]:
        """Collect the values of sensitive variables from options, files, defaults and TF_VAR_*.

        This needs no plan, so the lab can hide the values even if the first plan fails.
        """
        texts, values = self._variable_texts(configuration), list[Any]()
        for name, block in configuration.variables.items():
            if (flag := block.attribute("sensitive")) and flag.value == "true":
                default = block.attribute("default")
                values += [
                    given.get(name),
                    os.environ.get(f"TF_VAR_{name}"),
                    default and default.literal,
                ]
                values += [
                    a.partition("=")[2] for a in self.assignments if a.startswith(f"{name}=")
                ]
                values += re.findall(
                    rf'\b{re.escape(name)}"?\s*[=:]\s*"?((?:\\.|[^"\r\n])*)', texts
                )
        return values

    def _variable_texts(self, configuration: Configuration) -> str:
        automatic = (
            "terraform.tfvars",
            "terraform.tfvars.json",
            "*.auto.tfvars",
            "*.auto.tfvars.json",
        )
        found = [file for name in automatic for file in configuration.root.glob(name)]
        files = [*self.scenario_files, *self.variable_files, *found]
        return "\n".join(file.read_text("utf-8", "replace") for file in files if file.is_file())


def check_declared(configuration: Configuration, variables: Mapping[str, Any]) -> None:
    for name in variables.keys() - configuration.variables.keys():
        folder = "this folder" if (path := display_path(configuration.root)) == "." else path
        hint = suggestion(name, configuration.variables)
        raise InputError(f'{folder} has no variable "{name}". {hint}')
