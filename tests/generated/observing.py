"""Reads a container's files from inside it with busybox, independently of the lab's code."""

import hashlib
import io
import posixpath
import socket
import tarfile
from dataclasses import dataclass
from typing import NamedTuple

from docker.utils.socket import STDERR, STDOUT, frames_iter

from tests.generated.images import APPENDED_LINE

DOCKERS_FILES = ("/etc/hosts", "/etc/hostname", "/etc/resolv.conf")
# In the files that Docker generates, only the lines with this mark count as content.
MARK = "added-by-hand"

# /bin is skipped: it contains only busybox, which is large, and the start-up script.
_READ_EVERYTHING = """
cat /proc/self/mountinfo; echo
cd /
for name in * .[!.]*; do
  case $name in proc|sys|dev|bin) continue;; esac
  [ -e "$name" -o -L "$name" ] && set -- "$@" "$name"
done
exec tar -cf - -- "$@"
"""


def digest(data):
    return hashlib.sha256(data).hexdigest()[:12]


class ObservedFile(NamedTuple):
    type: str
    mode: int
    owner: str
    # A digest of a file's content, or a link's target.
    content: str

    def __str__(self):
        return f"{self.type} {self.mode:04o} {self.owner} {self.content}".strip()


class StorageLocation(NamedTuple):
    """Where a file is stored. This is the same whichever mount the file is seen through."""

    filesystem: str
    path: str


class MountPoint(NamedTuple):
    root: StorageLocation
    writable: bool


@dataclass(frozen=True)
class View:
    """The files and mounts of one container or volume at one moment."""

    files: dict[str, ObservedFile]
    mounts: dict[str, MountPoint]

    def resolve(self, path):
        """Follow symlinks in the parent folders of `path`, but not in its last component."""
        for _ in range(10):
            ends = (end for end in range(1, len(path)) if path[end] == "/")
            link = next((path[:end] for end in ends if self._is_link(path[:end])), None)
            if link is None:
                break
            target = posixpath.join(posixpath.dirname(link), self.files[link].content)
            path = posixpath.normpath(target + path.removeprefix(link))
        return path

    def state(self, path):
        return self.files.get(self.resolve(path))

    def mount_point(self, path):
        return max((point for point in self.mounts if is_within(path, point)), key=len)

    def locate(self, path):
        path = self.resolve(path)
        point = self.mount_point(path)
        root = self.mounts[point].root
        return StorageLocation(root.filesystem, _rebase(path, point, root.path))

    def path_of(self, location):
        """A path at which this view shows the location, or None."""
        for point, (root, _) in self.mounts.items():
            if root.filesystem == location.filesystem and is_within(location.path, root.path):
                path = _rebase(location.path, root.path, point)
                if self.mount_point(path) == point:
                    return path
        return None

    def below(self, point):
        """A view of only the mount at `point`."""
        files = {_rebase(p, point, "/"): s for p, s in self.files.items() if is_within(p, point)}
        return View(files, {"/": self.mounts[point]})

    def _is_link(self, path):
        return path in self.files and self.files[path].type == "symlink"


def is_within(path, folder):
    return path == folder or path.startswith(folder.rstrip("/") + "/")


def _rebase(path, old, new):
    return posixpath.normpath(posixpath.join(new, path.removeprefix(old).lstrip("/")))


def run_script(api, container, script):
    # Docker's SDK loses output that arrives together with the headers, so wait for input first.
    command = ["/bin/busybox", "sh", "-c", f"read go\n{script}"]
    started = api.exec_create(container, command, workdir="/", stdin=True)
    with api.exec_start(started, socket=True) as stream:
        stream._sock.sendall(b"\n")
        frames = list(frames_iter(stream, tty=False))
        stream._sock.shutdown(socket.SHUT_RDWR)
    out, err = (b"".join(data for n, data in frames if n == which) for which in (STDOUT, STDERR))
    code = api.exec_inspect(started)["ExitCode"]
    # A container that cannot be read must never look like an empty one.
    if code != 0:
        raise RuntimeError(f"a script in {container} exited with {code}: {err or out!r}")
    return out


def observe(api, container_id):
    table, _, archive = run_script(api, container_id, _READ_EVERYTHING).partition(b"\n\n")
    return View(files_in(archive), _mounts(table.decode(), container_id))


def _mounts(table, container_id):
    mounts = {}
    for line in table.splitlines():
        _, _, device, root, point, options, *_ = line.split(" ")
        # The kernel gives the device number of a removed container's disk to the next one.
        location = StorageLocation(container_id if point == "/" else device, root)
        # A mount hides the earlier ones below it.
        mounts = {old: mount for old, mount in mounts.items() if not is_within(old, point)}
        mounts[point] = MountPoint(location, "rw" in options.split(","))
    return mounts


def files_in(archive, renamed_suffix=""):
    """`renamed_suffix` is what the archive has added to the names of Docker's own files."""
    files = {}
    with tarfile.open(fileobj=io.BytesIO(archive), encoding="utf-8") as tar:
        for member in tar:
            path = posixpath.normpath(f"/{member.name}")
            if (original := path.removesuffix(renamed_suffix)) in DOCKERS_FILES:
                path = original
            kind, content = "folder" if member.isdir() else "special", ""
            if member.islnk():
                files[path] = files[f"/{member.linkname}"]
                continue
            if member.issym():
                kind, content = "symlink", member.linkname
            elif member.isfile():
                data = tar.extractfile(member).read()
                if path in DOCKERS_FILES:
                    data = b"".join(line for line in data.splitlines() if MARK.encode() in line)
                # Adding a line at the end loses nothing, so a start-up's last lines do not count.
                while data.endswith(line := f"{APPENDED_LINE}\n".encode()):
                    data = data.removesuffix(line)
                kind, content = "file", digest(data)
            files[path] = ObservedFile(
                kind, member.mode & 0o7777, f"{member.uid}:{member.gid}", content
            )
    return files
