"""Running ansible-playbook through ansible-runner."""

import json
import os
import re
import shlex
import shutil
import signal
import sys
import tempfile
import threading
from collections.abc import Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from lab.core.errors import InputError, LabError, Location, Refused, ToolError
from lab.core.files import write_atomically
from lab.core.stop import POLL_SECONDS, Stop
from lab.drivers import process
from lab.drivers.ansible.destinations import GUARD_VARIABLE, Destinations
from lab.drivers.ansible.events import EventCollector
from lab.drivers.ansible.project import VAULT_FIX, check_inventories_were_parsed
from lab.drivers.ansible.secret_channel import LAUNCHER, SecretChannel
from lab.drivers.ansible.settings import PLUGINS
from lab.results.playbook import PlaybookResult

# ansible-runner sets this environment variable, and needs it to receive Ansible's events.
_RUNNER_VARIABLE = "AWX_ISOLATED_DATA_DIR"
# The user's environment must not replace the lab's callback, nor empty the events.
_EVENT_SETTINGS = {
    "ANSIBLE_STDOUT_CALLBACK": "lab_display",
    "RUNNER_OMIT_EVENTS": "false",
    "RUNNER_ONLY_FAILED_EVENTS": "false",
}
# On Python 3.12 and later, filelock raises an error if two threads fork at the same time.
_FORKING = threading.Lock()

_CHECKED_PLAYBOOK = ("lab.drivers.ansible.checked_playbook", "--check")

_FIXES = {
    "vault secrets": VAULT_FIX,
    "the role '": "Add the folder that contains the role to roles_path in ansible.cfg.",
}


@dataclass(frozen=True)
class PlaybookCommand:
    """Everything about one ansible-playbook command except the lab's inventory and --limit."""

    file: Path
    environment: Mapping[str, str] = field(repr=False)
    variables: Mapping[str, Any] = field(default_factory=dict, repr=False)
    variable_files: Sequence[Path] = ()
    tags: Sequence[str] = ()
    check_mode: bool = False
    shows_diff: bool = False
    # The user's own inventories. Ansible reads them before the lab's.
    inventories: Sequence[Path] = ()
    # Whether to remove the hosts that are only in the user's inventories.
    only_lab_hosts: bool = False
    # More options of ansible-playbook, and the folder that their paths are relative to.
    options: Sequence[str] = field(default=(), repr=False)
    folder: Path | None = None
    # Whether to block the lookups and modules that act on this machine.
    confined: bool = False
    # The settings of checked_playbook.py, to run the playbook in check mode on real machines.
    check_settings: Mapping[str, Any] | None = None
    # If set, `inventories` decide how Ansible connects, and may lead only to these destinations.
    destinations: Destinations | None = None
    # With `destinations`: whether to wait until sshd answers on each host of the inventory.
    waits_for_sshd: bool = True
    # Where the secrets go that Ansible decrypts or is given.
    channel: SecretChannel = field(default_factory=SecretChannel, compare=False)


class PlaybookProcess:
    """One run of ansible-playbook. Close it afterwards."""

    def __init__(self, command: PlaybookCommand, stop: Stop) -> None:
        self.command = command
        self._stop = Stop(stop)
        self._events = EventCollector()
        # Use a new folder, because ansible-runner reuses the options that it finds in an old one.
        self._private = Path(tempfile.mkdtemp(dir=command.environment["TMPDIR"]))
        self._inventory = self._private / "inventory.json"
        # connection_guard.py writes this file to end the playbook.
        self._guard_report = self._private / "guard.json"
        self._thread = ThreadPoolExecutor(1)
        self._exit_code: Future[int | None] | None = None
        self._is_limited = False

    @property
    def output(self) -> str:
        """What Ansible has printed so far. The command's channel knows the secrets in it."""
        output = self._events.output
        self.command.channel.learn_from(output)
        return output

    def start_early(self) -> None:
        """Start Ansible before its hosts exist. It pauses until `run` writes the inventory."""
        source = self._private / "lab_wait.yml"
        settings = {"plugin": "lab_wait", "file": str(self._inventory), "lab_pid": os.getpid()}
        source.write_text(json.dumps(settings))
        self._exit_code = self._thread.submit(self._execute, source)

    def run(self, inventory: Mapping[str, Any], limit: Sequence[str]) -> PlaybookResult:
        """`inventory` is the lab's own. A command that has `destinations` does not use it."""
        (self._private / "limit").write_text("\n".join(limit or ["all", "localhost"]), "utf-8")
        self._is_limited = bool(limit)
        write_atomically(self._inventory, json.dumps(inventory))
        exit_code = self._exit_code = self._exit_code or self._thread.submit(self._execute)
        # The recap is Ansible's last event, so there is no need to wait for the process to exit.
        endings: list[Future[Any]] = [exit_code, self._events.recap]
        wait(endings, return_when=FIRST_COMPLETED)
        self._stop.check()
        if self._guard_report.exists():
            raise _guard_error(self.command, json.loads(self._guard_report.read_bytes()))
        if not self._events.recap.done():
            raise _early_exit_error(self.command, exit_code.result(), self.output)
        self.command.channel.learn_from(self._events.output)
        return self._events.result()

    def exit_code(self) -> int | None:
        """Wait until Ansible has exited. Call this only after `run`."""
        code = self._exit_code.result() if self._exit_code else None
        self._stop.check()
        return code

    def close(self) -> None:
        self._stop.request(signal.SIGTERM)
        self._thread.shutdown()
        shutil.rmtree(self._private, ignore_errors=True)

    def _execute(self, waiting_source: Path | None = None) -> int | None:
        with self.command.channel.open(self.command.environment) as environment:
            return self._run_ansible(environment, waiting_source)

    def _run_ansible(self, environment: dict[str, str], waiting_source: Path | None) -> int | None:
        from ansible_runner import Runner, RunnerConfig

        command, private = self.command, self._private
        # The runner ignores its `settings` argument unless this file exists.
        (private / "env").mkdir()
        runner_settings = {"pexpect_timeout": POLL_SECONDS, "suppress_output_file": True}
        (private / "env" / "settings").write_text(json.dumps(runner_settings))
        # Ansible decrypts files into this folder, and does not remove them if it is stopped.
        environment["ANSIBLE_LOCAL_TEMP"] = str(private / "tmp")
        environment["ANSIBLE_CALLBACK_PLUGINS"] = str(PLUGINS / "callback")
        if command.check_settings:
            settings = {**command.check_settings, "confined": command.confined}
            environment["LAB_CHECK_SETTINGS"] = json.dumps(settings)
        only = private / "lab_only.yml" if command.only_lab_hosts else None
        if only:
            only.write_text(json.dumps({"plugin": "lab_only", "file": str(self._inventory)}))
        if waiting_source or only:
            environment["ANSIBLE_INVENTORY_PLUGINS"] = str(PLUGINS / "inventory")
        inventories = [waiting_source, *command.inventories, self._inventory, only]
        if command.destinations:
            inventories = [*command.inventories]
            environment[GUARD_VARIABLE] = json.dumps(
                {
                    "destinations": asdict(command.destinations),
                    "report": str(self._guard_report),
                    "allows_local": not command.confined,
                    "waits_for_sshd": command.waits_for_sshd,
                }
            )
        config = RunnerConfig(
            private_data_dir=str(private),
            project_dir=str(command.folder or private),
            binary=sys.executable,
            cmdline=shlex.join(_python_arguments(command, private)),
            inventory=list(map(str, filter(None, inventories))),
            limit=f"@{private / 'limit'}" if self._is_limited or not command.destinations else None,
            tags=",".join(command.tags),
            envvars=environment,
            quiet=True,
        )
        config.prepare()
        # Keep only the variables that Ansible needs. ansible-runner adds the user's whole
        # environment, and has no option to prevent that.
        config.env = {name: config.env[name] for name in (*environment, _RUNNER_VARIABLE)}
        config.env |= _EVENT_SETTINGS
        with ExitStack() as forking:
            forking.enter_context(_FORKING)

            def should_cancel() -> bool:
                # Release the _FORKING lock: ansible-runner only calls this function after it has
                # forked.
                forking.close()
                # ansible-runner has saved the command and its environment, which can hold secrets.
                Path(config.artifact_dir, "command").unlink(missing_ok=True)
                return self._should_cancel()

            runner = Runner(config, event_handler=self._events.add, cancel_callback=should_cancel)
            exit_code: int | None = runner.run()[1]
        return exit_code

    def _should_cancel(self) -> bool:
        with suppress(LabError):
            self._stop.check()
            if not self._guard_report.exists():
                return False
        # Send SIGTERM so that Ansible stops its workers. They run in their own sessions, so
        # ansible-runner's kill would miss them.
        if self._events.pid and not self._events.recap.done():
            with suppress(ProcessLookupError):
                os.kill(self._events.pid, signal.SIGTERM)
        return True


def check_syntax(command: PlaybookCommand, scratch: Path, stop: Stop) -> None:
    """Have Ansible load the playbook with its roles and modules. Raise an error if it cannot."""
    arguments = [*_python_arguments(command, scratch), "--syntax-check"]
    arguments += [f"--inventory={path}" for path in command.inventories or [Path(os.devnull)]]
    folder = command.folder or scratch
    with command.channel.open(command.environment) as environment:
        finished = process.run([sys.executable, *arguments], folder, environment, stop)
    if finished.code != 0:
        raise _early_exit_error(command, finished.code, finished.stderr)
    check_inventories_were_parsed(finished.stderr, command.channel)


def _python_arguments(command: PlaybookCommand, scratch: Path) -> list[str]:
    (own_variables := scratch / "variables.json").write_text(json.dumps(command.variables))
    module = "lab.drivers.ansible.confined_playbook" if command.confined else "ansible.cli.playbook"
    module = "lab.drivers.ansible.guarded_playbook" if command.destinations else module
    return [
        *LAUNCHER,
        *(_CHECKED_PLAYBOOK if command.check_settings else [module]),
        # The user's options come first, so that the lab's extra variables override the user's.
        *command.options,
        *(f"--extra-vars=@{file}" for file in (*command.variable_files, own_variables)),
        *(["--check"] if command.check_mode else ()),
        *(["--diff"] if command.check_mode or command.shows_diff else ()),
        str(command.file),
    ]


def _guard_error(command: PlaybookCommand, report: Mapping[str, Any]) -> LabError:
    if "error" in report:
        return ToolError(report["error"])
    # The lab's own temporary file of extra variables is not a place that the user can edit.
    if "file" in report and not report["file"].startswith(command.environment["TMPDIR"]):
        return Refused(report["refusal"], Location(Path(report["file"]), report["line"]))
    inventory = command.inventories[0]
    host = re.compile(rf"""\s*["']?{re.escape(str(report["host"]))}(?![\w.-])""")
    for number, line in enumerate(inventory.read_text("utf-8", "replace").split("\n"), 1):
        if host.match(line):
            return Refused(report["refusal"], Location(inventory, number))
    return Refused(report["refusal"], Location(command.file))


def _early_exit_error(command: PlaybookCommand, exit_code: int | None, output: str) -> LabError:
    """Build the error for an Ansible process that ended without a recap.

    Either Ansible could not load the playbook, or it was killed.
    """
    message = " ".join(output.partition("[ERROR]:")[2].partition("Origin:")[0].split())
    if not message or exit_code not in (1, 4):
        ending = command.channel.hide(output).strip()[-500:]
        return ToolError(f"Ansible ended early with exit code {exit_code}: {ending}")
    origin = re.search(r"^Origin: (.+?):(\d+)(:\d+)?$", output, re.MULTILINE)
    location = Location(Path(origin[1]), int(origin[2])) if origin else Location(command.file)
    fixes = [fix for word, fix in _FIXES.items() if word in message.lower()]
    command.channel.learn_from(output)
    message = command.channel.hide(message)
    return InputError(" ".join([message.rstrip(".") + ".", *fixes]), location)
