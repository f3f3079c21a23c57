"""`Step`, the base class of all steps, and `Preflight`, which a step uses to validate itself."""

import shlex
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Annotated, ClassVar, Literal

from lab.core.errors import InputError, suggestion
from lab.core.stop import Stop
from lab.results.records import StepOutcome
from lab.steps.context import StepContext
from lab.terraform.configuration import Configuration
from lab.user_files.fields import Fields, Text, with_one_error_message
from lab.user_files.translations import TranslatedText, Translations
from lab.workspace.log import Log
from lab.workspace.settings import Settings

# A command line as a list of arguments, without shell quoting.
ShellWords = Sequence[str]


class Verbatim(str):
    """A word of a command that the shell must interpret, such as a redirection."""


def as_typed(words: ShellWords) -> str:
    return " ".join(word if isinstance(word, Verbatim) else shlex.quote(word) for word in words)


Predicted = Annotated[
    Literal[True] | Text,
    with_one_error_message("predict must be true, or the address, file or field to ask about."),
]


@dataclass
class Preflight:
    """What the earlier steps will have set up. A step is validated against this before the run."""

    configuration: Configuration
    settings: Settings
    # The names of the Terraform variables that the scenario has set so far.
    variables: set[str] = field(default_factory=set)
    # Maps the id of each earlier step to its kind, such as "plan".
    earlier: dict[str, str] = field(default_factory=dict)
    # Whether an earlier forecast step saves files.
    has_saved: bool = False
    # The cancellation token for a tool that a step runs to check its input. If it is None, steps
    # must not run tools.
    stop: Stop | None = None

    def require_earlier(self, ids: Iterable[str], kind: str | None = None) -> None:
        known = [name for name, found in self.earlier.items() if kind in (None, found)]
        for name in set(ids) - set(known):
            what = f"{kind} step" if kind else "step"
            raise InputError(f'no earlier {what} has the id "{name}". {suggestion(name, known)}')


class Step(Fields):
    # The text that `lab workshop` shows before a step of this kind that has no `lesson`.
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
    """A one-line description that is shown while the step runs."""
    lesson: TranslatedText | None = None
    """The explanation that `lab workshop` shows before the step."""
    predict: Predicted | None = None
    """Ask the learner to predict the result: true, or the address, file or field to ask about."""

    def preflight(self, preflight: Preflight) -> None:
        """Raise InputError for any mistake that can be found before the run starts."""

    def run(self, context: StepContext, log: Log) -> StepOutcome:
        raise NotImplementedError

    def skip(self, context: StepContext) -> None:
        """Record what later steps depend on, when a learner skips this step or does it by hand."""

    def shell_commands(self, context: StepContext) -> Iterable[ShellWords]:
        """The commands that a person would type in the workspace's shell to do this step."""
        return ()


def ad_hoc_command(hosts: Sequence[str] | None, shell_command: str) -> ShellWords:
    return "ansible", ",".join(hosts or ["all"]), "-b", "-m", "shell", "-a", shell_command
