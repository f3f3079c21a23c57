"""The configuration policy, the plan guard and an upgrade agree on which actions may run."""

import pytest

from lab.core.errors import Refused
from lab.isolation.configuration_policy import check_configuration
from lab.isolation.left_out import without_unconfined
from lab.isolation.own_paths import OwnPaths
from lab.isolation.permissions import Permissions
from lab.isolation.plan_guard import PlanGuard
from lab.terraform.configuration import Configuration
from lab.terraform.plan import InvokedAction, Plan


def code_with(type_):
    return Configuration.in_memory({"main.tf": f'\naction "{type_}" "a" {{}}\n'})


def refusals(type_, allow, folder, provider=None):
    """What the policy says about the code, and what the guard says about its plan."""
    code, permissions = code_with(type_), Permissions(names=allow)
    if provider is None:
        provider = f"registry.terraform.io/hashicorp/{type_.partition('_')[0]}"
    plan = Plan((), actions=(InvokedAction(f'action.{type_}.a["x"]', type_, provider=provider),))
    guard = PlanGuard("run", code, OwnPaths("run", folder, folder), folder, None, permissions)
    found = []
    for check in (lambda: check_configuration(code, permissions), lambda: guard.check(plan)):
        try:
            check()
        except Refused as error:
            found.append(str(error))
    return found


@pytest.mark.parametrize(
    ("type_", "allow", "is_allowed"),
    [
        ("local_command", (), False),
        ("local_command", ("network", "action.local_command.b"), False),
        ("local_command", ("provisioners",), True),
        ("local_command", ("providers",), True),
        ("local_command", ("hashicorp/local",), True),
        ("local_command", ("action.local_command.a",), True),
        ("azurerm_virtual_machine_power", ("provisioners",), False),
        ("azurerm_virtual_machine_power", ("hashicorp/azurerm",), True),
        ("null_unheard_of", (), False),
    ],
)
def test_an_action_needs_permission(tmp_path, type_, allow, is_allowed):
    remainder = without_unconfined(code_with(type_), Permissions(names=allow))

    assert len(refusals(type_, allow, tmp_path)) == (0 if is_allowed else 2)
    assert bool(list(remainder.configuration.blocks("action"))) == is_allowed


def test_the_refusal_names_the_line_and_the_options(tmp_path):
    from_code, from_plan = refusals("local_command", (), tmp_path)

    assert "main.tf:2: action.local_command.a runs a command on this machine" in from_code
    assert "--allow action.local_command.a or --allow provisioners" in from_code
    assert from_plan.replace("refused: ", "") == from_code


def test_an_aws_action_needs_no_permission_because_it_goes_to_moto(tmp_path):
    assert refusals("aws_ec2_stop_instance", (), tmp_path) == []


def test_the_guard_refuses_an_action_whose_provider_it_cannot_tell(tmp_path):
    (refusal,) = refusals("aws_ec2_stop_instance", (), tmp_path, provider="")

    assert "a provider that the plan does not name" in refusal
