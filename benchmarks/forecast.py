"""A forecast against the least that it could cost, and how it grows."""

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


def _forecast(desk: by_hand.Desk, *options: str) -> LabCommand:
    return LabCommand(
        "forecast", str(desk.folder), *options, finds=True, environment=desk.environment
    )


def speed() -> None:
    with by_hand.desk() as desk:
        desk.create()
        desk.configure()
        desk.edit()
        names = [f"{desk.run_id}-target-node{n}" for n in (1, 2, 3)]
        export = "; ".join(f"docker export {name} | sha256sum" for name in names)
        forecast = _forecast(desk)
        forecast()  # This keeps the image's snapshot.
        ways: dict[str, Callable[[], float]] = {
            "`docker export \\| sha256sum`, three hosts": lambda: timed(
                lambda: desk.type("sh", "-ec", export)
            ),
            "`terraform plan`": lambda: timed(lambda: desk.type("terraform", "plan")),
            "`lab forecast`": forecast,
        }
        compare(ways, rounds=3)


@contextmanager
def _host_with_volume() -> Iterator[by_hand.Desk]:
    """One host with a volume at /data, and an edit that will replace the host."""
    with by_hand.desk() as desk:
        desk.environment["TF_VAR_nodes"] = '["large"]'
        main = desk.folder / "main.tf"
        main.write_text(main.read_text().replace("  lifecycle {", _MOUNT) + _VOLUME)
        desk.create()
        desk.configure()
        desk.edit()
        _forecast(desk)()  # This keeps the image's snapshot.
        yield desk


def _inside(desk: by_hand.Desk, *command: str) -> None:
    desk.type("docker", "exec", f"{desk.run_id}-large", *command)


def volume() -> None:
    """What a large volume that survives costs, and whether the forecast holds up `docker exec`."""
    with _host_with_volume() as empty, _host_with_volume() as full:
        _inside(full, "python3", "-c", _DATABASE)
        _inside(full, "sync")
        compare(
            {"An empty volume": _forecast(empty), "A volume of 4 GB": _forecast(full)}, rounds=5
        )

        def longest_exec(desk: by_hand.Desk) -> float:
            (forecast := threading.Thread(target=_forecast(desk))).start()
            waits = []
            while forecast.is_alive():
                waits.append(timed(lambda: _inside(desk, "true")))
            return max(waits)

        ways: dict[str, Callable[[], float]] = {
            "The longest `docker exec` during it, empty": lambda: longest_exec(empty),
            "The same with 4 GB": lambda: longest_exec(full),
        }
        compare(ways, rounds=3)


def growth() -> None:
    print("\n| Added to the host | Memory |\n|---|---|")
    for words, folder, options in (
        ("Nothing", None, ()),
        ("300,000 files on its own disk", "/srv", ()),
        ("300,000 files in a volume that is replaced", "/data", ("--var", "volume=new")),
    ):
        with _host_with_volume() as desk:
            if folder:
                _inside(desk, "python3", "-c", _MANY_FILES, folder)
            outputs = ("--json", "forecast.json", "--html", "forecast.html", "--save", "saved")
            (forecast := _forecast(desk, *outputs, *options))()
            print(f"| {words} | {forecast.peak_megabytes} MB |", flush=True)
