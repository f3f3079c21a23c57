"""Time `lab forecast` against a plan and a disk export, and measure it on large hosts."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from benchmarks import by_hand
from benchmarks.measure import LabCommand, compare, timed

_MANY_FILES = """
import os, sys
for n in range(300_000):
    os.makedirs(folder := f"{sys.argv[1]}/{n // 1000}", exist_ok=True)
    with open(f"{folder}/file-{n}", "w") as file:
        file.write(str(n))
"""
# Like a PostgreSQL cluster: many small tables, and a few segments of 1 GB.
_DATABASE = """
import os
for n, megabytes in enumerate([0] * 900 + [1] * 96 + [1000] * 4):
    with open(f"/data/{n}", "wb") as file:
        file.write(os.urandom(8192))
        file.writelines([os.urandom(1 << 20)] * megabytes)
"""
_MOUNT = """  volumes {
    volume_name    = docker_volume.data.name
    container_path = "/data"
  }

  lifecycle {"""
_VOLUME = """
variable "volume" { default = "data" }
resource "docker_volume" "data" { name = "${var.lab_run_id}-${var.volume}" }
"""


def _forecast(project: by_hand.ManualProject, *options: str) -> LabCommand:
    return LabCommand(
        "forecast",
        str(project.folder),
        *options,
        expects_finding=True,
        environment=project.environment,
    )


def speed() -> None:
    with by_hand.temporary_project() as project:
        project.create()
        project.configure()
        project.edit()
        names = [f"{project.run_id}-target-node{n}" for n in (1, 2, 3)]
        export = "; ".join(f"docker export {name} | sha256sum" for name in names)
        forecast = _forecast(project)
        forecast()  # This caches the image's snapshot.
        methods: dict[str, Callable[[], float]] = {
            "`docker export \\| sha256sum`, three hosts": lambda: timed(
                lambda: project.run("sh", "-ec", export)
            ),
            "`terraform plan`": lambda: timed(lambda: project.run("terraform", "plan")),
            "`lab forecast`": forecast,
        }
        compare(methods, rounds=3)


@contextmanager
def _host_with_volume() -> Iterator[by_hand.ManualProject]:
    """One host with a volume at /data, and an edit that will replace the host."""
    with by_hand.temporary_project() as project:
        project.environment["TF_VAR_nodes"] = '["large"]'
        main = project.folder / "main.tf"
        main.write_text(main.read_text().replace("  lifecycle {", _MOUNT) + _VOLUME)
        project.create()
        project.configure()
        project.edit()
        _forecast(project)()  # This caches the image's snapshot.
        yield project


def _exec_in_host(project: by_hand.ManualProject, *command: str) -> None:
    project.run("docker", "exec", f"{project.run_id}-large", *command)


def volume() -> None:
    """Measure whether a large volume that survives the apply slows a forecast or `docker exec`."""
    with _host_with_volume() as empty, _host_with_volume() as full:
        _exec_in_host(full, "python3", "-c", _DATABASE)
        _exec_in_host(full, "sync")
        compare(
            {"An empty volume": _forecast(empty), "A volume of 4 GB": _forecast(full)}, rounds=5
        )

        def longest_exec(project: by_hand.ManualProject) -> float:
            (forecast := threading.Thread(target=_forecast(project))).start()
            waits = []
            while forecast.is_alive():
                waits.append(timed(lambda: _exec_in_host(project, "true")))
            return max(waits)

        methods: dict[str, Callable[[], float]] = {
            "The longest `docker exec` during a forecast, empty volume": lambda: longest_exec(
                empty
            ),
            "The same, with a volume of 4 GB": lambda: longest_exec(full),
        }
        compare(methods, rounds=3)


def growth() -> None:
    print("\n| Added to the host | Memory |\n|---|---|")
    for label, folder, options in (
        ("Nothing", None, ()),
        ("300,000 files on its own disk", "/srv", ()),
        ("300,000 files in a volume that is replaced", "/data", ("--var", "volume=new")),
    ):
        with _host_with_volume() as project:
            if folder:
                _exec_in_host(project, "python3", "-c", _MANY_FILES, folder)
            outputs = ("--json", "forecast.json", "--html", "forecast.html", "--save", "saved")
            (forecast := _forecast(project, *outputs, *options))()
            print(f"| {label} | {forecast.peak_megabytes} MB |", flush=True)
