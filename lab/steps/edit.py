import difflib
import json
import os
import re
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, model_validator

from lab.core.errors import InputError
from lab.isolation.configuration_policy import check_configuration
from lab.results.records import StepOutcome
from lab.steps.base import Preflight, ShellWords, Step, Verbatim
from lab.steps.context import StepContext
from lab.terraform import alignment, edits, hcl
from lab.terraform.configuration import Configuration, is_code
from lab.terraform.hcl import Block, Splice
from lab.user_files.fields import Text, invalid
from lab.user_files.translations import Translations
from lab.workspace.log import Log


def _as_hcl(given: Any) -> Any:
    if not isinstance(given, dict):
        return given
    values = {k: v if isinstance(v, str) else json.dumps(v) for k, v in given.items()}
    return "\n".join(f"{name} = {value}" for name, value in values.items())


def _diff(old: Configuration, file: Path, text: bytes) -> str:
    name = os.path.relpath(file, old.root)
    before, after = (
        side.decode("utf-8-sig").splitlines() for side in (old.files.get(file, b""), text)
    )
    diff = "\n".join(difflib.unified_diff(before, after, name, name, lineterm="")) + "\n"
    return re.sub(rf"(?m){hcl.LINE_MARK}\d+$", "", diff)


class EditStep(Step):
    """Edit the Terraform code in the run's copy. Your own files are not changed.

    Give exactly one of `add`, `set` and `remove`. The edit must match exactly one place.
    """

    default_lesson = Translations(
        en="We edit the Terraform code. Nothing happens to the hosts yet.",
        ja="Terraform のコードを編集します。この時点ではホストに影響はありません。",
    )
    can_be_done_by_hand = True

    block: Text | None = None
    """The block to edit, such as docker_container.web or module.app.docker_volume.data."""
    nested: Text | None = None
    """A nested block to edit inside that block, such as lifecycle or provisioner.connection."""
    containing: Text | None = None
    """If several nested blocks have the same type, choose the one that contains this text."""
    file: Text | None = None
    """The file to edit, if several have the block. A new top-level block defaults to main.tf."""
    add: Text | None = None
    """The attributes or blocks to add, as HCL. Without block:, they are added at the top level."""
    set: (
        Annotated[Text, BeforeValidator(_as_hcl, json_schema_input_type=str | dict[str, Any])]
        | None
    ) = None
    """New values for attributes or nested blocks that already exist, as HCL or as a map."""
    remove: Text | None = None
    """The attribute or nested block to remove. Without block:, give a top-level block's address."""

    @model_validator(mode="after")
    def _is_one_operation(self) -> Self:
        if len(self.given("add", "set", "remove")) != 1:
            raise invalid("an edit needs exactly one of add, set and remove.")
        for name in () if self.block else self.given("set", "nested", "containing"):
            raise invalid(f'"{name}" works only with "block". Add the block to edit.', name)
        return self

    def preflight(self, preflight: Preflight) -> None:
        preflight.configuration = self.applied_to(preflight.configuration)
        check_configuration(preflight.configuration, preflight.settings.permissions)

    def run(self, context: StepContext, log: Log) -> StepOutcome:
        workspace = context.workspace
        old = workspace.state.configuration
        file, text = self._edit(old)
        workspace.state.configuration = old.with_file(file, text)
        workspace.code.write()
        name, diff = os.path.relpath(file, old.root), _diff(old, file, text)
        log.write(f"diff {name}", diff)
        return StepOutcome(summary=name, diff=diff)

    def applied_to(self, configuration: Configuration) -> Configuration:
        return configuration.with_file(*self._edit(configuration))

    def diff(self, old: Configuration) -> str:
        return _diff(old, *self._edit(old))

    def shell_commands(self, context: StepContext) -> list[ShellWords]:
        configuration = context.state.configuration
        return [
            (Verbatim("$EDITOR"), os.path.relpath(self._edit(configuration)[0], configuration.root))
        ]

    def _edit(self, configuration: Configuration) -> tuple[Path, bytes]:
        target, splices = self._splices(configuration)
        text = hcl.spliced(target.source, splices)
        if text == target.source:
            raise InputError(f"this edit changes nothing in {target.location}. Give a new value.")
        file = target.location.file
        if not alignment.corrections(hcl.parse(target.source, file)):
            text = hcl.spliced(text, alignment.corrections(hcl.parse(text, file)))
        return file, text

    def _splices(self, configuration: Configuration) -> tuple[Block, list[Splice]]:
        if not self.block and self.add:
            file = self._path(configuration, self.file or "main.tf")
            whole_file = hcl.parse(configuration.files.get(file, b""), file)
            return whole_file, edits.append(whole_file, self.add)
        block = self._top_level(configuration, self.block or self.remove or "")
        if not self.block:
            return block, [block.removal()]
        containing = self.containing
        if self.nested:
            block, containing = edits.find_nested_block(block, self.nested, containing), None
        if self.add:
            return block, edits.add(block, self.add)
        if self.set:
            return block, edits.assign(block, self.set, containing)
        return block, [edits.find_member(block, self.remove or "", containing).removal()]

    def _top_level(self, configuration: Configuration, address: str) -> Block:
        found = configuration.find(address)
        if self.file and found:
            file = self._path(configuration, self.file)
            if not (found := [block for block in found if block.location.file == file]):
                raise InputError(f'"{address}" is not in {self.file}. Check the "file" field.')
        return edits.exactly_one(
            found, address, list(configuration.addresses()), "file: to choose one"
        )

    @staticmethod
    def _path(configuration: Configuration, name: str) -> Path:
        file = Path(os.path.normpath(configuration.root / name))
        if file.parent not in configuration.folders or not is_code(file):
            raise InputError(f'"{name}" must be a .tf file of the root module or of a module.')
        return file
