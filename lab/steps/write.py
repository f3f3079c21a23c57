from pathlib import Path

from lab.core.errors import InputError
from lab.results.records import StepOutcome
from lab.steps.base import Preflight, ShellWords, Step, Verbatim
from lab.steps.context import StepContext
from lab.terraform.configuration import SUFFIXES
from lab.user_files.paths import PathInCopy
from lab.user_files.translations import Translations
from lab.workspace.log import Log


class WriteStep(Step):
    """Write a file in the run's copy, such as a script that the configuration reads.

    This step cannot write Terraform code or state. To change code, use `edit`.
    """

    default_lesson = Translations(
        en="We write a file next to the Terraform code.",
        ja="Terraform のコードと同じ場所にファイルを書きます。",
    )
    can_be_done_by_hand = True

    file: PathInCopy
    """The path of the file, relative to the root module."""
    content: str
    """The text to write. It replaces the file's content if the file exists."""

    def preflight(self, preflight: Preflight) -> None:
        # Refuse Terraform code and state. This step writes the text as it is, without the rewriting
        # that keeps Terraform away from the user's real resources.
        suffixes = Path(self.file).suffixes
        if {*SUFFIXES, ".tfstate"} & {*suffixes} or self.file.startswith(".terraform"):
            raise InputError(f"write cannot change {self.file}. To change code, use edit.")

    def run(self, context: StepContext, log: Log) -> StepOutcome:
        file = context.state.copy.root / self.file
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(self.content, "utf-8")
        return StepOutcome(summary=self.file)

    def shell_commands(self, context: StepContext) -> list[ShellWords]:
        return [(Verbatim("$EDITOR"), self.file)]
