"""Which actions a step expects its plan to invoke."""

import pytest

from lab.checks.plan import PlanExpectation
from lab.core.errors import InputError
from lab.terraform.plan import parse_plan
from tests.driver import prepared

RUN = "action.local_command.run"


def invocation(key, event="AfterCreate"):
    trigger = {"triggering_resource_address": f"a.b[{key}]", "action_trigger_event": event}
    return {
        "address": f"{RUN}[{key}]",
        "type": "local_command",
        "lifecycle_action_trigger": trigger,
    }


def failures(expected, *invocations):
    plan = parse_plan({"action_invocations": list(invocations)})
    checks = list(PlanExpectation.model_validate({"actions": expected}).judge(plan))
    assert checks
    return [(check.subject, check.expected, check.found) for check in checks if not check.passed]


@pytest.mark.parametrize(
    "expected",
    [
        [RUN],
        [f"{RUN}[1]", f"{RUN}[0]"],
        [{"action": RUN, "resource": "a.b", "event": "after_create"}],
        [{"action": RUN, "resource": "a.b[0]"}, {"action": RUN, "resource": "a.b[1]"}],
    ],
)
def test_entries_may_be_as_loose_or_as_exact_as_needed(expected):
    assert failures(expected, invocation(0), invocation(1)) == []


def test_an_empty_list_expects_no_action():
    assert failures([]) == []
    assert failures([], invocation(0)) == [
        (f"{RUN}[0]", "not invoked by a.b[0] on after_create", "invoked")
    ]


def test_an_action_that_is_not_invoked_fails():
    assert failures([RUN]) == [(RUN, "invoked", "not invoked")]


def test_an_invocation_that_no_entry_lists_fails():
    (failure,) = failures([f"{RUN}[0]"], invocation(0), invocation(1))

    assert failure[0] == f"{RUN}[1]"


@pytest.mark.parametrize(
    ("trigger", "expected"),
    [
        ({"event": "after_create"}, "invoked on after_create"),
        ({"resource": "a.b[1]"}, "invoked by a.b[1]"),
    ],
)
def test_another_trigger_fails_and_the_real_one_is_named(trigger, expected):
    found = failures([{"action": RUN, **trigger}], invocation(0, "BeforeUpdate"))

    assert found[0] == (RUN, expected, "invoked by a.b[0] on before_update")


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ("plan: {expect: {actions: none}}", "write actions: []"),
        ("plan: {expect: {actions: [local_command.run]}}", "is not the address of an action"),
        (f"plan: {{expect: {{actions: [{{action: {RUN}, event: created}}]}}}}", "after_create"),
        ("invoke: {action: docker_container.web}", "is not the address of an action"),
        ("invoke: {action: action.local_command.rum}", f'Did you mean "{RUN}"?'),
        ("invoke:", "action"),
        ("forecast: {files: {/a: lost}, fails: {matching: x}}", 'Add "playbook"'),
    ],
)
def test_a_mistake_is_reported_with_its_line(project, monkeypatch, step, message):
    monkeypatch.chdir(project.folder)
    name = project.scenario(f"- apply:\n- {step}", main_tf='action "local_command" "run" {}')

    with pytest.raises(InputError) as raised:
        prepared(name, allow=["provisioners"])

    assert str(raised.value).startswith("my.yml:6: ")
    assert message in str(raised.value)
