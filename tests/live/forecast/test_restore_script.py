"""restore.py follows the index, and never ends with exit code 0 while saved data is left out."""

import json
import re
import subprocess
import tarfile

import pytest

from tests.driver import wait_until
from tests.live.forecast import databases
from tests.live.forecast.stack import container, mounted_at, upload
from tests.live.forecast.test_rescue import REPLACED_VOLUME, SAVE, restore, save_and_apply

SQLITE_APP = """
command = ["python3", "-c", <<-PY
  import sqlite3, time
  db = sqlite3.connect("/srv/app.db")
  db.executescript("pragma journal_mode=wal; create table if not exists rows (n)")
  open("/dev/ready", "w").close()
  time.sleep(86400)
PY
]
stop_signal = "SIGKILL"
"""


def run_advice(stack, printed):
    (command,) = re.findall(r"(?m)^    (.*restore\.py .*)", printed)
    done = subprocess.run(["sh", "-c", command], cwd=stack.folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def replaced(stack):
    (file,) = stack.folder.glob("rescue/restored/*.replaced-*.tar")
    with tarfile.open(file) as copy:
        return {one.name: copy.extractfile(one).read() for one in copy if one.isreg()}


def test_a_database_that_is_there_again_is_named_first_with_the_command_that_restores_it(stack):
    def sql(statement):
        script = "import sqlite3; db = sqlite3.connect('/srv/app.db'); "
        script += f"print(*db.execute('{statement}')); db.commit()"
        wait_until(lambda: stack.read("/dev/ready") is not None)
        return stack.sh(f'python3 -c "{script}"').strip()

    stack.create(container(body=SQLITE_APP, image='"@NODE@"'))
    sql("insert into rows values (7)")
    stack.sh("echo mine > /note")
    save_and_apply(stack)
    sql("insert into rows values (8)")

    printed = restore(stack, code=1)

    assert printed.splitlines()[2] == "    '/srv/app.db' (SQLite database)"
    assert "docker stop" in restore(stack, "--all", code=1)
    assert (stack.read("/note"), sql("select n from rows")) == ("mine\n", "(8,)")
    run_advice(stack, printed)
    assert (sql("select n from rows"), sql("pragma integrity_check")) == ("(7,)", "('ok',)")
    assert {"srv/app.db", "srv/app.db-wal"} <= replaced(stack).keys()
    sql("insert into rows values (9)")
    assert "Changed since an earlier run" in restore(stack, "--replace")
    assert sql("select n from rows") == "(7,) (9,)"


def test_a_hand_edit_fails_until_it_is_replaced_and_a_changed_upload_stays(stack):
    uploads = upload("/etc/same", "same") + upload("/etc/new", "release ${var.rev}")
    stack.create(container(body=uploads))
    stack.sh("echo mine | tee /etc/same /etc/new /etc/group; echo '192.0.2.7 db' >> /etc/hosts")
    stack.set(rev=2)
    stack.forecast(*SAVE)
    assert "has not been replaced yet" in restore(stack, code=1)
    stack.apply()

    printed = restore(stack, code=1)

    assert printed.splitlines()[2:4] == ["    '/etc/group'", "    '/etc/same'"]
    assert 'ip   = "192.0.2.7"' in printed
    assert stack.read("/etc/same") == "same"
    run_advice(stack, printed)
    found = [stack.read(path) for path in ("/etc/same", "/etc/group", "/etc/new")]
    assert found == ["mine\n", "mine\n", "release 2"]
    assert replaced(stack) == {"etc/same": b"same", "etc/group": b"root:x:0:\n"}

    manifest = json.loads((file := stack.folder / "rescue/rescue.json").read_bytes())
    file.write_text(json.dumps(manifest | {"is_complete": False, "failures": ["db is missing"]}))
    assert "db is missing" in restore(stack, code=1)


@pytest.mark.thorough
def test_no_file_of_the_new_postgresql_is_left_in_the_restored_one(stack, client, image, tmp_path):
    built = databases.database_image(stack, client, image, tmp_path)
    app = container(
        body=databases.POSTGRES + mounted_at("/data"), image=built, env=databases.POSTGRES_ENV
    )
    stack.create('variable "migration" { default = "" }\n' + REPLACED_VOLUME + app)
    databases.start_postgres_writer(stack)
    rows = databases.committed(stack)
    stack.set(rev=2, migration="create table a (n int); create table b as select 1")
    stack.forecast(*SAVE)
    stack.apply()
    wait_until(lambda: databases.sql(stack, "select * from b"), 120)
    stack.sh("touch /data/pg/base/of-the-new-one")

    run_advice(stack, restore(stack, code=1))

    # The start-up runs a temporary server for its migration, which answers too and then stops.
    wait_until(lambda: databases.answer(stack, "cat", "/proc/1/comm") == "postgres", 120)
    wait_until(lambda: databases.sql(stack, "select 1"), 120)
    assert databases.sql(stack, f"select count(*) from notes where n <= {rows}") == str(rows)
    assert stack.read("/data/pg/base/of-the-new-one") is None
