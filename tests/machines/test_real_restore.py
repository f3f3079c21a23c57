"""Saves a real machine, replaces it, and restores it with one command. This takes two boots."""

import json
import os
from contextlib import ExitStack

import pytest

from tests.live.machines.ssh_hosts import run_playbook
from tests.machines.cloud import WEB, Cloud

pytestmark = pytest.mark.thorough

# It commits rows without a rest, and reads its settings only when it starts.
SHOP = """
import shutil, sqlite3, time
shutil.copy("/etc/shop/settings", "/run/shop-settings")
db = sqlite3.connect("/srv/orders.db", isolation_level=None, timeout=60)
db.executescript("pragma journal_mode=wal; create table if not exists orders (machine)")
machine = open("/etc/machine-id").read().strip()
while True:
    db.execute("insert into orders values (?)", [machine])
    time.sleep(0.2)
"""
GREETER = "cp /etc/greeter.conf /run/greeting; exec sleep infinity"
FILES = {
    "/opt/shop.py": SHOP,
    "/opt/greeter.sh": GREETER,
    "/etc/greeter.conf": "from the user data\n",
    "/etc/systemd/system/shop.service": "[Service]\nExecStart=/usr/bin/python3 /opt/shop.py\n",
    "/etc/systemd/system/greeter.service": "[Service]\nExecStart=/bin/sh /opt/greeter.sh\n",
    "/etc/systemd/system/front.service": (
        "[Unit]\nRequires=shop.service\n[Service]\nExecStart=/bin/sleep infinity\n"
    ),
}
PLAYBOOK = """
- hosts: web
  become: true
  gather_subset: ["!all", "!min", platform]
  tasks:
    - copy: {dest: /etc/shop/settings, content: from the playbook, mode: "0644"}
    - copy: {dest: /etc/shop/machine, content: "{{ ansible_facts.machine_id }}", mode: "0644"}
    - command: systemctl start shop greeter front
"""
BY_HAND = """
echo by hand | tee /etc/shop/settings /etc/greeter.conf /cache/in-memory /opt/labelled
echo '192.0.2.7 warehouse' >> /etc/hosts
truncate -s 100M /scratch/sparse
python3 -c '
import os, struct
os.setxattr("/opt/labelled", "security.capability", struct.pack("<5I", 0x2000001, 1 << 13, 0, 0, 0))
acl = b"".join(struct.pack("<HHI", tag, 6, 1000) for tag in (1, 2, 4, 16, 32))
os.setxattr("/opt/labelled", "system.posix_acl_access", struct.pack("<I", 2) + acl)
'
"""
LABELS = """python3 -c '
import os
print([(n, os.getxattr("/opt/labelled", n)) for n in sorted(os.listxattr("/opt/labelled"))])
print(os.stat("/scratch/sparse").st_blocks)'
"""
COUNT = """python3 -c '
import sqlite3, sys
db = sqlite3.connect("/srv/orders.db", timeout=60)
assert db.execute("pragma integrity_check").fetchall() == [("ok",)]
print(db.execute("select count(*) from orders where machine = ?", sys.argv[1:]).fetchone()[0])' """


@pytest.fixture
def cloud(project):
    with ExitStack() as stack:
        yield Cloud(project, stack)


def test_three_commands_leave_no_saved_path_different_unless_the_report_names_it(cloud, project):
    def restore(*options):
        state = f"--state={cloud.aws.root / 'terraform.tfstate'}"
        result = project.ask("restore", "rescue", "--yes", state, *options)
        print(result.out, result.err)
        return result.code, result.document["hosts"][0]

    project.write("site.yml", PLAYBOOK)
    cloud.aws.apply()
    cloud.boot(files=FILES)
    assert (played := run_playbook(project, "site.yml")).returncode == 0, played.stdout
    changed = cloud.inside(seed=int(os.environ.get("SEED", "1")), count=500)
    cloud.ssh.run("web", BY_HAND)
    labels, machine = cloud.ssh.run("web", LABELS), cloud.ssh.run("web", "cat /etc/machine-id")
    committed = int(cloud.ssh.run("web", COUNT + machine))

    forecast = cloud.forecast([f"-replace={WEB}"], "--playbook=site.yml", "--save=rescue")
    assert forecast.code == 1, forecast
    (index,) = project.folder.glob("rescue/*.jsonl")
    saved = {json.loads(line)["path"] for line in index.read_text().splitlines()}
    before = cloud.inside(paths=sorted({*saved, *changed}))
    cloud.ssh.run("web", "umount /data")
    cloud.aws.apply("tfplan")
    cloud.machine.terminate()
    cloud.boot(files=FILES)
    cloud.ssh.run("web", "umount /scratch")
    without_volume, _ = restore()
    under_mount_point = cloud.ssh.run("web", "ls -A /scratch; mount /scratch")
    code, host = restore()

    after = cloud.inside(paths=list(before))
    named = {one["path"]: one["outcome"] for one in host["paths"]}
    different = {path for path in saved if before[path] != after[path]}
    in_database = {path for path in saved if path.startswith("/srv/orders.db")}
    print(f"{len(saved)} saved paths: {host['counts']}. Different: {sorted(different)!a}")
    assert (without_volume, under_mount_point) == (1, "")
    assert code == 0, host
    assert different - named.keys() - in_database == set()
    assert named["/etc/shop/machine"] == "kept-both"
    assert [path for path in changed if before[path] and before[path] != after[path]] == []
    assert int(cloud.ssh.run("web", COUNT + machine)) >= committed > 0
    assert cloud.ssh.run("web", LABELS) == labels
    assert cloud.ssh.run("web", "cat /run/shop-settings /run/greeting") == "by hand\n" * 2
    assert cloud.ssh.run("web", "systemctl is-active shop greeter front") == "active\n" * 3
    assert "warehouse" in cloud.ssh.run("web", "cat /etc/hosts")
