"""ansible-runner's callback, which also reports what Ansible's recap counts for each task.

ansible-runner drops the whole result of a task that has no_log, or whose result is very large. So
the result cannot tell whether such a task changed something, or whether the lab blocked it.
"""

from collections import defaultdict
from typing import Any

from ansible.executor.stats import AggregateStats
from ansible.plugins.loader import callback_loader

from lab.drivers.ansible.blocked_tasks import blocked_action

DOCUMENTATION = """
name: lab_display
type: stdout
short_description: Send events to the lab
description: Adds to ansible-runner's events what the recap counts for each task.
extends_documentation_fragment:
  - default_callback
  - result_format_callback
"""

_TASK_ENDINGS = ("runner_on_ok", "runner_on_failed", "runner_on_unreachable", "runner_on_skipped")

_RunnerCallback: Any = callback_loader.get("awx_display", class_only=True)


class CallbackModule(_RunnerCallback):
    CALLBACK_NAME = "lab_display"

    def __init__(self) -> None:
        super().__init__()
        # Ansible counts a task's result just before it tells the callbacks about that result.
        self._counted: dict[str, list[str]] = defaultdict(list)
        self._blocked: str | None = None
        increment = AggregateStats.increment

        def record(stats: Any, what: str, host: str) -> None:
            self._counted[host].append(what)
            increment(stats, what, host)

        AggregateStats.increment = record

    def capture_event_data(self, event: str, **data: Any) -> Any:
        if event in _TASK_ENDINGS:
            data["counted"] = self._counted.pop(data["host"], [])
            data["stops_all_hosts"] = bool(data["task"].run_once or data["task"].any_errors_fatal)
            data["is_hidden"] = "censored" in data.get("res", ())
        if event == "playbook_on_no_hosts_matched":
            inventory = self._play.get_variable_manager()._inventory
            everywhere = {"ignore_limits": True, "ignore_restrictions": True}
            data["is_limited_out"] = bool(inventory.get_hosts(self._play.hosts, **everywhere))
        data["blocked"], self._blocked = self._blocked, None
        return super().capture_event_data(event, **data)

    def v2_runner_on_failed(self, result: Any, ignore_errors: bool = False) -> None:
        self._look_for_block(result)
        super().v2_runner_on_failed(result, ignore_errors)

    def v2_runner_item_on_failed(self, result: Any) -> None:
        self._look_for_block(result)
        super().v2_runner_item_on_failed(result)

    def _look_for_block(self, result: Any) -> None:
        # Ansible keeps the exception of a task that has no_log.
        self._blocked = blocked_action(f"{result.exception} {result.result.get('msg')}")
