"""The base class of all steps. To add a kind of step, subclass it and list it in KINDS."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Annotated, ClassVar, Literal

from lab.core.errors import InputError, suggestion
from lab.results.records import StepOutcome
from lab.steps.context import StepContext
from lab.terraform.configuration import Configuration
from lab.user_files.fields import Fields, Text, with_one_error_message
from lab.user_files.translations import TranslatedText, Translations
from lab.workspace.log import Log
from lab.workspace.settings import Settings

# A command line, word by word.
ShellWords = Sequence[str]

Predicted = Annotated[
    Literal[True] | Text,
    with_one_error_message("predict must be true, or the address, file or field to ask about."),
]


@dataclass
class Preflight:
    """What is known about a scenario at one of its steps, without running anything."""

    configuration: Configuration
    settings: Settings
    # The names of the Terraform variables that the scenario has set so far.
    variables: set[str] = field(default_factory=set)
    # The kind of each earlier step that has an id.
    earlier: dict[str, str] = field(default_factory=dict)

    def require_earlier(self, ids: Iterable[str], kind: str | None = None) -> None:
        known = [name for name, found in self.earlier.items() if kind in (None, found)]
        for name in set(ids) - set(known):
            what = f"{kind} step" if kind else "step"
            raise InputError(f'no earlier {what} has the id "{name}". {suggestion(name, known)}')


class Step(Fields):
    # What `lab workshop` says before a step of this kind that has no `lesson`.
    default_lesson: ClassVar[Translations]
    # Whether a learner may type the step's commands instead of letting the lab run it.
    can_be_done_by_hand: ClassVar[bool] = False
    # Whether `lab workshop` lists what each of the step's checks found.
    lists_checks: ClassVar[bool] = False
    # The tool whose output is in the step's log.
    logged_tool: ClassVar[str] = "Terraform"

    id: Text | None = None
    """A name by which later steps can refer to this one."""
    title: Text | None = None
    """A line to show while the step runs."""
    lesson: TranslatedText | None = None
    """What `lab workshop` says before the step."""
    predict: Predicted | None = None
    """`lab workshop` asks what will happen: true, or the address, file or field to ask about."""

    def preflight(self, preflight: Preflight) -> None:
        """Raise InputError for any mistake that can be found before the run starts."""

    def run(self, context: StepContext, log: Log) -> StepOutcome:
        raise NotImplementedError

    def skip(self, context: StepContext) -> None:
        """Record what later steps must know, when a learner skips this one or does it by hand."""

    def shell_commands(self, context: StepContext) -> Iterable[ShellWords]:
        """What a person would type in the workspace's shell to do the same."""
        return ()


def ad_hoc_command(hosts: Sequence[str] | None, shell_command: str) -> ShellWords:
    return "ansible", ",".join(hosts or ["all"]), "-b", "-m", "shell", "-a", shell_command
