"""Expectations about a playbook's result on each host, and how they are checked."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Self

from pydantic import Field, model_validator

from lab.checks.values import TextRules, as_json, combine_rules, compare, failed, quoting
from lab.results.playbook import HostResult
from lab.results.records import Check
from lab.user_files.fields import Count, Fields, Text, Texts, with_one_error_message


class ExpectedTaskFailure(Fields):
    task: Text | None = None
    """The name of the task that must fail. For a task of a role, "ROLE : " may be left out."""
    matching: Text | None = None
    """Text that the error must contain. Line breaks and repeated spaces count as one space."""

    @model_validator(mode="after")
    def _require_a_check(self) -> Self:
        self.require_any("task", "matching")
        return self

    def judge(self, host: str, result: HostResult) -> Check:
        expected = f'task "{self.task}" fails' if self.task else "fails"
        expected += f' with "{self.matching}"' if self.matching else ""
        if result.failure is None:
            found = "it was unreachable" if result.unreachable else "it succeeded"
            return failed(host, expected, found)
        name = result.failed_task or ""
        is_the_task = self.task in (None, name, name.partition(" : ")[2])
        if is_the_task and _says(result.failure, self.matching or ""):
            return compare(host, expected, expected)
        return quoting(failed(host, expected, result.failure), result.failure_cause)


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
    """Checks on the --diff output of each host. Requires check: true."""
    unreachable: Texts | None = None
    """The hosts that must be unreachable. All other hosts must be reachable."""
    fails: ExpectedTaskFailure | None = None
    """A task must fail on every host: this task, or with this error, or both."""

    @model_validator(mode="after")
    def _require_a_check(self) -> Self:
        if self.diff:
            self.diff.require_any(*TextRules.model_fields)
        if self.changed_tasks is None:
            self.require_any(*PlaybookExpectation.model_fields)
        return self


def judge(expected: PlaybookExpectation | None, hosts: Mapping[str, HostResult]) -> Iterator[Check]:
    for name, result in hosts.items():
        if expected and expected.fails:
            yield expected.fails.judge(name, result)
        elif result.failure:
            yield quoting(failed(name, "every task succeeds", result.failure), result.failure_cause)
    if not expected:
        return
    reached = {name: result for name, result in hosts.items() if not result.unreachable}
    if expected.unreachable:
        unreachable = ", ".join(sorted(hosts.keys() - reached.keys())) or "none"
        yield compare("unreachable hosts", ", ".join(sorted(expected.unreachable)), unreachable)
    if not reached and (expected.given("changed", "diff") or expected.changed_tasks is not None):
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


def _check_diff(subject: str, rules: TextRules, result: HostResult) -> Check:
    check = combine_rules(subject, list(rules.verdicts(result.diff)), as_json(result.diff))
    if check.passed and rules.lacks and result.hidden_changes:
        tasks = ", ".join(map(as_json, result.hidden_changes))
        return failed(subject, check.expected, f"unknown, because no_log hides the diff of {tasks}")
    return quoting(check, rules.matches)


def _check_changed_count(name: str, count: int, result: HostResult | None) -> Check:
    if result is None:
        return failed(name, f"{count} changed", "the playbook reached no host with this name")
    tasks = f": {', '.join(map(as_json, result.changed))}" if result.changed else ""
    return Check(
        subject=name,
        expected=f"{count} changed",
        found=f"{len(result.changed)} changed{tasks}",
        passed=len(result.changed) == count,
    )
