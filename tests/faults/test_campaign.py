"""Seeded faults at random moments: no false verdict, no traceback, no hang, and nothing left.

SEED chooses the campaign and TRIALS its length. A trial's number and the seed decide what it does.
Each fault function returns whether its fault landed. An attempt whose fault missed is checked like
any other, but does not count: the trial is repeated until the fault lands.
"""

import itertools
import os
import random
import re
import shlex
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest
from docker.errors import APIError

from tests.driver import leftovers, project_in, wait_until
from tests.faults.commands import COMMANDS, STEPS, prepared
from tests.faults.docker_proxy import docker_proxy
from tests.registry import OURS_ALONE, provider_registry

pytestmark = pytest.mark.faults

SEED = int(os.environ.get("SEED", "1"))
TRIALS = int(os.environ.get("TRIALS", "10"))
NO_VERDICT = 3
MAX_ATTEMPTS = 10
# The longest that the lab may take to end after a fault, however busy the machine is.
PATIENCE_SECONDS = 120


class Attempt:
    """One try at a trial's fault. Each further try puts the fault earlier, or makes it harsher."""

    def __init__(self, seed, misses, project, client, image):
        self.random = random.Random(f"{seed}/{misses}")
        self.misses, self.scale = misses, 0.5**misses
        self.project, self.client, self.image = project, client, image
        self.seen = set()
        self.error_output = ""
        self._output_file = project.folder.parent / "output"

    def start(self, words, env=None):
        """Returns once the lab's own code runs. Before that, Python itself handles signals."""
        with self._output_file.open("w") as output:
            self.process = self.project.start(*words.split(), env=env, stdout=output)
        wait_until(lambda: not self.is_running or _handles_sigterm(self.process.pid))

    @property
    def is_running(self):
        return self.process.poll() is None

    @property
    def output(self):
        return self._output_file.read_text("utf-8", "replace") if self._output_file.exists() else ""

    def wait(self, most_seconds):
        deadline = time.monotonic() + self.random.uniform(0, most_seconds * self.scale)
        while time.monotonic() < deadline and self.is_running:
            self.seen |= set(self.project.run_ids)
            time.sleep(0.005)

    def ends_with(self, *codes):
        piped, self.error_output = self.process.communicate(timeout=PATIENCE_SECONDS)
        printed = f"{piped or self.output}\n{self.error_output}"
        print(f"exit {self.process.returncode}\n{printed}")
        assert not re.search("Traceback|Exception ignored|crashed", printed)
        assert self.process.returncode in codes
        return self.process.returncode

    def left(self):
        self.seen |= set(self.project.run_ids)
        return [found for run_id in self.seen for found in leftovers(run_id)]

    def is_clean_after_one_clean(self):
        self.left()
        assert self.project.lab("clean").code == 0
        assert (self.left(), list(self.project.folder.glob(".lab/runs/*"))) == ([], [])


def _handles_sigterm(pid):
    caught = re.search(r"SigCgt:\s+(\w+)", Path(f"/proc/{pid}/status").read_text())[1]
    return int(caught, 16) >> (signal.SIGTERM - 1) & 1


def signalled(*numbers):
    def fault(attempt, name):
        """It lands if every signal finds the lab running, and the exit code shows the first."""
        command, was_running = COMMANDS[name], []
        with prepared(name, attempt.project, attempt.client, attempt.image):
            attempt.start(command.words)
            for number, delay in zip(numbers, (command.seconds, 0.3), strict=False):
                attempt.wait(delay if not was_running or command.seconds > 2 else 0)
                was_running.append(attempt.is_running)
                attempt.process.send_signal(number)
            # `lab shell` may have become ssh or docker, which have their own exit codes.
            theirs = range(-15, 256) if name == "shell" else ()
            code = attempt.ends_with(command.verdict, 128 + numbers[0], -numbers[0], *theirs)
            if signal.SIGKILL not in numbers and name not in ("clean", "shell"):
                assert attempt.left() == []
            attempt.is_clean_after_one_clean()
        return all(was_running) and code != command.verdict

    return fault


def host_killed(attempt, target):
    """It lands if Docker kills a running host before the scenario's last step has ended."""
    name, step = target
    last_step = _STEP_COUNT if name == "run" else _FALSE_STEP
    with prepared(name, attempt.project, attempt.client, attempt.image):
        attempt.start(COMMANDS[name].words)
        started = rf"(?m)^✓ +{step - 1} " if step > 1 else "(?m)^terraform"
        wait_until(lambda: re.search(started, attempt.output))
        (run_id,) = attempt.project.run_ids
        ours = {"label": f"lifecycle-lab.run={run_id}"}
        wait_until(lambda: attempt.client.api.containers(filters=ours) or not attempt.is_running)
        attempt.wait(attempt.random.choice([0, 0.3, 2]))
        landed = False
        for host in attempt.client.api.containers(filters=ours)[:1]:
            with suppress(APIError):
                attempt.client.api.kill(host["Id"])
                landed = not re.search(rf"(?m)^[✓✗] +{last_step} ", attempt.output)
        attempt.ends_with(COMMANDS[name].verdict, NO_VERDICT)
        assert attempt.left() == []
    return landed


def docker_gone(attempt, name):
    """It lands if the lab still needed Docker."""
    command = COMMANDS[name]
    with prepared(name, attempt.project, attempt.client, attempt.image):
        with docker_proxy() as (address, cut):
            attempt.start(command.words, env={"DOCKER_HOST": address})
            attempt.wait(command.seconds)
            cut()
            code = attempt.ends_with(command.verdict, NO_VERDICT)
        attempt.is_clean_after_one_clean()
    return code == NO_VERDICT


def playbook_hung(attempt, task):
    """It lands if the time runs out in the playbook, and not before it."""
    attempt.project.write("hang.yml", f"- {{hosts: all, gather_facts: false, tasks: [{task}]}}")
    with prepared("run", attempt.project, attempt.client, attempt.image):
        scenario = attempt.project.folder / "true.yml"
        scenario.write_text(scenario.read_text().replace("lab:app_conf.yml", "hang.yml"))
        attempt.start(
            f"run true.yml --timeout {attempt.random.uniform(15, 25) + 10 * attempt.misses}"
        )
        attempt.ends_with(NO_VERDICT)
        assert attempt.left() == []
    return "(playbook): timed out" in attempt.error_output


def disk_full(attempt, name):
    """The lab works on a tiny file system in a mount namespace. It lands if that fills up."""
    command, folder = COMMANDS[name], attempt.project.folder
    lab = shlex.join([sys.executable, "-m", "lab"])
    pages = attempt.random.randint(5, 6 + int(64 * attempt.scale))
    script = f"""
        mkdir small && mount -t tmpfs -o size={4 * pages}k tmpfs small
        cp -r *.yml tf small && cd small || exit 99
        {lab} {command.words}; code=$?
        ls .lab/runs > ../runs 2>/dev/null
        {lab} clean && ! ls .lab/runs/* 2>/dev/null || exit 98
        exit $code"""
    with prepared(name, attempt.project, attempt.client, attempt.image):
        attempt.process = subprocess.Popen(
            ["unshare", "--map-root-user", "--mount", "sh", "-c", script],
            cwd=folder,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )
        code = attempt.ends_with(command.verdict, NO_VERDICT)
        attempt.seen |= set((folder / "runs").read_text().split())
        assert attempt.left() == []
    return code == NO_VERDICT


def _damaged(data, how, chance):
    at = chance.randrange(len(data))
    return data[:at] if how == "cut" else data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]


def download_damaged(attempt, how):
    attempt.project.scenario("- apply:", main_tf=OURS_ALONE)
    with provider_registry(attempt.project.folder / "cache") as registry:
        whole, words = (
            registry.answers["/null.zip"],
            f"run my.yml --allow-unconfined --tool {registry.terraform}",
        )
        damaged = _damaged(whole, how, attempt.random)
        registry.answers["/null.zip"] = (damaged, {"Content-Length": len(whole)})
        attempt.start(words, env=registry.environment)
        attempt.ends_with(NO_VERDICT)
        registry.answers["/null.zip"] = whole
        attempt.start(words, env=registry.environment)
        attempt.ends_with(0)
    attempt.is_clean_after_one_clean()
    return True


def cache_damaged(attempt, how):
    attempt.project.scenario("- apply:", main_tf=OURS_ALONE)
    cache = attempt.project.folder / "cache"
    with provider_registry(cache) as registry:
        words = f"run my.yml --allow-unconfined --tool {registry.terraform}"
        attempt.start(words, env=registry.environment)
        attempt.ends_with(0)
        file = attempt.random.choice(sorted(filter(Path.is_file, cache.glob("programs/**/*"))))
        before, data = file.stat(), file.read_bytes()
        file.unlink()
        if how != "gone":
            file.write_bytes(_damaged(data, how, attempt.random))
            os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
        attempt.start(words, env=registry.environment)
        attempt.ends_with(0)
        (program,) = cache.glob("programs/**/terraform-provider-null")
        assert program.read_bytes() == registry.program
    attempt.is_clean_after_one_clean()
    return True


_STEP_COUNT = STEPS.count("\n")
# The step at which the false scenario fails.
_FALSE_STEP = 4
FAULTS = {
    "SIGINT": (signalled(signal.SIGINT), COMMANDS),
    "SIGINT twice": (signalled(signal.SIGINT, signal.SIGINT), COMMANDS),
    "SIGTERM": (signalled(signal.SIGTERM), COMMANDS),
    "SIGKILL": (signalled(signal.SIGKILL), COMMANDS),
    "host killed": (
        host_killed,
        [
            *(("run", n + 1) for n in range(_STEP_COUNT)),
            *(("run a false claim", n) for n in (2, 3, 4)),
        ],
    ),
    "Docker gone": (docker_gone, [name for name in COMMANDS if COMMANDS[name].uses_docker]),
    "playbook hung": (playbook_hung, ["raw: sleep 900", "command: sleep 900", "pause: minutes=15"]),
    "disk full": (disk_full, ["run", "run a false claim", "run several", "workshop", "upgrade"]),
    "download damaged": (download_damaged, ["cut", "flipped"]),
    "cache damaged": (cache_damaged, ["cut", "flipped", "gone"]),
}


def _campaign():
    """Rounds of every pairing of a fault and a target. Each round opens with one of each kind."""
    chance = random.Random(SEED)
    while True:
        queues = [
            [(kind, target) for target in chance.sample(list(targets), len(targets))]
            for kind, (_, targets) in FAULTS.items()
        ]
        yield from filter(None, itertools.chain(*itertools.zip_longest(*queues)))


@pytest.mark.parametrize(
    ("number", "kind", "target"),
    [(number, *pairing) for number, pairing in zip(range(TRIALS), _campaign(), strict=False)],
    ids=str,
)
def test_a_fault_does_no_harm(tmp_path, client, image, record_property, number, kind, target):
    for misses in range(MAX_ATTEMPTS):
        with project_in(tmp_path / str(misses)) as project:
            if FAULTS[kind][0](Attempt(f"{SEED}/{number}", misses, project, client, image), target):
                record_property("landed", {"kind": kind, "misses": misses})
                return
    pytest.fail(f"the fault did not land in {MAX_ATTEMPTS} attempts")
