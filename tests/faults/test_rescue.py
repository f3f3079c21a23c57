"""A fault at a seeded point of a save or a restore loses nothing, and a second run finishes it.

A point is an amount of traffic with the engine, so it does not depend on how busy the machine is.
"""

import io
import itertools
import json
import random
import shlex
import shutil
import sqlite3
import subprocess
import sys
import tarfile
import time
from contextlib import closing

import pytest

from tests.faults.docker_proxy import docker_proxy
from tests.faults.test_campaign import MAX_ATTEMPTS, NO_VERDICT, PATIENCE_SECONDS, SEED, TRIALS
from tests.live.forecast.stack import container, mounted_at, upload
from tests.live.forecast.test_rescue import REPLACED_VOLUME
from tests.live.restore.commands import QUICK_STOP

pytestmark = pytest.mark.thorough

COMMANDS = {
    "save": ("forecast", "tf", "--plan", "saved.plan", "--save", "rescue"),
    "restore": ("restore", "rescue"),
}
# A request counts as this much traffic, so that points also fall between small requests.
REQUEST_BYTES = 100_000
# A little more than each command's traffic. A fault that comes too late is tried again, earlier.
TRAFFIC = {"save": 12_000_000, "restore": 17_000_000}
# A little more than each command writes to the rescue folder.
PAGES = {"save": 900, "restore": 90}
# Like an application, a new container creates its own database.
APP = f"""
command = ["sh", "-c", <<-SH
  mkdir -p /srv; [ -e /srv/app.db ] || echo new | tee /srv/app.db /srv/app.db-wal
  exec sleep 86400
SH
]
{QUICK_STOP}{upload("/etc/app.conf", "uploaded")}{mounted_at("/data")}
"""
FILL = """
until [ -e /srv/app.db-wal ]; do sleep 0.1; done; rm /srv/app.db-wal
echo edited > /etc/app.conf; chmod 600 /etc/app.conf
for folder in /srv/files /data/files; do
  mkdir $folder; cd $folder
  for n in $(seq 20); do head -c $((n * 4000)) /dev/urandom > $n; done
  ln 1 same; ln -s 2 link; chown 70:70 3 .
done
"""
LISTING = """
find /srv /data /etc/app.conf | sort | while read -r path; do
  stat -c '%N %F %a %u:%g' "$path"; if [ -f "$path" ]; then sha256sum < "$path"; fi
done
"""
WRITE_AFTER_APPLY = """
until [ -e /srv/app.db-wal ]; do sleep 0.1; done
mkdir /data/files; yes later | head -c 240000 > /data/files/7
"""
LATER = {"data/files/7": b"later\n" * 40_000, "srv/app.db": b"new\n", "srv/app.db-wal": b"new\n"}


def create(stack):
    stack.create(REPLACED_VOLUME + container(body=APP))
    stack.sh(FILL)
    with closing(sqlite3.connect(file := stack.folder / "app.db")) as database:
        database.execute("create table notes as select randomblob(1500000)")
    with tarfile.open(fileobj=(stream := io.BytesIO()), mode="w") as archive:
        archive.add(file, "app.db")
    stack.container().put_archive("/srv", stream.getvalue())
    stack.set(rev=2)
    stack.plan()


def at_traffic(stack, phase, chance, scale, is_kill):
    point, traffic = chance.uniform(0, TRAFFIC[phase] * scale), 0
    delay, struck = chance.choice([0, chance.uniform(0, 0.05)]), []

    def count(data, is_from_client):
        nonlocal traffic
        # The save begins where the forecast ends.
        if (stack.folder / "rescue/rescue.json").exists():
            traffic += len(data) + REQUEST_BYTES * (is_from_client and b" HTTP/1.1\r\n" in data)
        if traffic > point and not struck:
            struck.append(True)

    with docker_proxy(count) as (address, cut):
        process = stack.project.start(*COMMANDS[phase], env={"DOCKER_HOST": address})
        while not struck and process.poll() is None:
            time.sleep(0.001)
        time.sleep(delay)
        process.kill() if is_kill else cut()
        output = "".join(process.communicate(timeout=PATIENCE_SECONDS))
    return process.returncode, f"at {point:.0f} of {traffic}\n{output}"


def killed(stack, phase, chance, scale):
    return at_traffic(stack, phase, chance, scale, is_kill=True)


def connection_lost(stack, phase, chance, scale):
    return at_traffic(stack, phase, chance, scale, is_kill=False)


def disk_full(stack, phase, chance, scale):
    """The rescue is on a small file system in a mount namespace, and is moved off it afterwards."""
    pages = chance.randint(1, 1 + int(PAGES[phase] * scale))
    (stack.folder / "rescue").mkdir(exist_ok=True)
    (stack.folder / "rescue").rename(stack.folder / "moved")
    script = f"""
        mkdir rescue && mount -t tmpfs tmpfs rescue && cp -a moved/. rescue || exit 99
        mount -o remount,size=$(($(du -sk rescue | cut -f1) + {4 * pages}))k rescue || exit 99
        {shlex.join([sys.executable, "-m", "lab", *COMMANDS[phase]])} 2>&1; code=$?
        rm -r moved && cp -a rescue moved && exit $code"""
    command = ["unshare", "--map-root-user", "--mount", "sh", "-c", script]
    done = subprocess.run(command, cwd=stack.folder, stdin=subprocess.DEVNULL, capture_output=True)
    (stack.folder / "moved").replace(stack.folder / "rescue")
    return done.returncode, f"with {pages} free pages\n{(done.stdout + done.stderr).decode()}"


def is_saved(stack):
    file = stack.folder / "rescue/rescue.json"
    return file.exists() and json.loads(file.read_bytes())["is_complete"]


def run(stack, phase, code):
    result = stack.project.lab(*COMMANDS[phase])
    assert result.code == code, result.out + result.err


def copies(stack):
    for file in stack.folder.glob("rescue/restored/*.tar"):
        with tarfile.open(file) as archive:
            yield from ((m.name, archive.extractfile(m).read()) for m in archive if m.isreg())


def attempt(stack, phase, fault, chance, scale):
    """Returns whether the fault landed. One that missed must have left a finished job."""

    def strike():
        code, output = fault(stack, phase, chance, scale)
        print(f"exit {code} {output}")
        assert "Traceback" not in output
        assert "crashed" not in output
        assert code != NO_VERDICT or "After the apply" not in output
        return code

    before = stack.sh(LISTING)
    if phase == "save":
        # A forecast that has saved everything exits with 1, because files are at risk.
        landed = (code := strike()) != 1
        assert code in (1, NO_VERDICT, -9)
        if landed and not is_saved(stack):
            run(stack, "save", 1)
        assert stack.sh(LISTING) == before
    else:
        run(stack, "save", 1)
    stack.apply("../saved.plan")
    stack.sh(WRITE_AFTER_APPLY)
    if phase == "restore":
        landed = (code := strike()) != 0
        assert code in (0, 1, 2, NO_VERDICT, -9)
    if landed or phase == "save":
        run(stack, "restore", 0)
    assert stack.sh(LISTING) == before
    assert LATER.items() <= set(copies(stack))
    return landed


FAULTS = {"SIGKILL": killed, "connection lost": connection_lost, "disk full": disk_full}
PAIRINGS = itertools.cycle(itertools.product(FAULTS, COMMANDS))


@pytest.mark.parametrize(
    ("number", "kind", "phase"),
    [(number, *next(PAIRINGS)) for number in range(TRIALS * 3 // 5)],
    ids=str,
)
def test_a_second_run_finishes_the_job(stack, record_property, number, kind, phase):
    create(stack)
    for misses in range(MAX_ATTEMPTS):
        chance = random.Random(f"{SEED}/{number}/{misses}")
        if attempt(stack, phase, FAULTS[kind], chance, 0.7**misses):
            record_property("landed", {"kind": f"{kind} in a {phase}", "misses": misses})
            return
        shutil.rmtree(stack.folder / "rescue")
        stack.set(rev=3 + misses)
        stack.plan()
    pytest.fail(f"the fault did not land in {MAX_ATTEMPTS} attempts")
