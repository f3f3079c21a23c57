"""A folder of this machine as a host, on which a test acts between any two reads."""

import io
import subprocess
import tarfile
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from lab.core.filesystem import Entry
from lab.core.stop import Stop
from lab.forecast.examination import RescueDetails
from lab.forecast.rescue.databases.copying import Copier
from lab.forecast.rescue.host_copy import HostCopy, database_decisions
from lab.forecast.rescue.indexed_archive import IndexedArchive
from lab.rescue.manifest import Identity
from lab.rescue.policy import Evidence


class LocalHost:
    """It is the listing and the live host in one."""

    def __init__(self, root, act=lambda: None, programs=None):
        self.root, self._act, self._programs = root, act, programs
        self.is_paused, self.pauses = False, 0

    def act(self):
        if not self.is_paused:
            self._act()

    def entry(self, path):
        file = self.root / path.lstrip("/")
        if file.is_symlink():
            return Entry("link", 0o777, 0, 0, str(file.readlink()))
        return Entry("directory" if file.is_dir() else "file", 0, 0, 0) if file.exists() else None

    def has_changed(self, path, digest):
        return False

    def archive(self, paths, meter):
        for path in filter(self.entry, paths):
            file = self.root / path.lstrip("/")
            member = tarfile.TarFile(fileobj=io.BytesIO(), mode="w").gettarinfo(file)
            member.name = path
            yield member, self._chunks(file, member.size)

    def tree(self, path, meter):
        self.act()
        inside = sorted((self.root / path.lstrip("/")).rglob("*"))
        return self.archive([path, *(f"/{p.relative_to(self.root)}" for p in inside)], meter)

    def places(self, path):
        return [LocalPlace(self, str(self.root / path.lstrip("/")), self._programs)]

    def _chunks(self, file, size):
        # Another process reads, because closing the file here would drop this one's SQLite locks.
        for offset in range(0, size, step := max(3000, size // 3)):
            count = min(step, size - offset)
            options = [f"if={file}", f"skip={offset}", f"count={count}", "bs=1M", "status=none"]
            yield subprocess.check_output(["dd", *options, "iflag=skip_bytes,count_bytes"])
            self.act()


@dataclass
class LocalPlace:
    host: LocalHost
    path: str
    # The folder with the programs that the place has.
    programs: Path | None
    name = "the place"

    @contextmanager
    def run(self, script, arguments, uid, gid):
        command = ["/bin/sh", "-c", script, "sh", *arguments]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with subprocess.Popen(command, env={"PATH": str(self.programs)}, **pipes) as process:
            yield iter(process.stdout.read1, b"")

    @contextmanager
    def paused(self):
        self.host.is_paused, self.host.pauses = True, self.host.pauses + 1
        try:
            yield
        finally:
            self.host.is_paused = False


def copy(host, paths, into, *, may_pause=False, kind="container"):
    """Save the paths, and unpack the archive in `into`."""
    (scratch := into.with_suffix(".scratch")).mkdir()
    details = RescueDetails(Identity(), None, host, lambda path: Evidence())
    with closing(IndexedArchive(kind, scratch)) as archive:
        decide = database_decisions(details)
        copier = Copier(host, archive, lambda size: None, Stop(), may_pause, decide)
        (done := HostCopy(kind, host, details, copier, set(paths))).run()
        archive.finish()
        with tarfile.open(archive.file) as tar:
            assert tar.getnames() == [saved.member for saved in archive.paths()]
            tar.extractall(into, filter="tar")
    return done
