"""`lab restore` of databases that were in use during the save, after real applies."""

import pytest

from tests.driver import wait_until
from tests.live.forecast import databases
from tests.live.forecast.stack import container, mounted_at, upload, volume
from tests.live.forecast.test_rescue import restore as run_script
from tests.live.restore.commands import QUICK_STOP, journal, restore, save, save_and_apply

NODE = '"@NODE@"'
PLACES = {
    "own disk": ("", ""),
    "replaced volume": (
        volume('labels {\n label = "rev"\n value = var.rev\n}'),
        mounted_at("/data"),
    ),
    "renamed volume": (
        'resource "docker_volume" "data" {\n  name = var.rev == 1 ? "@a@" : "@b@"\n}\n',
        mounted_at("/data"),
    ),
}
NOTES_APP = """
command = ["python3", "-c", <<-PY
  import sqlite3, time
  db = sqlite3.connect("/srv/notes.db")
  db.execute("pragma journal_mode = wal")
  db.execute("create table if not exists notes (text)")
  open("/dev/shm/up", "w")
  time.sleep(86400)
PY
]
"""


def sqlite(stack, path, statement):
    code = "import sqlite3, sys; db = sqlite3.connect(sys.argv[1], 60, isolation_level=None)"
    code += "; print(*db.execute(sys.argv[2]).fetchone() or ())"
    return databases.answer(stack, "python3", "-c", code, path, statement)


def add_notes(stack, count):
    wait_until(lambda: stack.read("/dev/shm/up") is not None)
    rows = ", ".join(["('note')"] * count)
    assert sqlite(stack, "/srv/notes.db", f"insert into notes values {rows}") == ""


@pytest.mark.slow
def test_the_empty_database_of_a_new_container_gives_way_to_the_saved_one_once(stack):
    stack.create(container(body=NOTES_APP + QUICK_STOP, image=NODE))
    add_notes(stack, 25)
    save_and_apply(stack)
    add_notes(stack, 3)

    restored = restore(stack)

    assert (restored.code, restored.outcomes["/srv/notes.db"]) == (0, "back")
    assert sqlite(stack, "/srv/notes.db", "select count(*) from notes") == "25"

    add_notes(stack, 1)
    assert restore(stack).code == 0
    assert sqlite(stack, "/srv/notes.db", "select count(*) from notes") == "26"


@pytest.mark.thorough
@pytest.mark.parametrize("place", ["own disk", "replaced volume"])
def test_what_was_written_after_the_script_is_not_rolled_back(stack, place):
    declared, mount = PLACES[place]
    body = NOTES_APP + QUICK_STOP + mount.replace("/data", "/srv")
    stack.create(declared + container(body=body, image=NODE))
    add_notes(stack, 25)
    save_and_apply(stack)
    add_notes(stack, 3)
    stack.container().stop()
    run_script(stack, "--replace")
    stack.container().start()
    add_notes(stack, 1)

    assert restore(stack).code == 0
    assert sqlite(stack, "/srv/notes.db", "select count(*) from notes") == "26"


@pytest.mark.thorough
def test_two_archives_of_one_volume_and_no_successor_in_the_plan(stack):
    def configuration(app, data, level):
        body = NOTES_APP + QUICK_STOP + mounted_at("/srv") + upload("/app.conf", level)
        text = volume() + container(app, body, image=NODE)
        return text.replace("data", data)

    stack.create(configuration("old", "orders", "one"))
    wait_until(lambda: stack.read("/dev/shm/up", "old") is not None)
    insert = "import sqlite3; sqlite3.connect('/srv/notes.db', isolation_level=None)"
    stack.sh(f"python3 -c \"{insert}.execute('insert into notes values (1)')\"", "old")
    stack.sh("echo edited >> /app.conf", "old")
    stack.configure(configuration("app", "sales", "two"))
    stack.plan()
    forecast = stack.forecast("--plan", "saved.plan", "--save", "rescue")
    stack.apply("../saved.plan")
    add_notes(stack, 3)
    into = [
        f"--into={stack.name(a)}={stack.name(b)}" for a, b in [("old", "app"), ("orders", "sales")]
    ]

    assert f"--into {stack.name('old')}.tar=NAME" in forecast.warnings
    assert restore(stack, *into, "--exclude=/srv/notes.db").code == 0
    assert sqlite(stack, "/srv/notes.db", "select count(*) from notes") == "3"
    assert stack.read("/app.conf") == "two"

    assert restore(stack, *into, "--path=/srv/notes.db").code == 0
    add_notes(stack, 1)
    assert restore(stack, *into).code == 0
    assert sqlite(stack, "/srv/notes.db", "select count(*) from notes") == "2"


@pytest.mark.thorough
@pytest.mark.parametrize("place", PLACES)
def test_sqlite_has_every_row_that_was_committed_before_the_save(stack, place):
    storage, mount = PLACES[place]
    stack.create(storage + container(body=databases.sqlite_app() + QUICK_STOP + mount, image=NODE))
    databases.start_sqlite_writer(stack)
    committed = databases.committed(stack)
    save_and_apply(stack)
    databases.start_sqlite_writer(stack)
    # So that the writer cannot make up for missing rows.
    stack.sh("rm /tmp/write")

    restored = restore(stack, "--exclude", "/tmp")

    assert restored.code == 0
    count = sqlite(stack, "/data/app.db", "select count(*), max(n) from notes").split()
    assert int(count[0]) == int(count[1]) >= committed
    assert sqlite(stack, "/data/app.db", "pragma integrity_check") == "ok"


@pytest.mark.thorough
@pytest.mark.parametrize("place", PLACES)
def test_postgresql_has_every_row_and_nothing_of_the_new_cluster(stack, image, tmp_path, place):
    storage, mount = PLACES[place]
    with_server = databases.database_image(stack, stack.client, image, tmp_path)
    # Without the name of a role there is no base backup, and the save needs a pause.
    needs_pause = place == "renamed volume"
    environment = databases.POSTGRES_ENV.replace("POSTGRES_USER", "OTHER")
    environment = environment if needs_pause else databases.POSTGRES_ENV
    app = container(body=databases.POSTGRES + mount, image=with_server, env=environment)
    stack.create('variable "migration" { default = "" }\n' + storage + app)
    databases.start_postgres_writer(stack)
    committed = databases.committed(stack)
    save(stack, *(["--pause"] if needs_pause else []))
    stack.apply("../saved.plan")
    wait_until(lambda: databases.sql(stack, "select 1"), 120)
    for statement in ("create database newer", *["checkpoint; select pg_switch_wal()"] * 5):
        assert databases.sql(stack, statement)
    folder = "/data/pg/base/" + databases.sql(stack, "select max(oid) from pg_database")
    segment = "/data/pg/pg_wal/0000000100000000000000FF"
    stack.sh(f"touch {segment}")

    if place == "own disk":
        killed = stack.project.start("restore", "rescue")
        wait_until(lambda: journal(stack).get("torn"))
        killed.kill()
        assert restore(stack, "--exclude", "/data").code == 1
        assert stack.container().status == "exited"
    restored = restore(stack)

    assert restored.code == 0
    count = wait_until(lambda: databases.sql(stack, "select count(*), max(n) from notes"), 120)
    assert int(count.split("|")[0]) == int(count.split("|")[1]) >= committed
    stack.sh(f"[ ! -e {folder} ] && [ ! -e {segment} ]")
    stack.sh("pg_amcheck -U app --install-missing --heapallindexed postgres")


@pytest.mark.thorough
def test_a_container_that_stopping_would_remove_keeps_its_database(stack):
    stack.create(container(body=NOTES_APP + QUICK_STOP + "rm = true", image=NODE))
    add_notes(stack, 25)
    save_and_apply(stack)
    add_notes(stack, 3)

    restored = restore(stack)

    assert (restored.code, restored.outcomes["/srv/notes.db"]) == (1, "not-back")
    assert sqlite(stack, "/srv/notes.db", "select count(*) from notes") == "3"
