"""Runs Python code on the user's real machines, through Ansible's own connection.

One `ansible` command starts a worker for each host in the inventory. Each worker contacts the lab
over a Unix socket and waits. It connects to its host only if the lab sends it code to run.
"""

import base64
import json
import os
import socket
import sys
import tempfile
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from multiprocessing.connection import Connection
from pathlib import Path
from subprocess import Popen
from typing import Any

from lab.core.errors import ToolError
from lab.core.messages import shortened
from lab.core.stop import POLL_SECONDS, Stop
from lab.drivers import process
from lab.drivers.ansible.secret_channel import LAUNCHER, SecretChannel
from lab.drivers.ansible.settings import PLUGINS

MAX_SESSIONS = 20


class HostKeyRefused(ToolError):
    """ssh does not trust the host's key."""

    def __init__(self, message: str, output: str, login: Sequence[str]) -> None:
        super().__init__(message)
        # All that ssh said, and the arguments with which Ansible starts it.
        self.output, self.login = output, login


class MachineSession:
    """The connection to one inventory host. Close it, so that Ansible can start the next host."""

    def __init__(self, worker: Connection, stop: Stop, channel: SecretChannel) -> None:
        self._channel = channel
        self._worker = worker
        self._stop = stop
        self.host: str = self._receive()

    def inventory(self, variables: Sequence[str]) -> dict[str, dict[str, str]]:
        """These variables of every host in the inventory. No host is contacted."""
        return dict(self._ask({"variables": variables}))

    def call(self, script: Path, request: Any = None) -> Any:
        """Call `run(request)` in the script, on the host, and return its result."""
        text = json.dumps(request, ensure_ascii=False).encode(errors="surrogateescape")
        parts = {"source": script.read_bytes(), "request": text}
        reply = self._ask({name: base64.b64encode(data).decode() for name, data in parts.items()})
        answer = zlib.decompress(base64.b64decode(reply["answer"]))
        return json.loads(answer.decode(errors="surrogateescape"))

    def start_program(self, source: str) -> list[int] | None:
        """Start Python on the host, and return the descriptors of its input and its output.

        Returns None if this kind of connection cannot do that.
        """
        if not self._ask({"program": source}).get("has_pipes"):
            return None
        self._wait()
        with socket.socket(fileno=os.dup(self._worker.fileno())) as worker:
            return socket.recv_fds(worker, 1, 2)[1]

    def end_program(self) -> str:
        """Return the error output of the program, whose pipes must be closed."""
        try:
            return self.printable(self._ask({})["output"])
        except ToolError:
            self._stop.check()
            return ""

    def printable(self, output: str) -> str:
        return shortened(" ".join(self._channel.hide(output).split()))

    def close(self) -> None:
        self._worker.close()

    def _ask(self, request: Mapping[str, Any]) -> Any:
        with suppress(BrokenPipeError):
            self._worker.send_bytes(json.dumps(request).encode())
        if not isinstance(error := (reply := self._receive()).get("error"), str):
            return reply
        if "Host key verification failed" in error or "Host Key checking is enabled" in error:
            hide = self._channel.hide
            login = [hide(word) for word in reply.get("login", ())]
            raise HostKeyRefused(self.printable(error), hide(error), login)
        raise ToolError(self.printable(error))

    def _wait(self) -> None:
        while not self._worker.poll(POLL_SECONDS):
            self._stop.check()

    def _receive(self) -> Any:
        self._wait()
        try:
            return json.loads(self._worker.recv_bytes())
        except (EOFError, OSError):
            raise ToolError("Ansible's worker for this host ended early") from None


class MachineSessions:
    def __init__(
        self,
        server: socket.socket,
        ansible: Popen[bytes],
        log: Path,
        stop: Stop,
        channel: SecretChannel,
    ) -> None:
        self._channel = channel
        self._server = server
        self._ansible = ansible
        self._log = log
        self._stop = stop

    def __iter__(self) -> Iterator[MachineSession]:
        """Yield each host's session. A host is left out if Ansible cannot start its worker."""
        while self._ansible.poll() is None:
            self._stop.check()
            try:
                worker, _ = self._server.accept()
            except TimeoutError:
                continue
            yield MachineSession(Connection(worker.detach()), self._stop, self._channel)

    @property
    def output(self) -> str:
        return self._channel.hide(self._log.read_text("utf-8", "replace"))


@contextmanager
def machine_sessions(
    options: Sequence[str],
    environment: Mapping[str, str],
    folder: Path,
    stop: Stop,
    channel: SecretChannel,
) -> Iterator[MachineSessions]:
    """Start `ansible` with these options, which name the inventory. Scripts run as root."""
    with ExitStack() as stack:
        environment = stack.enter_context(channel.open(environment))
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(dir=environment["TMPDIR"])))
        server = stack.enter_context(closing(socket.socket(socket.AF_UNIX)))
        server.bind(str(scratch / "socket"))
        server.listen(MAX_SESSIONS)
        server.settimeout(POLL_SECONDS)
        command = [
            *(sys.executable, *LAUNCHER, "ansible.cli.adhoc", "all", *options),
            "--module-name=lab_session",
            *("--become", "--become-user=root", f"--forks={MAX_SESSIONS}", "--task-timeout=0"),
        ]
        settings = {
            "LAB_SESSION_SOCKET": str(scratch / "socket"),
            "ANSIBLE_ACTION_PLUGINS": str(PLUGINS / "action"),
            "ANSIBLE_LIBRARY": str(PLUGINS / "modules"),
            # Without pipelining, Ansible would copy the module to a file on the machine.
            "ANSIBLE_PIPELINING": "true",
            "ANSIBLE_CALLBACKS_ENABLED": "minimal",
            "ANSIBLE_LOAD_CALLBACK_PLUGINS": "false",
            "ANSIBLE_INVENTORY_ANY_UNPARSED_IS_FAILED": "true",
        }
        with (scratch / "log").open("wb") as log:
            ansible = process.start(command, folder, {**environment, **settings}, output=log)
        stack.callback(process.kill, ansible)
        yield MachineSessions(server, ansible, scratch / "log", stop, channel)
