"""Time the save and the restore of a machine against `tar` over the same SSH connection."""

import json
import os
import shlex
import shutil
import subprocess
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import IO

from benchmarks.machines import stand_ins
from benchmarks.measure import LabCommand, compare, timed
from lab.drivers import ssh

_MEGABYTES = int(os.environ.get("MEGABYTES", "2048"))
_FILL = """
import os, sys
count, size = map(int, sys.argv[1:])
os.makedirs("/srv/data")
for number in range(count):
    with open(f"/srv/data/{number}", "wb") as file:
        for start in range(0, size, 1 << 20):
            file.write(os.urandom(min(1 << 20, size - start)))
"""


def measure() -> None:
    for count, size in ((8, _MEGABYTES << 17), (20_000, 4096)):
        print(f"\n{count} files, {count * size >> 20} MB in all")
        with stand_ins(2) as (folder, environment):
            _measure(folder, environment, count, size)


def _measure(folder: Path, environment: Mapping[str, str], count: int, size: int) -> None:
    hosts = json.loads((folder / "hosts.json").read_text())["all"]["hosts"]
    plan = json.loads((folder / "plan.json").read_text())
    del plan["resource_changes"][1:]
    (folder / "plan.json").write_text(json.dumps(plan))
    old, new = (partial(_ssh, folder, host["ansible_port"]) for host in hosts.values())
    old(f"python3 -c '{_FILL}' {count} {size}; sync")
    rescue, archive = folder / "rescue", folder / "plain.tar"
    options = (
        f"--plan={folder / 'plan.json'}",
        f"--inventory={folder / 'hosts.json'}",
        "--connect",
    )
    command = partial(LabCommand, environment=environment)
    forecast = command("forecast", *options, expects_finding=True)
    saving = command("forecast", *options, f"--save={rescue}", expects_finding=True)
    restoring = command("restore", str(rescue), "--yes", f"--into={list(hosts)[1]}")

    def download() -> None:
        with archive.open("wb") as file:
            old("tar -cf - /srv/data", output=file)
            os.fsync(file.fileno())

    def save() -> float:
        shutil.rmtree(rescue, ignore_errors=True)
        return saving()

    def upload() -> float:
        new("rm -rf /srv/data")
        with archive.open("rb") as file:
            return timed(lambda: new("tar -xf - -C / && sync -f /srv", source=file))

    def restore() -> float:
        new("rm -rf /srv/data")
        # Without the record of the last round, this is a first restore again.
        for path in set(rescue.iterdir()) - saved:
            shutil.rmtree(path) if path.is_dir() else path.unlink()
        return restoring()

    methods: dict[str, Callable[[], float]] = {
        "`ssh tar -c` into a file, and a sync": partial(timed, download),
        "`lab forecast --connect`": forecast,
        "`lab forecast --connect --save`": save,
    }
    tar, without, with_save = compare(methods, rounds=3)
    ratio = (with_save - without) / tar
    print(f"\nThe save alone took {ratio:.2f} times as long, in {saving.peak_megabytes} MB.")
    saved = set(rescue.iterdir())
    compare({"`ssh tar -x` from a file, and a sync": upload, "`lab restore`": restore}, rounds=3)
    print(f"\nThe restore took {restoring.peak_megabytes} MB.")


def _ssh(
    folder: Path,
    port: int,
    script: str,
    source: IO[bytes] | int = subprocess.DEVNULL,
    output: IO[bytes] | None = None,
) -> None:
    login = ["ssh", *ssh.OPTIONS, f"-i{folder / 'key'}", f"-p{port}", "ansible@127.0.0.1"]
    command = [*login, shlex.join(["sudo", "sh", "-ec", script])]
    subprocess.run(command, stdin=source, stdout=output, stderr=subprocess.PIPE, check=True)
