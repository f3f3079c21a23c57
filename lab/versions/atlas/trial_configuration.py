"""A configuration with one resource block for each trial, so that one plan covers all trials."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from lab.core.errors import ToolError, display_path
from lab.drivers.terraform import Diagnostic
from lab.terraform import hcl
from lab.terraform.plan import Change
from lab.versions.atlas.trials import Schema
from lab.workspace.log import Log
from lab.workspace.run_state import SavedPlan
from lab.workspace.workspace import Workspace

_FILE = "trials.tf"


@dataclass
class TrialConfiguration:
    workspace: Workspace
    log: Log
    resource: str
    schema: Schema
    # The error message for each resource that the provider rejected, by resource name.
    errors: dict[str, str] = field(default_factory=dict)

    def plan(self, bodies: Mapping[str, str], *, confined: bool) -> SavedPlan:
        """Plan one resource for each name in `bodies`, leaving out those with errors.

        Pass `confined=False` only for a plan that will never be applied. Such plans skip
        confinement because it would overwrite attributes that are being measured.
        """
        workspace, file = self.workspace, self.workspace.folder.private / "trials.tfplan"
        while True:
            text = "".join(
                f'resource "{self.resource}" "{name}" {{\n{body}}}\n'
                for name, body in bodies.items()
                if name not in self.errors
            ).encode()
            if confined:
                original = workspace.state.configuration.root / _FILE
                workspace.state.configuration = workspace.state.configuration.with_file(
                    original, text
                )
            terraform = workspace.terraform.initialised(self.log)
            if not confined:
                (workspace.state.copy.root / _FILE).write_bytes(text)
            if not (errors := terraform.try_plan(file)):
                return SavedPlan(terraform.show(file), file)
            self._record_errors(errors)

    def apply(self, saved: SavedPlan) -> None:
        self.workspace.terraform.guard(saved.plan)
        with self.workspace.terraform.applying():
            errors = self.workspace.terraform.initialised(self.log).try_apply(saved.file)
        if errors:
            self._record_errors(errors)

    def _record_errors(self, errors: list[Diagnostic]) -> None:
        """Store each error under the name of the resource that caused it.

        Raise ToolError if none of the errors belongs to a resource that had no error before.
        """
        self.log.write(
            "terraform", "\n".join(f"{e.address or e.line}: {e.message}" for e in errors)
        )
        file = self.workspace.state.copy.root / _FILE
        blocks, count_before = hcl.parse(file.read_bytes(), file).blocks, len(self.errors)
        for error in errors:
            if error.file == _FILE and error.line:
                block = [b for b in blocks if (b.location.line or 0) <= error.line][-1]
                self.errors.setdefault(block.labels[1], error.message)
        if len(self.errors) == count_before:
            raise ToolError(
                f"{errors[0].message}\n  Terraform's output: {display_path(self.log.file)}"
            )


def by_name(saved: SavedPlan) -> dict[str, Change]:
    return {change.address.partition(".")[2]: change for change in saved.plan.changes}
