"""A host whose files are in memory, and a rescue folder for it."""

import hashlib
import tarfile
from dataclasses import dataclass, field
from datetime import UTC, datetime

from lab.core.filesystem import is_within
from lab.forecast.rescue.indexed_archive import IndexedArchive
from lab.rescue.index import Decision
from lab.rescue.manifest import Archive, Manifest
from lab.restore.target import Found, Program

FOLDER = None


def member_of(path, content):
    member = tarfile.TarInfo(path)
    if content is FOLDER:
        member.type = tarfile.DIRTYPE
    member.size = len(content or b"")
    return member, [content] if content else []


def write_rescue(folder, files, actions=None, databases=(), **fields):
    (scratch := folder / "scratch").mkdir(parents=True)
    archive = IndexedArchive("container", scratch)
    for path, content in files.items():
        of = [d.path for d in databases if any(is_within(path, root) for root in d.roots)]
        decision = Decision((actions or {}).get(path, "put-back"), "the reason")
        archive.add(*member_of(path, content), decision, *of)
    sha256, index_sha256 = archive.finish()
    archive.file.rename(folder / "app.tar")
    archive.index.rename(folder / "app.index")
    archive.close()
    entry = Archive(
        file="app.tar",
        sha256=sha256,
        members=len(files),
        kind="container",
        index="app.index",
        index_sha256=index_sha256,
        databases=databases,
        saved_from="app",
        target="app",
    )
    manifest = Manifest(archives=(entry,), saved_at=datetime.now(UTC), **fields)
    (folder / "rescue.json").write_text(manifest.model_dump_json())


@dataclass
class MemoryHost:
    files: dict
    name: str = "app"
    identity: str = "new"
    notes: tuple = ()
    volumes: dict = field(default_factory=dict)
    already_restored: tuple = ()
    is_running: bool = True
    # What the files were at each start.
    starts: list = field(default_factory=list)
    at_start: object = lambda files: None
    # Called before each step, and may raise an error.
    step: object = lambda: None
    mtimes: dict = field(default_factory=dict)

    def wait(self):
        self.step()

    def describe(self, paths, trees, meter):
        self.step()
        for path, content in self.files.items():
            if path in paths or any(is_within(path, tree) for tree in trees):
                is_file = content is not FOLDER
                yield Found(
                    path=path,
                    mode=0o644,
                    uid=0,
                    gid=0,
                    type="file" if is_file else "directory",
                    size=len(content or b""),
                    sha256=hashlib.sha256(content).hexdigest() if is_file else "",
                    mtime=0 if self.mtimes.get(path, b"") == content else 1,
                )

    def read(self, paths, meter):
        for path in sorted(self.files.keys() & set(paths)):
            self.step()
            yield member_of(path, self.files[path])

    def programs(self, paths, databases):
        return [Program("app", "app")] if self.is_running else []

    def stop(self, program):
        self.step()
        self.is_running = False

    def start(self, program):
        self.step()
        if not self.is_running:
            self.is_running = True
            self.starts.append(dict(self.files))
            self.at_start(self.files)
        self.step()
        return ()

    def remove(self, paths):
        for top in sorted(paths):
            self.step()
            self.files = {p: c for p, c in self.files.items() if not is_within(p, top)}

    def put(self, uploads):
        assert not self.is_running
        for saved, _, content in uploads:
            self.step()
            self.files[saved.path] = content.read(1) if content else FOLDER
            self.step()
            if content:
                self.files[saved.path] += content.read()
                self.mtimes[saved.path] = self.files[saved.path]
        return {}
