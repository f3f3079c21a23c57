"""Expectations that depend on versions."""

from typing import Annotated, Generic, Self, TypeVar

from pydantic import Field, model_validator

from lab.core.errors import InputError
from lab.steps.base import Step
from lab.steps.context import StepContext
from lab.user_files.fields import Fields, invalid
from lab.user_files.version_conditions import Conditions, unmet

Expectation = TypeVar("Expectation", bound=Fields)


class Case(Fields, Generic[Expectation]):
    when: Conditions
    """Version ranges, by the name of a provider or tool."""
    expect: Expectation


class StepWithExpectation(Step, Generic[Expectation]):
    expect: Expectation | None = None
    """What must be seen."""
    cases: Annotated[list[Case[Expectation]], Field(min_length=1)] | None = None
    """In place of expect. Exactly one case must fit the versions in use."""

    @model_validator(mode="after")
    def _one_or_the_other(self) -> Self:
        if self.expect and self.cases:
            raise invalid("give expect or cases, not both.", "cases")
        return self

    @property
    def expectations(self) -> list[Expectation]:
        return [self.expect] if self.expect else [case.expect for case in self.cases or ()]

    def expectation(self, context: StepContext) -> Expectation | None:
        if not self.cases:
            return self.expect
        pins = context.workspace.tools.pins
        fitting = [case for case in self.cases if not unmet(case.when, pins)]
        if len(fitting) != 1:
            raise InputError(
                f"{len(fitting)} cases fit {', '.join(map(str, pins))}. "
                "Change their ranges so that exactly one does."
            )
        return fitting[0].expect
