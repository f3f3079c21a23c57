"""Run 40 workshops on one engine, and check that one student's `lab clean` spares the others."""

import json
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory

import pexpect
import psutil

from lab.drivers.docker.engine import RUN_LABEL, Engine

STUDENTS = 40
# With forty Terraform processes at once on two cores, Ansible would time out.
_AT_ONCE = 8
_PROMPT = "\n> $"


class Student:
    """A student who takes the `upload` lesson in a separate folder."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir()
        self.folder = folder

    def start_lesson(self, *options: str) -> None:
        arguments = ["-m", "lab", "workshop", "upload", "--lang", "en", *options]
        self.terminal = pexpect.spawn(sys.executable, arguments, cwd=self.folder, timeout=900)
        self.terminal.expect(_PROMPT)

    def probe(self) -> None:
        """Run step 3, which looks for Ansible's file on all three hosts."""
        self.terminal.sendline("")
        self.terminal.expect(_PROMPT)

    def quit(self) -> None:
        self.terminal.sendline("q")
        self.terminal.expect(pexpect.EOF)
        self.terminal.close()

    def clean(self) -> None:
        command = [sys.executable, "-m", "lab", "clean"]
        subprocess.run(command, cwd=self.folder, check=True, capture_output=True)

    @property
    def run(self) -> Path:
        (only,) = self.folder.glob(".lab/runs/*")
        return only


def measure() -> None:
    with TemporaryDirectory() as home, closing(Engine()) as engine, ExitStack() as cleanup:
        students = [Student(Path(home, f"student-{n}")) for n in range(STUDENTS)]
        pool = cleanup.enter_context(ThreadPoolExecutor(_AT_ONCE))
        cleanup.callback(lambda: list(pool.map(Student.clean, students)))

        def containers(student: Student) -> list[str]:
            ours = {"label": f"{RUN_LABEL}={student.run.name}"}
            return [found["Id"] for found in engine.api.containers(filters=ours)]

        free, began = psutil.virtual_memory().available, time.monotonic()
        list(pool.map(lambda student: student.start_lesson("--from", "3"), students))
        seconds, used = time.monotonic() - began, free - psutil.virtual_memory().available
        process = psutil.Process(students[0].terminal.pid).memory_info().rss
        networks = len(engine.api.networks(filters={"label": RUN_LABEL}))
        hosts = {student: containers(student) for student in students}

        cleaning_student, *others = students
        paused = others[::2]
        list(pool.map(Student.quit, [cleaning_student, *paused]))
        cleaning_student.clean()
        spared = sum(containers(student) == hosts[student] for student in others)

        cleaning_student.start_lesson("--from", "3")
        list(pool.map(Student.start_lesson, paused))
        list(pool.map(Student.probe, students))
        list(pool.map(Student.quit, students))
        records = [json.loads((s.run / "record.json").read_bytes())["runs"][0] for s in students]
        passed = sum(record["steps"][2]["status"] == "passed" for record in records)

    print(f"\n{STUDENTS} lessons started in {seconds:.0f} s, {_AT_ONCE} at a time.")
    print(f"Running at the same time: {networks} networks, {sum(map(len, hosts.values()))} hosts.")
    print(
        f"One student's `lab clean` left {spared} of the {len(others)} other lessons intact. "
        f"{len(paused)} of the others were paused."
    )
    print(f"{passed} of {STUDENTS} students passed their probes.")
    print(f"Memory per student: {used // STUDENTS >> 20} MB. One lab process: {process >> 20} MB.")
    if (spared, passed) != (len(others), STUDENTS):
        raise SystemExit("a student lost hosts or failed the probe step")
