import pytest

from lab.checks.playbook import PlaybookExpectation, judge
from lab.results.playbook import HostResult, PlaybookResult

FAILED = HostResult(failure='task "db : Install" failed: No\n package', failed_task="db : Install")
DENIED = HostResult(unreachable="ansible@127.0.0.1: Permission denied (publickey).")


def on_web(host, unmatched=(), output="", exit_code=None):
    return PlaybookResult({"web": host}, unmatched, output, exit_code=exit_code)


WEB_FAILED = PlaybookResult({"web": FAILED, "db": HostResult()}, (), "")
BOTH_FAILED = PlaybookResult({"web": FAILED, "db": FAILED}, (), "")
NO_HOSTS = PlaybookResult({}, ["web"], "", exit_code=0)


def failures(expect, result):
    checks = list(judge(PlaybookExpectation.model_validate(expect), result))
    assert checks
    return [check.found for check in checks if not check.passed]


@pytest.mark.parametrize(
    ("expect", "result"),
    [
        ({"fails": {"task": "Install"}}, on_web(FAILED)),
        ({"fails": {"task": "db : Install", "matching": "No package"}}, on_web(FAILED)),
        ({"fails": {"task": "Install", "hosts": "web"}}, WEB_FAILED),
        ({"unreachable": "web"}, on_web(DENIED)),
        ({"unreachable": {"web": "Permission denied"}}, on_web(DENIED)),
        ({"no_hosts_matched": True, "exit_code": 0}, NO_HOSTS),
        ({"no_hosts_matched": "db"}, on_web(HostResult(), ["db"])),
        ({"output": {"lacks": "walrus"}}, on_web(HostResult(), output="ok")),
    ],
)
def test_an_expectation_that_holds(expect, result):
    assert failures(expect, result) == []


@pytest.mark.parametrize(
    ("expect", "result", "found"),
    [
        ({"fails": {"task": "Inst"}}, on_web(FAILED), FAILED.failure),
        ({"fails": {"task": "Install", "matching": "sudo"}}, on_web(FAILED), FAILED.failure),
        ({"fails": {"task": "Install"}}, on_web(HostResult()), "no task failed on this host"),
        (
            {"fails": {"task": "Install"}},
            on_web(HostResult(handled_failures=["db : Install"])),
            "the playbook ignored or rescued the failure",
        ),
        ({"fails": {"task": "Install"}}, NO_HOSTS, "it reached no host"),
        ({"fails": {"task": "Install"}}, WEB_FAILED, "no task failed on this host"),
        ({"fails": {"task": "Install", "hosts": "web"}}, BOTH_FAILED, FAILED.failure),
        (
            {"fails": {"task": "Install", "hosts": ["web", "bd"]}},
            WEB_FAILED,
            "the playbook reached no host with this name",
        ),
        (
            {"exit_code": 4},
            on_web(HostResult(unreachable="refused", unreached_task="Ping"), exit_code=4),
            'unreachable in task "Ping": refused',
        ),
        ({"unreachable": {"web": "refused"}}, on_web(DENIED), DENIED.unreachable),
        ({"unreachable": {"web": "denied"}}, on_web(HostResult()), "none"),
        ({"exit_code": 4}, on_web(DENIED, exit_code=4), f"unreachable: {DENIED.unreachable}"),
        ({"no_hosts_matched": True}, on_web(HostResult(), ["db"]), "web"),
        ({"no_hosts_matched": "db"}, on_web(HostResult()), "none"),
        ({"no_hosts_matched": "db"}, NO_HOSTS, "web"),
        ({"exit_code": 2}, NO_HOSTS, "0"),
        ({"output": {"lacks": "walrus"}}, on_web(HostResult(), output="+walrus"), "the opposite"),
    ],
)
def test_an_expectation_that_does_not_hold(expect, result, found):
    assert failures(expect, result) == [found]
