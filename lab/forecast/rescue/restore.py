"""Put back the files that `lab forecast --save` saved in this folder. Run it after the apply.

By default it puts back only what the apply lost, and leaves what the apply has written.
It needs Python 3.9 or later and the docker command, and not the lab.
"""

from __future__ import annotations

import argparse
import copy
import hashlib
import json
import posixpath
import shutil
import subprocess
import sys
import tarfile
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).absolute().parent
FORMAT = 1


class Failure(Exception):
    pass


def docker(*arguments: str, data: bytes = b"") -> str:
    done = subprocess.run(["docker", *arguments], input=data, capture_output=True, check=False)
    if done.returncode != 0:
        raise Failure(done.stderr.decode(errors="replace").strip())
    return done.stdout.decode()


@contextmanager
def feeding(*arguments: str) -> Iterator[Any]:
    """The standard input of a docker command."""
    process = subprocess.Popen(
        ["docker", *arguments], stdin=subprocess.PIPE, stderr=subprocess.PIPE
    )
    try:
        # When Docker refuses, it stops reading, and its own words say why.
        with suppress(BrokenPipeError):
            yield process.stdin
    finally:
        complaint = process.communicate()[1]
    if process.returncode != 0:
        raise Failure(complaint.decode(errors="replace").strip())


@contextmanager
def unstarted_container(mounting: str) -> Iterator[str]:
    """A way into volumes that does not depend on the container that uses them."""
    image = f"lifecycle-lab-restore-{uuid.uuid4().hex[:8]}"
    docker("import", "-", image, data=bytes(2 * tarfile.BLOCKSIZE))
    try:
        container = docker("create", mounting, image, "never-started").strip()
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
    """Always at the root. Anywhere else, Docker takes the setuid bit from a hard-linked file."""
    # The first name under which each file's content has been sent, by the archive's own first name.
    sent: dict[str, str] = {}
    with (
        feeding("cp", "-", f"{container}:/") as pipe,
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
                holder = archive.getmember(first) if original.islnk() else original
                member.type, member.linkname, member.size = tarfile.REGTYPE, "", holder.size
                content, sent[first] = archive.extractfile(holder), member.name
            stream.addfile(member, content)


def unpack_sparse(archive: tarfile.TarFile, member: tarfile.TarInfo, container: str) -> bool:
    """`docker cp` would fill a file's holes. Returns False if the container cannot keep them."""
    command = ["dd", f"of=/{member.name}", "bs=65536", "iflag=fullblock", "conv=sparse"]
    path, inside = f"/{member.name}", ("exec", "--user", "0", "--interactive", container)
    try:
        docker(*inside, "mkdir", "-p", posixpath.dirname(path))
        with feeding(*inside, *command) as pipe:
            copy_content(archive, member, pipe)
        docker(*inside, "chown", f"{member.uid}:{member.gid}", path)
        docker(*inside, "chmod", f"{member.mode:o}", path)
        docker(*inside, "touch", "-d", f"@{int(member.mtime)}", path)
    except Failure:
        return False
    return True


def into_container(archive: tarfile.TarFile, members: list[tarfile.TarInfo], name: str) -> None:
    """Mount by mount, since Docker refuses to unpack into a read-only container."""
    details = json.loads(docker("container", "inspect", name))[0]
    mounts = {posixpath.normpath(mount["Destination"]): mount for mount in details["Mounts"]}
    for path in details["HostConfig"].get("Tmpfs") or {}:
        mounts[posixpath.normpath(path)] = {"Type": "tmpfs"}
    linked = {member.linkname for member in members if member.islnk()}
    groups: dict[str, list[tarfile.TarInfo]] = {}
    for member in members:
        if member.issparse() and member.name not in linked and unpack_sparse(archive, member, name):
            continue
        holders = [top for top in mounts if f"/{member.name}/".startswith(f"{top}/")]
        groups.setdefault(max(holders, key=len, default="/"), []).append(member)
    failures = []
    for top, group in groups.items():
        try:
            into_mount(archive, group, name, top, mounts.get(top))
        except Failure as failure:
            failures.append(f"{top}: {failure}")
    if failures:
        raise Failure("; ".join(failures))


def into_mount(
    archive: tarfile.TarFile, members: list[tarfile.TarInfo], name: str, top: str, mount: Any
) -> None:
    if mount and mount["Type"] == "tmpfs":
        raise Failure("the new container has a tmpfs there, which Docker cannot copy into")
    if mount and members[0].isreg() and f"/{members[0].name}" == top:
        # A mounted file has to be written in place, or the container keeps seeing the old one.
        with Path(mount["Source"]).open("wb") as file:
            copy_content(archive, members[0], file)
    elif not mount:
        unpack(archive, members, name)
    else:
        source = mount.get("Name") or mount["Source"]
        mounting = f"--volumes-from={name}" if mount["RW"] else f"--volume={source}:{top}"
        with unstarted_container(mounting) as container:
            unpack(archive, members, container)


def into_volume(archive: tarfile.TarFile, members: list[tarfile.TarInfo], name: str) -> None:
    # Mounting a volume that is not there would create it.
    docker("volume", "inspect", name)
    with unstarted_container(f"--volume={name}:/volume") as container:
        unpack(archive, members, container, "volume/")


def restore(entry: dict[str, Any], options: argparse.Namespace) -> None:
    file, target = FOLDER / entry["file"], options.into or entry["target"]
    digest = hashlib.sha256()
    with file.open("rb") as stream:
        while chunk := stream.read(1 << 20):
            digest.update(chunk)
    if digest.hexdigest() != entry["sha256"]:
        raise Failure("it has changed since it was saved. Unpack it by hand, if you changed it.")
    held_back = set() if options.all else set(entry["on_request"])
    with tarfile.open(file, encoding="utf-8") as archive:
        if len(archive.getmembers()) != entry["members"]:
            raise Failure("this Python cannot read all of it. Unpack it with GNU tar.")
        members = [member for member in archive if member.name not in held_back]
        if members and not target:
            raise Failure(
                f"the {entry['kind']} {entry['saved_from']} has no successor that the plan named. "
                f"Choose one: {file.name} --into {entry['kind'].upper()}"
            )
        if options.dry_run:
            print("".join(f"{target}: {f'/{member.name}'!r}\n" for member in members), end="")
        elif members:
            (into_volume if entry["kind"] == "volume" else into_container)(archive, members, target)
    verb = "would put" if options.dry_run else "put"
    print(f"{file.name}: {verb} {len(members)} of its paths back into {target or 'nothing'}.")
    if held_back:
        print(f"  It left {len(held_back)} as the apply wrote them. --all overwrites those too.")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archives", nargs="*", metavar="ARCHIVE", help="by default, all of them")
    parser.add_argument("--all", action="store_true", help="also overwrite what the apply wrote")
    parser.add_argument(
        "--into", metavar="NAME", help="another container or volume, for one archive"
    )
    parser.add_argument("--dry-run", action="store_true", help="list the paths, and change nothing")
    options = parser.parse_args()
    manifest = json.loads((FOLDER / "rescue.json").read_bytes())
    if manifest["format"] != FORMAT:
        parser.error("rescue.json is of another format. Use the restore.py that was saved with it.")
    entries = {entry["file"]: entry for entry in manifest["archives"]}
    named = [Path(name).name for name in options.archives]
    if unknown := [name for name in named if name not in entries]:
        parser.error(f"there is no archive {unknown[0]}. Choose from: {', '.join(entries)}")
    chosen = named or [name for name, entry in entries.items() if not entry["is_duplicate"]]
    if options.into and len(chosen) != 1:
        parser.error(f"--into needs one archive. Choose from: {', '.join(entries)}")
    if not (options.dry_run or shutil.which("docker")):
        parser.error("this needs the docker command.")
    exit_code = 0
    for name in chosen:
        try:
            restore(entries[name], options)
        except (Failure, OSError) as failure:
            print(f"{name} was not put back whole: {failure}", file=sys.stderr)
            exit_code = 1
    return exit_code


if __name__ == "__main__":
    sys.exit(main())
