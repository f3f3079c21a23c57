"""Timing commands, and comparing several methods of doing the same job."""

import statistics
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from tempfile import TemporaryDirectory, TemporaryFile

import psutil


def timed(work: Callable[[], object]) -> float:
    began = time.monotonic()
    work()
    return time.monotonic() - began


class LabCommand:
    """Runs the lab in an empty folder, and records the peak memory of the lab's own process."""

    def __init__(
        self,
        *arguments: str,
        module: str = "lab",
        expects_finding: bool = False,
        environment: Mapping[str, str] | None = None,
    ) -> None:
        self._exit_code = int(expects_finding)
        self._environment = environment
        self._command = [sys.executable, "-m", module, *arguments]
        self.peak_megabytes = 0

    def __call__(self) -> float:
        with TemporaryDirectory() as folder, TemporaryFile("w+") as output:
            began = time.monotonic()
            child = subprocess.Popen(
                self._command,
                cwd=folder,
                env=self._environment,
                stdout=output,
                stderr=subprocess.STDOUT,
            )
            threading.Thread(target=self._watch_memory, args=[psutil.Process(child.pid)]).start()
            child.wait()
            seconds = time.monotonic() - began
            if child.returncode != self._exit_code:
                output.seek(0)
                raise SystemExit(f"{self._command} failed:\n{output.read()}")
            return seconds

    def _watch_memory(self, process: psutil.Process) -> None:
        with suppress(psutil.Error):
            while True:
                self.peak_megabytes = max(self.peak_megabytes, process.memory_info().rss >> 20)
                time.sleep(0.05)


def compare(methods: Mapping[str, Callable[[], float]], rounds: int) -> list[float]:
    """Run the methods in turn, print a table, and return their median times.

    Each method returns the seconds that it took. Ratios are relative to the first method.
    """
    seconds: dict[str, list[float]] = {name: [] for name in methods}
    for _ in range(rounds):
        for name, method in methods.items():
            seconds[name].append(method())
    base = statistics.median(next(iter(seconds.values())))
    print(f"\n| Method | Median of {rounds} | Range | Ratio |\n|---|---|---|---|")
    for name, times in seconds.items():
        median = statistics.median(times)
        spread = f"{min(times):.3g} to {max(times):.3g}"
        print(f"| {name} | {median:.3g} s | {spread} | {median / base:.2f} |", flush=True)
    return [statistics.median(times) for times in seconds.values()]
