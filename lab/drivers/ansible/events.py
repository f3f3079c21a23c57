"""Building a playbook's result from ansible-runner's events."""

from collections.abc import Mapping
from concurrent.futures import Future
from pathlib import Path
from typing import Any

from lab.core.errors import Location
from lab.results.playbook import HostResult, PlaybookResult

# Stands for a task that the recap counts, if no event named it.
_UNNAMED = "a task that Ansible did not name"
_NO_REASON = "no reason given"
_HIDDEN = "no_log hides the cause"


class EventCollector:
    """Gathers the runner's events into one result for each host."""

    def __init__(self) -> None:
        self.pid: int | None = None
        self._hosts: dict[str, HostResult] = {}
        self._hosts_of_play: set[str] = set()
        self._was_aborted = False
        self._lines: list[str] = []
        self._unmatched: list[str] = []
        self._limited_out: list[str] = []
        self._blocked: list[tuple[str, Location]] = []
        self.recap: Future[Mapping[str, Any]] = Future()

    def add(self, event: Mapping[str, Any]) -> bool:
        kind, data = event.get("event"), event.get("event_data", {})
        self._lines += event.get("stdout", "").splitlines()
        if kind == "playbook_on_start":
            self.pid = event.get("pid")
        elif kind == "playbook_on_stats":
            self.recap.set_result(data)
        elif kind == "playbook_on_play_start":
            self._hosts_of_play = set()
        elif kind == "playbook_on_no_hosts_remaining":
            self._was_aborted = True
        elif kind == "playbook_on_no_hosts_matched":
            skipped = self._limited_out if data.get("is_limited_out") else self._unmatched
            skipped.append(str(data.get("play_pattern")))
        elif "host" in data:
            self._add_task(kind, data, event.get("stdout", ""))
        # False tells ansible-runner not to write the event, which may contain secrets, to disk.
        return False

    @property
    def output(self) -> str:
        return "\n".join(self._lines) + "\n"

    def result(self) -> PlaybookResult:
        """Build the playbook's result. Call this only after Ansible's PLAY RECAP has arrived."""
        return PlaybookResult(
            self._host_results(),
            self._unmatched,
            self.output,
            self._ended_early(),
            list(dict.fromkeys(self._blocked)),
            limited_out=self._limited_out,
        )

    def _host_results(self) -> dict[str, HostResult]:
        """The recap decides each host's result. The events only add the names and the causes."""
        stats = self.recap.result()
        results = {name: self._hosts.get(name, HostResult()) for name in sorted(stats["processed"])}
        for name, result in results.items():
            count = stats["changed"].get(name, 0)
            result.changed = [*result.changed, *[_UNNAMED] * count][:count]
            failure, unreachable = result.failure or f"{_UNNAMED} failed", result.unreachable
            result.failure = failure if stats["failures"].get(name) else None
            result.unreachable = (unreachable or _NO_REASON) if stats["dark"].get(name) else None
        return results

    def _ended_early(self) -> bool:
        """Whether Ansible aborted the playbook, or all hosts of the last play that ran failed.

        In both cases, Ansible skips any remaining plays.
        """
        last = [self._hosts[name] for name in self._hosts_of_play]
        return self._was_aborted or (bool(last) and all(r.failure or r.unreachable for r in last))

    def _add_task(self, kind: str | None, data: Mapping[str, Any], text: str) -> None:
        self._hosts_of_play.add(data["host"])
        result = self._hosts.setdefault(data["host"], HostResult())
        # The lab_display callback adds "counted", "is_hidden", "stops_all_hosts" and "blocked".
        task_result, counted = data.get("res") or {}, data.get("counted", ())
        cause = _HIDDEN if data.get("is_hidden") else None
        # Record a blocked task even if the playbook ignores or rescues its failure.
        if blocked := data.get("blocked"):
            file, _, line = str(data.get("task_path")).rpartition(":")
            location = Location(Path(file), int(line) if line.isdecimal() else None)
            self._blocked.append((blocked, location))
        if "changed" in counted:
            result.changed.append(data["task"])
            result.hidden_changes += [data["task"]] if data["is_hidden"] else []
        # The recap shows no failure for the other hosts, although they stop here too.
        if data.get("stops_all_hosts") and {"failures", "dark"} & {*counted}:
            self._was_aborted = True
        if "dark" in counted:
            result.unreachable = cause or str(task_result.get("msg", _NO_REASON)).strip()
            result.unreached_task = result.unreached_task or data["task"]
        if {"ignored", "rescued"} & {*counted}:
            result.handled_failures.append(data["task"])
        # A later failure is in an `always` section, and may only follow from the first one.
        if "failures" in counted and not result.failure:
            result.failed_task, result.failure_cause = data["task"], _cause(task_result)
            result.failure = f'task "{data["task"]}" failed: {cause or result.failure_cause}'
        if kind == "runner_on_file_diff" and text.strip():
            result.diff += text.replace("\r\n", "\n").strip("\n") + "\n"


def _cause(task_result: Mapping[str, Any]) -> str:
    """The error message of a failed task. For a loop, the message of its first failed item."""
    items = task_result.get("results")
    failed = (
        [i for i in items if isinstance(i, dict) and i.get("failed")]
        if isinstance(items, list)
        else []
    )
    task_result = failed[0] if failed else task_result
    output = (
        task_result.get("stderr") or task_result.get("module_stderr") or task_result.get("stdout")
    )
    # A failed include has a reason and no message.
    message = task_result.get("msg") or task_result.get("reason")
    texts = dict.fromkeys(str(text).strip() for text in (message, output) if text)
    return " ".join(texts)
