"""Expectations about a playbook's result on each host, and how they are checked."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from lab.checks.values import TextRules, as_json, combine_rules, compare, failed, quoting
from lab.results.playbook import HostResult, PlaybookResult
from lab.results.records import Check
from lab.user_files.fields import Count, Fields, Text, Texts, invalid, with_one_error_message

_NOT_REACHED = "the playbook reached no host with this name"


class ExpectedTaskFailure(Fields):
    task: Text | None = None
    """The name of the task that must fail. For a task of a role, "ROLE : " may be left out."""
    matching: Text | None = None
    """Text that the error must contain. Line breaks and repeated spaces count as one space."""
    hosts: Texts | None = None
    """The hosts on which it must fail, by name. The others must succeed. By default, all."""

    @model_validator(mode="before")
    @classmethod
    def _require_a_map(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            raise invalid("fails must be a map, like {task: Install nginx, matching: No package}.")
        return given

    @model_validator(mode="after")
    def _require_a_check(self) -> Self:
        self.require_any("task", "matching")
        return self

    def judge(self, host: str, result: HostResult) -> Check:
        expected = f'task "{self.task}" fails' if self.task else "fails"
        expected += f' with "{self.matching}"' if self.matching else ""
        if result.failure is None:
            return failed(host, expected, self._instead(result))
        if self._is_named(result.failed_task or "") and _says(result.failure, self.matching or ""):
            return compare(host, expected, expected)
        return quoting(failed(host, expected, result.failure), result.failure_cause)

    def _is_named(self, task: str) -> bool:
        return self.task in (None, task, task.partition(" : ")[2])

    def _instead(self, result: HostResult) -> str:
        if result.unreachable:
            return "it was unreachable"
        if any(map(self._is_named, result.handled_failures)):
            return "the playbook ignored or rescued the failure"
        return "no task failed on this host"


def _says(message: str, part: str) -> bool:
    return " ".join(part.split()) in " ".join(message.split())


class PlaybookExpectation(Fields):
    changed: Annotated[
        Count | Annotated[dict[str, Count], Field(min_length=1)] | None,
        with_one_error_message("changed must be a count, or a map of host to count."),
    ] = None
    """How many tasks must report a change: one number for every host, or a map of host to count.

    The count is the one in Ansible's recap, so it includes handlers and tasks that have no_log.
    """
    changed_tasks: list[Text] | None = None
    """The names of the tasks that must report a change on each host. No other task may do so."""
    diff: TextRules | None = None
    """Checks on the --diff output of each host. Requires diff: true or check: true."""
    output: TextRules | None = None
    """Checks on everything that Ansible printed, including its warnings and diffs."""
    unreachable: Annotated[
        Annotated[dict[str, Text], Field(min_length=1)] | Texts | None,
        with_one_error_message(
            "unreachable must be a list of hosts, or a map of host to text from Ansible's reason."
        ),
    ] = None
    """The hosts that must be unreachable, or a map of host to text that the reason must contain.

    All other hosts must be reachable.
    """
    no_hosts_matched: Annotated[
        Literal[True] | Texts | None,
        with_one_error_message("no_hosts_matched must be true, or the hosts: of a play."),
    ] = None
    """If true, Ansible must skip every play for lack of hosts. Or the hosts: of each such play."""
    exit_code: Count | None = None
    """The exit code of ansible-playbook."""
    fails: ExpectedTaskFailure | None = None
    """A task must fail: this task, or with this error, or both."""

    @model_validator(mode="after")
    def _require_a_check(self) -> Self:
        for rules in filter(None, (self.diff, self.output)):
            rules.require_any(*TextRules.model_fields)
        if self.changed_tasks is None:
            self.require_any(*PlaybookExpectation.model_fields)
        return self


def judge(expected: PlaybookExpectation | None, playbook: PlaybookResult) -> Iterator[Check]:
    hosts, fails = playbook.hosts, expected.fails if expected else None
    for name in (fails and fails.hosts) or ():
        if name not in hosts:
            yield failed(name, "fails", _NOT_REACHED)
    for name, result in hosts.items():
        if fails and name in (fails.hosts or hosts):
            yield fails.judge(name, result)
        elif result.failure:
            yield quoting(failed(name, "every task succeeds", result.failure), result.failure_cause)
        if result.unreachable and not (expected and expected.unreachable):
            found = f"unreachable: {result.unreachable}"
            if task := result.unreached_task:
                found = f'unreachable in task "{task}": {result.unreachable}'
            yield quoting(failed(name, "Ansible reaches it", found), result.unreachable)
    if expected:
        yield from _check_playbook(expected, playbook)
        yield from _check_changes(expected, hosts)


def _check_playbook(expected: PlaybookExpectation, playbook: PlaybookResult) -> Iterator[Check]:
    if expected.unreachable:
        yield from _check_unreachable(expected.unreachable, playbook.hosts)
    if expected.no_hosts_matched:
        yield _check_unmatched(expected.no_hosts_matched, playbook)
    if expected.exit_code is not None:
        yield compare("Ansible's exit code", expected.exit_code, playbook.exit_code)
    if expected.output:
        verdicts = list(expected.output.verdicts(playbook.output))
        check = combine_rules("Ansible's output", verdicts, "the opposite")
        yield quoting(check, expected.output.matches)


def _check_changes(
    expected: PlaybookExpectation, hosts: Mapping[str, HostResult]
) -> Iterator[Check]:
    reached = {name: result for name, result in hosts.items() if not result.unreachable}
    needs_host = expected.given("changed", "diff") or expected.changed_tasks is not None
    if (needs_host and not reached) or (expected.fails and not hosts):
        yield failed("the playbook", "a host to check", "it reached no host")
    counts = expected.changed
    for name, count in (
        dict.fromkeys(reached, counts) if isinstance(counts, int) else counts or {}
    ).items():
        yield _check_changed_count(name, count, reached.get(name))
    for name, result in reached.items():
        if expected.changed_tasks is not None:
            wanted, found = sorted(expected.changed_tasks), sorted(result.changed)
            yield compare(f"{name}: changed tasks", as_json(wanted), as_json(found))
        if expected.diff:
            yield _check_diff(f"{name}: diff", expected.diff, result)


def _check_unreachable(
    expected: Mapping[str, str] | list[str], hosts: Mapping[str, HostResult]
) -> Iterator[Check]:
    reasons = {name: result.unreachable for name, result in hosts.items() if result.unreachable}
    names = ", ".join(sorted(reasons)) or "none"
    yield compare("unreachable hosts", ", ".join(sorted(expected)), names)
    for name, part in expected.items() if isinstance(expected, Mapping) else ():
        if reason := reasons.get(name):
            verdict = (f"contains {as_json(part)}", _says(reason, part))
            check = combine_rules(f"{name}: the reason", [verdict], " ".join(reason.split()))
            yield quoting(check, " ".join(reason.split()))


def _check_unmatched(expected: Literal[True] | list[str], playbook: PlaybookResult) -> Check:
    if expected is True:
        found = ", ".join(playbook.hosts) or ("none" if playbook.skipped_plays else "no task ran")
        return compare("matched hosts", "none", found)
    wanted, patterns = (", ".join(sorted(set(each))) for each in (expected, playbook.unmatched))
    return compare("plays that matched no host", wanted, patterns or "none")


def _check_diff(subject: str, rules: TextRules, result: HostResult) -> Check:
    check = combine_rules(subject, list(rules.verdicts(result.diff)), as_json(result.diff))
    if check.passed and rules.lacks and result.hidden_changes:
        tasks = ", ".join(map(as_json, result.hidden_changes))
        return failed(subject, check.expected, f"unknown, because no_log hides the diff of {tasks}")
    return quoting(check, rules.matches)


def _check_changed_count(name: str, count: int, result: HostResult | None) -> Check:
    if result is None:
        return failed(name, f"{count} changed", _NOT_REACHED)
    tasks = f": {', '.join(map(as_json, result.changed))}" if result.changed else ""
    return Check(
        subject=name,
        expected=f"{count} changed",
        found=f"{len(result.changed)} changed{tasks}",
        passed=len(result.changed) == count,
    )
