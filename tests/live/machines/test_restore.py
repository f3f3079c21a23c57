"""`lab forecast --save`, `lab restore` and restore.yml, over real SSH connections."""

import json
import re
import shlex
import subprocess
from contextlib import closing
from types import SimpleNamespace

import pexpect
import pytest

from tests.driver import wait_until
from tests.live.forecast.databases import database_image
from tests.live.machines.relay import Relay
from tests.live.machines.ssh_hosts import SshHosts, instance, run_playbook

thorough = pytest.mark.thorough

FILES = """
mkdir -p /srv/注文/empty; cd /srv/注文
head -c 3000000 /dev/urandom > large; ln large linked; ln -s -- large "$(printf -- '-a b\\n\\377')"
truncate -s 300M sparse; echo middle | dd of=sparse bs=1M seek=100 conv=notrunc 2>/dev/null
mkfifo pipe; echo tool > tool; chown shop:shop . tool; chmod 4750 tool
python3 -c '
import os, pwd, struct
os.setxattr("tool", "user.origin", b"\\xff")
os.setxattr("tool", "security.capability", struct.pack("<5I", 0x2000001, 1 << 13, 0, 0, 0))
shop = pwd.getpwnam("shop").pw_uid
acl = b"".join(struct.pack("<HHI", tag, 6, shop) for tag in (1, 2, 4, 16, 32))
os.setxattr("large", "system.posix_acl_access", struct.pack("<I", 2) + acl)
'
"""
# This prints the name of the user in an ACL, because the new machine has another number for it.
DESCRIBE = """
cd /srv; find . -mindepth 1 -printf '%p %y %m %u:%g %n %l %Ts\\n' | sort
find . -type f -exec cksum {} + | sort
python3 -c '
import os, pwd, struct
print([(name, os.getxattr("注文/tool", name)) for name in sorted(os.listxattr("注文/tool"))])
acl = os.getxattr("注文/large", "system.posix_acl_access")
print(pwd.getpwuid(struct.unpack_from("<I", acl, 16)[0]).pw_name)
print("sparse:", os.stat("注文/sparse").st_blocks < 10000)
'
"""
WRITER = """
import os, sqlite3, time
db = sqlite3.connect("/srv/app.db", isolation_level=None, timeout=60)
db.executescript("pragma journal_mode=JOURNAL; pragma synchronous=off")
db.execute("create table if not exists notes (n integer primary key, text)")
with open("/run/writer.pid", "w") as file:
    print(os.getpid(), file=file)
while True:
    db.execute("insert into notes (text) values (randomblob(100))")
    time.sleep(0.005)
"""
COUNT = """python3 -c '
import sqlite3
db = sqlite3.connect("/srv/app.db", timeout=60)
assert db.execute("pragma integrity_check").fetchall() == [("ok",)]
print(db.execute("select count(*) from notes").fetchone()[0])'
"""


def save(hosts, *options):
    hosts.plan(instance("web", hosts.ids["web"]))
    hosts.write_state()
    forecast = hosts.forecast("--save=rescue", *options)
    assert forecast.code == 1, forecast
    return forecast


def replace(hosts, **options):
    hosts.start("web", **options)
    hosts.write_state()


def restore(project, *options):
    result = project.ask("restore", "rescue", "--yes", "--wait=0", *options)
    host = result.document["hosts"][0]
    paths = {one["path"]: one for one in host["paths"]}
    text = result.out + result.err
    return SimpleNamespace(code=result.code, problem=host["problem"], paths=paths, text=text)


def start_writer(hosts, journal="wal", first=""):
    hosts.background("web", "python3", "-c", first + WRITER.replace("JOURNAL", journal))
    wait_until(lambda: hosts.sh("web", "cat /run/writer.pid || true"), 60)


@pytest.mark.parametrize("pipelining", [True, pytest.param(False, marks=thorough)])
def test_files_come_back_whole_on_a_host_with_another_name(hosts, project, pipelining):
    hosts.start("web")
    hosts.ssh.write_project(project, web={"ansible_pipelining": pipelining})
    hosts.sh("web", f"useradd --uid 1500 shop\n{FILES}")
    if not pipelining:
        hosts.sh("web", "head -c 40000000 /dev/urandom > /srv/several-calls")
    before = hosts.sh("web", DESCRIBE)
    save(hosts)
    hosts.start("web-2")
    hosts.sh("web-2", "useradd --uid 1500 other; useradd --uid 1600 shop")
    hosts.write_state(web=hosts.ids["web-2"])
    variables = {"instance_id": hosts.ids["web-2"], "ansible_pipelining": pipelining}
    hosts.ssh.write_project(project, **{"web": None, "web-2": variables})

    restored = restore(project)

    assert restored.code == 0, restored.text
    assert hosts.sh("web-2", DESCRIBE) == before
    assert "sparse: True" in before
    assert restored.paths["/etc/passwd"]["outcome"] == "left-out"


@thorough
def test_only_the_successor_is_written_to_and_only_once_its_key_is_trusted(hosts, project):
    hosts.start("web")
    hosts.ssh.write_project(project, web=None)
    hosts.sh("web", "echo order > /srv/orders")
    save(hosts)
    old_port, old_keys = hosts.ports["web"], hosts.ssh.known_hosts.read_text()
    assert "still the old machine in the state" in restore(project).problem
    hosts.write_state(web="i-00000000000000001")
    assert "it is the old machine" in restore(project).problem
    assert "it is the old machine" in restore(project, "--into=web").problem
    hosts.ssh.add("web", "ansible", old_port)
    hosts.start("web")
    assert f"it is the machine {hosts.ids['web']}" in restore(project).problem
    (project.folder / "terraform.tfstate").unlink()
    assert "--state FILE" in restore(project).problem
    hosts.write_state()
    hosts.ssh.known_hosts.write_text(old_keys)
    hosts.ssh.write_project(project, web={"ansible_ssh_args": f"-F {hosts.ssh.config}"})

    refused = restore(project)

    assert refused.code == 1
    assert hosts.ssh.known_hosts.read_text() == old_keys
    forget, log_in = (shlex.split(line) for line in refused.problem.splitlines()[1:])
    subprocess.run(forget, check=True)
    with pexpect.spawn(log_in[0], log_in[1:], timeout=120) as login:
        login.expect_exact(re.search(r"SHA256:\S+", refused.problem)[0])
        login.expect("yes/no")
        login.sendline("yes")
        login.expect(pexpect.EOF)
    assert hosts.sh("web", "ls /srv") == ""
    assert (restored := restore(project)).code == 0, restored.text
    assert hosts.sh("web", "cat /srv/orders") == "order\n"


@thorough
def test_a_lost_connection_and_a_full_disk_lose_nothing(hosts, project):
    def connect_through_relay(bytes_left):
        relay = Relay(hosts.ports["web"])
        relay.bytes_left = bytes_left
        hosts.ssh.add("web", "ansible", relay.port)
        return closing(relay)

    def state():
        return hosts.sh("web", "cd /srv; ls -A; cksum large small 2>/dev/null || true")

    hosts.start("web")
    hosts.ssh.write_project(project, web=None)
    hosts.sh("web", "head -c 9000000 /dev/urandom > /srv/large; echo old > /srv/small")
    before = state()
    hosts.plan()
    with connect_through_relay(4_000_000):
        cut_off = hosts.forecast("--save=rescue")
    assert cut_off.code not in (0, 1)
    assert "the connection was lost" in cut_off.screen
    hosts.ssh.add("web", "ansible", hosts.ports["web"])
    save(hosts)
    replace(hosts, tmpfs={"/srv": "size=12m,mode=755"})
    hosts.sh("web", "echo new > /srv/large")
    untouched = state()

    with connect_through_relay(4_000_000):
        lost = restore(project)
    hosts.ssh.add("web", "ansible", hosts.ports["web"])
    assert (lost.code, "the connection was lost" in lost.problem) == (1, True), lost.text
    wait_until(lambda: state() == untouched, 60)

    hosts.sh("web", "head -c 8000000 /dev/zero > /srv/filler")
    full = restore(project)
    assert full.code == 1
    assert full.paths["/srv/large"]["reason"] == "No space left on device"
    assert hosts.sh("web", "cat /srv/large; rm /srv/filler; ls -A /srv") == "new\nlarge\nsmall\n"

    assert (again := restore(project)).code == 0, again.text
    assert state() == before


@thorough
def test_nothing_is_written_where_a_volume_or_an_owner_is_missing(hosts, project):
    hosts.start("web")
    hosts.ssh.write_project(project, web=None)
    hosts.sh("web", "useradd --uid 1500 shop; touch /srv/a /opt/b /opt/c; chown shop /opt/b")
    save(hosts)
    # A container has no block devices. The QEMU machine has a real volume.
    manifest = json.loads((project.folder / "rescue/rescue.json").read_text())
    manifest["machines"][0]["mount_points"] = ["/srv"]
    project.write("rescue/rescue.json", json.dumps(manifest))
    replace(hosts)
    hosts.sh("web", "useradd --uid 1500 other")

    played, restored = run_playbook(project, "rescue/restore.yml"), restore(project)

    assert (played.returncode, restored.code) == (2, 1)
    for path, reason in {"/srv/a": "no volume is mounted", "/opt/b": "the user shop does"}.items():
        assert restored.paths[path]["reason"].startswith(reason)
        assert f"{path}: {reason}" in played.stdout
    assert hosts.sh("web", "find /srv /opt -type f") == "/opt/c\n"


@thorough
@pytest.mark.parametrize(("journal", "program"), [("wal", "restore.yml"), ("delete", "lab")])
def test_a_database_in_use_is_saved_whole_and_is_never_restored_under_its_program(
    hosts, project, journal, program
):
    def attempt():
        if program == "lab":
            return (result := restore(project)).code, result.problem
        played = run_playbook(project, "rescue/restore.yml", "-e", "overwrite=true")
        return played.returncode, played.stdout

    hosts.start("web")
    hosts.ssh.write_project(project, web=None)
    start_writer(hosts, journal)
    hosts.sh("web", "sleep 3")
    committed = int(hosts.sh("web", COUNT))
    save(hosts, "--pause")
    assert int(hosts.sh("web", COUNT)) > committed
    replace(hosts)
    # In a container, not even root sees the open files of a process that has changed its user.
    hosts.sh("web", "chmod 777 /srv /run")
    start_writer(hosts, first="import os; os.setuid(65534)" if program == "lab" else "")
    pid = hosts.sh("web", "cat /run/writer.pid").strip()
    if program != "lab":
        by_default = run_playbook(project, "rescue/restore.yml")
        assert by_default.returncode == 2
        assert "/srv/app.db: the SQLite database is not back" in by_default.stdout

    code, text = attempt()
    assert code
    assert f"python3 (process {pid})" in text
    hosts.sh("web", f"kill -9 {pid}; test -s /srv/app.db-wal")
    code, text = attempt()

    assert code == 0, text
    with_log = hosts.sh("web", "ls /srv")
    assert with_log == ("app.db\napp.db-wal\n" if journal == "wal" else "app.db\n") or (
        with_log == "app.db\napp.db-journal\n"
    )
    assert int(hosts.sh("web", COUNT)) >= committed


@thorough
def test_a_running_postgresql_keeps_its_rows(project, client, image, tmp_path, request):
    def sql(text):
        return hosts.ssh.run(
            "web", f'{programs}/psql -h /tmp -U app -Atc "{text}" postgres', check=False
        )

    def start_server():
        hosts.background("web", f"{programs}/postgres", "-D/data/pg", "-k/tmp", user="nobody")
        wait_until(lambda: sql("select 1"), 120)

    prefix, programs = f"lab-test-{tmp_path.parent.name}-ssh", "/usr/lib/postgresql/15/bin"
    names = SimpleNamespace(name=lambda name: f"{prefix}-{name}")
    built = database_image(names, client, image, tmp_path).strip('"')
    client.containers.get(names.name("builder")).remove()
    request.addfinalizer(lambda: client.images.remove(built))
    hosts = SshHosts(project, client, built)
    request.addfinalizer(hosts.remove)
    hosts.start("web")
    hosts.ssh.write_project(project, web=None)
    hosts.sh("web", f"cd /; runuser -u nobody -- {programs}/initdb -N -U app /data/pg")
    # The server's own account must be a role, as it is in a distribution's package.
    start_server()
    sql("create role nobody superuser login; create table notes as select generate_series(1, 5000)")
    save(hosts)
    manifest = json.loads((project.folder / "rescue/rescue.json").read_text())
    replace(hosts)

    restored = restore(project)

    assert restored.code == 0, restored.text
    assert "base backup" in manifest["machines"][0]["databases"][0]["method"]
    start_server()
    assert sql("select count(*) from notes") == "5000\n"
