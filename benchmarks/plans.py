"""Measure the CPU time and the memory of a forecast from a plan's JSON."""

import json
import os
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.aws_plan import write_moved_plan, write_plan
from benchmarks.measure import compare

_BYTES_PER_UNIT_OF_RSS = 1 if sys.platform == "darwin" else 1024
_WITHOUT_MATCHING = """
from lab.__main__ import main
from lab.risk.fixes import matching, model
matching.match_objects = lambda plan, types: model.Matches()
main()
"""


class CpuTime:
    """Runs an installed program in `folder`. Returns the CPU seconds of it and its children."""

    def __init__(self, folder: Path, program: str, *arguments: str, exit_code: int = 1) -> None:
        self._command = [str(Path(sys.executable).with_name(program)), *arguments]
        self._folder, self._exit_code = folder, exit_code
        self.peak_megabytes = 0

    def __call__(self) -> float:
        # readtheplan loads rules from the home folder, so give it an empty one.
        environment = {"PATH": os.environ["PATH"], "HOME": str(self._folder)}
        child = subprocess.Popen(
            self._command, cwd=self._folder, env=environment, stdout=subprocess.DEVNULL
        )
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode != self._exit_code:
            raise SystemExit(f"{self._command} ended with exit code {child.returncode}.")
        self.peak_megabytes = usage.ru_maxrss * _BYTES_PER_UNIT_OF_RSS // 1_000_000
        return usage.ru_utime + usage.ru_stime


def _write_accepted(file: Path, addresses: list[str]) -> None:
    entries = "".join(f"  - address: {address}\n" for address in addresses)
    file.write_text(f"format: 1\nforecast:\n{entries}", "utf-8")


def small() -> None:
    with TemporaryDirectory() as name:
        write_plan((folder := Path(name)) / "plan.json", 20, changes_every=4)
        _write_accepted(folder / "accepted.yml", ["module.service_0.aws_instance.part_0"])
        forecast = ("lab", "forecast", "plan.json")
        methods: dict[str, Callable[[], float]] = {
            "`readtheplan analyze`": CpuTime(
                folder, "readtheplan", "analyze", "plan.json", exit_code=0
            ),
            "`lab forecast`": CpuTime(folder, *forecast),
            "With `--accept`, `--json` and `--markdown`": CpuTime(
                folder, *forecast, "--accept=accepted.yml", "--json=a.json", "--markdown=a.md"
            ),
        }
        for method in methods.values():
            method()  # This compiles the modules.
        compare(methods, rounds=21)


def large() -> None:
    print("\n| Resources | Changed | JSON | CPU time | For 1,000 resources | Memory |")
    print("|---|---|---|---|---|---|")
    for count, every in ((5_000, 10), (15_000, 10), (50_000, 10), (50_000, 1)):
        with TemporaryDirectory() as name:
            plan = write_plan(Path(name, "plan.json"), count, changes_every=every)
            reports = ("--json=forecast.json", "--markdown=forecast.md")
            seconds = (forecast := CpuTime(plan.parent, "lab", "forecast", plan.name, *reports))()
            print(
                f"| {count:,} | {count // every:,} | {plan.stat().st_size / 1e6:.0f} MB "
                f"| {seconds:.1f} s | {seconds * 1000 / count:.2f} s "
                f"| {forecast.peak_megabytes:,} MB |",
                flush=True,
            )


def extras() -> None:
    """Measure what many secrets and stale accept entries add to a plan of 5,000 resources."""
    with TemporaryDirectory() as name:
        write_plan((folder := Path(name)) / "plain.json", 5_000)
        write_plan(folder / "secrets.json", 5_000, secrets=500)
        stale = [f"module.service_{n}.aws_s3_bucket.part_{n}_old" for n in range(10)]
        _write_accepted(folder / "stale.yml", stale)
        methods: dict[str, Callable[[], float]] = {
            "5,000 resources": CpuTime(folder, "lab", "forecast", "plain.json"),
            "With 500 private keys": CpuTime(folder, "lab", "forecast", "secrets.json"),
            "With 10 accept entries that match nothing": CpuTime(
                folder, "lab", "forecast", "plain.json", "--accept=stale.yml"
            ),
        }
        compare(methods, rounds=3)


def moved() -> None:
    """Measure what matching and its fixes add when 5,000 resources get new addresses."""
    for what, old, new in (("module", "service_", "app_"), ("resource", "part_", "piece_")):
        with TemporaryDirectory() as name:
            write_moved_plan((folder := Path(name)) / "plan.json", 5_000, old, new)
            forecast = ("forecast", "plan.json", "--json=forecast.json")
            methods: dict[str, Callable[[], float]] = {
                "Without matching": CpuTime(folder, "python", "-c", _WITHOUT_MATCHING, *forecast),
                f"Each {what} is renamed": CpuTime(folder, "lab", *forecast),
            }
            compare(methods, rounds=3)
            fixes = json.loads((folder / "forecast.json").read_bytes())["fixes"]
            kept = sum(len(fix["keeps"]) for fix in fixes if fix["kind"] == "moved")
            print(f"\n{kept:,} resources are kept, by {len(fixes):,} fixes.")
