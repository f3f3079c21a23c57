"""The lines that list the actions that a step's plan invokes."""

from collections.abc import Callable, Iterator

from rich.text import Text

from lab.report.formats.console import text
from lab.results.records import StepRecord
from lab.terraform.plan import describe_trigger

_MAX_ACTIONS = 20


def action_lines(
    step: StepRecord, indent: str, translate: Callable[[str], str] = str
) -> Iterator[Text]:
    for action in step.actions[:_MAX_ACTIONS]:
        why = translate(f"invoke {describe_trigger(action.resource, action.event)}".rstrip())
        yield text(indent, ("  > ", "cyan"), action.address, (f"  {why}", "cyan"))
    if len(step.actions) > _MAX_ACTIONS:
        yield text(indent, translate(f"and {len(step.actions) - _MAX_ACTIONS} more"))
