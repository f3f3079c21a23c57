"""An ordinary user in the docker group, who has only the newest Python and an empty cache."""

import itertools
import json
import pwd
import re
import secrets
import shutil
from contextlib import closing
from dataclasses import replace

import pytest

from lab.core.stop import Stop
from lab.drivers.docker.engine import Engine
from lab.toolchain import node_image
from lab.toolchain.cache import sha256
from lab.toolchain.programs import Toolchain
from tests import conda
from tests.driver import ONE_HOST, Project, leftovers
from tests.environment.newcomer import ORDINARY_USER, PYTHONS, arriving

pytestmark = pytest.mark.environment

LAB = ".venv/bin/lab"
MOUNT = """
  volumes {
    host_path      = abspath("${path.module}/data")
    container_path = "/data"
  }
  lifecycle {"""
WRITES_AS_ROOT = """
- apply:
- exec:
    command: >-
      cd /data && mkdir -p private/deeper sticky 日本語 &&
      touch private/deeper/a sticky/b 日本語/c &&
      chmod 0 private/deeper private && chmod 1777 sticky && ln -s OUTSIDE link
"""


@pytest.fixture(scope="module")
def newcomer():
    with conda.installed(f"python={PYTHONS[-1]}") as python, arriving(ORDINARY_USER, python) as one:
        yield one


@pytest.fixture(scope="module")
def first_run(newcomer):
    """The README's first command. It has to build an image, whose build prints warnings."""
    with closing(Engine()) as engine:
        base = node_image.provide(Toolchain(Stop(), lambda _: None), engine)
        dockerfile = newcomer.clone / "terraform/nodes/image/Dockerfile"
        noise = f"echo a noisy build {secrets.token_hex(4)} >&2; sleep 11; echo more noise >&2"
        dockerfile.write_text(f"ARG BASE\nFROM ${{BASE}}\nRUN {noise}\n")
        done = newcomer.type(f"LAB_BASE_IMAGE={base} make scenario-upload")
        assert done.returncode == 0, done.stdout
        yield done.stdout
        engine.api.remove_image(f"{node_image.REPOSITORY}:{sha256(dockerfile)[:12]}")


def test_the_readmes_first_command_works_on_the_newest_python(newcomer, first_run):
    doctor = newcomer.type(f"{LAB} doctor")

    assert "upload: passed" in first_run
    assert doctor.returncode == 0, doctor.stdout
    assert re.search(rf"ansible-core \S+ on Python {re.escape(PYTHONS[-1])}\.", doctor.stdout)


def test_the_first_run_reads_well_in_a_log(first_run):
    progress = [line for line in first_run.splitlines() if line.startswith(("Getting", "Got"))]
    before_any_is_done = list(itertools.takewhile(lambda line: "Got" not in line, progress))

    assert not re.search(r"\x1b|\\x1b|--->|nois", first_run), first_run
    assert any("the node image: building, step 3 of 3" in line for line in progress), progress
    for subject in ("terraform@", "docker@", "tls@", "local@", "the node image"):
        assert any(subject in line for line in before_any_is_done), progress


def test_doctor_fails_if_ansible_cannot_run_a_task(newcomer, first_run):
    (module,) = newcomer.clone.glob(".venv/lib/*/site-packages/ansible/modules/ping.py")
    module.rename(hidden := module.with_name("hidden"))
    try:
        doctor = newcomer.type(f"{LAB} doctor")
    finally:
        hidden.rename(module)

    assert doctor.returncode == 3
    assert "cannot run a task. Install the lab again" in doctor.stdout


def test_files_that_a_container_wrote_as_root_are_removed(newcomer, first_run):
    (outside := newcomer.home / "outside").mkdir(mode=0o500)
    Project(newcomer.clone / "mine").scenario(
        WRITES_AS_ROOT.replace("OUTSIDE", str(outside)),
        main_tf=ONE_HOST.replace("\n  lifecycle {", MOUNT),
    )
    newcomer.give_files()

    kept = newcomer.type(f"{LAB} run mine/my.yml --keep --json kept.json")
    assert kept.returncode == 0, kept.stdout
    (run,) = json.loads((newcomer.clone / "kept.json").read_bytes())["runs"]
    (private,) = (newcomer.clone / run["folder"]).rglob("data/private")
    assert private.stat().st_uid == 0

    cleaned = newcomer.type(f"{LAB} clean")

    assert cleaned.returncode == 0, cleaned.stdout
    assert not (newcomer.clone / ".lab").exists()
    assert leftovers(run["id"]) == []
    assert outside.stat().st_mode & 0o777 == 0o500


def test_clean_fails_for_as_long_as_files_are_left(newcomer, first_run):
    # The first release could leave such a folder, with no run.json.
    (copy := newcomer.clone / ".lab/runs/old-0a1b2c/workspace").mkdir(parents=True)
    newcomer.give_files()
    (copy / "data").mkdir()
    (copy / "data/written-by-root").touch()

    for _ in range(2):
        failed = newcomer.type(f"DOCKER_HOST=unix:///nowhere {LAB} clean")
        assert failed.returncode == 3, failed.stdout
        assert "files are left in .lab/runs/old-0a1b2c/workspace" in failed.stdout
    cleaned = newcomer.type(f"{LAB} clean")

    assert (cleaned.returncode, cleaned.stdout) == (0, "Removed old-0a1b2c\n")
    assert not copy.exists()


def test_a_user_with_no_passwd_entry_is_told_before_the_apply(newcomer, first_run):
    known = {user.pw_uid for user in pwd.getpwall()}
    stranger = replace(newcomer, user_id=next(n for n in itertools.count(50_000) if n not in known))
    shutil.rmtree(newcomer.clone / ".lab", ignore_errors=True)
    stranger.give_files()
    try:
        run, doctor = stranger.type(f"{LAB} run upload"), stranger.type(f"{LAB} doctor")
    finally:
        newcomer.give_files()

    assert (run.returncode, doctor.returncode) == (3, 3), run.stdout + doctor.stdout
    for output in (run.stdout, doctor.stdout):
        assert f"the user id {stranger.user_id} has no entry in /etc/passwd" in output
    assert not list(newcomer.clone.glob(".lab/runs/*/*.log"))
