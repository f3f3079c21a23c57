"""Expectations about Terraform's state, and how they are checked."""

from collections.abc import Callable, Iterator
from typing import Annotated, Self

from pydantic import Field, model_validator

from lab.checks.host_contents import PRESENT, PresenceRules, accepting_present_or_absent
from lab.checks.values import (
    ABSENT,
    ExpectedValue,
    TextRules,
    combine_rules,
    compare,
    failed,
    judge_paths,
)
from lab.results.records import Check
from lab.terraform.address import address_hint
from lab.terraform.state import Instance, State
from lab.user_files.fields import Fields

# Takes a step's id, and returns the state as it was after that step.
EarlierState = Callable[[str], State]

STATE_FIELDS = ("resources", "outputs", "text")


class ExpectedResource(PresenceRules):
    tainted: bool | None = None
    """Whether the resource must be tainted."""
    attributes: dict[str, ExpectedValue] = Field(default={})
    """The expected value of each attribute, by a path such as id or tags.Name."""

    def checks(self, instance: Instance, earlier: EarlierState) -> Iterator[Check]:
        words = {True: "tainted", False: "not tainted"}
        if self.tainted is not None:
            yield compare(instance.address, words[self.tainted], words[instance.tainted])
        elif not self.attributes:
            yield compare(instance.address, PRESENT, PRESENT)
        yield from judge_paths(
            f"{instance.address}:",
            self.attributes,
            instance.attributes,
            lambda step: earlier(step).matching(instance.address)[0].attributes,
        )


class StateExpectation(Fields):
    resources: dict[
        str, Annotated[ExpectedResource, accepting_present_or_absent(ExpectedResource)]
    ] = Field(default={})
    """What to expect at each address. An address without a key matches every instance."""
    outputs: dict[str, ExpectedValue] = Field(default={})
    """The expected value of each output, by its name or by a path such as ports.web."""
    text: TextRules | None = None
    """Checks on the raw text of the state file."""

    @model_validator(mode="after")
    def _require_a_check(self) -> Self:
        self.require_checks()
        return self

    def require_checks(self) -> None:
        self.require_any(*STATE_FIELDS)
        if self.text:
            self.text.require_any(*TextRules.model_fields)

    @property
    def earlier_step_ids(self) -> list[str]:
        tables = [self.outputs, *(resource.attributes for resource in self.resources.values())]
        return [
            step for table in tables for rules in table.values() for step in rules.earlier_step_ids
        ]

    def checks(self, state: State, earlier: EarlierState) -> Iterator[Check]:
        for pattern, expected in self.resources.items():
            instances = state.matching(pattern)
            if not expected.exists:
                yield compare(pattern, ABSENT, PRESENT if instances else ABSENT)
            elif not instances:
                hint = address_hint(pattern, [instance.address for instance in state.instances])
                yield failed(pattern, PRESENT, f"no such resource in the state. {hint}")
            else:
                for instance in instances:
                    yield from expected.checks(instance, earlier)
        yield from judge_paths(
            "output", self.outputs, state.outputs, lambda step: earlier(step).outputs
        )
        if self.text and not state.text:
            yield failed("the state file", PRESENT, ABSENT)
        elif self.text:
            # The state file contains secrets, so a failure never quotes it.
            yield combine_rules(
                "the state file", list(self.text.verdicts(state.text)), "the opposite"
            )
