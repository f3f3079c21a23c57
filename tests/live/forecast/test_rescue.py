"""Saving what is at risk, and putting it back after a real apply."""

import hashlib
import itertools
import json
import resource
import subprocess
import sys
import tarfile

import pytest

from tests.driver import wait_until
from tests.live.forecast.engine_proxy import asks, engine_proxy
from tests.live.forecast.stack import container, mounted_at, upload, volume

SAVE = ("--save", "rescue")
MEGABYTE = 1 << 20
UPLOADING = container(body=upload("/etc/app.conf", "release ${var.rev}"))
REPLACED_VOLUME = volume('labels {\n  label = "rev"\n  value = var.rev\n}')
ODD_FILES = r"""
mkdir -m 750 private
echo mine > private/key; chmod 640 private/key; chown -R 1234:5678 private
echo program > tool; chmod 4755 tool; ln tool same-tool
ln -s private/key link; ln -s /nowhere dangling; chown -h 1234:5678 dangling
echo latin > "$(printf 'caf\351')"
"""
LISTING = """
find . -mindepth 1 | sort | while read -r path; do
  stat -c '%N %F %a %u:%g' "$path"
  if [ -f "$path" ]; then stat -c %h "$path"; cat "$path"; fi
done
"""


def restore(stack, *arguments, code=0):
    """With -I and -S, as a user's own python3 has none of the lab's packages."""
    done = subprocess.run(
        [sys.executable, "-I", "-S", "rescue/restore.py", *arguments],
        cwd=stack.folder,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    assert done.returncode == code, done.stdout + done.stderr
    return done.stderr + done.stdout


def archive_of(stack, ending=".tar"):
    return stack.folder / "rescue" / (stack.name("app") + ending)


def save_and_apply(stack):
    stack.set(rev=2)
    forecast = stack.forecast(*SAVE)
    assert forecast.code == 1, forecast
    stack.apply()
    return forecast


def at_the_saving(app, act):
    """The forecast exports the container once, and the saving exports it again."""
    exports = itertools.count(1)
    return lambda url: act() if asks(url, app, "export") and next(exports) == 2 else None


@pytest.mark.quick
def test_what_was_lost_is_put_back_and_what_differs_only_on_request(stack):
    stack.create(UPLOADING)
    stack.sh("echo mine | tee /note /etc/app.conf")

    def files():
        return stack.read("/note"), stack.read("/etc/app.conf")

    forecast = save_and_apply(stack)

    assert "After the apply, run: lab restore rescue\nThe files were saved at " in forecast.screen
    assert forecast.document["restore_command"] == "python3 rescue/restore.py"
    assert stack.folder / forecast.host()["saved"] == archive_of(stack)
    saved = {file.name for file in (stack.folder / "rescue").iterdir()}
    archives = {archive_of(stack, ending).name for ending in (".tar", ".tar.index.jsonl")}
    assert saved == {*archives, "restore.py", "rescue.json"}
    assert stack.name("app") in str(json.loads((stack.folder / "rescue/rescue.json").read_text()))
    assert "/note" in restore(stack, "--dry-run")
    assert files() == (None, "release 2")
    restore(stack)
    assert files() == ("mine\n", "release 2")
    restore(stack, "--all")
    assert files() == ("mine\n", "mine\n")


def test_an_archive_can_be_put_into_another_container(stack):
    stack.create(container() + container("other", env="[]"))
    stack.sh("echo mine > /note")
    save_and_apply(stack)

    restore(stack, archive_of(stack).name, "--into", stack.name("other"))

    assert (stack.read("/note", "other"), stack.read("/note")) == ("mine\n", None)


def test_the_data_of_a_read_only_container_comes_back(stack):
    stack.create(container(body='read_only = true\nvolumes { container_path = "/data" }'))
    stack.sh("mkdir /data/db; echo mine > /data/db/table")
    save_and_apply(stack)
    assert stack.read("/data/db/table") is None

    restore(stack)

    assert stack.read("/data/db/table") == "mine\n"


def test_modes_owners_links_and_odd_names_come_back_to_a_container(stack):
    stack.create(container())
    before = stack.sh(f"mkdir /app; cd /app; {ODD_FILES} {LISTING}")
    save_and_apply(stack)
    assert stack.read("/app/tool") is None

    restore(stack)

    assert stack.sh(f"cd /app; {LISTING}") == before


def test_modes_owners_links_and_odd_names_come_back_to_a_replaced_volume(stack):
    stack.create(REPLACED_VOLUME + container(body="read_only = true\n" + mounted_at("/data")))
    before = stack.sh(f"cd /data; {ODD_FILES} {LISTING}")
    save_and_apply(stack)
    assert stack.sh("ls -A /data") == ""
    assert (stack.folder / f"rescue/volume.{stack.name('data')}.tar").exists()

    restore(stack)

    assert stack.sh(f"cd /data; {LISTING}") == before


def test_a_replaced_volume_that_no_container_mounts_comes_back(stack, client, tiny_image):
    def in_the_volume(script):
        mounts = [f"{stack.name('data')}:/data"]
        return client.containers.run(
            tiny_image,
            ["sh", "-c", script],
            name=stack.name("visitor"),
            volumes=mounts,
            remove=True,
        )

    stack.create(REPLACED_VOLUME)
    in_the_volume("echo mine > /data/note")
    save_and_apply(stack)
    assert in_the_volume("ls -A /data") == b""

    restore(stack)

    assert in_the_volume("cat /data/note") == b"mine\n"


def test_a_sparse_file_stays_sparse(stack, tmp_path):
    stack.create(container(image='"@NODE@"'))
    digest = stack.sh(
        """
        echo start > /disk.img
        echo middle | dd of=/disk.img bs=1M seek=30 conv=notrunc status=none
        truncate --size 64M /disk.img
        sha256sum /disk.img
        """
    ).split()[0]
    save_and_apply(stack)

    subprocess.run(["tar", "-xf", archive_of(stack), "-C", tmp_path, "disk.img"], check=True)
    assert hashlib.sha256((tmp_path / "disk.img").read_bytes()).hexdigest() == digest
    assert archive_of(stack).stat().st_size < 4 * MEGABYTE
    restore(stack)
    assert stack.sh("sha256sum /disk.img").split()[0] == digest
    assert int(stack.sh("du --block-size 1 /disk.img").split()[0]) < 4 * MEGABYTE


def test_a_file_that_vanishes_before_it_is_saved_is_named_and_nothing_counts_as_saved(stack):
    stack.create(container())
    stack.sh("echo mine | tee /note /current.log")
    stack.plan("-var=rev=2")

    def rotate():
        stack.sh("mv /current.log /rotated.log")

    with engine_proxy(at_the_saving(stack.container(), rotate)) as env:
        forecast = stack.forecast("--plan", "plan.json", *SAVE, env=env)

    assert stack.read("/rotated.log") == "mine\n"
    assert (forecast.code, forecast.host()["saved"]) == (3, None)
    # The file's row in the forecast does not say that the saving missed it.
    lines = [line for line in forecast.screen.splitlines() if line.split()[:1] != ["lost"]]
    assert "/current.log" in "\n".join(lines)
    assert not archive_of(stack).exists()
    with tarfile.open(archive_of(stack, ".incomplete.tar")) as archive:
        assert archive.extractfile("note").read() == b"mine\n"


def test_a_save_that_is_killed_leaves_no_archive_under_the_final_name(stack):
    stack.create(container())
    stack.sh("mkdir /data; for n in $(seq 32); do head -c 1000000 /dev/urandom > /data/$n; done")
    stack.plan("-var=rev=2")

    def is_under_way():
        return any(file.stat().st_size > MEGABYTE for file in stack.folder.glob("rescue/*/archive"))

    # The export stalls halfway, so the saving cannot end before the signal comes.
    with engine_proxy(at_the_saving(stack.container(), lambda: 16 * MEGABYTE)) as env:
        process = stack.start("--plan", "plan.json", *SAVE, env=env)
        try:
            wait_until(lambda: is_under_way() or process.poll() is not None)
        finally:
            process.kill()
            killed = stack.finish(process)
            stack.project.lab("clean", env=env)

    assert killed.code == -9, killed
    assert not archive_of(stack).exists()


def test_a_disk_that_refuses_the_archive_does_not_cost_the_forecast(stack):
    stack.create(UPLOADING)
    stack.sh(f"yes | head -c {30 * MEGABYTE} > /big")
    stack.set(rev=2)
    stack.terraform("plan", "-out=next.plan")

    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20 * MEGABYTE, 20 * MEGABYTE))

    command = [sys.executable, "-m", "lab", "forecast", "tf/next.plan", *SAVE]
    done = subprocess.run(
        command, cwd=stack.folder, capture_output=True, text=True, preexec_fn=limit_file_size
    )

    assert (done.returncode, "/big" in done.stdout) == (3, True), done.stderr
    assert "was not saved: cannot write to rescue: File too large" in done.stderr
    assert [file.name for file in (stack.folder / "rescue").iterdir()] == ["rescue.json"]
    assert not json.loads((stack.folder / "rescue/rescue.json").read_text())["is_complete"]
    assert stack.forecast("--plan", "tf/next.plan", *SAVE).host()["saved"]
