import json
import re
from typing import Any

from pydantic import Field

from lab.core.errors import InputError
from lab.results.records import StepOutcome
from lab.steps.base import Preflight, ShellWords, Step
from lab.steps.context import StepContext
from lab.terraform import providers
from lab.terraform.address import value_at
from lab.terraform.pins import AWS
from lab.terraform.state import State
from lab.user_files.fields import Text
from lab.user_files.translations import Translations
from lab.workspace.log import Log


class AwsStep(Step):
    """Change resources outside Terraform by calling the AWS API.

    The call goes to moto, the local AWS emulator that the run starts.
    """

    default_lesson = Translations(
        en="Someone calls AWS (emulated by moto) directly. Terraform does not know about it.",
        ja="AWS（エミュレーターの moto）を直接操作します。Terraform はこの操作を知りません。",
    )
    can_be_done_by_hand = True

    service: Text
    """The boto3 name of the service, such as ec2."""
    call: Text
    """The boto3 name of the operation, such as create_tags."""
    arguments: dict[str, Any] = Field(default={})
    """The call's arguments. A string can use values from the state, like ${aws_instance.web.id}."""
    region: Text = "us-east-1"
    """The AWS region. The default is us-east-1."""

    def preflight(self, preflight: Preflight) -> None:
        if AWS not in providers.required(preflight.configuration):
            raise InputError("this step needs a configuration that uses the aws provider.")

    def run(self, context: StepContext, log: Log) -> StepOutcome:
        workspace = context.workspace
        if not workspace.services.moto:
            raise InputError("there are no AWS resources yet. Put an apply before this step.")
        arguments = _with_state_values(self.arguments, workspace.terraform.read_state())
        workspace.services.moto.call(self.service, self.call, self.region, arguments)
        return StepOutcome(summary=f"{self.service} {self.call}")

    def shell_commands(self, context: StepContext) -> list[ShellWords]:
        if not (moto := context.workspace.services.moto):
            return []
        call = (self.service, self.call.replace("_", "-"), "--region", self.region)
        arguments = json.dumps(
            _with_state_values(self.arguments, context.workspace.terraform.read_state())
        )
        return [("aws", "--endpoint-url", moto.endpoint, *call, "--cli-input-json", arguments)]


def _with_state_values(value: Any, state: State) -> Any:
    if isinstance(value, dict):
        return {name: _with_state_values(part, state) for name, part in value.items()}
    if isinstance(value, list):
        return [_with_state_values(part, state) for part in value]
    if isinstance(value, str):
        return re.sub(r"\$\{([^}]+)\}", lambda found: _look_up(found[1], state), value)
    return value


def _look_up(reference: str, state: State) -> str:
    for instance in state.instances:
        if reference.startswith(f"{instance.address}."):
            try:
                value = value_at(instance.attributes, reference.removeprefix(instance.address))
            except LookupError:
                break
            if value is not None:
                return str(value)
    addresses = ", ".join(instance.address for instance in state.instances)
    raise InputError(
        f"the state has no {reference}. Use an attribute of one of these resources: {addresses}."
    )
