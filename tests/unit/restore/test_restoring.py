import errno
import json
import signal
import tarfile
from contextlib import suppress
from itertools import count

import pytest

from lab.core.errors import InputError, Stopped, ToolError
from lab.core.stop import Stop
from lab.report import restore as report
from lab.rescue.databases import sqlite_files
from lab.rescue.manifest import Database
from lab.restore import restoring
from lab.restore.context import RestoreOptions
from lab.restore.journal import Journal
from tests.unit.restore.memory_host import FOLDER, MemoryHost, write_rescue

CLUSTER = Database(kind="PostgreSQL", path="/pg", roots=("/pg",))
NOTES = Database(kind="SQLite", path="/notes.db", roots=sqlite_files("/notes.db"))
DATABASES = {"/pg": FOLDER, "/pg/base": FOLDER, "/pg/base/1": b"old", "/notes.db": b"old rows"}
SAVED = {"/data": b"saved", "/edited": b"by hand", "/template": b"old release", **DATABASES}
NEW = {
    "/edited": b"default",
    "/notes.db": b"new",
    "/notes.db-wal": b"new log",
    "/pg": FOLDER,
    "/pg/base": FOLDER,
    "/pg/base/1": b"new",
    "/pg/base/2": b"new table",
}


class Killed(BaseException):
    pass


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(host, folder=tmp_path, stop=None, **options):
        monkeypatch.setattr(restoring, "_find", lambda *_: host)
        return restoring.restore(folder, RestoreOptions(**options), stop or Stop(), lambda _: None)

    return run


def write_everything(folder):
    write_rescue(folder, SAVED, {"/template": "keep-both"}, (CLUSTER, NOTES))


def files_in(archive):
    with tarfile.open(archive) as tar:
        return {f"/{m.name}": tar.extractfile(m).read() if m.isreg() else FOLDER for m in tar}


def outcomes(document):
    return {path.path: path.outcome for path in document.hosts[0].paths}


@pytest.mark.parametrize("fault", ["kill", "signal", "lost connection", "full disk"])
def test_a_fault_at_any_step_loses_nothing_and_a_second_run_completes(
    run, tmp_path, monkeypatch, fault
):
    save = Journal.save
    for failing in count():
        write_everything(folder := tmp_path / str(failing))
        host, stop, steps = MemoryHost(dict(NEW)), Stop(), []

        def step(failing=failing, steps=steps, stop=stop):
            steps.append(None)
            if len(steps) <= failing:
                return
            if fault == "signal":
                stop.request(signal.SIGINT)
                if len(steps) == failing + 1:
                    stop.check()
                return
            full = OSError(errno.ENOSPC, "No space left on device")
            raise {"kill": Killed(), "full disk": full}.get(fault, ToolError("no answer"))

        host.step = (lambda: None) if fault == "full disk" else step
        monkeypatch.setattr(Journal, "save", lambda self, step=step: (step(), save(self)))
        is_complete = False
        with suppress(Killed, Stopped):
            is_complete = run(host, folder, stop).is_complete
            stop.check()
        if len(steps) <= failing:
            assert is_complete
            assert failing > 3
            return
        assert not is_complete or fault == "signal"

        host.step = lambda: None
        monkeypatch.setattr(Journal, "save", save)
        has_started_on_saved = any(start["/notes.db"] == b"old rows" for start in host.starts)
        later = {"/notes.db": b"old rows, and more"} if has_started_on_saved else {}
        host.files |= later
        second = run(host, folder)

        assert (second.is_complete, host.is_running) == (True, True)
        assert host.files == SAVED | later
        assert files_in(second.hosts[0].copies[0]) == NEW
        for files in host.starts:
            stored = {p: c for p, c in files.items() if p.startswith(("/pg", "/notes"))}
            new = {p: c for p, c in NEW.items() if p != "/edited"}
            assert stored in (new, DATABASES, DATABASES | later)


@pytest.mark.parametrize(("volume", "rows"), [("same", b"later rows"), ("new", b"old rows")])
def test_a_later_container_does_not_roll_back_the_volume_that_it_shares(
    run, tmp_path, volume, rows
):
    write_everything(tmp_path)
    run(first := MemoryHost(dict(NEW), volumes={"/": "same"}))
    files = first.files | {"/notes.db": b"later rows"}

    later = MemoryHost(files, identity="newer", volumes={"/": volume})
    assert run(later, into=["app"]).is_complete
    assert files["/notes.db"] == rows


def test_a_restored_database_that_has_gone_is_not_called_back(run, tmp_path):
    write_everything(tmp_path)
    run(host := MemoryHost(dict(NEW)))
    del host.files["/notes.db"]

    assert outcomes(run(host))["/notes.db"] == "changed-since"


def test_a_saved_path_is_not_read_as_a_glob(run, tmp_path):
    write_rescue(tmp_path, {"/report [final]": b"a", "/report f": b"b"})

    run(host := MemoryHost({}), paths=["/report [final]"])

    assert host.files == {"/report [final]": b"a"}


def test_a_dry_run_changes_neither_the_host_nor_the_folder(run, tmp_path):
    write_everything(tmp_path)
    host, before = MemoryHost(dict(NEW)), sorted(tmp_path.rglob("*"))

    document = run(host, is_dry_run=True)

    assert set(outcomes(document).values()) == {"to-restore"}
    assert (host.files, host.starts, sorted(tmp_path.rglob("*"))) == (NEW, [], before)


def test_one_file_of_a_database_chooses_all_of_it_and_the_rest_can_follow(run, tmp_path):
    write_everything(tmp_path)
    host = MemoryHost(dict(NEW))

    first = run(host, paths=["/pg/base/1"])

    assert (outcomes(first)["/pg"], outcomes(first)["/notes.db"]) == ("back", "left-out")
    assert "/pg/base/2" not in host.files
    assert "/data" not in host.files
    assert run(host).is_complete
    assert host.files == SAVED


@pytest.mark.parametrize("choice", [{"into": ["app.tar=app"]}, {"overwrites": True}])
def test_a_used_rescue_rolls_a_later_host_back_only_on_request(run, tmp_path, choice):
    write_everything(tmp_path)
    run(MemoryHost(dict(NEW)))
    later = MemoryHost(dict(NEW), identity="later")

    refused = run(later)

    assert (refused.is_complete, later.files, later.starts) == (False, NEW, [])
    assert "--into app.tar=app" in refused.hosts[0].problem
    assert run(later, **choice).is_complete
    assert later.files == SAVED
    assert run(later).is_complete


def test_a_replica_with_the_same_files_is_not_taken_for_a_later_host(run, tmp_path):
    write_everything(tmp_path)
    manifest = json.loads((tmp_path / "rescue.json").read_text())
    manifest["archives"] += [manifest["archives"][0] | {"file": "twin.tar", "saved_from": "twin"}]
    (tmp_path / "rescue.json").write_text(json.dumps(manifest))
    (tmp_path / "twin.tar").write_bytes((tmp_path / "app.tar").read_bytes())
    run(MemoryHost(dict(NEW)), only=["app.tar"])

    assert run(twin := MemoryHost(dict(NEW), identity="twin"), only=["twin.tar"]).is_complete
    assert twin.files == SAVED


def test_a_database_that_the_start_up_makes_anew_is_not_back(run, tmp_path):
    write_everything(tmp_path)

    document = run(MemoryHost(dict(NEW), at_start=lambda files: files.update(NEW)))

    assert not document.is_complete
    assert (outcomes(document)["/pg"], outcomes(document)["/notes.db"]) == ("not-back",) * 2


def test_a_restart_that_removes_a_file_that_was_there_already_is_noticed(run, tmp_path):
    write_everything(tmp_path)

    document = run(MemoryHost({"/data": b"saved"}, at_start=lambda files: files.pop("/data")))

    assert (document.is_complete, outcomes(document)["/data"]) == (False, "not-back")


def test_a_file_that_the_storage_driver_mixes_with_another_is_written_again(run, tmp_path):
    class MixingOnce(MemoryHost):
        def put(self, uploads):
            was_default = self.files["/edited"] == b"default"
            super().put(uploads)
            self.files["/edited"] += b" and the image's" if was_default else b""
            return {}

    write_everything(tmp_path)

    assert run(host := MixingOnce(dict(NEW))).is_complete
    assert host.files == SAVED


def test_what_was_not_saved_fails_the_restore_and_is_named_first(run, tmp_path):
    broken = NOTES.model_copy(update={"problem": "it was in use", "action": "leave-out"})
    write_rescue(tmp_path, {"/a": b"a"}, None, (broken,), is_complete=False, failures=("No db.",))
    host = MemoryHost({})

    document = run(host)

    assert (document.is_complete, host.files) == (False, {"/a": b"a"})
    lines = [line.plain for line in report.result(document, everything=False)]
    assert "No db." in lines[0]
    assert "/notes.db (SQLite database)  it was in use" in lines[2]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"paths": ["/nothing"]}, "matches no saved path"),
        ({"only": ["ap"]}, 'Did you mean "app"'),
        ({"into": ["app="]}, "Write --into OLD=NEW"),
    ],
)
def test_a_choice_that_matches_nothing_is_refused(run, tmp_path, options, words):
    write_everything(tmp_path)

    with pytest.raises(InputError, match=words):
        run(MemoryHost({}), **options)


@pytest.mark.parametrize("damage", ["app.tar", "app.index", "roots", "path"])
def test_a_damaged_rescue_is_refused_before_anything_changes(run, tmp_path, damage):
    write_rescue(tmp_path, SAVED | ({"/a/../b": b""} if damage == "path" else {}), None, (CLUSTER,))
    if damage == "roots":
        manifest = json.loads((tmp_path / "rescue.json").read_text())
        manifest["archives"][0]["databases"][0]["roots"].append("/etc")
        (tmp_path / "rescue.json").write_text(json.dumps(manifest))
    elif damage != "path":
        (tmp_path / damage).write_bytes((tmp_path / damage).read_bytes()[:-1])
    host = MemoryHost(dict(NEW))

    with pytest.raises(InputError, match=r"has changed since|is damaged"):
        run(host)
    assert (host.files, host.starts) == (NEW, [])


def test_two_restores_from_one_folder_do_not_run_at_once(run, tmp_path):
    write_everything(tmp_path)

    with Journal(tmp_path).locked(), pytest.raises(InputError, match="another restore"):
        run(MemoryHost({}))


def test_a_rescue_without_an_index_is_restored(run, tmp_path):
    database = b"SQLite format 3\0 and rows"
    write_rescue(tmp_path, {"/a": b"a", "/notes.db": database})
    (archive,) = json.loads((tmp_path / "rescue.json").read_text())["archives"]
    old_fields = ("file", "sha256", "members", "kind", "saved_from", "target", "is_duplicate")
    old = {name: archive[name] for name in old_fields} | {"on_request": ["notes.db"]}
    (tmp_path / "rescue.json").write_text(json.dumps({"format": 1, "archives": [old]}))
    host = MemoryHost({"/notes.db": b"new", "/notes.db-wal": b"new log"})

    assert run(host).is_complete
    assert host.files == {"/a": b"a", "/notes.db": database}
