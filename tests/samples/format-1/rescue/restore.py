"""Restore the files that `lab forecast --save` saved in this folder. Run this after the apply.

By default, this script restores only the files that were lost, and overwrites no existing file.
It needs Python 3.9 or later and the docker command. It does not need the lab.
"""

from __future__ import annotations

import argparse
import copy
import hashlib
import json
import os
import posixpath
import re
import shutil
import subprocess
import sys
import tarfile
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).absolute().parent
FORMAT = 1
MAX_LOOKUPS, MAX_LISTED_PATHS = 30, 10
NOT_FOUND_MESSAGES = (
    "Could not find the file",
    "No such container:path",
    "not a directory",
    "daemon: no such file or directory",
)
SQLITE_HEADER = b"SQLite format 3\0"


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


def copy_into_container(
    archive: tarfile.TarFile, members: list[tarfile.TarInfo], name: str
) -> None:
    """Copy the members into a container, one mount at a time.

    A single `docker cp` would fail if the container is read-only, even for files in its volumes.
    """
    details = json.loads(docker("container", "inspect", name))[0]
    mounts = {posixpath.normpath(mount["Destination"]): mount for mount in details["Mounts"]}
    for path in details["HostConfig"].get("Tmpfs") or {}:
        mounts[posixpath.normpath(path)] = {"Type": "tmpfs"}
    linked = {member.linkname for member in members if member.islnk()}
    groups: dict[str, list[tarfile.TarInfo]] = {}
    for member in members:
        if member.issparse() and member.name not in linked and unpack_sparse(archive, member, name):
            continue
        mount_points = [top for top in mounts if f"/{member.name}/".startswith(f"{top}/")]
        groups.setdefault(max(mount_points, key=len, default="/"), []).append(member)
    failures = []
    for top, group in groups.items():
        try:
            copy_into_mount(archive, group, name, top, mounts.get(top))
        except RestoreError as failure:
            failures.append(f"{top}: {failure}")
    if failures:
        raise RestoreError("; ".join(failures))


def copy_into_mount(
    archive: tarfile.TarFile, members: list[tarfile.TarInfo], name: str, top: str, mount: Any
) -> None:
    if mount and mount["Type"] == "tmpfs":
        raise RestoreError("the new container has a tmpfs there, which Docker cannot copy into")
    if mount and members[0].isreg() and f"/{members[0].name}" == top:
        overwrite_mounted_file(archive, members[0], name, mount["Source"])
    elif not mount:
        unpack(archive, members, name)
    else:
        source = mount.get("Name") or mount["Source"]
        mount_option = f"--volumes-from={name}" if mount["RW"] else f"--volume={source}:{top}"
        with unstarted_container(mount_option) as container:
            unpack(archive, members, container)


def overwrite_mounted_file(
    archive: tarfile.TarFile, member: tarfile.TarInfo, name: str, source: str
) -> None:
    """Write a mounted file in place. After `docker cp`, the container would see the old file."""
    if selected_engine().startswith("unix://"):
        with Path(source).open("wb") as file:
            copy_content(archive, member, file)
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


def existing_files(container: str, paths: set[str]) -> set[str]:
    """Which of these paths exist in the container and are not folders."""
    # One `docker cp` for each path would be slow, so with many paths, read their parent folders.
    depth = max(path.count("/") for path in paths) + 1
    tops = {path for path in paths if posixpath.dirname(path) not in paths}
    while len(tops) > MAX_LOOKUPS and (depth := depth - 1):
        tops = {"/".join(path.split("/")[:depth]) for path in tops}
    found = set()
    for top in tops:
        command = ["docker", "cp", f"{container}:/{top}", "-"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
            with (
                suppress(tarfile.ReadError),
                tarfile.open(fileobj=process.stdout, mode="r|") as tar,
            ):
                folder = posixpath.dirname(top)
                found |= {posixpath.join(folder, one.name) for one in tar if not one.isdir()}
            stderr = process.communicate()[1].decode(errors="replace").strip()
        if process.returncode != 0 and not any(message in stderr for message in NOT_FOUND_MESSAGES):
            raise RestoreError(stderr)
    return found & paths


def journals_of(archive: tarfile.TarFile, member: tarfile.TarInfo) -> list[str]:
    """The names of this file's journals, if the file is a SQLite database."""
    content = archive.extractfile(member) if member.isreg() else None
    is_database = content and content.read(len(SQLITE_HEADER)) == SQLITE_HEADER
    return [member.name + suffix for suffix in ("-wal", "-journal")] if is_database else []


def choose_members(
    archive: tarfile.TarFile,
    members: list[tarfile.TarInfo],
    container: str,
    prefix: str,
    overwrite: bool,
) -> tuple[list[tarfile.TarInfo], set[str]]:
    """The members to restore, and the names of the files that already exist."""
    journals = {member: journals_of(archive, member) for member in members}
    candidates = {name for member, names in journals.items() for name in (member.name, *names)}
    existing = {
        path[len(prefix) :]
        for path in existing_files(container, {prefix + name for name in candidates})
    }
    if not overwrite:
        # Skip the journals of a database that is skipped. They would corrupt the new database.
        existing |= {
            name for member in members if member.name in existing for name in journals[member]
        }
        return [member for member in members if member.name not in existing], existing
    saved, emptied = {member.name for member in members}, []
    for member, names in journals.items():
        for name in existing.intersection(names) - saved:
            # Empty the new database's journal, or SQLite would apply it to the restored database.
            emptied.append(empty := tarfile.TarInfo(name))
            empty.mode, empty.uid, empty.gid = member.mode, member.uid, member.gid
    return [*members, *emptied], existing


def running_containers(kind: str, name: str) -> list[str]:
    """The running containers that mount this volume, or this container itself if it is running."""
    wanted = f"volume={name}" if kind == "volume" else f"name=^/?{re.escape(name)}$"
    return docker("ps", "--filter", wanted, "--format", "{{.Names}}").split()


def restore_members(
    archive: tarfile.TarFile,
    members: list[tarfile.TarInfo],
    kind: str,
    target: str,
    options: argparse.Namespace,
) -> list[tarfile.TarInfo]:
    # Fail if the target does not exist. Otherwise, mounting a missing volume would create it.
    docker(kind, "inspect", target)
    access = (
        unstarted_container(f"--volume={target}:/volume")
        if kind == "volume"
        else nullcontext(target)
    )
    prefix = "volume/" if kind == "volume" else ""
    with access as container:
        chosen, existing = choose_members(archive, members, container, prefix, options.all)
        running = ", ".join(running_containers(kind, target)) if options.all and existing else ""
        if running and any(one.name in existing and journals_of(archive, one) for one in members):
            raise RestoreError(
                "a running program would overwrite the restored database. "
                f"Stop {running}, run this script again, and then start {running}."
            )
        if options.dry_run:
            print("".join(f"{target}: {f'/{member.name}'!r}\n" for member in chosen), end="")
        elif chosen and kind == "volume":
            unpack(archive, chosen, container, prefix)
        elif chosen:
            copy_into_container(archive, chosen, target)
    if running and not options.dry_run:
        print(
            f"{running} was running while its files were overwritten. "
            "If it runs a database, stop it and run this script again."
        )
    return chosen


def restore_archive(entry: dict[str, Any], options: argparse.Namespace) -> None:
    file, kind, target = FOLDER / entry["file"], entry["kind"], options.into or entry["target"]
    digest = hashlib.sha256()
    with file.open("rb") as stream:
        while chunk := stream.read(1 << 20):
            digest.update(chunk)
    if digest.hexdigest() != entry["sha256"]:
        raise RestoreError(
            "the archive has changed since it was saved. If you changed it, unpack it by hand."
        )
    skipped = set() if options.all else set(entry["on_request"])
    with tarfile.open(file, encoding="utf-8") as archive:
        if len(names := set(archive.getnames())) != entry["members"]:
            raise RestoreError(
                "this version of Python cannot read the whole archive. Unpack it with GNU tar."
            )
        members = [member for member in archive if member.name not in skipped]
        if members and not target:
            raise RestoreError(
                f"the plan did not name a replacement for the {kind} {entry['saved_from']}. "
                f"To choose one, run this script again with: {file.name} --into {kind.upper()}"
            )
        chosen = restore_members(archive, members, kind, target, options) if members else []
    left = sorted(names - {member.name for member in chosen})
    verb = "would put" if options.dry_run else "put"
    count = f"{len(names) - len(left)} of {len(names)} paths"
    print(f"{file.name}: {verb} {count} back into {target or 'nothing'}.")
    if left:
        some = ", ".join(repr(f"/{name}") for name in left[:MAX_LISTED_PATHS])
        more = f" and {len(left) - MAX_LISTED_PATHS} more" if left[MAX_LISTED_PATHS:] else ""
        print(f"  Left as they are now: {some}{more}.")
        print(
            "  Pass --all to restore those paths too, overwriting any existing files. "
            "For a database, stop its container and use --all."
        )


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
    parser.add_argument("--all", action="store_true", help="also overwrite existing files")
    parser.add_argument(
        "--into", metavar="NAME", help="restore one archive into this container or volume"
    )
    parser.add_argument("--dry-run", action="store_true", help="list the paths, and change nothing")
    parser.add_argument(
        "--any-engine", action="store_true", help="allow another engine than the one saved from"
    )
    options = parser.parse_args()
    manifest = json.loads((FOLDER / "rescue.json").read_bytes())
    if manifest["format"] != FORMAT:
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
    exit_code = 0
    for name in chosen:
        try:
            restore_archive(entries[name], options)
        except (RestoreError, OSError) as failure:
            print(f"{name} was not fully restored: {failure}", file=sys.stderr)
            exit_code = 1
    return exit_code


if __name__ == "__main__":
    sys.exit(main())
