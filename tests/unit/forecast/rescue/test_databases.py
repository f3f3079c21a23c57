"""Real SQLite commits and checkpoints between any two reads, and judges the copy."""

import random
import sqlite3
import sys
from contextlib import closing

import pytest

from tests.unit.forecast.rescue.local_host import LocalHost, copy


@pytest.fixture
def root(tmp_path):
    (tmp_path / "host").mkdir()
    return tmp_path / "host"


@pytest.fixture
def live(root):
    with closing(sqlite3.connect(root / "app.db", isolation_level=None, timeout=0)) as database:
        database.executescript("""
            pragma synchronous = off; pragma journal_mode = wal;
            create table notes (n integer primary key, text); create index by_text on notes (text)
        """)
        for _ in range(30):
            commit(database)
        yield database


def commit(database):
    database.execute("insert into notes (text) values (randomblob(700))")


def restart_log(database):
    database.execute("pragma wal_checkpoint(restart)")
    commit(database)


def rows(file):
    with closing(sqlite3.connect(file)) as database:
        assert database.execute("pragma integrity_check").fetchall() == [("ok",)]
        count, last = database.execute("select count(*), max(n) from notes").fetchone()
    assert count == last
    return count


@pytest.mark.parametrize("seed", range(8))
def test_a_copy_has_every_row_whenever_the_log_starts_over(root, live, tmp_path, seed):
    rng = random.Random(seed)

    def act():
        commit(live)
        if (draw := rng.random()) < 0.1:
            restart_log(live)
        elif draw < 0.15:
            live.execute("pragma wal_checkpoint(passive)")

    done = copy(LocalHost(root, act), ["/app.db"], tmp_path / "copy", may_pause=True)

    assert (done.not_copied, done.copier.notes[1:]) == ([], [])
    assert rows(tmp_path / "copy/app.db") >= 30


def test_a_journal_at_risk_brings_its_database_along(root, live, tmp_path):
    done = copy(LocalHost(root), ["/app.db-wal", "/app.db-shm"], tmp_path / "copy")

    assert sorted(file.name for file in (tmp_path / "copy").iterdir()) == ["app.db", "app.db-wal"]
    assert (done.remaining, rows(tmp_path / "copy/app.db")) == (set(), 30)


def test_a_reader_makes_a_pause_needless(root, live, tmp_path):
    (programs := tmp_path / "bin").mkdir()
    (programs / "python3").symlink_to(sys.executable)
    host = LocalHost(root, lambda: restart_log(live), programs)

    done = copy(host, ["/app.db"], tmp_path / "copy", may_pause=True)

    assert (done.not_copied, host.pauses) == ([], 0)
    assert rows(tmp_path / "copy/app.db") >= 30


@pytest.mark.parametrize("journal", ["wal", "delete"])
def test_a_database_that_never_rests_is_paused_only_on_request(root, live, tmp_path, journal):
    live.execute(f"pragma journal_mode = {journal}")
    host = LocalHost(root, lambda: restart_log(live))

    ((_, why),) = copy(host, ["/app.db"], tmp_path / "refused").not_copied
    assert (why.needs_pause, host.pauses, (tmp_path / "refused/app.db").exists()) == (
        True,
        0,
        False,
    )

    copy(host, ["/app.db"], tmp_path / "copy", may_pause=True)
    assert (host.pauses, host.is_paused) == (1, False)
    assert rows(tmp_path / "copy/app.db") >= 30


def test_a_database_that_is_damaged_already_is_saved_as_it_is(root, live, tmp_path):
    live.execute("pragma journal_mode = delete")
    content = bytearray((root / "app.db").read_bytes())
    content[4096:8192] = b"\xff" * 4096
    (root / "broken.db").write_bytes(content)

    done = copy(LocalHost(root), ["/broken.db"], tmp_path / "copy")

    assert (tmp_path / "copy/broken.db").read_bytes() == content
    assert "is damaged" in done.copier.notes[0]


def test_a_file_that_is_only_named_like_a_journal_is_a_plain_file(root, tmp_path):
    for name in ("travel", "travel-journal"):
        (root / name).write_text("Monday")

    done = copy(LocalHost(root), ["/travel-journal"], tmp_path / "copy")

    assert (done.databases, [f.name for f in (tmp_path / "copy").iterdir()]) == (
        [],
        ["travel-journal"],
    )


@pytest.fixture
def cluster(root):
    for name in ("pg/PG_VERSION", "pg/global/pg_control", "pg/postmaster.opts", "space/table"):
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(name)
    (root / "pg/pg_tblspc").mkdir()
    (root / "pg/pg_tblspc/16384").symlink_to("../../space")


def test_a_data_folder_is_saved_whole_with_its_tablespaces(root, cluster, tmp_path):
    done = copy(LocalHost(root), ["/pg/global/pg_control"], into := tmp_path / "copy")

    assert [database.roots for database in done.databases] == [("/pg", "/space")]
    assert (into / "pg/pg_tblspc/16384/table").read_text() == "space/table"
    assert ((into / "pg/PG_VERSION").exists(), (into / "pg/postmaster.opts").exists()) == (
        True,
        False,
    )


def test_a_tablespace_that_cannot_be_read_is_refused(root, cluster, tmp_path):
    done = copy(LocalHost(root), ["/pg/PG_VERSION"], tmp_path / "copy", kind="volume")

    assert "/pg/pg_tblspc/16384 leads to more of its files" in str(done.not_copied[0][1])
    assert not (tmp_path / "copy/pg").exists()
