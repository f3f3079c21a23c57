"""A database under a steady writer is saved whole, with every row that was committed before."""

import sqlite3
import tarfile
import threading
from contextlib import closing

import pytest

from lab.rescue.folder import Rescue
from tests.driver import wait_until
from tests.live.forecast import databases
from tests.live.forecast.engine_proxy import asks, engine_proxy
from tests.live.forecast.stack import container, mounted_at, volume

pytestmark = pytest.mark.thorough

SAVE = ("--plan", "plan.json", "--save", "rescue")
RENAMED_VOLUME = volume().replace("@data@", "@data@-${var.rev}")
# It commits without a break, so that no two readings find the same.
BUSY_FOLDER = """
command = ["sh", "-c", <<-SH
  mkdir /db; touch /db/ibdata1 /db/server.pid; n=0
  while :; do n=$((n+1)); echo $n >> /db/first; echo $n >> /db/second; usleep 2000; done
SH
]
"""


def create(stack, place, body, **options):
    for rev in (1, 2):
        stack.name(f"data-{rev}")
    in_volume = place == "volume"
    app = container(body=body + mounted_at("/data") * in_volume, **options)
    stack.create(RENAMED_VOLUME * in_volume + app)
    stack.plan("-var=rev=2")


def archives(stack):
    rescue = Rescue.open(stack.folder / "rescue")
    assert rescue.manifest.is_complete
    for archive in rescue.manifest.archives:
        rescue.check(archive)
        assert len(list(rescue.contents(archive))) == archive.members
    return rescue.manifest.archives


@pytest.mark.parametrize(("place", "options"), [("own disk", ["--rehearse"]), ("volume", [])])
def test_sqlite_is_saved_without_a_pause(stack, tmp_path, place, options):
    create(stack, place, databases.sqlite_app(), image='"@NODE@"')
    databases.start_sqlite_writer(stack)
    last = databases.committed(stack)

    forecast = stack.forecast(*SAVE, *options)

    assert forecast.code == 1, forecast
    assert len(archives(stack)) == 1 + (place == "volume")
    for archive in archives(stack):
        (database,) = archive.databases
        with tarfile.open(stack.folder / "rescue" / archive.file) as tar:
            tar.extractall(tmp_path / archive.kind, filter="tar")
        with closing(sqlite3.connect(tmp_path / archive.kind / database.path[1:])) as copy:
            assert copy.execute("pragma integrity_check").fetchall() == [("ok",)]
            assert copy.execute("select count(*) from notes where n <= ?", [last]).fetchone() == (
                last,
            )


@pytest.mark.parametrize("place", ["own disk", "volume"])
def test_postgresql_is_saved_through_its_server(stack, client, image, tmp_path, place):
    built = databases.database_image(stack, client, image, tmp_path)
    environment = databases.POSTGRES_ENV.replace("POSTGRES_USER", "PGUSER")
    environment = environment.replace('"MIGRATION=${var.migration}", ', "")
    create(stack, place, databases.POSTGRES, image=built, env=environment)
    databases.start_postgres_writer(stack)
    last, started = databases.committed(stack), "select pg_postmaster_start_time()"
    before = databases.sql(stack, started)

    forecast = stack.forecast(*SAVE)

    assert forecast.code == 1, forecast
    assert databases.sql(stack, started) == before
    assert b"terminating any other" not in stack.container().logs()
    for archive in archives(stack):
        (database,) = archive.databases
        assert database.method == "a base backup through the running server"
        file, folder = stack.folder / "rescue" / archive.file, f"/tmp/{archive.kind}"
        with tarfile.open(file) as tar:
            assert not [name for name in tar.getnames() if name.endswith("postmaster.pid")]
        stack.sh(f"mkdir {folder}")
        stack.container().put_archive(folder, file.read_bytes())
        rows = stack.sh(f"""
            export PGDATA={folder}{database.path} PGPORT=6000
            pg_ctl -w -t 300 -s -l /tmp/log -o '-k /tmp' start
            pg_amcheck --install-missing --heapallindexed -d postgres
            psql postgres -Atc 'select count(*) from notes where n <= {last}'
            pg_ctl -w -s -m immediate stop
        """)
        assert int(rows) == last


def test_a_pause_needs_the_option_and_is_undone_even_after_a_kill(stack):
    def is_paused():
        return stack.container().attrs["State"]["Paused"]

    def hold_while_paused(url):
        if asks(url, app, "archive") and is_paused():
            reached.set()
            released.wait(300)

    create(stack, "own disk", BUSY_FOLDER)
    app, reached, released = stack.container(), threading.Event(), threading.Event()

    refused = stack.forecast(*SAVE)

    assert (refused.code, refused.host()["saved"]) == (3, None), refused
    assert "Run: lab forecast tf --plan plan.json --save rescue --json" in refused.document["error"]
    assert refused.document["error"].endswith(" --pause")

    for stop, stays_paused in (("terminate", False), ("kill", True)):
        reached.clear(), released.clear()
        with engine_proxy(hold_while_paused) as env:
            process = stack.start(*SAVE, "--pause", env=env)
            wait_until(lambda: reached.is_set() or process.poll() is not None, 300)  # noqa: B023
            getattr(process, stop)()
            released.set()
            assert stack.finish(process).code not in (0, 1)
        assert is_paused() == stays_paused

    done = stack.forecast(*SAVE, "--pause")

    assert (done.code, is_paused()) == (1, False), done
    assert f"{app.name} was paused for" in done.warnings
    (archive,) = archives(stack)
    assert not list(stack.folder.glob("rescue/*.incomplete.tar"))
    with tarfile.open(stack.folder / "rescue" / archive.file) as tar:
        first, second = (len(tar.extractfile(f"db/{n}").readlines()) for n in ("first", "second"))
        assert (first - second in (0, 1), "db/server.pid" in tar.getnames()) == (True, False)
