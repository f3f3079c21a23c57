"""The `expect` and `cases` fields. With `cases`, the expected result depends on versions."""

from typing import Annotated, Generic, Self, TypeVar

from pydantic import Field, model_validator

from lab.core.errors import InputError
from lab.steps.base import Step
from lab.steps.context import StepContext
from lab.user_files.fields import Fields, invalid
from lab.user_files.version_conditions import VersionConditions

Expectation = TypeVar("Expectation", bound=Fields)


class Case(Fields, Generic[Expectation]):
    when: VersionConditions | None = None
    """The versions that this case applies to. A case without when: covers all other versions."""
    expect: Expectation


class StepWithExpectation(Step, Generic[Expectation]):
    expect: Expectation | None = None
    """The expected result. The step fails if the actual result differs."""
    cases: Annotated[list[Case[Expectation]], Field(min_length=1)] | None = None
    """Use instead of expect if the result depends on versions. Exactly one case must match."""

    @model_validator(mode="after")
    def _not_both_expect_and_cases(self) -> Self:
        if self.expect and self.cases:
            raise invalid("give expect or cases, not both.", "cases")
        return self

    @property
    def expectations(self) -> list[Expectation]:
        return [self.expect] if self.expect else [case.expect for case in self.cases or ()]

    def expectation(self, context: StepContext) -> Expectation | None:
        if not self.cases:
            return self.expect
        workspace = context.workspace
        matching = [c for c in self.cases if c.when and not workspace.unmet_conditions(c.when)]
        matching = matching or [case for case in self.cases if not case.when]
        if len(matching) != 1:
            versions = filter(None, [*workspace.tools.pins, workspace.services.engine_used])
            raise InputError(
                f"{len(matching)} cases fit the versions in use ({', '.join(map(str, versions))}). "
                'Change the "when" ranges so that exactly one case fits.'
            )
        return matching[0].expect
