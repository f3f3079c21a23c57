"""Playbooks, through ansible-runner."""

import json
import os
import re
import signal
import sys
import tempfile
from collections.abc import Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from lab.drivers import process, ssh
from lab.model.errors import InputError, LabError, Place, ToolError
from lab.model.expect_playbook import HostResult
from lab.model.stop import POLL_SECONDS, Stop

UTF8_LOCALE = "en_US.UTF-8" if os.uname().sysname == "Darwin" else "C.UTF-8"

_HERE = Path(__file__).parent
_RUNNER_VARIABLES = (
    "ANSIBLE_CALLBACK_PLUGINS",
    "ANSIBLE_STDOUT_CALLBACK",
    "AWX_ISOLATED_DATA_DIR",
)

# With this variable set, ansible_standby.py stops whatever would act on this machine.
CONFINED = "LAB_ANSIBLE_CONFINED"

_FIXES = {
    "vault secrets": "Set ANSIBLE_VAULT_PASSWORD_FILE.",
    "The role '": "Add its folder to roles_path, in the step or a forecast's ansible.cfg.",
}


@dataclass(frozen=True)
class Playbook:
    file: Path
    variables: Mapping[str, Any] = field(default_factory=dict)
    variable_files: Sequence[Path] = ()
    role_folders: Sequence[Path] = ()
    tags: Sequence[str] = ()
    check_mode: bool = False
    # The user's own, read before the one that the lab makes.
    inventories: Sequence[Path] = ()
    # From `build_payloads`.
    payloads: Sequence[Path] = ()
    # More options of ansible-playbook, and the folder that their paths start from.
    options: Sequence[str] = field(default=(), repr=False)
    folder: Path | None = None


@dataclass(frozen=True)
class Played:
    hosts: Mapping[str, HostResult]
    # The host patterns of the plays that matched no host.
    unmatched: Sequence[str]
    output: str
    # Whether a failure ended the playbook for all hosts.
    ended_early: bool = False


def settings(home: Path, control_folder: Path) -> dict[str, str]:
    """An environment in which Ansible reads none of the user's settings, and is quick."""
    home.mkdir(exist_ok=True)
    (home / "ansible.cfg").touch()
    return {
        "ANSIBLE_CONFIG": str(home / "ansible.cfg"),
        "ANSIBLE_HOME": str(home),
        "ANSIBLE_LOCAL_TEMP": str(home / "tmp"),
        "ANSIBLE_CONNECTION_PLUGINS": str(_HERE / "ansible_plugins"),
        "ANSIBLE_FORKS": "10",
        "ANSIBLE_HOST_KEY_CHECKING": "false",
        "ANSIBLE_INTERNAL_POLL_INTERVAL": "0.01",
        "ANSIBLE_NOCOLOR": "true",
        "ANSIBLE_PIPELINING": "true",
        "ANSIBLE_PYTHON_INTERPRETER": "python3",
        "ANSIBLE_SSH_ARGS": " ".join([*ssh.OPTIONS, "-oControlMaster=auto -oControlPersist=60s"]),
        # Ports are reused, so a shared folder could lead a task into another run's host.
        "ANSIBLE_SSH_CONTROL_PATH_DIR": str(control_folder),
        "ANSIBLE_SSH_TRANSFER_METHOD": "piped",
        "ANSIBLE_SSH_USETTY": "false",
        "ANSIBLE_TIMEOUT": "30",
        # Without it, macOS may kill the workers that Ansible forks.
        "OBJC_DISABLE_INITIALIZE_FORK_SAFETY": "YES",
        "PYTHONWARNINGS": "ignore",
    }


class Standby:
    """An ansible-playbook that starts up now, and plays once it is given its hosts. Close it."""

    def __init__(self, playbook: Playbook, environment: Mapping[str, str], stop: Stop) -> None:
        self._playbook = playbook
        self._stop = Stop(stop)
        self._watcher = _Watcher(self._stop)
        # A private data folder that is used twice keeps the options of its first use.
        self._private = Path(tempfile.mkdtemp(dir=environment["TMPDIR"]))
        self._thread = ThreadPoolExecutor(1)
        self._exit_code = self._thread.submit(self._run, environment)
        self._thread.shutdown(wait=False)

    def play(self, inventory: Mapping[str, Any], limit: Sequence[str]) -> Played:
        playbook, private, watcher = self._playbook, self._private, self._watcher
        (private / "limit").write_text("\n".join(limit or ["all", "localhost"]), "utf-8")
        (private / "draft").write_text(json.dumps(inventory))
        (private / "draft").replace(private / "inventory.json")
        # The recap is the last word. Ansible can take its time to exit.
        endings: list[Future[Any]] = [self._exit_code, watcher.recap]
        wait(endings, return_when=FIRST_COMPLETED)
        self._stop.check()
        output = "\n".join(watcher.lines) + "\n"
        if not watcher.recap.done():
            raise _refusal(playbook, self._exit_code.result(), output)
        return Played(watcher.results(), watcher.unmatched, output, watcher.ended_early())

    def close(self) -> None:
        self._stop.request(signal.SIGTERM)
        self._thread.shutdown()

    def _run(self, environment: Mapping[str, str]) -> int | None:
        from ansible_runner import Runner, RunnerConfig

        (self._private / "variables.json").write_text(json.dumps(self._playbook.variables))
        (self._private / "payloads").mkdir()
        for payload in self._playbook.payloads:
            (self._private / "payloads" / payload.name).symlink_to(payload)
        config = RunnerConfig(
            private_data_dir=str(self._private),
            playbook=str(self._playbook.file),
            settings={"pexpect_timeout": POLL_SECONDS, "suppress_output_file": True},
            quiet=True,
        )
        config.prepare()
        script = [sys.executable, "-P", str(_HERE / "ansible_standby.py"), str(self._private)]
        config.command = [*script, *_arguments(self._playbook, self._private)]
        # The runner would pass on, and write to disk, the user's whole environment.
        config.env = {**environment, **{name: config.env[name] for name in _RUNNER_VARIABLES}}
        config.env["ANSIBLE_CALLBACK_PLUGINS"] = config.env["ANSIBLE_CALLBACK_PLUGINS"].split(":")[
            -1
        ]
        if self._playbook.role_folders:
            config.env["ANSIBLE_ROLES_PATH"] = os.pathsep.join(
                map(str, self._playbook.role_folders)
            )
        config.cwd = str(self._playbook.folder or config.cwd)
        watcher = self._watcher
        runner = Runner(config, event_handler=watcher.note, cancel_callback=watcher.should_cancel)
        exit_code: int | None = runner.run()[1]
        return exit_code


def build_payloads(folder: Path, stop: Stop) -> None:
    with tempfile.TemporaryDirectory(dir=folder) as home:
        command = [sys.executable, "-P", str(_HERE / "ansible_payloads.py"), str(folder)]
        environment = settings(Path(home), Path(home)) | {"LANG": UTF8_LOCALE}
        if (finished := process.run(command, folder, environment, stop)).code != 0:
            raise ToolError(
                f"could not prepare Ansible's modules: {finished.stderr.strip()[-300:]}"
            )


def _arguments(playbook: Playbook, private: Path) -> list[str]:
    options: dict[str, Sequence[object]] = {
        "inventory": [*playbook.inventories, private / "inventory.json"],
        "extra-vars": [f"@{f}" for f in (*playbook.variable_files, private / "variables.json")],
        "limit": [f"@{private / 'limit'}"],
        "tags": playbook.tags,
    }
    given = [f"--{name}={value}" for name, values in options.items() for value in values]
    checking = ("--check", "--diff") if playbook.check_mode else ()
    # The last extra variable wins, so the user's come before the lab's.
    return [*playbook.options, *given, *checking, str(playbook.file)]


class _Watcher:
    """Gathers the runner's events into one result for each host."""

    def __init__(self, stop: Stop) -> None:
        self._stop = stop
        self._pid: int | None = None
        self._hosts: dict[str, HostResult] = {}
        self._hosts_of_play: set[str] = set()
        self._was_aborted = False
        self.lines: list[str] = []
        self.unmatched: list[str] = []
        self.recap: Future[Mapping[str, Any]] = Future()

    def note(self, event: Mapping[str, Any]) -> bool:
        kind, data = event.get("event"), event.get("event_data", {})
        self.lines += event.get("stdout", "").splitlines()
        if kind == "playbook_on_start":
            self._pid = event.get("pid")
        elif kind == "playbook_on_stats":
            self.recap.set_result(data)
        elif kind == "playbook_on_play_start":
            self._hosts_of_play = set()
        elif kind == "playbook_on_no_hosts_remaining":
            self._was_aborted = True
        elif kind == "playbook_on_no_hosts_matched":
            self.unmatched.append(str(data.get("play_pattern")))
        elif "host" in data:
            self._note_task(kind, data, event.get("stdout", ""))
        # False keeps the event, with whatever secrets it holds, off the disk.
        return False

    def should_cancel(self) -> bool:
        try:
            self._stop.check()
        except LabError:
            # The runner's own kill would leave Ansible's workers, which have their own sessions.
            if self._pid and not self.recap.done():
                with suppress(ProcessLookupError):
                    os.kill(self._pid, signal.SIGTERM)
            return True
        return False

    def results(self) -> dict[str, HostResult]:
        stats = self.recap.result()
        for name, result in self._hosts.items():
            # The recap knows which failures were ignored or rescued.
            if not stats["failures"].get(name):
                result.failure = None
            if not stats["dark"].get(name):
                result.unreachable = None
        return {name: self._hosts.get(name, HostResult()) for name in sorted(stats["processed"])}

    def ended_early(self) -> bool:
        """Ansible skips the remaining plays once all hosts of one play have failed."""
        last = [self._hosts[name] for name in self._hosts_of_play]
        return self._was_aborted or (bool(last) and all(r.failure or r.unreachable for r in last))

    def _note_task(self, kind: str | None, data: Mapping[str, Any], text: str) -> None:
        self._hosts_of_play.add(data["host"])
        result = self._hosts.setdefault(data["host"], HostResult())
        answer = data.get("res") or {}
        if kind == "runner_on_unreachable":
            result.unreachable = str(answer.get("msg", "no reason given")).strip()
        elif kind == "runner_on_failed" and not data.get("ignore_errors"):
            result.failure = f'task "{data["task"]}" failed: {_cause(answer)}'
        elif kind in ("runner_on_ok", "runner_on_failed") and answer.get("changed"):
            result.changed.append(data["task"])
        elif kind == "runner_on_file_diff":
            result.diff += text.replace("\r\n", "\n").strip("\n") + "\n"


def _cause(answer: Mapping[str, Any]) -> str:
    """Why a task failed, or the first item of its loop that did."""
    items = answer.get("results")
    failed = (
        [i for i in items if isinstance(i, dict) and i.get("failed")]
        if isinstance(items, list)
        else []
    )
    answer = failed[0] if failed else answer
    output = answer.get("stderr") or answer.get("module_stderr") or answer.get("stdout")
    texts = dict.fromkeys(str(text).strip() for text in (answer.get("msg"), output) if text)
    return " ".join(texts)


def _refusal(playbook: Playbook, exit_code: int | None, output: str) -> LabError:
    """Ansible ended with no recap: it could not load the playbook, or it was killed."""
    complaint = " ".join(output.partition("[ERROR]:")[2].partition("Origin:")[0].split())
    if not complaint or exit_code not in (1, 4):
        return ToolError(f"Ansible ended early with exit code {exit_code}: {output.strip()[-500:]}")
    origin = re.search(r"^Origin: (.+?):(\d+)(:\d+)?$", output, re.MULTILINE)
    place = Place(Path(origin[1]), int(origin[2])) if origin else Place(playbook.file)
    fixes = [fix for word, fix in _FIXES.items() if word in complaint]
    return InputError(" ".join([complaint, *fixes]), place)
