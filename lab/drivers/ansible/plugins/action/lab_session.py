"""An action plugin that lends a host's connection to the lab. See machine_sessions.py."""

import base64
import json
import os
import shlex
import socket
import zlib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from multiprocessing.connection import Client, Connection, wait
from subprocess import Popen
from typing import IO, Any

from ansible.errors import AnsibleError
from ansible.plugins.action import ActionBase

_FIND_PYTHON = b"import sys\ndef run(request): return sys.executable"
# The program comes on standard input, so that the machine's logs of sudo stay short.
_RUN_INPUT = "import sys; exec(sys.stdin.buffer.read({size}))"


class ActionModule(ActionBase):
    def run(self, tmp: None = None, task_vars: Any = None) -> dict[str, Any]:
        # The lab ends a session by closing the socket.
        with Client(os.environ["LAB_SESSION_SOCKET"]) as lab, suppress(EOFError, OSError):
            lab.send_bytes(json.dumps(task_vars["inventory_hostname"]).encode())
            while True:
                request = json.loads(lab.recv_bytes())
                if "program" in request:
                    answer = self._run_program(request["program"].encode(), lab, task_vars)
                else:
                    answer = self._answer(request, task_vars)
                lab.send_bytes(json.dumps(answer).encode())
        return {}

    def _run_program(self, source: bytes, lab: Connection, task_vars: Any) -> Any:
        """Let Ansible log in and become root, and then hand the pipes of its ssh to the lab."""
        connection = self._connection
        if not (hasattr(connection, "_send_initial_data") and connection.is_pipelining_enabled()):
            return {}
        parts = {"source": _FIND_PYTHON, "request": b"null"}
        found = self._answer({k: base64.b64encode(v).decode() for k, v in parts.items()}, task_vars)
        if "error" in found:
            return found
        python = json.loads(zlib.decompress(base64.b64decode(found["answer"])))
        errors: list[bytes] = []

        def hand_over(stdin: IO[bytes], data: bytes, ssh: Popen[bytes]) -> None:
            # If Ansible is set to try again after a failure, the second program gets no input.
            with stdin:
                if not errors:
                    errors.append(b"")
                    with suppress(BrokenPipeError):
                        stdin.write(data)
                        stdin.flush()
                    _lend_pipes(ssh, lab, errors)

        connection._send_initial_data = hand_over
        command = shlex.join([python, "-I", "-B", "-c", _RUN_INPUT.format(size=len(source))])
        try:
            output = self._low_level_execute_command(command, in_data=source)["stderr"]
        except AnsibleError as error:
            output = str(error)
        finally:
            del connection._send_initial_data
        if not errors:
            return {"error": output}
        return {"output": b"".join(errors).decode(errors="replace") or output}

    def _login(self) -> list[str]:
        with suppress(Exception):
            connection = self._connection
            program = connection.get_option("ssh_executable")
            return list(
                map(os.fsdecode, connection._build_command(program, "ssh", connection.host))
            )
        return []

    def _answer(self, request: Mapping[str, Any], task_vars: Any) -> Any:
        if names := request.get("variables"):
            hosts = task_vars["groups"]["all"]
            return {host: _values(task_vars["hostvars"][host], names) for host in hosts}
        try:
            result = self._execute_module("lab_call", dict(request), task_vars=task_vars)
        except AnsibleError as error:
            return {"error": str(error), "login": self._login()}
        if "answer" in result:
            return {"answer": result["answer"]}
        output = result.get("module_stderr") or result.get("module_stdout")
        return {"error": str(output or result.get("msg"))}


def _lend_pipes(ssh: Any, lab: Connection, errors: list[bytes]) -> None:
    """Return when the lab has finished with the pipes. Meanwhile, collect ssh's error output."""
    lab.send_bytes(json.dumps({"has_pipes": True}).encode())
    with socket.socket(fileno=os.dup(lab.fileno())) as channel:
        socket.send_fds(channel, [b"."], [ssh.stdin.fileno(), ssh.stdout.fileno()])
    ssh.stdin.close()
    watched = [lab, ssh.stderr]
    while ssh.stderr in wait(watched):
        if (chunk := ssh.stderr.read()) == b"":
            watched.remove(ssh.stderr)
        errors[:] = [*errors[-9:], chunk or b""]
    try:
        lab.recv_bytes()
    finally:
        ssh.terminate()


def _values(variables: Any, names: Sequence[str]) -> dict[str, str]:
    found = {}
    for name in names:
        # A variable that cannot be evaluated is left out, so that one host cannot fail the others.
        with suppress(Exception):
            found[name] = str(variables[name])
    return found
