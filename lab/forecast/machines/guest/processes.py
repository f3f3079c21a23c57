"""Finds the processes that use some paths, pauses them, and runs a program beside them."""

from __future__ import annotations

import os
import pwd
import re
import select
import signal
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any

from lab.forecast.machines.guest.read import CHUNK_BYTES, walk

_PATH_IN_TEXT = re.compile(r"/[^\s\0=:,;'\"?]+")
_LOCK = re.compile(r" (\d+) ([0-9a-f]+):([0-9a-f]+):(\d+) ")
_KERNEL_THREAD = 0x200000
# If the lab is silent for this long, the alarm ends this process, which ends the pause.
_SILENT_SECONDS = 120
_RESUME_AT_END_OF_INPUT = 'trap "" HUP INT TERM; echo; read -r _; kill -s CONT "$@"'
_children: dict[int, tuple[subprocess.Popen[bytes], IO[bytes]]] = {}
_pauses: list[subprocess.Popen[bytes]] = []


def users_of(request: dict[str, list[str]]) -> list[dict[str, Any]]:
    """The processes that use any of `paths`, or of the `databases`, which are files or folders.

    Files are compared by inode, because a container sees them under other names.
    """
    databases = {path: root for root in request["databases"] for path in walk([root])}
    files = {path for path in request["paths"] if os.path.isfile(path)}
    inodes = {_inode(path): path for path in (*files, *databases) if not os.path.islink(path)}
    named = {*request["databases"], *databases} | {
        path for path in request["paths"] if not os.path.isdir(path)
    }
    found, own, locks = [], _own_processes(), _locks()
    for pid in sorted(set(_pids()) - own):
        locked = {inodes[inode] for holder, inode in locks if holder == pid and inode in inodes}
        with suppress(OSError), _with_access_to(pid):
            if process := _describe(pid, inodes, named, databases, locked):
                found.append(process)
    return found


@contextmanager
def _with_access_to(pid: int) -> Iterator[None]:
    """Without CAP_SYS_PTRACE, as in a container, only its owner sees what a process has open."""
    uid, gid, owner = os.geteuid(), os.getegid(), os.stat(f"/proc/{pid}")
    if uid or os.path.exists(f"/proc/{pid}/root"):
        yield
        return
    try:
        os.setegid(owner.st_gid)
        os.seteuid(owner.st_uid)
        yield
    finally:
        os.seteuid(uid)
        os.setegid(gid)


def _locks() -> list[tuple[int, tuple[int, int]]]:
    """The holder and the file of each lock. These show even where open files are hidden."""
    return [
        (int(pid), (os.makedev(int(major, 16), int(minor, 16)), int(inode)))
        for pid, major, minor, inode in _LOCK.findall(_text("/proc/locks"))
    ]


def _describe(
    pid: int, inodes: dict[Any, str], named: set[str], databases: dict[str, str], locked: set[str]
) -> dict[str, Any] | None:
    status, folder = _status(pid), f"/proc/{pid}"
    if status[0] == "Z" or int(status[6]) & _KERNEL_THREAD:
        return None
    has_terminal = status[4] != "0"
    reads = set(locked)
    writes: set[str] = set()
    links = []
    with suppress(PermissionError):
        links = os.listdir(f"{folder}/fd")
    for link in links:
        with suppress(OSError):
            # A file that was replaced or removed is still open under its old name.
            name = os.readlink(f"{folder}/fd/{link}").replace(" (deleted)", "")
            if path := name if name in named else inodes.get(_inode(f"{folder}/fd/{link}")):
                is_writing = os.lstat(f"{folder}/fd/{link}").st_mode & 0o200
                (writes if is_writing else reads).add(path)
    reads |= named & {line.split(None, 5)[-1] for line in _text(f"{folder}/maps").splitlines()}
    # A server works in its data folder. So may somebody's shell, which has a terminal.
    if not has_terminal and (path := inodes.get(_inode(f"{folder}/cwd"))):
        reads.add(path)
    arguments, working_folder = _text(f"{folder}/cmdline"), ""
    with suppress(PermissionError):
        working_folder = os.readlink(f"{folder}/cwd")
    settings = f"{arguments}\0{'' if has_terminal else _text(f'{folder}/environ')}"
    mentions = named & {*settings.split("\0"), *_PATH_IN_TEXT.findall(settings)}
    return {
        "pid": pid,
        "name": _text(f"{folder}/comm").strip(),
        "unit": _unit_of(pid),
        "has_terminal": has_terminal,
        "folder": working_folder,
        "reads": sorted(reads - writes),
        "writes": sorted(writes),
        "mentions": sorted(mentions),
        "databases": sorted({databases[p] for p in reads | writes if p in databases}),
    }


def database_users(roots: list[str]) -> list[dict[str, Any]]:
    return [one for one in users_of({"paths": [], "databases": roots}) if one["databases"]]


def pause(roots: list[str]) -> None:
    """Stop the database's processes. A helper resumes them as soon as this process ends."""
    signal.setitimer(signal.ITIMER_REAL, _SILENT_SECONDS, _SILENT_SECONDS)
    stopped: set[int] = set()
    # Repeat, because a process may fork before it is stopped.
    while pids := {one["pid"] for one in database_users(roots)} - stopped:
        stopped |= pids
        running = [pid for pid in pids if _state(pid) not in "Tt"]
        helper = subprocess.Popen(
            ["sh", "-c", _RESUME_AT_END_OF_INPUT, "sh", *map(str, running)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        _pauses.append(helper)
        assert helper.stdout
        helper.stdout.readline()
        for pid in running:
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGSTOP)
        deadline = time.monotonic() + 10
        while any(_state(pid) not in "TtZ" for pid in running) and time.monotonic() < deadline:
            time.sleep(0.01)


def resume(request: None) -> None:
    signal.setitimer(signal.ITIMER_REAL, 0)
    while _pauses:
        _pauses.pop().communicate()


def start(request: dict[str, Any]) -> int:
    """Start a command as another user. Its input stays open until `end`, or this process's end."""
    uid, gid = request["uid"], request["gid"]
    environment, groups = {"PATH": os.environ.get("PATH", os.defpath)}, [gid]
    with suppress(KeyError):
        account = pwd.getpwuid(uid)
        environment["HOME"], groups = account.pw_dir, os.getgrouplist(account.pw_name, gid)

    def become() -> None:
        if uid != os.geteuid():
            os.setgroups(groups)
            os.setgid(gid)
            os.setuid(uid)

    errors = tempfile.TemporaryFile()  # noqa: SIM115
    child = subprocess.Popen(
        request["command"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=errors,
        cwd="/",
        env=environment,
        preexec_fn=become,
    )
    _children[child.pid] = child, errors
    return child.pid


def output(request: dict[str, int]) -> Iterator[bytes | None]:
    """What the command prints, until it hesitates or `max_bytes` are reached. None is the end."""
    (child, errors), room, patience = _children[request["pid"]], request["max_bytes"], 1.0
    assert child.stdout
    while room > 0 and select.select([child.stdout], [], [], patience)[0]:
        if not (chunk := os.read(child.stdout.fileno(), CHUNK_BYTES)):
            if code := child.wait():
                errors.seek(0)
                raise ChildProcessError(os.fsdecode(errors.read()) or f"exit code {code}")
            yield None
            return
        yield chunk
        room, patience = room - len(chunk), 0.05


def end(pid: int) -> None:
    child, errors = _children.pop(pid)
    with errors, child:
        pass


def _pids() -> list[int]:
    return [int(name) for name in os.listdir("/proc") if name.isdecimal()]


def _own_processes() -> set[int]:
    found, pid = set(_children), os.getpid()
    while pid > 1:
        found.add(pid)
        pid = int(_status(pid)[1])
    return found


def _unit_of(pid: int) -> str | None:
    """The system service that the process belongs to. A login or a container is none."""
    found = re.search(
        r"^(?:0:|\d+:name=systemd):(?:/[^/\n]+\.slice)*/([^/\n]+\.service)(?:/|$)",
        _text(f"/proc/{pid}/cgroup"),
        re.MULTILINE,
    )
    return found[1] if found and os.path.isdir("/run/systemd/system") else None


def _status(pid: int) -> list[str]:
    """The fields of /proc/PID/stat, from the state on."""
    return _text(f"/proc/{pid}/stat").rpartition(")")[2].split() or ["Z", "0"]


def _state(pid: int) -> str:
    return _status(pid)[0]


def _inode(path: str) -> tuple[int, int] | str:
    try:
        status = os.stat(path)
    except OSError:
        return path
    return status.st_dev, status.st_ino


def _text(path: str) -> str:
    with suppress(OSError), open(path, "rb") as file:
        return os.fsdecode(file.read())
    return ""
