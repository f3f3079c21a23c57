"""Expectations about which of Terraform's actions a plan invokes, and how they are checked."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator

from lab.checks.values import failed
from lab.results.records import Check
from lab.terraform.address import matches, without_keys
from lab.terraform.plan import InvokedAction, describe_trigger
from lab.user_files.fields import Fields, Text, invalid

Event = Literal["before_create", "after_create", "before_update", "after_update"]


def _require_action_address(address: str) -> str:
    if without_keys(address).split(".")[-3:-2] != ["action"]:
        raise invalid(
            f'"{address}" is not the address of an action. '
            "Write it like action.local_command.configure."
        )
    return address


ActionAddress = Annotated[Text, AfterValidator(_require_action_address)]


class ExpectedInvocation(Fields):
    action: ActionAddress
    """The action's address. An address without a key matches every instance."""
    resource: Text | None = None
    """The address of the resource that must trigger the action."""
    event: Event | None = None
    """The event in the resource's life that must trigger the action."""

    def fits(self, invoked: InvokedAction) -> bool:
        return (
            matches(self.action, invoked.address)
            and (not self.resource or matches(self.resource, invoked.resource or ""))
            and self.event in (None, invoked.event)
        )


def _expand_address(given: Any) -> Any:
    return {"action": given} if isinstance(given, str) else given


def _require_list(given: Any) -> Any:
    if not isinstance(given, list):
        raise invalid("actions must be a list. To expect that none is invoked, write actions: [].")
    return given


_Entry = Annotated[
    ExpectedInvocation,
    BeforeValidator(_expand_address, json_schema_input_type=str | ExpectedInvocation),
]
ExpectedInvocations = Annotated[list[_Entry], BeforeValidator(_require_list)]


def judge_invocations(
    expected: Sequence[ExpectedInvocation], invoked: Sequence[InvokedAction]
) -> Iterator[Check]:
    """Each entry must fit an invocation, and each invocation must fit an entry."""
    for entry in expected:
        wanted = _invoked(entry.resource, entry.event)
        fitting = [one for one in invoked if entry.fits(one)]
        for one in fitting:
            found = _invoked(one.resource, one.event)
            yield Check(subject=one.address, expected=wanted, found=found, passed=True)
        if not fitting:
            others = [one for one in invoked if matches(entry.action, one.address)]
            found = " and ".join(_invoked(one.resource, one.event) for one in others)
            yield failed(entry.action, wanted, found or "not invoked")
    for one in invoked:
        if not any(entry.fits(one) for entry in expected):
            trigger = describe_trigger(one.resource, one.event)
            yield failed(one.address, f"not invoked {trigger}".strip(), "invoked")
    if not (expected or invoked):
        yield Check(subject="actions", expected="none", found="none", passed=True)


def _invoked(resource: str | None, event: str | None) -> str:
    return f"invoked {describe_trigger(resource, event)}".strip()
