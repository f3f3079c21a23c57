from pathlib import Path

from lab.core.errors import InputError
from lab.results.records import StepOutcome
from lab.steps.base import Preflight, ShellWords, Step
from lab.steps.context import StepContext
from lab.terraform.configuration import SUFFIXES
from lab.user_files.paths import PathInCopy
from lab.user_files.translations import Translations
from lab.workspace.log import Log


class WriteStep(Step):
    """Write a file that the configuration reads, such as a script, in the run's copy."""

    default_lesson = Translations(
        en="We write a file beside the Terraform code.",
        ja="Terraform のコードと同じ場所にファイルを書きます。",
    )
    can_be_done_by_hand = True

    file: PathInCopy
    """Relative to the root module."""
    content: str

    def preflight(self, preflight: Preflight) -> None:
        # The lab confines only the code that it has read, and only the state that it has made.
        suffixes = Path(self.file).suffixes
        if {*SUFFIXES, ".tfstate"} & {*suffixes} or self.file.startswith(".terraform"):
            raise InputError(f"write cannot change {self.file}. To change code, use edit.")

    def run(self, context: StepContext, log: Log) -> StepOutcome:
        file = context.state.copy.root / self.file
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(self.content, "utf-8")
        return StepOutcome(summary=self.file)

    def shell_commands(self, context: StepContext) -> list[ShellWords]:
        return [("$EDITOR", self.file)]
