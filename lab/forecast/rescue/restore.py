"""Restore the files that `lab forecast --save` saved in this folder. Run this after the apply.

By default, this script overwrites no existing file. If it therefore leaves out saved data, it names
that data, prints the command that restores it, and exits with 1.
It needs Python 3.9 or later and the docker command. It does not need the lab.
"""

from __future__ import annotations

import argparse
import copy
import hashlib
import json
import os
import posixpath
import shlex
import shutil
import subprocess
import sys
import tarfile
import uuid
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import IO, Any, NamedTuple

FOLDER = Path(__file__).absolute().parent
# It holds the copies of what was overwritten, and this script's progress.
RECORDS = FOLDER / "restored"
FORMAT = 1
MAX_LOOKUPS, MAX_LISTED_PATHS = 30, 10
NOT_FOUND_MESSAGES = (
    "Could not find the file",
    "No such container:path",
    "not a directory",
    "daemon: no such file or directory",
)
TYPES = {
    tarfile.DIRTYPE: "directory",
    tarfile.SYMTYPE: "link",
    tarfile.FIFOTYPE: "fifo",
    tarfile.CHRTYPE: "character-device",
    tarfile.BLKTYPE: "block-device",
}


class RestoreError(Exception):
    pass


def docker(*arguments: str, data: bytes = b"") -> str:
    done = subprocess.run(["docker", *arguments], input=data, capture_output=True, check=False)
    if done.returncode != 0:
        raise RestoreError(done.stderr.decode(errors="replace").strip())
    return done.stdout.decode()


def selected_engine() -> str:
    """The address of the engine that the docker command uses."""
    if address := os.environ.get("DOCKER_HOST", "").strip():
        return address if "://" in address else f"tcp://{address}"
    with suppress(RestoreError):
        return docker("context", "inspect", "--format={{.Endpoints.docker.Host}}").strip()
    # Podman's docker command has no such contexts.
    return "" if os.environ.get("DOCKER_CONTEXT") else "unix:///var/run/docker.sock"


@contextmanager
def docker_stdin(*arguments: str) -> Iterator[Any]:
    """Run a docker command, and yield its standard input."""
    process = subprocess.Popen(
        ["docker", *arguments], stdin=subprocess.PIPE, stderr=subprocess.PIPE
    )
    try:
        # If Docker fails, it closes the pipe. Its stderr explains the failure.
        with suppress(BrokenPipeError):
            yield process.stdin
    finally:
        stderr = process.communicate()[1]
    if process.returncode != 0:
        raise RestoreError(stderr.decode(errors="replace").strip())


@contextmanager
def unstarted_container(mount_option: str) -> Iterator[str]:
    """Create a temporary container through which `docker cp` can reach a mount. Yields its id."""
    image = f"lifecycle-lab-restore-{uuid.uuid4().hex[:8]}"
    docker("import", "-", image, data=bytes(2 * tarfile.BLOCKSIZE))
    try:
        container = docker("create", mount_option, image, "never-started").strip()
        try:
            yield container
        finally:
            docker("rm", container)
    finally:
        docker("rmi", image)


def copy_content(archive: tarfile.TarFile, member: tarfile.TarInfo, to: Any) -> None:
    if content := archive.extractfile(member):
        shutil.copyfileobj(content, to)


def unpack(
    archive: tarfile.TarFile, members: list[tarfile.TarInfo], container: str, prefix: str = ""
) -> None:
    """Copy the members into the container, with `prefix` in front of each name.

    They are unpacked at "/". In any other folder, Docker clears the setuid bit of hard links.
    """
    # Maps a file's name in the archive to the name under which its content was sent to Docker.
    # Later hard links to the file must point to the name that was sent.
    sent: dict[str, str] = {}
    with (
        docker_stdin("cp", "-", f"{container}:/") as pipe,
        tarfile.open(fileobj=pipe, mode="w|") as stream,
    ):
        for original in members:
            member = copy.copy(original)
            member.name = prefix + original.name
            member.pax_headers = {
                key: value
                for key, value in original.pax_headers.items()
                if key not in ("path", "linkpath", "size") and not key.startswith("GNU.sparse")
            }
            first = original.linkname if original.islnk() else original.name
            content = None
            if original.islnk() and first in sent:
                member.linkname = sent[first]
            elif original.islnk() or original.isreg():
                link_target = archive.getmember(first) if original.islnk() else original
                member.type, member.linkname, member.size = tarfile.REGTYPE, "", link_target.size
                content = archive.extractfile(link_target) if link_target.size else None
                sent[first] = member.name
            stream.addfile(member, content)


def unpack_sparse(archive: tarfile.TarFile, member: tarfile.TarInfo, container: str) -> bool:
    """Write a sparse file with dd, because `docker cp` fills holes. Returns False on failure."""
    command = ["dd", f"of=/{member.name}", "bs=65536", "iflag=fullblock", "conv=sparse"]
    path, inside = f"/{member.name}", ("exec", "--user", "0", "--interactive", container)
    try:
        docker(*inside, "mkdir", "-p", posixpath.dirname(path))
        with docker_stdin(*inside, *command) as pipe:
            copy_content(archive, member, pipe)
        docker(*inside, "chown", f"{member.uid}:{member.gid}", path)
        docker(*inside, "chmod", f"{member.mode:o}", path)
        docker(*inside, "touch", "-d", f"@{int(member.mtime)}", path)
    except RestoreError:
        return False
    return True


def mounts_of(container: str) -> dict[str, Any]:
    details = json.loads(docker("container", "inspect", container))[0]
    mounts = {posixpath.normpath(mount["Destination"]): mount for mount in details["Mounts"]}
    for path in details["HostConfig"].get("Tmpfs") or {}:
        mounts[posixpath.normpath(path)] = {"Type": "tmpfs"}
    return mounts


def mount_point(path: str, mounts: Iterable[str]) -> str:
    return max((top for top in mounts if is_within(path, top)), key=len, default="/")


@contextmanager
def writable(name: str, top: str, mount: Any) -> Iterator[str]:
    """Yield a container that can write to this mount. A read-only container itself cannot."""
    if not mount:
        yield name
    elif mount["Type"] == "tmpfs":
        raise RestoreError("the new container has a tmpfs there, which Docker cannot copy into")
    else:
        source = mount.get("Name") or mount["Source"]
        option = f"--volumes-from={name}" if mount["RW"] else f"--volume={source}:{top}"
        with unstarted_container(option) as container:
            yield container


def copy_into_container(
    archive: tarfile.TarFile, members: list[tarfile.TarInfo], name: str
) -> None:
    mounts = mounts_of(name)
    linked = {member.linkname for member in members if member.islnk()}
    groups: dict[str, list[tarfile.TarInfo]] = {}
    for member in members:
        if member.issparse() and member.name not in linked and unpack_sparse(archive, member, name):
            continue
        groups.setdefault(mount_point(f"/{member.name}", mounts), []).append(member)
    failures = []
    for top, group in groups.items():
        mount = mounts.get(top, {})
        try:
            if mount.get("Source") and group[0].isreg() and f"/{group[0].name}" == top:
                overwrite_mounted_file(archive, group[0], name, mount["Source"])
            else:
                with writable(name, top, mount) as container:
                    unpack(archive, group, container)
        except RestoreError as failure:
            failures.append(f"{top}: {failure}")
    if failures:
        raise RestoreError("; ".join(failures))


def remove_files(name: str, paths: Collection[str]) -> None:
    """Remove files, even from a stopped container. The caller must check that they are gone.

    Docker removes what is at a path before it unpacks a member there, and a hard link to itself
    then has nothing to link to.
    """
    mounts = mounts_of(name)
    for top in {mount_point(path, mounts) for path in paths}:
        with writable(name, top, mounts.get(top)) as container:
            for path in (path for path in paths if mount_point(path, mounts) == top):
                link = tarfile.TarInfo(path.lstrip("/"))
                link.type, link.linkname = tarfile.LNKTYPE, link.name
                with suppress(RestoreError):
                    docker("cp", "-", f"{container}:/", data=link.tobuf() + bytes(1024))


def overwrite_mounted_file(
    archive: tarfile.TarFile, member: tarfile.TarInfo, name: str, source: str
) -> None:
    """Write a mounted file in place. After `docker cp`, the container would see the old file."""
    if selected_engine().startswith("unix://"):
        with Path(source).open("wb") as file:
            copy_content(archive, member, file)
        with suppress(PermissionError):
            os.chown(source, member.uid, member.gid)
            Path(source).chmod(member.mode)
        return
    # The file is on the engine's host, so a container has to write it.
    image = docker("container", "inspect", "--format={{.Image}}", name).strip()
    options = ("--rm", "--interactive", "--network=none", "--user=0", "--no-healthcheck")
    command = (f"--volume={source}:/restored", "--entrypoint=dd", image, "of=/restored")
    try:
        with docker_stdin("run", *options, *command) as pipe:
            copy_content(archive, member, pipe)
    except RestoreError as failure:
        raise RestoreError(
            f"dd from the container's image could not write the file ({failure}). "
            f"Unpack it from the archive, and copy it to {source} on the engine's host"
        ) from None


def is_within(path: str, folder: str) -> bool:
    return f"{path}/".startswith(f"{folder.rstrip('/')}/")


def parents(path: str) -> Iterator[str]:
    while path != "/":
        yield (path := posixpath.dirname(path))


def can_be_asked_for(path: str) -> bool:
    """Docker finds no path whose name is not UTF-8, except by reading its folder."""
    return not any("\udc80" <= character <= "\udcff" for character in path)


def few_tops(paths: set[str]) -> list[str]:
    """One `docker cp` for each path would be slow, so with many paths, read their folders."""
    paths = {next(filter(can_be_asked_for, (path, *parents(path)))) for path in paths}
    tops = {path for path in paths if paths.isdisjoint(parents(path))}
    depth = max((path.count("/") for path in tops), default=0) + 1
    while len(tops) > MAX_LOOKUPS and (depth := depth - 1) > 1:
        tops = {"/".join(path.split("/")[:depth]) for path in tops}
    return sorted(tops)


def read_tree(
    container: str, top: str, only_top: bool
) -> Iterator[tuple[tarfile.TarInfo, IO[bytes] | None]]:
    """The members at and under a path, with absolute names. There are none if it is missing."""
    if not can_be_asked_for(top):
        raise RestoreError(f"docker cp cannot read {top!r}. Use lab restore, or unpack it by hand.")
    command, folder = ["docker", "cp", f"{container}:{top}", "-"], posixpath.dirname(top)
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        with (
            suppress(tarfile.ReadError),
            tarfile.open(fileobj=process.stdout, mode="r|", encoding="utf-8") as tar,
        ):
            for original in tar:
                member = copy.copy(original)
                member.name = posixpath.normpath(posixpath.join(folder, member.name))
                if member.islnk():
                    member.linkname = posixpath.join(folder, member.linkname)
                yield member, tar.extractfile(original) if original.isreg() else None
                if only_top:
                    process.kill()
                    return
        stderr = process.communicate()[1].decode(errors="replace").strip()
    if process.returncode != 0 and not any(message in stderr for message in NOT_FOUND_MESSAGES):
        raise RestoreError(stderr)


def read_paths(
    container: str, paths: set[str], trees: Collection[str] = ()
) -> Iterator[tuple[tarfile.TarInfo, IO[bytes] | None]]:
    """Those of the paths that exist, and all in the trees. A hard link follows its first name."""
    wanted, seen = {*paths, *trees}, set()
    folders = {folder for path in wanted for folder in parents(path)}
    tops = few_tops(wanted)
    while tops:
        top = tops.pop()
        only_top = top not in folders and not any(is_within(top, tree) for tree in trees)
        for member, content in read_tree(container, top, only_top):
            path = member.name
            if member.issym() and path in folders:
                # Docker follows a link only on the way to the path that it is asked for.
                below = {other for other in wanted if path in parents(other)}
                tops += (other for other in below if below.isdisjoint(parents(other)))
            if path in seen or not (path in paths or any(is_within(path, t) for t in trees)):
                continue
            if member.islnk() and member.linkname not in seen:
                tops.append(path)
            else:
                seen.add(path)
                yield member, content


def sha256_of(stream: IO[bytes]) -> str:
    digest = hashlib.sha256()
    while chunk := stream.read(1 << 20):
        digest.update(chunk)
    return digest.hexdigest()


class State(NamedTuple):
    """What is compared between a saved path and the new host's."""

    type: str
    content: str
    mode: int
    owner: tuple[int, int]

    @classmethod
    def of(cls, kind: str, content: str, mode: int, uid: int, gid: int) -> State:
        return cls(kind, content, 0 if kind == "link" else mode & 0o7777, (uid, gid))

    @classmethod
    def saved(cls, row: dict[str, Any]) -> State:
        content = row.get("sha256") or row.get("target", "")
        return cls.of(row["type"], content, row["mode"], row["uid"], row["gid"])


def holds_data(state: State | None) -> bool:
    return state is not None and state.type != "directory"


@contextmanager
def written_durably(file: Path) -> Iterator[IO[bytes]]:
    RECORDS.mkdir(mode=0o700, exist_ok=True)
    partial = file.with_name(f"{file.name}.partial")
    try:
        partial.touch(mode=0o600)
        with partial.open("wb") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        partial.replace(file)
    finally:
        partial.unlink(missing_ok=True)


class Unit(NamedTuple):
    """What is restored whole or not at all: a database, or any other single path."""

    path: str
    rows: list[dict[str, Any]]
    action: str
    database: dict[str, Any] | None = None

    @property
    def roots(self) -> list[str]:
        return self.database["roots"] if self.database else []

    def strays(self, found: dict[str, State]) -> list[str]:
        """The files of another generation of this database."""
        own = {row["path"] for row in self.rows}
        inside = (p for root in self.roots for p in found if is_within(p, root))
        return [path for path in inside if path not in own and holds_data(found[path])]

    def differing(self, found: dict[str, State]) -> list[str]:
        """The paths at which the new host has something else than was saved."""
        paths = [r["path"] for r in self.rows if found.get(r["path"]) not in (None, State.saved(r))]
        return [*paths, *self.strays(found)]

    def present(self, found: dict[str, State]) -> list[str]:
        return [*(row["path"] for row in self.rows if row["path"] in found), *self.strays(found)]

    def is_back(self, found: dict[str, State]) -> bool:
        return all(row["path"] in found for row in self.rows) and not self.differing(found)

    def __str__(self) -> str:
        return repr(self.path) + (f" ({self.database['kind']} database)" if self.database else "")


def units_of(entry: dict[str, Any]) -> list[Unit]:
    """The archive's paths, with the decisions that the save has written down."""
    for name, key in ((entry["file"], "sha256"), (entry["index"], "index_sha256")):
        with (FOLDER / name).open("rb") as stream:
            if sha256_of(stream) != entry[key]:
                raise RestoreError(
                    f"{name} has changed since it was saved. If you changed it, unpack it by hand."
                )
    databases = {d["path"]: Unit(d["path"], [], d["action"], d) for d in entry["databases"]}
    units = list(databases.values())
    for row in map(json.loads, (FOLDER / entry["index"]).read_bytes().splitlines()):
        if row.get("database") and row["action"] != "leave-out":
            databases[row["database"]].rows.append(row)
        else:
            units.append(Unit(row["path"], [row], row["action"]))
    return units


class ArchiveRestore:
    """Restores one archive, and collects what there is to say about it."""

    def __init__(self, entry: dict[str, Any], options: argparse.Namespace) -> None:
        self.entry, self.options, self.kind = entry, options, entry["kind"]
        self.target = options.into or entry["target"]
        self.prefix = "/volume" if self.kind == "volume" else ""
        self.failures: list[str] = []
        self.report: list[str] = []
        self.progress_file = RECORDS / f"{entry['file']}.progress.json"
        # The units that a run has set out to write, and those that are known to have been back.
        self.begun: set[str] = set()
        self.finished: set[str] = set()

    def run(self) -> None:
        units = units_of(self.entry)
        for unit in units:
            if unit.database and unit.database["problem"]:
                self.failures.append(f"{unit} was not saved: {unit.database['problem']}")
        wanted = [unit for unit in units if unit.action != "leave-out" and unit.rows]
        if wanted:
            self.confirm_target()
            option = f"--volume={self.target}:{self.prefix}"
            with unstarted_container(option) if self.prefix else nullcontext(self.target) as access:
                self.restore(wanted, access)
        left_out = [unit for unit in units if unit.action == "leave-out" and unit.rows]
        self.report += listed("Left out on purpose", [explained(unit) for unit in left_out])
        self.report += listed("Deleted on the old host", list(map(repr, self.entry["deleted"])))
        self.report += (f"  {note}" for note in self.entry["notes"])

    def confirm_target(self) -> None:
        if not self.target:
            raise RestoreError(
                f"the plan did not name a replacement for the {self.kind} "
                f"{self.entry['saved_from']}. To choose one, run: "
                f"{self.command('--into', self.kind.upper())}"
            )
        # This also fails if the target does not exist. Mounting a missing volume would create it.
        identity, successor = self.identity(), self.entry["successor"] or {}
        is_old = identity == self.entry["old"]["id"] and not successor.get("is_same_object")
        if is_old and not (self.options.into or self.options.dry_run):
            raise RestoreError(f"{self.target} has not been replaced yet. Run the apply first.")
        with suppress(FileNotFoundError):
            progress = json.loads(self.progress_file.read_bytes())
            if progress["target"] == (self.target if self.prefix else identity):
                self.begun = set(progress["begun"])
            if progress["identity"] == identity:
                self.finished = set(progress["finished"])

    def identity(self) -> str:
        field = "{{.Name}} {{.CreatedAt}}" if self.prefix else "{{.Id}}"
        return docker(self.kind, "inspect", f"--format={field}", self.target).strip()

    def save_progress(self) -> None:
        identity = self.identity()
        progress = {
            # On Docker 20.10, a volume's identity changes whenever its root is written to.
            "target": self.target if self.prefix else identity,
            "identity": identity,
            "begun": sorted(self.begun),
            "finished": sorted(self.finished),
        }
        with written_durably(self.progress_file) as stream:
            stream.write(json.dumps(progress).encode())

    def restore(self, units: list[Unit], access: str) -> None:
        found, outcomes = self.describe(access, units), {}
        blocked: set[str] = set()
        for unit in sorted(units, key=lambda unit: unit.path):
            is_blocked = not blocked.isdisjoint(parents(unit.path))
            outcomes[unit.path] = outcome = "exists" if is_blocked else self.outcome(unit, found)
            is_folder = unit.rows[0]["type"] == "directory"
            if is_folder and outcome != "write" and holds_data(found.get(unit.path)):
                blocked.add(unit.path)

        def having(*names: str) -> list[Unit]:
            return [unit for unit in units if outcomes[unit.path] in names]

        databases = [unit for unit in having("exists", "write") if unit.database]
        in_use = [unit for unit in databases if unit.differing(found) or unit.path in self.begun]
        running = self.running_containers(in_use)
        if running:
            outcomes.update(dict.fromkeys((unit.path for unit in in_use), "exists"))
        if skipped := having("exists"):
            self.failures += self.refusal(skipped, running)
        self.failures += listed(
            "The new host has a folder in the place of each of these. Remove it first",
            list(map(str, having("is-folder"))),
        )
        rows = [row for unit in having("write") for row in unit.rows]
        if self.options.dry_run:
            self.report += (f"{self.target}: {row['path']!r}" for row in rows)
        elif rows:
            rows = self.write(having("write"), found, access)
        verb = "would put" if self.options.dry_run else "put"
        count = f"{len(rows)} of {self.entry['members']} paths"
        self.report.append(f"{self.entry['file']}: {verb} {count} back into {self.target}.")
        self.report.append(f"  What was written after {self.entry['saved_at']} was not saved.")
        self.report += listed("Changed since an earlier run", list(map(str, having("changed"))))
        self.report += listed(
            "Left as they are now, unless you pass --all", list(map(explained, having("keep")))
        )

    def outcome(self, unit: Unit, found: dict[str, State]) -> str:
        differing = unit.differing(found)
        if unit.is_back(found):
            return "back"
        is_forced = self.options.all or unit.path in self.begun
        if differing and not is_forced:
            if unit.path in self.finished:
                return "changed"
            if unit.action != "put-back":
                return "keep"
            if not self.options.replace and any(holds_data(found[path]) for path in differing):
                return "exists"
        files = (row["path"] for row in unit.rows if row["type"] != "directory")
        return (
            "is-folder" if any(p in found and not holds_data(found[p]) for p in files) else "write"
        )

    def refusal(self, units: list[Unit], running: list[str]) -> list[str]:
        into = ("--into", self.target) if self.options.into else ()
        command = self.command(*into, "--all" if self.options.all else "--replace")
        if running:
            names = shlex.join(running)
            command = f"docker stop {names} && {command} && docker start {names}"
        why = "a database is in use" if running else f"{self.target} has another version"
        heading = f"Not restored, because {why}"
        return [
            *listed(heading, list(map(str, units)), at_least=sum(bool(u.database) for u in units)),
            "  This replaces the new version, and keeps a copy of it:",
            f"    {command}",
        ]

    def command(self, *arguments: str) -> str:
        engine = ["--any-engine"] if self.options.any_engine else []
        return shlex.join(["python3", sys.argv[0], self.entry["file"], *arguments, *engine])

    def running_containers(self, databases: list[Unit]) -> list[str]:
        """The running containers that may have one of these databases open."""
        if not databases:
            return []
        filters = {f"volume={self.target}"}
        if not self.prefix:
            mounts = mounts_of(self.target)
            shared = (mounts.get(mount_point(unit.path, mounts), {}) for unit in databases)
            filters = {f"volume={mount['Name']}" for mount in shared if mount.get("Name")}
            filters.add(f"id={self.identity()}")
        names = (docker("ps", "--filter", one, "--format", "{{.Names}}") for one in filters)
        return sorted(set(" ".join(names).split()))

    def write(self, units: list[Unit], found: dict[str, State], access: str) -> list[Any]:
        """Returns the rows that are back."""
        replaced = [unit for unit in units if unit.differing(found)]
        self.keep_copy(access, [path for unit in replaced for path in unit.present(found)])
        self.begun |= {unit.path for unit in units}
        self.save_progress()
        rows = [row for unit in units for row in unit.rows]
        folders = (row["path"] for row in rows if row["type"] == "directory")
        in_the_way = [path for path in folders if holds_data(found.get(path))]
        in_the_way += (path for unit in units for path in unit.strays(found))
        if in_the_way:
            remove_files(access, [self.inside(path) for path in in_the_way])
        back: set[str] = set()
        # On fuse-overlayfs, the first copy can end up mixed with a file of the image.
        for _ in range(2):
            pending, refusal = [unit for unit in units if unit.path not in back], None
            try:
                self.put({row["member"] for unit in pending for row in unit.rows}, access)
            except RestoreError as failure:
                self.failures.append(refusal := f"  {failure}")
            now = self.describe(access, pending)
            back |= {unit.path for unit in pending if unit.is_back(now)}
            if refusal or len(back) == len(units):
                break
        self.begun, self.finished = self.begun - back, self.finished | back
        self.save_progress()
        self.failures[:0] = listed(
            "Not as they were saved, so run this script again",
            [str(unit) for unit in units if unit.path not in back],
        )
        return [row for unit in units if unit.path in back for row in unit.rows]

    def put(self, names: set[str], access: str) -> None:
        with tarfile.open(FOLDER / self.entry["file"], encoding="utf-8") as archive:
            if len(archive.getmembers()) != self.entry["members"]:
                raise RestoreError(
                    "this version of Python cannot read the whole archive. Unpack it with GNU tar."
                )
            members = [member for member in archive if member.name in names]
            if self.prefix:
                unpack(archive, members, access, f"{self.prefix[1:]}/")
            else:
                copy_into_container(archive, members, access)

    def keep_copy(self, access: str, paths: list[str]) -> None:
        if not paths:
            return
        stem = self.entry["file"].removesuffix(".tar")
        number = 1
        while (file := RECORDS / f"{stem}.replaced-{number:03}.tar").exists():
            number += 1
        with written_durably(file) as stream, tarfile.open(fileobj=stream, mode="w|") as tar:
            for member, content in read_paths(access, set(map(self.inside, paths))):
                member.name = self.outside(member.name)[1:] or "."
                if member.islnk():
                    member.linkname = self.outside(member.linkname)[1:]
                member.pax_headers = {k: v for k, v in member.pax_headers.items() if "xattr" in k}
                tar.addfile(member, content)
        self.report.append(f"{self.entry['file']}: what was replaced is in {file}.")

    def describe(self, access: str, units: list[Unit]) -> dict[str, State]:
        paths = {self.inside(row["path"]) for unit in units for row in unit.rows}
        trees = [self.inside(root) for unit in units for root in unit.roots]
        found: dict[str, State] = {}
        for member, stream in read_paths(access, paths, trees):
            content = sha256_of(stream) if stream else member.linkname
            if member.islnk():
                content = found[self.outside(member.linkname)].content
            kind = TYPES.get(member.type, "file")
            state = State.of(kind, content, member.mode, member.uid, member.gid)
            found[self.outside(member.name)] = state
        return found

    def inside(self, path: str) -> str:
        """The path in the container that gives access to it."""
        return posixpath.normpath(self.prefix + path)

    def outside(self, path: str) -> str:
        return path.removeprefix(self.prefix) or "/"


def explained(unit: Unit) -> str:
    row = unit.rows[0]
    return "\n      ".join([f"{unit}: {row['reason']}", *row.get("advice", "").splitlines()])


def listed(heading: str, items: list[str], at_least: int = 0) -> list[str]:
    shown = items[: max(MAX_LISTED_PATHS, at_least)]
    more = [f"and {len(items) - len(shown)} more"] if len(items) > len(shown) else []
    return [f"  {heading}:", *(f"    {item}" for item in (*shown, *more))] if items else []


def wrong_engine(saved_from: str | None) -> str | None:
    """Another engine may have containers of the same names. None stands for a local engine."""
    selected = selected_engine()
    if saved_from and selected != saved_from:
        return (
            f"these files are from the engine at {saved_from}, and docker is set to another one. "
            "Select that engine with DOCKER_HOST or a Docker context"
        )
    if not saved_from and not selected.startswith("unix://"):
        return (
            "these files are from a local engine, and docker is set to a remote one. "
            "Select the local engine with DOCKER_HOST or a Docker context"
        )
    return None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "archives", nargs="*", metavar="ARCHIVE", help="the archives to restore (default: all)"
    )
    parser.add_argument(
        "--replace", action="store_true", help="overwrite the new versions of data and hand edits"
    )
    parser.add_argument(
        "--all", action="store_true", help="also overwrite the files that were meant to change"
    )
    parser.add_argument(
        "--into", metavar="NAME", help="restore one archive into this container or volume"
    )
    parser.add_argument("--dry-run", action="store_true", help="list the paths, and change nothing")
    parser.add_argument(
        "--any-engine", action="store_true", help="allow another engine than the one saved from"
    )
    options = parser.parse_args()
    manifest = json.loads((FOLDER / "rescue.json").read_bytes())
    if manifest["format"] != FORMAT or "is_complete" not in manifest:
        parser.error("rescue.json has another format. Use the restore.py that was saved with it.")
    entries = {entry["file"]: entry for entry in manifest["archives"]}
    named = [Path(name).name for name in options.archives]
    if unknown := [name for name in named if name not in entries]:
        parser.error(f"there is no archive {unknown[0]}. Choose from: {', '.join(entries)}")
    chosen = named or [name for name, entry in entries.items() if not entry["is_duplicate"]]
    if options.into and len(chosen) != 1:
        parser.error(f"--into needs one archive. Choose from: {', '.join(entries)}")
    if not shutil.which("docker"):
        parser.error("this script needs the docker command.")
    if not options.any_engine and (problem := wrong_engine(manifest.get("engine"))):
        parser.error(f"{problem}, or pass --any-engine.")
    failures, report = [], []
    if not manifest["is_complete"]:
        failures += ["The save did not finish, so data is missing:", *manifest["failures"]]
        failures += (f"{one['address']} was not copied." for one in manifest["unfinished"])
    for name in chosen:
        restore = ArchiveRestore(entries[name], options)
        try:
            restore.run()
        except (RestoreError, OSError, tarfile.TarError) as failure:
            restore.failures.append(f"  {failure}")
        if restore.failures:
            verb = "would not be" if options.dry_run else "was not"
            failures += [f"{name} {verb} fully restored.", *restore.failures]
        report += restore.report
    if manifest.get("machines"):
        report.append("The machines in this folder are restored by restore.yml.")
    for lines, output in ((failures, sys.stderr), (report, sys.stdout)):
        text = "".join(f"{line}\n" for line in lines)
        print(text.encode(errors="backslashreplace").decode(), end="", file=output, flush=True)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
