"""A script that runs ansible-playbook in check mode on real machines.

It fails each task that would really act, skips the modules that may ignore check mode, and records
what the tasks that write files found. The variable LAB_CHECK_SETTINGS holds the settings, as JSON.

It patches Ansible's classes, because no plugin can do this as safely. A callback cannot stop a
task, and Ansible only warns if one fails. A play can choose another strategy, and Ansible has
deprecated strategies that are not its own. Each patch below says what else a plugin would miss.
"""

import json
import os
import re
import shlex
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ansible.cli import CLI
from ansible.cli.playbook import PlaybookCLI
from ansible.errors import AnsibleError
from ansible.executor.task_executor import TaskExecutor
from ansible.parsing.splitter import parse_kv
from ansible.playbook.handler import Handler
from ansible.playbook.task import Task
from ansible.plugins import loader
from ansible.vars.manager import VariableManager

from lab.drivers.ansible.confined_playbook import block_local_plugins
from lab.drivers.ansible.task_inputs import TaskInputs

# These modules change nothing, even with `check_mode: false`.
_READ_ONLY_MODULES = (
    *("setup", "gather_facts", "package_facts", "service_facts", "getent", "ping"),
    *("stat", "slurp", "find", "debug", "assert", "fail", "set_fact", "validate_argument_spec"),
    *("include_vars", "include_tasks", "include_role"),
)
# Nothing makes a module honour check mode, so only the modules of these collections run.
_CHECKED_COLLECTIONS = ("ansible.builtin.", "ansible.posix.", "community.general.")
_COMMANDS = ("command", "shell", "raw", "script")
# The lab cannot see what these do unless they run.
_OPAQUE_MODULES = ("script", "expect", "include_tasks", "include_role")
# Stands for the command of such a module. It is no program that the lab knows.
_OPAQUE = "unknown-program"
# "normal" runs each module that has no action plugin of its own.
_RECORDED_ACTIONS = ("copy", "template", "normal", "package", "dnf", *_COMMANDS)
_RECORDED_ARGUMENTS = (
    "state",
    "force",
    "remote_src",
    "mode",
    "directory_mode",
    "owner",
    "group",
    "src",
)
_RECORDED_NAMES = ("user", "apt", "dnf", "dnf5", "yum", "package")


class _CheckingCLI(CLI):
    def run(self) -> None:
        """Set up the plugin loader, and then add the checks. Ansible's workers inherit them."""
        super().run()
        settings = json.loads(os.environ["LAB_CHECK_SETTINGS"])
        if settings["confined"]:
            block_local_plugins()
        _refuse_real_actions(allows_delegation=not settings["confined"])
        inputs = TaskInputs(settings["changing_values"], settings["keeps_image"])
        _watch_variables(inputs.set_at_run_time)
        _watch_deciding_tasks(inputs.deciding_tasks)
        recorder = _Recorder(Path(settings["file"]), inputs)
        _watch_tasks_that_do_not_run(recorder)
        # A plugin of our own named copy would not stand in for ansible.builtin.copy.
        plugins = {
            loader.action_loader.get(prefix + name, class_only=True)
            for name in _RECORDED_ACTIONS
            for prefix in ("", "ansible.builtin.", "ansible.legacy.")
        }
        for plugin in plugins:
            plugin.run = recorder.around(plugin.run)


class _CheckedPlaybookCLI(PlaybookCLI, _CheckingCLI):
    pass


def _module_of(task: Any) -> str:
    return re.sub(r"^ansible\.(builtin|legacy)\.", "", task.resolved_action or task.action)


def _refuse_real_actions(*, allows_delegation: bool) -> None:
    # Ansible calls this just before it runs a task, when all that the task inherits is known.
    original = Task.post_validate

    def post_validate(task: Any, templar: Any) -> None:
        original(task, templar)
        if not (task.check_mode or _module_of(task) in _READ_ONLY_MODULES):
            raise AnsibleError("this task would really run, because its check_mode is false")
        if task.delegate_to and not allows_delegation:
            raise AnsibleError("this task acts outside the lab's hosts")
        if not _honours_check_mode(task):
            # Check mode skips a command, and gives it a result that later tasks can register.
            task.action, task.args = "ansible.builtin.command", {"cmd": _OPAQUE}
            task.check_mode = True

    Task.post_validate = post_validate


def _honours_check_mode(task: Any) -> bool:
    return str(task.resolved_action).startswith(_CHECKED_COLLECTIONS)


def _watch_tasks_that_do_not_run(recorder: "_Recorder") -> None:
    """Handlers, and tasks whose condition is false on the old machine, may run on the new one."""
    # A callback does not get a skipped task's variables, or a handler that is not notified.
    run, post_validate, load = TaskExecutor.run, Task.post_validate, Handler.load
    started: list[Any] = []

    def noting_start(task: Any, templar: Any) -> None:
        started.append(task)
        post_validate(task, templar)

    def noting_skip(executor: Any) -> Any:
        started.clear()
        recorder.record_play(executor._task, executor._job_vars)
        result = run(executor)
        if not started:
            recorder.record_skipped(executor._task, executor._job_vars)
        return result

    def noting_handler(*arguments: Any, **options: Any) -> Any:
        handler = load(*arguments, **options)
        recorder.record_handler(handler)
        return handler

    Task.post_validate, TaskExecutor.run = noting_start, noting_skip
    Handler.load = staticmethod(noting_handler)


def _watch_variables(names: set[str]) -> None:
    # With no_log, a callback does not see which variables set_fact has set.
    original = VariableManager.set_nonpersistent_facts

    def set_nonpersistent_facts(manager: Any, host: Any, facts: Any) -> None:
        names.update(facts)
        original(manager, host, facts)

    VariableManager.set_nonpersistent_facts = set_nonpersistent_facts


def _watch_deciding_tasks(tasks: list[Any]) -> None:
    # A callback that failed to note such a task would make an unstable task look stable.
    original = Task.load

    def load(*arguments: Any, **options: Any) -> Any:
        task = original(*arguments, **options)
        module = _module_of(task)
        ends_early = module == "meta" and "end_" in str(task.args)
        if ends_early or module in ("group_by", "add_host", "include_vars"):
            tasks.append(task)
        return task

    Task.load = staticmethod(load)


class _Recorder:
    def __init__(self, file: Path, inputs: TaskInputs) -> None:
        self._file = file
        self._inputs = inputs
        self._is_recording = False

    def around(self, original: Callable[..., Any]) -> Callable[..., Any]:
        def run(action: Any, tmp: None = None, task_vars: Any = None) -> Any:
            # The template action calls the copy action. Record only the outer one.
            if self._is_recording or _module_of(action._task) in _READ_ONLY_MODULES:
                return original(action, tmp, task_vars)
            self._is_recording = True
            try:
                arguments = dict(action._task.args)
                result = original(action, tmp, task_vars)
            finally:
                self._is_recording = False
            self._write(self._record(action, arguments, result, task_vars))
            return result

        return run

    def record_skipped(self, task: Any, variables: Any) -> None:
        if self._inputs.unstable_value(task, variables, None) and not task.delegate_to:
            is_reading = _module_of(task) in _READ_ONLY_MODULES
            path = None if is_reading else _path_of(_written_arguments(task), {})
            self._write({**_not_run(task), "host": variables["inventory_hostname"], "path": path})

    def record_handler(self, handler: Any) -> None:
        if not handler.delegate_to:
            self._write({**_not_run(handler), "path": None, "handler_of": _play_of(handler)})

    def record_play(self, task: Any, variables: Any) -> None:
        self._write({"host": variables["inventory_hostname"], "play": _play_of(task)})

    def _write(self, record: dict[str, Any]) -> None:
        with self._file.open("ab", buffering=0) as stream:
            stream.write(json.dumps(record, default=str).encode() + b"\n")

    def _record(self, action: Any, arguments: Any, result: Any, variables: Any) -> dict[str, Any]:
        task, become = action._task, action._connection.become
        module, source = _module_of(task), None
        if module in ("copy", "template") and arguments.get("src") and not result.get("failed"):
            is_local = module == "template" or not arguments.get("remote_src")
            folder = "templates" if module == "template" else "files"
            source = Path(action._find_needle(folder, arguments["src"])) if is_local else None
        is_folder = bool(source and source.is_dir())
        is_elsewhere = task.delegate_to or action._connection.transport.endswith("local")
        return {
            "host": None if is_elsewhere else variables["inventory_hostname"],
            "module": module,
            "path": _path_of(arguments, {} if is_folder else result),
            "command": _command_of(task, arguments),
            "is_ok": not any(map(result.get, ("changed", "failed", "skipped"))),
            "arguments": {key: arguments[key] for key in _RECORDED_ARGUMENTS if key in arguments},
            "name": arguments.get("name") if module in _RECORDED_NAMES else None,
            "become_user": become.get_option("become_user") if become else None,
            "copied_files": _files_in(source, arguments) if source and is_folder else None,
            "unstable_input": self._inputs.unstable_input(
                task, variables, source if module == "template" else None
            ),
        }


def _play_of(task: Any) -> str | None:
    return play._uuid if (play := task.get_play()) else None


def _not_run(task: Any) -> dict[str, Any]:
    command = _command_of(task, _written_arguments(task))
    return {"module": _module_of(task), "is_ok": False, "command": command}


def _written_arguments(task: Any) -> dict[str, Any]:
    """The arguments of a task that has not started, with their templates still in them."""
    raw = task.args.get("_raw_params")
    is_command = _module_of(task) in _COMMANDS
    return {**task.args, **(parse_kv(raw, check_raw=is_command) if isinstance(raw, str) else {})}


def _command_of(task: Any, arguments: Any) -> str | None:
    """The shell command that the task stands for, if check mode cannot show what it does."""
    module = _module_of(task)
    if module in _OPAQUE_MODULES or not _honours_check_mode(task):
        return _OPAQUE
    if module not in _COMMANDS:
        return None
    if isinstance(words := arguments.get("argv"), list):
        return shlex.join(map(str, words))
    return str(arguments.get("cmd") or arguments.get("_raw_params") or _OPAQUE)


def _path_of(arguments: Any, result: Any) -> str | None:
    given, found = (str(p.get("dest") or p.get("path") or "") for p in (arguments, result))
    # The result completes a dest that names a folder or starts with ~. But it also resolves a link,
    # which the new machine may not have.
    is_completed = given.startswith("~") or Path(found).parent == Path(given)
    return (found if found and is_completed else given) or None


def _files_in(folder: Path, arguments: Any) -> list[str]:
    """The files that a copy of a folder writes, relative to its dest."""
    top = folder if str(arguments["src"]).endswith("/") else folder.parent
    return [str(file.relative_to(top)) for file in folder.rglob("*") if file.is_file()]


if __name__ == "__main__":
    sys.argv[0] = "ansible-playbook"
    _CheckedPlaybookCLI.cli_executor()
