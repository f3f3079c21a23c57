from types import SimpleNamespace

import pytest

from lab.checks.host_contents import CommandResult, FileRules
from lab.checks.playbook import judge
from lab.checks.values import ValueRules, compare
from lab.core.errors import InputError, ToolError
from lab.core.secrets import Secrets
from lab.results.playbook import HostResult, PlaybookResult
from lab.results.records import StepOutcome
from lab.run.step_runner import _message_without_secrets, _without_secrets


@pytest.fixture
def secrets():
    secrets = Secrets()
    secrets.add(["true", "root", "replace", "task", "code", "swordfish", 1, 417])
    return secrets


def test_secrets_that_are_ordinary_words_leave_the_labs_sentences_whole(secrets):
    checks = (
        compare("docker_container.web", "replace, because of upload", "1 to replace"),
        ValueRules(equals=True).judge("output enabled", False),
    )
    outcome = StepOutcome(summary="1 to add, 0 to change, 1 to destroy", checks=checks)
    error = InputError("this is not in the root module. Add check: true.")

    assert _without_secrets(outcome, secrets).model_dump() == outcome.model_dump()
    assert _message_without_secrets(error, secrets) == str(error)


def test_the_same_words_are_masked_in_what_a_check_found(secrets):
    command = SimpleNamespace(rc=1, stdout_bytes=b"", stderr_bytes=b"wrong PIN 417 for root\n")
    file = SimpleNamespace(user="swordfish", is_file=True, content=b"true")
    host = HostResult(failure='task "t" failed: no root', failure_cause="no root")
    checks = (
        ValueRules(equals=2).judge("output pin", 417),
        *CommandResult().judge("web: login swordfish", command),
        FileRules(owner="app", content="x").judge("web: /a", True, file),
        *judge(None, PlaybookResult({"web": host}, (), "")),
    )
    outcome = StepOutcome(summary="on 1 host: login swordfish", checks=checks)

    masked = _without_secrets(outcome, secrets)

    assert [check.found for check in masked.checks] == [
        "(sensitive)",
        "exit code 1 wrong PIN (sensitive) for (sensitive)",
        'owner (sensitive), "(sensitive)"',
        'task "t" failed: no (sensitive)',
    ]
    assert masked.checks[1].subject == "web: login (sensitive)"
    assert masked.summary == "on 1 host: login (sensitive)"


def test_a_tools_words_are_masked_in_an_error(secrets):
    error = ToolError("could not replace web: no user swordfish")

    assert _message_without_secrets(error, secrets) == "could not replace web: no user (sensitive)"
