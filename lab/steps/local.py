from typing import Annotated, Any

import testinfra
from pydantic import Field

from lab.checks.host_contents import ExpectedFile, path_exists
from lab.core.plural import counted
from lab.results.records import StepOutcome
from lab.steps.base import ShellWords, Step
from lab.steps.context import StepContext
from lab.user_files.paths import PathInCopy
from lab.user_files.translations import Translations
from lab.workspace.log import Log


class LocalStep(Step):
    """Check files that Terraform wrote on this machine, in the run's copy of the configuration."""

    default_lesson = Translations(
        en="We check files in the workspace on this machine.",
        ja="手元のワークスペースにあるファイルを確認します。",
    )
    lists_checks = True

    files: Annotated[dict[PathInCopy, ExpectedFile], Field(min_length=1)]
    """The files to check, by path relative to the root module."""

    @staticmethod
    def file(name: str, context: StepContext) -> Any:
        return testinfra.get_host("local://").file(str(context.state.copy.root / name))

    def run(self, context: StepContext, log: Log) -> StepOutcome:
        checks = []
        for name, expected in self.files.items():
            file = self.file(name, context)
            checks.append(expected.judge(name, path_exists(file), file))
        return StepOutcome(summary=counted(len(checks), "file"), checks=tuple(checks))

    def shell_commands(self, context: StepContext) -> list[ShellWords]:
        read = [name for name, rules in self.files.items() if rules.reads_content]
        listed = [name for name in self.files if name not in read]
        return [
            (*words, *names) for words, names in ((["cat"], read), (["ls", "-l"], listed)) if names
        ]
