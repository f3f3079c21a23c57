"""Forecasts the replacement of a real machine, replaces it, and compares."""

import os
from collections import Counter
from contextlib import ExitStack

import pytest

from lab.core.filesystem import ancestors
from lab.results.forecast import PathFate
from tests.live.forecast.stack import AT_RISK
from tests.live.machines.ssh_hosts import run_playbook
from tests.machines.cloud import DATA, WEB, Cloud

pytestmark = pytest.mark.thorough

PLAYBOOK = """
- hosts: web
  become: true
  tasks:
    - file: {path: /etc/app, state: directory, mode: "0750"}
    - copy: {dest: /etc/app/whole, content: "whole", mode: "0600"}
    - copy: {dest: /etc/app/edited, content: "edited"}
    - copy: {dest: /etc/app/machine, content: "{{ ansible_facts.machine_id }}"}
    - copy: {dest: /etc/app/labelled, content: "labelled"}
    - lineinfile: {path: /etc/issue, line: managed}
"""
PLAYBOOK_PATHS = [
    "/etc/issue",
    "/etc/app",
    *(f"/etc/app/{n}" for n in ("whole", "edited", "machine")),
]


# Changes that the oracle's plain comparison of paths would not see.
OUT_OF_SIGHT = """
python3 -c '
import os, struct
os.setxattr("/etc/app/labelled", "user.origin", b"\\xff")
cap_net_raw = struct.pack("<5I", 0x2000001, 1 << 13, 0, 0, 0)
os.setxattr("/etc/app/labelled", "security.capability", cap_net_raw)
acl = b"".join(struct.pack("<HHI", tag, 6 if tag == 1 else 4, 1000) for tag in (1, 2, 4, 16, 32))
os.setxattr("/etc/app/labelled", "system.posix_acl_access", struct.pack("<I", 2) + acl)
'
echo session | tee /cache/in-memory /dev/shm/queue
mkdir /run/below; mount --bind / /run/below; echo order > /run/below/data/hidden; umount /run/below
"""
SHOW_OUT_OF_SIGHT = """
python3 -c '
import os
print([(n, os.getxattr("/etc/app/labelled", n)) for n in sorted(os.listxattr("/etc/app/labelled"))])
'
cat /cache/in-memory /dev/shm/queue
"""
GENERATE_A_KEY = "umask 077; head -c 32 /dev/urandom > /etc/shop/generated"
CLOCK_SETBACK = """
now=$(date +%s); date -s 2001-01-01; logger late; sleep 5; journalctl --sync; date -s @$((now + 60))
"""


@pytest.fixture
def cloud(project):
    with ExitStack() as stack:
        yield Cloud(project, stack)


def exact_fates(forecast, address):
    files = (PathFate(**file) for file in forecast.host(address)["files"])
    return {file.exact_path: file.fate for file in files}


def test_no_change_is_wrongly_safe_when_a_real_machine_is_replaced(cloud, project):
    replace = [f"-replace={WEB}"]
    cloud.aws.apply()
    cloud.boot()
    untouched = cloud.forecast(replace)
    project.write("site.yml", PLAYBOOK)
    assert (played := run_playbook(project, "site.yml")).returncode == 0, played.stdout
    cloud.ssh.run("web", "echo more >> /etc/app/edited")
    seed = int(os.environ.get("SEED", "1"))
    changed = [*cloud.inside(seed=seed, count=500), *PLAYBOOK_PATHS]
    cloud.machine.reboot()
    cloud.ssh.run("web", OUT_OF_SIGHT)
    before = cloud.inside(paths=changed)
    out_of_sight_before = cloud.ssh.run("web", SHOW_OUT_OF_SIGHT)

    resized = cloud.forecast(["-var=type=m5d.xlarge"])
    new_volume = cloud.forecast([f"-replace={DATA}"])
    forecast = cloud.forecast(replace, "--playbook=site.yml", "--save=rescue")
    cloud.ssh.run("web", CLOCK_SETBACK)
    set_back = cloud.forecast(replace)
    cloud.ssh.run("web", "umount /data")
    cloud.aws.apply("tfplan")
    cloud.machine.terminate()
    cloud.boot(GENERATE_A_KEY)
    with_a_key = cloud.forecast(replace)
    assert (played := run_playbook(project, "site.yml")).returncode == 0, played.stdout
    after = cloud.inside(paths=changed)
    restored = run_playbook(project, "rescue/restore.yml", "-e", "overwrite=true")
    rescued = cloud.inside(paths=changed)

    fates = exact_fates(forecast, WEB)
    harmed = {path for path in changed if before[path] != after[path]}
    alarms = {path for path, fate in fates.items() if fate in AT_RISK}
    out_of_sight = {"/etc/app/labelled", "/cache/in-memory", "/dev/shm/queue", "/data/hidden"}
    explained = {
        *changed,
        *out_of_sight,
        *(folder for path in changed for folder in ancestors(path)),
    }
    print(f"seed {seed}: {len(changed)} changed paths, {len(harmed)} really lost or different")
    print(f"fates: {dict(Counter(fates.values()))}")
    print(f"wrongly safe: {sorted(harmed - alarms)!a}")
    print(f"alarms that no change explains: {sorted(alarms - explained)!a}")
    print(f"other alarms on paths that were not harmed: {len(alarms & explained - harmed)}")
    assert untouched.code == 0, untouched
    assert with_a_key.at_risk(WEB) == {"/etc/shop/generated": "unknown"}
    assert harmed - alarms == set()
    assert out_of_sight <= alarms
    assert len(alarms - explained) <= 5
    assert {path for path in fates if fates[path] == "restored"} == {"/etc/app", "/etc/app/whole"}
    assert {path for path in fates if path.startswith("/data")} == {"/data/hidden", "/data"}
    for result, address, mount in ((resized, WEB, "/scratch/"), (new_volume, DATA, "/data/")):
        lost = {path for path, fate in exact_fates(result, address).items() if fate in AT_RISK}
        on_disk = {path for path in changed if path.startswith(mount) and before[path]}
        assert {path for path in lost if not path.startswith(("/cache/", "/dev/shm/"))} == on_disk
    assert "clock once went back" in set_back.reason("/", WEB)
    assert restored.returncode == 0, restored.stdout
    assert [path for path in changed if before[path] and rescued[path] != before[path]] == []
    assert cloud.ssh.run("web", SHOW_OUT_OF_SIGHT) == out_of_sight_before
