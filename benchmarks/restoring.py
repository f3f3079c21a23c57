"""Time the whole of `lab restore` against `docker cp` of the same archive.

The lab's time includes Python's start, the check of the archive, the restart of the container
where a case has one, and the reading back of every file.
"""

import os
import secrets
import shutil
import subprocess
import tarfile
from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import LabCommand, compare, timed
from lab.forecast.rescue.indexed_archive import IndexedArchive
from lab.rescue.index import Decision
from lab.rescue.manifest import MANIFEST, Archive, HostKind, Manifest
from lab.toolchain import node_image

# The kind of target, the number of files, and their size.
_CASES: dict[str, tuple[HostKind, int, int]] = {
    "1 GB into a volume": ("volume", 10, 100_000_000),
    "1 GB onto a container's own disk": ("container", 10, 100_000_000),
    "20,000 files of 4 kB into a volume": ("volume", 20_000, 4000),
}


def _write_rescue(folder: Path, kind: HostKind, name: str, count: int, size: int) -> None:
    (folder / "scratch").mkdir(parents=True)
    archive, decision = IndexedArchive(kind, folder / "scratch"), Decision("put-back", "data")
    for path in ("/files", *(f"/files/{number}" for number in range(0, count, 1000))):
        member = tarfile.TarInfo(path)
        member.type, member.mode = tarfile.DIRTYPE, 0o755
        archive.add(member, (), decision)
    for number in range(count):
        member = tarfile.TarInfo(f"/files/{number // 1000 * 1000}/{number}")
        member.size = size
        archive.add(member, [os.urandom(size)], decision)
    sha256, index_sha256 = archive.finish()
    archive.file.rename(folder / "files.tar")
    archive.index.rename(folder / "files.index")
    archive.close()
    entry = Archive(
        file="files.tar",
        sha256=sha256,
        members=archive.count,
        kind=kind,
        index="files.index",
        index_sha256=index_sha256,
        saved_from="old",
        target=name,
    )
    manifest = Manifest(archives=(entry,), saved_at=datetime.now(UTC))
    (folder / MANIFEST).write_text(manifest.model_dump_json())


def _on_new_container(name: str, rescue: Path, method: Callable[[], float]) -> float:
    docker = partial(subprocess.run, check=True, capture_output=True)
    options = (f"--name={name}", f"--volume={name}:/data", "--stop-signal=KILL", "--network=none")
    docker(["docker", "run", "--detach", *options, node_image.image_name(), "sleep", "86400"])
    shutil.rmtree(rescue / "restored", ignore_errors=True)
    try:
        return method()
    finally:
        docker(["docker", "rm", "--force", name])
        docker(["docker", "volume", "rm", name])


def _docker_cp(archive: Path, destination: str) -> float:
    with archive.open("rb") as stream:
        command = ["docker", "cp", "-", destination]
        return timed(lambda: subprocess.run(command, stdin=stream, check=True))


def measure() -> None:
    for label, (kind, count, size) in _CASES.items():
        with TemporaryDirectory() as folder:
            name, rescue = f"lab-benchmark-{secrets.token_hex(4)}", Path(folder, "rescue")
            _write_rescue(rescue, kind, name, count, size)
            destination = f"{name}:/data" if kind == "volume" else f"{name}:/"
            lab = LabCommand("restore", str(rescue))
            methods: dict[str, Callable[[], float]] = {
                "`docker cp` of the archive": partial(
                    _docker_cp, rescue / "files.tar", destination
                ),
                "`lab restore --no-restart`": LabCommand("restore", str(rescue), "--no-restart"),
                "`lab restore`": lab,
            }
            print(f"\n{label}:")
            compare(
                {key: partial(_on_new_container, name, rescue, m) for key, m in methods.items()},
                rounds=3,
            )
            print(f"\nThe lab's own process used at most {lab.peak_megabytes} MB.")
