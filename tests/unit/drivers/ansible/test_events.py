import re

import pytest

from lab.checks.playbook import PlaybookExpectation, judge
from lab.drivers.ansible.events import EventCollector
from tests.unit.drivers.ansible.random_playbooks import HOSTS, PlaybookGenerator

RECAP_LINE = r"(?m)^(\w+) +: ok=\d+ +changed=(\d+) +unreachable=(\d+) +failed=(\d+)"


def play(*tasks, **keywords):
    return [{"hosts": "all", "gather_facts": False, "tasks": tasks, **keywords}]


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(seed, marks=pytest.mark.thorough) for seed in range(1, 40))]
)
def test_the_counts_equal_the_recap_of_a_plain_run(local, seed):
    local.write("site.yml", PlaybookGenerator(seed, local.write).playbook())
    if seed % 5 == 4:
        local.write("home/ansible.cfg", "[defaults]\nno_log = true\ndisplay_ok_hosts = false\n")
    is_check = seed % 7 == 6

    plain = local.run_plain_ansible(HOSTS, *["--check"] * is_check)
    hosts = local.run(HOSTS, check_mode=is_check).hosts

    recap = re.findall(RECAP_LINE, plain.stdout)
    assert recap, plain.stderr
    assert {
        n: (len(r.changed), bool(r.unreachable), bool(r.failure)) for n, r in hosts.items()
    } == {
        name: (int(changed), unreachable != "0", failed != "0")
        for name, changed, unreachable, failed in recap
    }
    assert "did not name" not in str(hosts)


def test_hidden_tasks_are_named_and_the_failure_is_the_one_that_counts(local):
    rescued = {"block": [{"name": "rescued", "raw": "false"}], "rescue": [{"debug": None}]}
    tasks = play(
        {"name": "hidden", "raw": "echo hunter", "no_log": True, "notify": "handler"},
        {"name": "hidden loop", "raw": "true", "no_log": True, "loop": [1, 2]},
        {"name": "hidden and unchanged", "raw": "true", "no_log": True, "changed_when": False},
        {"name": "very large", "raw": "head -c 400000 /dev/zero | tr '\\0' x"},
        {"name": "ignored", "raw": "false", "no_log": True, "ignore_errors": True},
        {"meta": "flush_handlers"},
        {"block": [{"name": "fatal", "raw": "false", "no_log": True}], "always": [rescued]},
        handlers=[{"name": "handler", "raw": "true", "no_log": True}],
    )
    local.write("site.yml", tasks)

    played = local.run()

    assert played.hosts["a"].changed == [
        "hidden",
        "hidden loop",
        "very large",
        "ignored",
        "handler",
    ]
    assert played.hosts["a"].failure == 'task "fatal" failed: no_log hides the cause'
    assert "hunter" not in played.output


def test_a_diff_that_no_log_hides_does_not_prove_that_a_text_is_missing(local):
    copy = {"content": "debug = true\n", "dest": str(local.folder / "conf")}
    local.write("site.yml", play({"name": "write", "copy": copy, "no_log": True}))
    expected = PlaybookExpectation.model_validate({"changed": 1, "diff": {"lacks": "debug"}})

    count, diff = judge(expected, local.run(check_mode=True))

    assert count.passed
    assert (diff.passed, diff.found) == (False, 'unknown, because no_log hides the diff of "write"')


def test_a_failure_of_a_run_once_task_ends_the_playbook_for_the_other_hosts(local):
    local.write("site.yml", play({"raw": "true"}, {"raw": "false", "run_once": True}, {"raw": ":"}))

    played = local.run(["a", "b"])

    assert (played.hosts["b"].failure, played.ended_early) == (None, True)


def result_of(*events, **recap):
    collector = EventCollector()
    for kind, data in events:
        collector.add({"event": kind, "event_data": {"host": "a", "task": "t", **data}})
    stats = {"changed": {}, "failures": {}, "dark": {}, "processed": {"a": 1}, **recap}
    collector.add({"event": "playbook_on_stats", "event_data": stats})
    return collector.result().hosts["a"]


def test_a_failed_include_is_reported_with_its_reason():
    data = {"res": {"reason": "the role 'x' was not found"}, "counted": ["failures"]}

    result = result_of(("runner_on_failed", data), failures={"a": 1})

    assert result.failure == """task "t" failed: the role 'x' was not found"""


def test_what_the_recap_counts_is_reported_even_without_an_event():
    result = result_of(changed={"a": 2}, failures={"a": 1}, dark={"a": 1})

    assert (len(result.changed), bool(result.failure), bool(result.unreachable)) == (2, True, True)
