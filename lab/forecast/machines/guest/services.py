"""Asks systemd about services, and stops and starts them."""

from __future__ import annotations

import os
import subprocess
import time
from typing import Any

_PROPERTIES = (
    "Id,Type,ActiveState,SubState,Result,MainPID,FragmentPath,DropInPaths,EnvironmentFiles,"
    "TriggeredBy,RequiredBy,BoundBy,ConsistsOf"
)
_SECONDS_TO_STAY_UP = 2


def is_booting(request: None) -> bool:
    """sshd accepts logins before cloud-init has mounted the volumes and run the user data."""
    if not os.path.isdir("/run/systemd/system"):
        return False
    if _systemctl("is-system-running", check=False).strip() in ("initializing", "starting"):
        return True
    return bool(_systemctl("list-jobs", "--no-legend", "cloud-*").strip().count(".service"))


def active_units(request: None) -> list[dict[str, Any]]:
    if not os.path.isdir("/run/systemd/system"):
        return []
    options = ("--type=service,socket,timer,path", "--state=active,activating,reloading")
    listed = _systemctl("list-units", *options, "--plain", "--no-legend", "--full")
    return _show([line.split()[0] for line in listed.splitlines() if line.strip()])


def stop(units: list[str]) -> None:
    _systemctl("stop", "--", *units)


def start(units: list[str]) -> None:
    _systemctl("start", "--", *units)
    before = {unit["Id"]: unit.get("MainPID") for unit in _show(units)}
    time.sleep(_SECONDS_TO_STAY_UP)
    for unit in _show(units):
        has_done_its_job = unit.get("Type") == "oneshot" and unit["Result"] == "success"
        is_up = unit["ActiveState"] == "active" and unit.get("MainPID") == before[unit["Id"]]
        if not (is_up or has_done_its_job):
            raise ChildProcessError(f"it did not stay up. See journalctl -u {unit['Id']}")


def _show(units: list[str]) -> list[dict[str, Any]]:
    found = []
    text = _systemctl("show", f"--property={_PROPERTIES}", "--", *units) if units else ""
    for block in filter(None, text.strip().split("\n\n")):
        unit: dict[str, Any] = {}
        for name, _, value in (line.partition("=") for line in block.splitlines()):
            unit[name] = f"{unit.get(name, '')} {value}".strip()
        found.append(unit)
    return found


def _systemctl(*arguments: str, check: bool = True) -> str:
    done = subprocess.run(["systemctl", *arguments], input=b"", capture_output=True)
    if check and done.returncode:
        raise ChildProcessError(os.fsdecode(done.stderr))
    return os.fsdecode(done.stdout)
