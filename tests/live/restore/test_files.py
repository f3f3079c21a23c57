"""`lab restore` of files, after real applies."""

import json
import signal

import jsonschema
import pytest

from lab import bundled
from tests.driver import wait_until
from tests.live.forecast.stack import container, mounted_at, upload, volume
from tests.live.restore.commands import (
    QUICK_STOP,
    copied,
    journal,
    restore,
    save,
    save_and_apply,
)
from tests.terminal import Terminal

FILES = r"""
mkdir -p TOP/sub TOP/empty; cd TOP
echo one > 'sub/日本語 100%'; echo two > "$(printf 'caf\351')"; : > nothing
echo tool > tool; chown 12:34 tool sub; chmod 4750 tool; ln tool sub/same
ln -s ../missing sub/link; mkfifo pipe; chmod 1777 empty
"""
LISTING = """
cd TOP; find . | sort | while read -r path; do
  stat -c '%N %F %a %u:%g' "$path"; [ ! -f "$path" ] || { md5sum < "$path"; stat -c %h "$path"; }
done
"""
STARTS = 'command = ["sh", "-c", "SCRIPT; touch /tmp/up; exec sleep 86400"]\n' + QUICK_STOP
RENAMED_VOLUME = 'resource "docker_volume" "data" {\n  name = var.rev == 1 ? "@a@" : "@b@"\n}\n'


def starting_with(script):
    return STARTS.replace("SCRIPT", script)


def wait_for_start(stack):
    wait_until(lambda: stack.read("/tmp/up") is not None)


@pytest.mark.slow
def test_files_of_every_kind_come_back_and_a_second_run_rolls_nothing_back(stack):
    stack.create(container(body=QUICK_STOP))
    stack.sh(FILES.replace("TOP", "/srv") + "echo edited >> /etc/group")
    before = stack.sh(LISTING.replace("TOP", "/srv"))
    save(stack)

    early = restore(stack)
    assert early.code == 1
    assert "apply" in early.host["problem"]

    stack.apply("../saved.plan")
    stack.sh("mkdir /srv; echo after the apply > /srv/tool")
    dry = restore(stack, "--dry-run")
    assert (dry.code, dry.outcomes["/srv/tool"]) == (0, "to-restore")
    assert stack.read("/srv/tool") == "after the apply\n"

    restored = restore(stack)
    assert restored.code == 0
    assert stack.sh(LISTING.replace("TOP", "/srv")) == before
    assert stack.read("/etc/group").endswith("edited\n")
    assert copied(stack, *restored.host["copies"], "srv/tool") == "after the apply\n"
    schema = json.loads((bundled.ROOT / "docs/schemas/restore.json").read_text())
    jsonschema.validate(restored.document, schema)

    stack.sh("echo later > /srv/nothing")
    started = stack.container().attrs["State"]["StartedAt"]
    again = restore(stack)
    assert (again.code, again.outcomes) == (0, {"/srv/nothing": "changed-since"})
    assert stack.read("/srv/nothing") == "later\n"
    assert stack.container().attrs["State"]["StartedAt"] == started


@pytest.mark.thorough
def test_a_renamed_volume_of_a_read_only_container_comes_back_with_its_holes(stack):
    stack.create(
        RENAMED_VOLUME + container(body=QUICK_STOP + "read_only = true" + mounted_at("/d"))
    )
    stack.sh(FILES.replace("TOP", "/d") + "truncate -s 64M holes; echo end >> holes; chown 7 /d")
    before = stack.sh(LISTING.replace("TOP", "/d"))
    save_and_apply(stack)

    restored = restore(stack)

    assert restored.code == 0
    assert stack.sh(LISTING.replace("TOP", "/d")) == before
    assert int(stack.sh("du -k /d/holes").split()[0]) < 1024
    assert [
        c.name for c in stack.client.containers.list(all=True, filters={"volume": stack.name("b")})
    ] == [stack.name("app")]


@pytest.mark.thorough
def test_a_sparse_file_on_the_own_disk_keeps_its_holes(stack):
    stack.create(container(body=QUICK_STOP))
    before = stack.sh("truncate -s 64M /holes; echo end >> /holes; md5sum /holes")
    save_and_apply(stack)

    assert restore(stack).code == 0
    assert stack.sh("md5sum /holes") == before
    assert int(stack.sh("du -k /holes").split()[0]) < 1024


@pytest.mark.thorough
def test_a_volume_that_keeps_its_name_is_restored_only_once_it_has_been_replaced(stack):
    labels = 'labels {\n  label = "rev"\n  value = var.rev\n}'
    stack.create(volume(labels) + container(body=QUICK_STOP + mounted_at("/d")))
    stack.sh("echo saved > /d/file")
    save(stack)
    stack.sh("echo newer > /d/file; touch /d/more")

    assert restore(stack).code == 1
    assert stack.read("/d/file") == "newer\n"

    stack.apply("../saved.plan")
    assert restore(stack).code == 0
    assert stack.read("/d/file") == "saved\n"


@pytest.mark.thorough
def test_a_lone_name_that_is_not_utf8_comes_back_in_a_volume(stack):
    stack.create(RENAMED_VOLUME + container(body=QUICK_STOP + mounted_at("/d")))
    stack.sh(r"""echo saved > "/d/$(printf 'caf\351')" """)
    save_and_apply(stack)

    assert restore(stack).code == 0
    assert stack.sh("cat /d/caf*") == "saved\n"


@pytest.mark.thorough
def test_an_edited_upload_stays_and_the_difference_is_shown_only_on_request(stack):
    stack.create(container(body=QUICK_STOP + upload("/app.conf", "release ${var.rev}\\n")))
    stack.sh("echo by hand >> /app.conf; echo '10.1.2.3 db' >> /etc/hosts")
    save_and_apply(stack)

    plain, with_diff = restore(stack), restore(stack, "--diff")

    assert (plain.code, plain.outcomes["/app.conf"]) == (0, "kept-both")
    assert "by hand" not in plain.screen + json.dumps(plain.document)
    assert 'ip   = "10.1.2.3"' in plain.screen
    assert "-by hand" in with_diff.screen
    assert stack.read("/app.conf") == "release 2\n"

    forced = restore(stack, "--overwrite", "--path", "/app.conf")
    assert stack.read("/app.conf") == "release 1\nby hand\n"
    assert copied(stack, *forced.host["copies"], "app.conf") == "release 2\n"


@pytest.mark.thorough
def test_what_a_restart_undoes_is_not_back(stack):
    stack.create(
        container(body=starting_with("echo default > /conf; rm -f /swept; echo up >> /log"))
    )
    wait_for_start(stack)
    stack.sh("echo edited > /conf; echo data > /swept; echo event >> /log; echo data > /kept")
    save_and_apply(stack)
    wait_for_start(stack)

    restored = restore(stack)

    assert restored.code == 1
    assert [restored.outcomes[p] for p in ("/conf", "/swept", "/log")] == [
        "not-back",
        "not-back",
        "changed-since",
    ]
    assert stack.read("/log") == "up\nevent\nup\n"
    assert restore(stack).code == 1
    assert restore(stack, "--exclude", "/conf", "--exclude", "/swept").code == 0


@pytest.mark.thorough
@pytest.mark.parametrize("body", ["rm = true", 'ports {\n internal = 80\n ip = "127.0.0.1"\n}'])
def test_a_container_that_a_restart_would_harm_is_not_restarted(stack, body):
    stack.create(container(body=QUICK_STOP + body))
    stack.sh("echo data > /file")
    save_and_apply(stack)
    started = stack.container().attrs["State"]["StartedAt"]

    restored = restore(stack)

    assert (restored.code, stack.read("/file")) == (0, "data\n")
    assert "is not restarted" in restored.screen
    assert stack.container().attrs["State"]["StartedAt"] == started


@pytest.mark.thorough
def test_a_tmpfs_volume_is_not_emptied_by_a_restart(stack):
    in_memory = volume('driver_opts = { type = "tmpfs", device = "tmpfs" }')
    stack.create(in_memory + container(body=QUICK_STOP + mounted_at("/d")))
    stack.sh("echo saved > /d/file")
    save_and_apply(stack)
    stack.sh("echo later > /d/other")

    assert restore(stack).code == 0
    assert (stack.read("/d/file"), stack.read("/d/other")) == ("saved\n", "later\n")


@pytest.mark.thorough
def test_a_volume_that_is_mounted_through_a_link_in_a_read_only_container(stack):
    # Debian's /lib is a link to usr/lib.
    body = QUICK_STOP + 'command = ["sleep", "86400"]\nread_only = true' + mounted_at("/lib/d")
    stack.create(RENAMED_VOLUME + container(body=body, image='"@NODE@"'))
    stack.sh("echo saved > /usr/lib/d/file")
    save_and_apply(stack)

    assert restore(stack).code == 0
    assert stack.read("/usr/lib/d/file") == "saved\n"


@pytest.mark.thorough
def test_a_name_that_only_the_apply_decides_comes_from_the_state_or_from_into(stack):
    stack.create(
        'resource "terraform_data" "name" { input = var.rev == 1 ? "@app@" : "@new@" }\n'
        + container(body=QUICK_STOP).replace('"@app@"', "terraform_data.name.output")
    )
    stack.sh("echo data > /file; echo data > /other")
    save_and_apply(stack)

    assert restore(stack, "--path", "/file").code == 0
    assert (stack.read("/file", "new"), stack.read("/other", "new")) == ("data\n", None)

    (stack.folder / "tf").rename(stack.folder / "moved")
    lost = restore(stack)
    assert lost.code == 1
    assert "--into" in lost.host["problem"]
    assert restore(stack, "--into", stack.name("new")).code == 0
    assert stack.read("/other", "new") == "data\n"


@pytest.mark.thorough
def test_a_mounted_file_a_tmpfs_and_a_folder_in_the_way(stack):
    mounted = stack.write("mounted", "new\n")
    later = f"""
    tmpfs = var.rev == 1 ? {{}} : {{ "/memory" = "" }}
    dynamic "mounts" {{
      for_each = var.rev == 1 ? [] : [1]
      content {{
        type   = "bind"
        source = "{mounted}"
        target = "/conf"
      }}
    }}
    """
    stack.create(container(body=QUICK_STOP + later))
    stack.sh("echo saved > /conf; echo saved > /file; mkdir /memory; echo saved > /memory/file")
    save_and_apply(stack)
    stack.sh("mkdir /file; echo newer > /file/inner")

    restored = restore(stack, "--overwrite")

    assert (restored.code, restored.outcomes["/memory/file"]) == (1, "not-back")
    assert (stack.read("/conf"), stack.read("/file")) == ("saved\n", "saved\n")
    assert copied(stack, *restored.host["copies"], "file/inner") == "newer\n"
    assert copied(stack, *restored.host["copies"], "conf") == "new\n"


@pytest.mark.thorough
def test_attributes_acls_and_capabilities_come_back(stack):
    acl = "02000000 01000600ffffffff 0200040039300000"
    acl += "04000400ffffffff 10000400ffffffff 20000000ffffffff"
    values = {
        "user.origin": "ff00fe",
        "system.posix_acl_access": acl.replace(" ", ""),
        "security.capability": "0100000200040000000000000000000000000000",
    }
    stack.create(RENAMED_VOLUME + container(body=QUICK_STOP + mounted_at("/d"), image='"@NODE@"'))
    for path in ("/d/file", "/file"):
        code = f"for n, v in {values}.items(): os.setxattr('{path}', n, bytes.fromhex(v))"
        stack.sh(f'echo data > {path}; python3 -c "import os\n{code}"')
    save_and_apply(stack)

    restored = restore(stack)

    assert restored.code == 0
    assert "extended attributes" not in restored.screen
    for path in ("/d/file", "/file"):
        code = f"import os; print({{n: os.getxattr('{path}', n).hex() for n in {[*values]}}})"
        assert stack.sh(f'python3 -c "{code}"') == f"{values}\n"


@pytest.mark.thorough
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL], ids=lambda number: number.name)
def test_a_second_run_completes_an_interrupted_one(stack, number):
    stack.create(container(body=QUICK_STOP))
    before = stack.sh("head -c 100000000 /dev/urandom > /large; echo old > /a; md5sum /large /a")
    save_and_apply(stack)
    stack.sh("echo newer > /a")
    first = stack.project.start("restore", "rescue")
    wait_until(lambda: journal(stack).get("begun"))
    first.send_signal(number)

    assert stack.project.finish(first).code != 0
    assert stack.container().status == ("running" if number == signal.SIGINT else "exited")

    second = restore(stack)
    assert second.code == 0
    assert stack.sh("md5sum /large /a") == before
    assert copied(stack, second.host["copies"][0], "a") == "newer\n"


@pytest.mark.thorough
def test_nothing_changes_for_a_damaged_archive_or_a_no_at_the_terminal(stack):
    stack.create(container(body=QUICK_STOP))
    stack.sh("echo precious > /file")
    save_and_apply(stack)
    (archive,) = stack.folder.glob("rescue/*.tar")
    archive.write_bytes((whole := archive.read_bytes()).replace(b"precious", b"tampered"))

    damaged = restore(stack)
    assert damaged.code == 2
    assert "has changed since it was saved" in damaged.screen

    archive.write_bytes(whole)
    for answer, code, content in (("n", 1, None), ("y", 0, "precious\n")):
        terminal = Terminal(stack.project, "restore", "rescue")
        assert "/file" in terminal.read_to(r"Go on\? \[y/N\] ")
        assert (terminal.leave(answer)[0], stack.read("/file")) == (code, content)
