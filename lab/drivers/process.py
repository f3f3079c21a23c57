"""Child processes that can be stopped at any moment, and found again after a crash."""

import os
import shlex
import signal
import subprocess
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import psutil

from lab.core.stop import POLL_SECONDS, Stop

# Every process of a run inherits this environment variable, set to the run's id.
RUN_ID_VARIABLE = "LAB_PROCESS_OF"


@dataclass(frozen=True)
class ProcessResult:
    code: int
    stdout: str
    stderr: str


def start(
    command: Sequence[str],
    cwd: Path,
    environment: Mapping[str, str],
    *,
    output: IO[bytes] | int = subprocess.PIPE,
    stdin: int = subprocess.DEVNULL,
    umask: int | None = None,
) -> subprocess.Popen[bytes]:
    # Start a new session, so that Ctrl-C reaches only the lab, which then shuts down in order.
    return subprocess.Popen(
        command,
        cwd=cwd,
        env=environment,
        stdin=stdin,
        stdout=output,
        stderr=output,
        start_new_session=True,
        umask=-1 if umask is None else umask,
    )


def run(
    command: Sequence[str],
    cwd: Path,
    environment: Mapping[str, str],
    stop: Stop,
    umask: int | None = None,
) -> ProcessResult:
    stop.check()
    with start(command, cwd, environment, umask=umask) as child:
        try:
            while True:
                with suppress(subprocess.TimeoutExpired):
                    streams = child.communicate(timeout=POLL_SECONDS)
                    return ProcessResult(
                        child.returncode, *(s.decode(errors="replace") for s in streams)
                    )
                stop.check()
        finally:
            kill(child)


def write_launcher(file: Path, command: Sequence[str]) -> None:
    """Write a shell script that runs `command` with the script's own arguments appended."""
    file.write_text(f'#!/bin/sh\nexec {shlex.join(command)} "$@"\n', "utf-8")
    file.chmod(0o755)


def kill(child: subprocess.Popen[bytes]) -> None:
    if child.returncode is None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(child.pid, signal.SIGKILL)
        child.wait()


def kill_run_processes(run_id: str) -> None:
    """Kill every remaining process that a run started."""
    killed: set[int] = set()
    # Repeat, because a process may fork between being listed and being killed.
    while found := [p for p in _marked(run_id) if p.pid not in killed]:
        for process in found:
            killed.add(process.pid)
            with suppress(psutil.Error):
                process.kill()


def _marked(run_id: str) -> list[psutil.Process]:
    found = []
    for pid in set(psutil.pids()) - {os.getpid()}:
        with suppress(psutil.Error, OSError):
            process = psutil.Process(pid)
            if process.environ().get(RUN_ID_VARIABLE) == run_id:
                found.append(process)
    return found
