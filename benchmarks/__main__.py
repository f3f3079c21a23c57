"""Usage: python -m benchmarks [PART...]. With no part named, all of them run."""

import json
import os
import statistics
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import by_hand, classroom, cold, forecast, molecule
from benchmarks.measure import LabCommand, compare, timed
from lab import bundled
from lab.terraform.pins import DOCKER, Pin


def at_a_desk(work: Callable[[by_hand.Desk], None]) -> float:
    with by_hand.desk() as desk:
        return timed(lambda: work(desk))


def upload() -> None:
    lab = LabCommand("run", "upload")
    lab()  # This fills the cache.
    ways: dict[str, Callable[[], float]] = {
        "By hand": partial(at_a_desk, by_hand.experiment),
        "Molecule": partial(at_a_desk, molecule.experiment),
        "`lab run upload`": lab,
        "Terraform's floor": partial(at_a_desk, by_hand.floor),
    }
    _, under_molecule, in_the_lab, _ = compare(ways, rounds=5)
    print(f"\nThe lab took {in_the_lab / under_molecule:.2f} of Molecule's time.")
    print(f"Its own process held {lab.peak_megabytes} MB at most.")


def look_ahead() -> None:
    """What each kind of look-ahead saves, by switching it off alone."""
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parent.parent)}
    ways: dict[str, Callable[[], float]] = {
        name: LabCommand(off, "run", "upload", module="benchmarks.without", environment=environment)
        for name, off in {
            "Both on": "",
            "Without early plans": "start_plans",
            "Without starting Ansible early": "start_playbooks",
        }.items()
    }
    compare(ways, rounds=7)


def profile() -> None:
    """Where the main experiment's time goes, by the lab's own records."""
    with TemporaryDirectory() as folder:
        lab, rows = LabCommand("run", "upload", "--json", f"{folder}/run.json"), []
        for _ in range(5):
            seconds = lab()
            (run,) = json.loads(Path(folder, "run.json").read_bytes())["runs"]
            steps = {f"{step['number']} {step['kind']}": step["seconds"] for step in run["steps"]}
            ends = run["seconds"] - sum(steps.values())
            rows.append(
                {"Python's start": seconds - run["seconds"], **steps, "Set-up and clean-up": ends}
            )
    print("\n| Part | Median of 5 |\n|---|---|")
    for part in rows[0]:
        print(f"| {part} | {statistics.median(row[part] for row in rows):.1f} s |")


def start() -> None:
    ways: dict[str, Callable[[], float]] = {
        name: partial(timed, partial(subprocess.run, command, check=True, capture_output=True))
        for name, command in {
            "`python -c pass`": [sys.executable, "-c", "pass"],
            "`lab --help`": [Path(sys.executable).with_name("lab"), "--help"],
            "`lab list`": [Path(sys.executable).with_name("lab"), "list"],
        }.items()
    }
    compare(ways, rounds=21)


def hosts() -> None:
    upload = (bundled.SCENARIOS / "upload.yml").read_text("utf-8")
    with TemporaryDirectory() as folder:
        ways = {}
        for count in (3, 30):
            # The inventory is replaced too.
            text = upload.replace(
                "add: 4, change: 0, destroy: 4",
                f"add: {count + 1}, change: 0, destroy: {count + 1}",
            )
            (file := Path(folder, f"{count}.yml")).write_text(text, "utf-8")
            names = json.dumps([f"node{number}" for number in range(count)])
            ways[f"{count} hosts"] = LabCommand("run", str(file), "--var", f"nodes={names}")
        compare(ways, rounds=2)
    print(f"\nWith 30, the lab's own process held {ways['30 hosts'].peak_megabytes} MB at most.")


def steadiness() -> None:
    """Fifty runs, each of which is the load of three others. One that fails ends the benchmark."""
    seconds = LabCommand("run", *["upload"] * 50, "--jobs", "4")()
    print(f"\n50 runs of upload passed, 4 at a time, in {seconds:.0f} s.")


def catalogue() -> None:
    ways = {f"`--jobs {jobs}`": LabCommand("run", "--all", "--jobs", jobs) for jobs in "14"}
    compare(ways, rounds=1)


def upgrade() -> None:
    old, new = Pin(DOCKER, "3.9.0"), Pin(DOCKER, "4.2.0")
    nodes = str(bundled.CONFIGURATIONS / "nodes")
    ways: dict[str, Callable[[], float]] = {
        "By hand": partial(at_a_desk, partial(by_hand.upgrade, old=old, new=new)),
        "`lab upgrade`": LabCommand("upgrade", nodes, "--from", str(old), "--to", str(new)),
    }
    compare(ways, rounds=2)


def atlas() -> None:
    ways: dict[str, Callable[[], float]] = {
        "The main experiment by hand": partial(at_a_desk, by_hand.experiment),
        "`lab atlas docker_container`": LabCommand("atlas", "docker_container"),
    }
    compare(ways, rounds=2)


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
    "atlas": atlas,
    "classroom": classroom.measure,
    "forecast": forecast.speed,
    "volume": forecast.volume,
    "growth": forecast.growth,
}

for name in sys.argv[1:] or PARTS:
    if name not in PARTS:
        raise SystemExit(f"unknown part {name}. Choose from: {', '.join(PARTS)}")
    PARTS[name]()
