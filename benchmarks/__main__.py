"""Usage: python -m benchmarks [PART...]. Without a PART, all benchmarks run."""

import json
import os
import statistics
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import (
    by_hand,
    classroom,
    cold,
    forecast,
    machine_rescue,
    machines,
    molecule,
    plans,
    real_state,
    restoring,
    saving,
)
from benchmarks.measure import LabCommand, compare, timed
from lab import bundled
from lab.terraform.pins import DOCKER, Pin


def time_by_hand(work: Callable[[by_hand.ManualProject], None]) -> float:
    with by_hand.temporary_project() as project:
        return timed(lambda: work(project))


def upload() -> None:
    lab = LabCommand("run", "upload")
    lab()  # This fills the cache.
    methods: dict[str, Callable[[], float]] = {
        "By hand": partial(time_by_hand, by_hand.experiment),
        "Molecule": partial(time_by_hand, molecule.experiment),
        "`lab run upload`": lab,
        "Terraform alone": partial(time_by_hand, by_hand.terraform_alone),
    }
    _, under_molecule, in_the_lab, _ = compare(methods, rounds=5)
    print(f"\nThe lab took {in_the_lab / under_molecule:.2f} of Molecule's time.")
    print(f"The lab's own process used at most {lab.peak_megabytes} MB.")


def look_ahead() -> None:
    """Measure the time that each kind of look-ahead saves, by switching off one at a time."""
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parent.parent)}
    methods: dict[str, Callable[[], float]] = {
        name: LabCommand(off, "run", "upload", module="benchmarks.without", environment=environment)
        for name, off in {
            "Both on": "",
            "Without early plans": "start_plans",
            "Without starting Ansible early": "start_playbooks",
        }.items()
    }
    compare(methods, rounds=7)


def profile() -> None:
    """Show how long each step of `lab run upload` takes, according to its JSON output."""
    with TemporaryDirectory() as folder:
        lab, rows = LabCommand("run", "upload", "--json", f"{folder}/run.json"), []
        for _ in range(5):
            seconds = lab()
            (run,) = json.loads(Path(folder, "run.json").read_bytes())["runs"]
            steps = {f"{step['number']} {step['kind']}": step["seconds"] for step in run["steps"]}
            outside_steps = run["seconds"] - sum(steps.values())
            rows.append(
                {
                    "Python's start": seconds - run["seconds"],
                    **steps,
                    "Set-up and clean-up": outside_steps,
                }
            )
    print("\n| Part | Median of 5 |\n|---|---|")
    for part in rows[0]:
        print(f"| {part} | {statistics.median(row[part] for row in rows):.1f} s |")


def start() -> None:
    methods: dict[str, Callable[[], float]] = {
        name: partial(timed, partial(subprocess.run, command, check=True, capture_output=True))
        for name, command in {
            "`python -c pass`": [sys.executable, "-c", "pass"],
            "`lab --help`": [Path(sys.executable).with_name("lab"), "--help"],
            "`lab list`": [Path(sys.executable).with_name("lab"), "list"],
        }.items()
    }
    compare(methods, rounds=21)


def hosts() -> None:
    upload = (bundled.SCENARIOS / "upload.yml").read_text("utf-8")
    with TemporaryDirectory() as folder:
        methods = {}
        for count in (3, 30):
            # The inventory is replaced too.
            text = upload.replace(
                "add: 4, change: 0, destroy: 4",
                f"add: {count + 1}, change: 0, destroy: {count + 1}",
            )
            (file := Path(folder, f"{count}.yml")).write_text(text, "utf-8")
            names = json.dumps([f"node{number}" for number in range(count)])
            methods[f"{count} hosts"] = LabCommand("run", str(file), "--var", f"nodes={names}")
        compare(methods, rounds=2)
    peak = methods["30 hosts"].peak_megabytes
    print(f"\nWith 30 hosts, the lab's own process used at most {peak} MB.")


def steadiness() -> None:
    """Run `upload` 50 times, four at a time to load the machine. Every run must pass."""
    seconds = LabCommand("run", *["upload"] * 50, "--jobs", "4")()
    print(f"\n50 runs of upload passed, 4 at a time, in {seconds:.0f} s.")


def catalogue() -> None:
    methods = {f"`--jobs {jobs}`": LabCommand("run", "--all", "--jobs", jobs) for jobs in "14"}
    compare(methods, rounds=1)


def upgrade() -> None:
    old, new = Pin(DOCKER, "3.9.0"), Pin(DOCKER, "4.2.0")
    nodes = str(bundled.CONFIGURATIONS / "nodes")
    methods: dict[str, Callable[[], float]] = {
        "By hand": partial(time_by_hand, partial(by_hand.upgrade, old=old, new=new)),
        "`lab upgrade`": LabCommand("upgrade", nodes, "--from", str(old), "--to", str(new)),
    }
    compare(methods, rounds=2)


def atlas() -> None:
    methods: dict[str, Callable[[], float]] = {
        "The main experiment by hand": partial(time_by_hand, by_hand.experiment),
        "`lab atlas docker_container`": LabCommand("atlas", "docker_container"),
    }
    compare(methods, rounds=2)


PARTS = {
    "upload": upload,
    "look-ahead": look_ahead,
    "profile": profile,
    "start": start,
    "cold": cold.measure,
    "hosts": hosts,
    "steadiness": steadiness,
    "catalogue": catalogue,
    "upgrade": upgrade,
    "state-small": real_state.small,
    "state-docker": real_state.docker,
    "state-aws": real_state.aws,
    "atlas": atlas,
    "classroom": classroom.measure,
    "forecast": forecast.speed,
    "volume": forecast.volume,
    "growth": forecast.growth,
    "saving": saving.measure,
    "restoring": restoring.measure,
    "small-plan": plans.small,
    "large-plan": plans.large,
    "plan-extras": plans.extras,
    "moved-plan": plans.moved,
    "machines": machines.measure,
    "machine-rescue": machine_rescue.measure,
}

for name in sys.argv[1:] or PARTS:
    if name not in PARTS:
        raise SystemExit(f"unknown part {name}. Choose from: {', '.join(PARTS)}")
    PARTS[name]()
