"""Real databases in a container, with a writer that never rests and says what it has committed."""

import io
import subprocess
import tarfile

from tests.driver import wait_until
from tests.engines.packages import _configure_apt

PACKAGES = (
    *("postgresql-15", "postgresql-client-15", "libpq5", "libicu72", "libxml2", "libldap-2.5-0"),
    *("libsasl2-2", "redis-tools", "libjemalloc2", "liblzf1", "libatomic1", "libstdc++6"),
)
POSTGRES = """
user    = "nobody"
command = ["sh", "-ec", <<-SH
  [ -e $PGDATA/PG_VERSION ] || initdb -U app
  if [ -n "$MIGRATION" ]; then
    pg_ctl -w start; psql -U app postgres -c "$MIGRATION"; pg_ctl -w stop
  fi
  exec postgres -k /tmp
SH
]
"""
POSTGRES_ENV = """[
  "REV=${var.rev}", "MIGRATION=${var.migration}", "PGDATA=/data/pg", "PGHOST=127.0.0.1",
  "PATH=/usr/lib/postgresql/15/bin:/usr/bin:/bin", "POSTGRES_USER=app",
]"""
# Once /tmp/write exists, it commits numbered rows, and appends each number to /tmp/committed.
_SQLITE = """
command = ["python3", "-c", <<-PY
  import os, sqlite3, time
  os.makedirs("/data", exist_ok=True)
  db = sqlite3.connect("/data/app.db", isolation_level=None, timeout=60)
  db.executescript("pragma journal_mode=JOURNAL; pragma synchronous=off")
  db.execute("create table if not exists notes (n integer primary key, text)")
  log = open("/tmp/committed", "a", buffering=1)
  while not os.path.exists("/tmp/write"):
      time.sleep(0.05)
  while True:
      print(db.execute("insert into notes (text) values (randomblob(100))").lastrowid, file=log)
      time.sleep(0.002)
PY
]
"""
_POSTGRES_WRITER = """
while :; do echo 'insert into notes default values returning n;'; sleep 0.02; done |
  psql -U app postgres -qAt >> /tmp/committed
"""


def sqlite_app(journal="wal"):
    """The body of a container of the node image, with a database in /data/app.db."""
    return _SQLITE.replace("JOURNAL", journal)


def start_sqlite_writer(stack):
    stack.sh("touch /tmp/write")
    wait_until(lambda: committed(stack))


def start_postgres_writer(stack):
    wait_until(lambda: sql(stack, "select 1"), 120)
    assert sql(stack, "create table notes (n serial primary key)")
    stack.container().exec_run(["sh", "-c", _POSTGRES_WRITER], detach=True)
    wait_until(lambda: committed(stack))


def committed(stack):
    """The last row that the writer has committed. The rows are numbered from 1."""
    return int(stack.sh("tail -n 2 /tmp/committed 2>/dev/null | head -n 1") or 0)


def sql(stack, text):
    return answer(stack, "psql", "-U", "app", "postgres", "-Atc", text)


def database_image(stack, client, image, tmp_path):
    """The node image with Debian's PostgreSQL and Redis, and a /data that anyone may write to."""
    (work := tmp_path / "apt").mkdir()
    apt = ["apt-get", "--config-file", _configure_apt(work, "bookworm")]
    for arguments in (["update"], ["download", *PACKAGES]):
        subprocess.run([*apt, *arguments], cwd=work, check=True)
    for package in work.glob("*.deb"):
        subprocess.run(["dpkg-deb", "--extract", package, work / "root"], check=True)
    with tarfile.open(fileobj=(files := io.BytesIO()), mode="w") as archive:
        archive.add(work / "root/usr", "usr")
        for name in ("data", "run/postgresql"):
            folder = tarfile.TarInfo(name)
            folder.type, folder.mode = tarfile.DIRTYPE, 0o777
            archive.addfile(folder)
    # Committing an image of this size can take minutes on a busy engine.
    client.api.timeout = 600
    builder = client.containers.create(image, name=stack.name("builder"))
    builder.put_archive("/", files.getvalue())
    return f'"{builder.commit(stack.name("databases")).id}"'


def answer(stack, *command):
    code, output = stack.container().exec_run(command)
    return output.decode().strip() if code == 0 else None
