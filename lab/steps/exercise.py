from pydantic import Field

from lab.core.errors import InputError
from lab.results.records import StepOutcome
from lab.steps.base import Preflight, Step
from lab.steps.context import StepContext
from lab.user_files.translations import TranslatedText, Translations
from lab.workspace.log import Log


class ExerciseStep(Step):
    """In `lab workshop`, the later steps judge the learner's own configuration and playbooks."""

    default_lesson = Translations(
        en="Change the files so that the remaining steps pass.",
        ja="残りのステップがすべて通るように、ファイルを書き換えてください。",
    )

    hints: list[TranslatedText] = Field(default=[])
    """Given one at a time, on request. The task itself is the step's lesson."""

    def preflight(self, preflight: Preflight) -> None:
        root = preflight.configuration.root
        if not all(folder.is_relative_to(root) for folder in preflight.configuration.folders):
            raise InputError("an exercise's modules must lie below its root module. Move them.")

    def run(self, context: StepContext, log: Log) -> StepOutcome:
        return StepOutcome(summary="with the files as they are")
