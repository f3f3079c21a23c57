"""An action plugin that lends a host's connection to the lab. See machine_sessions.py."""

import json
import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from multiprocessing.connection import Client
from typing import Any

from ansible.errors import AnsibleError
from ansible.plugins.action import ActionBase


class ActionModule(ActionBase):
    def run(self, tmp: None = None, task_vars: Any = None) -> dict[str, Any]:
        # The lab ends a session by closing the socket.
        with Client(os.environ["LAB_SESSION_SOCKET"]) as lab, suppress(EOFError, OSError):
            lab.send_bytes(json.dumps(task_vars["inventory_hostname"]).encode())
            while True:
                request = json.loads(lab.recv_bytes())
                lab.send_bytes(json.dumps(self._answer(request, task_vars)).encode())
        return {}

    def _answer(self, request: Mapping[str, Any], task_vars: Any) -> Any:
        if names := request.get("variables"):
            hosts = task_vars["groups"]["all"]
            return {host: _values(task_vars["hostvars"][host], names) for host in hosts}
        try:
            result = self._execute_module("lab_call", dict(request), task_vars=task_vars)
        except AnsibleError as error:
            return {"error": str(error)}
        if "answer" in result:
            return {"answer": result["answer"]}
        output = result.get("module_stderr") or result.get("module_stdout")
        return {"error": str(output or result.get("msg"))}


def _values(variables: Any, names: Sequence[str]) -> dict[str, str]:
    found = {}
    for name in names:
        # A variable that cannot be evaluated is left out, so that one host cannot fail the others.
        with suppress(Exception):
            found[name] = str(variables[name])
    return found
