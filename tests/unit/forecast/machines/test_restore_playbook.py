"""restore.yml and its program, with a temporary folder as the machine."""

import json
import os
import shutil
import subprocess
import sys
import tarfile
from contextlib import closing
from pathlib import Path

import pytest

from lab.forecast.rescue.indexed_archive import IndexedArchive
from lab.forecast.rescue.machines import unpacking_program
from lab.rescue.index import Decision
from lab.rescue.manifest import Archive, Database, Manifest
from tests.driver import REPOSITORY


@pytest.fixture
def rescue(tmp_path):
    """The new machine has its own database, with a write-ahead log, and lacks the file `lost`."""
    for name in ("rescue", "scratch", "machine"):
        (tmp_path / name).mkdir()
    folder, database = tmp_path / "rescue", str(tmp_path / "machine/app.db")
    with closing(IndexedArchive("machine", tmp_path / "scratch")) as archive:
        for path in (database, str(tmp_path / "machine/lost")):
            member = tarfile.TarInfo(path)
            member.size, member.uid, member.gid = 5, os.getuid(), os.getgid()
            member.pax_headers = {"SCHILY.xattr.user.origin": "\udcff"}
            archive.add(member, [b"saved"], Decision("put-back", ""), path * (path == database))
        sha256, index_sha256 = archive.finish()
        archive.file.rename(folder / "web.tar")
        archive.index.rename(folder / "index")
    record = Archive(
        file="web.tar",
        sha256=sha256,
        members=2,
        kind="machine",
        saved_from="web",
        target="web",
        index="index",
        index_sha256=index_sha256,
        databases=[Database(kind="SQLite", path=database, roots=(database, f"{database}-wal"))],
    )
    (folder / "rescue.json").write_text(Manifest(machines=[record]).model_dump_json())
    (folder / "restore.pyz").write_bytes(unpacking_program())
    shutil.copy(REPOSITORY / "lab/forecast/rescue/restore.yml", folder)
    for name in ("app.db", "app.db-wal"):
        (tmp_path / "machine" / name).write_text("new")
    return folder


def files(rescue):
    return {file.name: file.read_text() for file in rescue.with_name("machine").iterdir()}


def test_a_database_is_overwritten_whole_but_not_while_it_is_open(rescue):
    def overwrite():
        command = [sys.executable, "-I", rescue / "restore.pyz", rescue / "web.tar", "overwrite"]
        return json.loads(subprocess.check_output(command))

    with (rescue.with_name("machine") / "app.db").open() as file:
        holder = subprocess.Popen(["sleep", "600"], stdin=file)
    refused = overwrite()
    holder.kill()
    holder.wait()
    assert "the database is in use" in refused["not_restored"][0]
    assert files(rescue) == {"app.db": "new", "app.db-wal": "new", "lost": "saved"}

    assert overwrite()["not_restored"] == []
    assert files(rescue) == {"app.db": "saved", "lost": "saved"}
    assert os.getxattr(rescue.with_name("machine") / "lost", "user.origin") == b"\xff"
    with tarfile.open(next(rescue.parent.glob("lab-replaced-*.tar"))) as copy:
        assert [copy.extractfile(member).read() for member in copy] == [b"new", b"new"]


def test_the_playbook_fails_and_names_the_database_that_it_leaves_out(rescue):
    (inventory := rescue.with_name("hosts.ini")).write_text(
        "web ansible_connection=local ansible_become=false ansible_pipelining=true "
        f"ansible_python_interpreter='{sys.executable}'"
    )
    program = Path(sys.executable).with_name("ansible-playbook")
    command = [program, "-i", inventory, rescue / "restore.yml"]

    played = subprocess.run(command, input="", capture_output=True, text=True)

    assert played.returncode == 2, played.stdout + played.stderr
    assert "app.db: the SQLite database is not back" in played.stdout, played.stdout
    assert files(rescue) == {"app.db": "new", "app.db-wal": "new", "lost": "saved"}
