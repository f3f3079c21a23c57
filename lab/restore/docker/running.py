"""Stops the containers that use restored files, and starts them again."""

import posixpath
import re
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Any

from lab.core.errors import ToolError
from lab.drivers.docker import processes
from lab.drivers.docker.engine import docker_errors
from lab.drivers.docker.inspection import Inspector
from lab.restore.context import RestoreContext
from lab.restore.target import Program

# A container that still runs after this long, and has come to rest, has got through its start-up.
_SETTLE_SECONDS, _MOST_BUSY_SECONDS = 1, 10
_POLLS_BETWEEN_QUESTIONS = 4


class RunningContainers:
    def __init__(self, context: RestoreContext) -> None:
        self._context, self._engine = context, context.tools.engine
        self._commands_at_first: dict[str, set[str]] = {}
        # For each container, the playbook's programs that ended when it was stopped.
        self._ended: dict[str, set[str]] = {}

    def wait(self, container: str) -> None:
        """A container that lacks its data may never become healthy, so that is no error."""
        self._wait_until(
            lambda: _health(self._details(container)) != "starting",
            self._context.options.wait_seconds,
        )
        if container not in self._commands_at_first:
            self._commands_at_first[container] = self._commands(container)

    def program(self, container: str, has_database: bool, notes: list[str]) -> Program | None:
        details = self._details(container)
        name, state = details["Name"].lstrip("/"), details["State"]
        if not state["Running"] or (state["Paused"] and not has_database):
            return None
        harm = self._harm_of_restart(details)
        if has_database and details["HostConfig"].get("AutoRemove"):
            raise ToolError(
                f"a database needs {name} to be stopped, and Docker would then remove that "
                "container. Set rm = false, apply, and run this command again."
            )
        if has_database or (self._context.options.restarts and not harm):
            notes += [f"A database needs a restart of {name}, although {harm}."] if harm else []
            return Program(name, details["Id"])
        why = harm if self._context.options.restarts else "of --no-restart"
        notes.append(
            f"{name} is not restarted, because {why}. "
            "Reload the programs in it that read the restored files."
        )
        return Program(name, details["Id"], "pause")

    def _harm_of_restart(self, details: dict[str, Any]) -> str | None:
        host = details["HostConfig"]
        if host.get("AutoRemove"):
            return "Docker removes it when it stops"
        bindings = (
            one for found in (host.get("PortBindings") or {}).values() for one in found or ()
        )
        if host.get("PublishAllPorts") or any(b.get("HostPort") in ("", "0") for b in bindings):
            return "a restart gives it other published ports than the state has"
        names = (mount["Name"] for mount in details["Mounts"] or () if mount["Type"] == "volume")
        for volume in filter(None, map(Inspector(self._engine).volume, names)):
            if volume.options.get("type") == "tmpfs":
                return f"a restart empties the tmpfs volume {volume.name}"
        if started := sorted(self._started_by_playbook(details["Id"])):
            return f"a restart ends what the playbook has started: {', '.join(started)}"
        return None

    def _started_by_playbook(self, container: str) -> set[str]:
        at_first = self._commands_at_first.get(container)
        if not (at_first and self._context.has_run_playbook):
            return set()
        later = self._commands(container) - at_first
        return {posixpath.basename(c.split()[0]) for c in later if not c.startswith("sshd")}

    @docker_errors()
    def stop(self, program: Program) -> None:
        state, api = self._details(program.id)["State"], self._engine.api
        if not state["Running"]:
            return
        if program.handling == "pause":
            # Pausing only keeps writes away, and a rootless engine may be unable to.
            with suppress(ToolError), docker_errors():
                api.pause(program.id)
            return
        with self._context.tools.stage(f"Stopping {self._shown(program)}"):
            # What ends by itself, such as a health check, is not missed later.
            started = self._started_by_playbook(program.id)
            self._ended[program.id] = self._those_that_stay(
                program.id, started, _SETTLE_SECONDS, running=True
            )
            if state["Paused"]:
                api.unpause(program.id)
            api.stop(program.id)

    @docker_errors()
    def start(self, program: Program) -> Collection[str]:
        if not (before := self._engine.inspect("container", program.id)):
            return ()
        if before["State"]["Paused"]:
            self._engine.api.unpause(program.id)
        if program.handling == "pause":
            return ()
        if not before["State"]["Running"]:
            self._engine.api.start(program.id)
        with self._context.tools.stage(f"Starting {self._shown(program)}"):
            self._check_start_up(program)
            ended = self._ended.pop(program.id, set())
            return self._those_that_stay(program.id, ended, _MOST_BUSY_SECONDS, running=False)

    def _those_that_stay(
        self, container: str, names: set[str], seconds: float, *, running: bool
    ) -> set[str]:
        """Those of the playbook's programs that keep running, or stay down, for this long."""

        def none_is_left() -> bool:
            nonlocal names
            now = self._started_by_playbook(container)
            names = names & now if running else names - now
            return not names

        if names:
            self._wait_until(none_is_left, seconds)
        return names

    def _check_start_up(self, program: Program) -> None:
        first, since = self._details(program.id), time.monotonic()

        def is_up(now: dict[str, Any]) -> bool:
            state = now["State"]
            is_same_start = state["StartedAt"] == first["State"]["StartedAt"]
            return bool(state["Running"] and not state["Restarting"] and is_same_start)

        def has_settled() -> bool:
            now, waited = self._details(program.id), time.monotonic() - since
            if not is_up(now):
                return True
            if waited < _SETTLE_SECONDS or _health(now) == "starting":
                return False
            return waited > _MOST_BUSY_SECONDS or not any(
                process.is_busy for process in self._processes(program.id)
            )

        self._wait_until(has_settled, self._context.options.wait_seconds)
        now, logs = self._details(program.id), f"See: docker logs {program.name}"
        if not is_up(now) and (now["State"]["Running"] or now["State"]["ExitCode"]):
            raise ToolError(f"{program.name} did not stay up after the restore. {logs}")
        if is_up(now) and _health(now) in ("starting", "unhealthy"):
            raise ToolError(f"{program.name} has not become healthy after the restore. {logs}")

    def _wait_until(self, condition: Callable[[], bool], seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while not condition() and time.monotonic() < deadline:
            for _ in range(_POLLS_BETWEEN_QUESTIONS):
                self._context.tools.stop.pause()

    def _commands(self, container: str) -> set[str]:
        """A server's workers change their titles, as in "postgres: idle", and count as one."""
        return {re.sub(r"^(\S+): .*", r"\1", p.command) for p in self._processes(container)}

    def _processes(self, container: str) -> list[processes.Process]:
        # The container may end at any moment.
        with suppress(ToolError):
            if (found := Inspector(self._engine).container(container)) and found.is_running:
                return processes.processes(self._engine, found)
        return []

    def _details(self, container: str) -> dict[str, Any]:
        if not (details := self._engine.inspect("container", container)):
            raise ToolError(f"the container {container[:12]} was removed during the restore.")
        return details

    def _shown(self, program: Program) -> str:
        return self._context.tools.secrets.hide(program.name)


def _health(details: dict[str, Any]) -> str | None:
    state = details["State"]
    is_checked = state["Running"] and not state["Paused"]
    return (state.get("Health") or {}).get("Status") if is_checked else None
