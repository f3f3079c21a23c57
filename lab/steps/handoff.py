"""The fields with which a playbook step takes its inventory and variables from Terraform."""

import re
import shlex
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from lab.checks.values import as_json
from lab.core.errors import InputError, Location, Refused, ToolError, suggestion
from lab.drivers import process
from lab.drivers.terraform import first_error
from lab.hosts.inventory import CONNECTION_VARIABLES
from lab.steps.base import Preflight, ShellWords, Verbatim
from lab.steps.context import StepContext
from lab.user_files.fields import Fields, Text, invalid, one_or_many
from lab.user_files.reader import read_yaml
from lab.workspace.log import Log

_EVERY_OUTPUT = "*"
# With no extension, Ansible tries to read the file both as YAML and as INI.
_OUTPUT_FILE = "terraform-output"
_SCRIPT_OR_PLUGIN = re.compile(rb"""\A(#!|\x7fELF)|(?m:^)(\{\s*)?['"]?plugin['"]?\s*:""")


def _require_relative(path: str) -> str:
    if Path(path).is_absolute() or "\0" in path:
        raise invalid("this must be a path relative to the root module.")
    return path


def _require_variable_name(name: str) -> str:
    if not (name.isascii() and name.isidentifier()):
        raise invalid(f'"{name}" is not a name for a variable. Use letters, digits and "_".')
    return name


_GeneratedFile = Annotated[Text, AfterValidator(_require_relative)]


class GeneratedInventory(Fields):
    """An inventory from Terraform. A plain path is short for `{file: PATH}`."""

    file: _GeneratedFile | None = None
    """A file that Terraform wrote, relative to the root module."""
    output: Text | None = None
    """The name of an output, or "*" for all. The inventory is what `terraform output` prints."""
    format: Literal["raw", "json"] | None = None
    """Print the output with -raw or -json."""

    @model_validator(mode="after")
    def _require_one_source(self) -> Self:
        if len(self.given("file", "output")) != 1:
            raise invalid("give either file or output, like {output: inventory, format: raw}.")
        if self.format and self.file:
            raise invalid('"format" goes only with output. Leave it out.', "format")
        if self.format == "raw" and self.output == _EVERY_OUTPUT:
            raise invalid("Terraform prints only one output with -raw. Name it.", "output")
        return self

    @property
    def path(self) -> str:
        return self.file or _OUTPUT_FILE

    @property
    def output_names(self) -> list[str]:
        return [self.output] if self.output and self.output != _EVERY_OUTPUT else []

    @property
    def output_arguments(self) -> list[str]:
        return ["output", *([f"-{self.format}"] if self.format else []), *self.output_names]

    def provide(self, context: StepContext, log: Log) -> Path:
        if self.output:
            self._save_output(context, log)
        file = _generated_file(self.path, context)
        if found := _SCRIPT_OR_PLUGIN.search(data := file.read_bytes()):
            raise Refused(
                "refused: an inventory script or plugin could reach machines outside the run. "
                "Generate a static inventory, in INI, YAML or JSON.",
                Location(file, data.count(b"\n", 0, found.start()) + 1),
            )
        return file

    def _save_output(self, context: StepContext, log: Log) -> None:
        workspace, root = context.workspace, context.state.copy.root
        _outputs(self.output_names, context)
        subcommand, *options = self.output_arguments
        command = [str(workspace.tools.tool.path), subcommand, "-no-color", *options]
        result = process.run(command, root, workspace.terraform.environment, workspace.stop)
        log.write(shlex.join(["terraform", *self.output_arguments]), result.stdout + result.stderr)
        if "Unsupported value for raw output" in result.stderr:
            raise InputError(f'the output "{self.output}" is not a string. Use format: json.')
        if result.code != 0:
            raise ToolError(f"terraform output failed: {first_error(result)}")
        (root / _OUTPUT_FILE).unlink(missing_ok=True)
        (root / _OUTPUT_FILE).write_text(result.stdout, "utf-8")


def _expand_path(given: Any) -> Any:
    return {"file": given} if isinstance(given, str) else given


class Handoff(Fields):
    generated_inventory: (
        Annotated[
            GeneratedInventory,
            BeforeValidator(_expand_path, json_schema_input_type=GeneratedInventory | str),
        ]
        | None
    ) = None
    """Use this inventory in place of the lab's, with its own addresses, ports, users and keys."""
    generated_var_files: Annotated[
        list[_GeneratedFile], BeforeValidator(one_or_many, json_schema_input_type=str | list[str])
    ] = Field(default_factory=list)
    """Files of extra variables that Terraform wrote, relative to the root module."""
    output_vars: dict[Annotated[str, AfterValidator(_require_variable_name)], Text] = Field(
        default_factory=dict
    )
    """Extra variables from Terraform's outputs: a map of variable to the name of its output."""
    wait_for_ssh: bool = True
    """If false, the playbook starts at once, even if sshd does not answer yet."""

    @property
    def has_generated_variables(self) -> bool:
        return bool(self.generated_var_files or self.output_vars)

    @property
    def hands_off(self) -> bool:
        """Whether the step depends on what the last apply has produced, or on when it ended."""
        return bool(
            self.generated_inventory or self.has_generated_variables or not self.wait_for_ssh
        )

    def check_outputs_are_declared(self, preflight: Preflight) -> None:
        configuration, inventory = preflight.configuration, self.generated_inventory
        declared = [block.labels[0] for block in configuration.blocks("output", configuration.root)]
        for name in (*self.output_vars.values(), *(inventory.output_names if inventory else ())):
            if name not in declared:
                raise InputError(
                    f'the root module has no output "{name}". {suggestion(name, declared)}'
                )

    def variables_from_outputs(self, context: StepContext) -> dict[str, Any]:
        values = _outputs(self.output_vars.values(), context)
        self._check_no_connection_settings(self.output_vars)
        return dict(zip(self.output_vars, values, strict=True))

    def variable_files(self, context: StepContext) -> list[Path]:
        files = [_generated_file(name, context) for name in self.generated_var_files]
        for file in () if self.generated_inventory else files:
            source = read_yaml(file)
            if not isinstance(source.value, dict):
                raise InputError(
                    "a file of variables must be a map in YAML or JSON. Write it with yamlencode.",
                    source.location(),
                )
            for name in source.value:
                self._check_no_connection_settings([name], source.location([name]))
        return files

    def commands_before_playbook(self, tool: str) -> list[ShellWords]:
        if not ((inventory := self.generated_inventory) and inventory.output):
            return []
        return [(tool, *inventory.output_arguments, Verbatim(">"), inventory.path)]

    def variable_options(self, tool: str) -> Iterator[str]:
        for file in self.generated_var_files:
            yield from ("-e", f"@{file}")
        for variable, output in self.output_vars.items():
            value = f"$({shlex.join([tool, 'output', '-json', output])})"
            yield from ("-e", Verbatim(f'"{{{variable}: {value}}}"'))

    def _check_no_connection_settings(
        self, names: Iterable[str], location: Location | None = None
    ) -> None:
        """With a generated inventory, these settings are checked inside Ansible instead."""
        for name in () if self.generated_inventory else CONNECTION_VARIABLES.intersection(names):
            raise Refused(
                f"refused: the variable {name} could lead outside the run, and this step uses the "
                "lab's own inventory. Remove the variable, or add generated_inventory.",
                location,
            )


def _outputs(names: Iterable[str], context: StepContext) -> Sequence[Any]:
    state = context.workspace.terraform.read_state()
    # A learner may have applied by hand, and then the lab has not seen these values yet.
    context.state.secrets.add(state.secrets)
    for name in (names := list(names)):
        if name not in state.outputs:
            raise InputError(
                f"the output {as_json(name)} has no value yet. Add an apply step before this one."
            )
    return [state.outputs[name] for name in names]


def _generated_file(name: str, context: StepContext) -> Path:
    copy = context.state.copy
    file = (copy.root / name).resolve()
    if not file.is_relative_to(copy.folder.resolve()):
        raise Refused(f'refused: "{name}" is outside the run\'s copy of the configuration.')
    if not file.is_file():
        files = [
            str(path.relative_to(copy.root)) for path in copy.root.rglob("*") if path.is_file()
        ]
        raise InputError(
            f'Terraform has not written the file "{name}". Its path is relative to the root '
            f"module, and an apply step must come before this one. {suggestion(name, files)}"
        )
    return file
