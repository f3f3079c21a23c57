from pydantic import Field

from lab.core.errors import InputError
from lab.results.records import StepOutcome
from lab.steps.base import Preflight, Step
from lab.steps.context import StepContext
from lab.user_files.translations import TranslatedText, Translations
from lab.workspace.log import Log


class ExerciseStep(Step):
    """Start an exercise, in which the learner edits the configuration and the playbooks.

    In `lab workshop`, the steps after this one run on the learner's files and check the solution.
    Write the task in this step's `lesson`. In other commands, this step does nothing.
    """

    default_lesson = Translations(
        en="Change the files so that the remaining steps pass.",
        ja="残りのステップがすべて通るように、ファイルを書き換えてください。",
    )

    hints: list[TranslatedText] = Field(default=[])
    """Hints for the learner, who can ask for them one at a time."""

    def preflight(self, preflight: Preflight) -> None:
        root = preflight.configuration.root
        if not all(folder.is_relative_to(root) for folder in preflight.configuration.folders):
            raise InputError(
                "an exercise's modules must be inside the root module's folder. Move them there."
            )

    def run(self, context: StepContext, log: Log) -> StepOutcome:
        return StepOutcome(summary="continuing with the current files")
