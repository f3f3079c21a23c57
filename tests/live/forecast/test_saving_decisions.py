"""What a save decides about each path, and what a second run of it may replace."""

import base64
import os
import struct

import pytest

from lab.rescue.folder import Rescue
from tests.live.forecast.engine_proxy import asks, engine_proxy
from tests.live.forecast.stack import container, mounted_at, upload, volume

SAVE = ("--plan", "plan.json", "--save", "rescue")
REPLACED_VOLUME = volume('labels {\n  label = "rev"\n  value = var.rev\n}')
START_UP = """
command = ["sh", "-c", <<-SH
  echo "release $REV" > /generated; head -c 9 /dev/urandom > /key; echo $$ $REV > /tmp/app.pid
  exec sleep 86400
SH
]
"""
PLAYBOOK = """
- hosts: all
  gather_facts: false
  tasks:
    - ansible.builtin.template: {src: "{{ item }}.j2", dest: "/srv/{{ item }}", mode: "0644"}
      loop: [edited.conf, changed.conf]
"""
# Read and write for the owner, and read for the user 1234 and the group.
ACL = struct.pack("<I" + "HHi" * 5, 2, 1, 6, -1, 2, 4, 1234, 4, 4, -1, 16, 4, -1, 32, 0, -1)


def saved(stack, kind="container"):
    rescue = Rescue.open(stack.folder / "rescue")
    (archive,) = [one for one in rescue.manifest.archives if one.kind == kind]
    return rescue.manifest, archive, {one.path: one for one in rescue.paths(archive)}


def test_a_hand_edit_is_told_from_a_file_that_is_meant_to_change(stack):
    uploads = upload("/same.conf", "same") + upload("/new.conf", "release ${var.rev}")
    stack.create(container(body=START_UP + uploads))
    stack.sh("echo mine | tee /same.conf /new.conf /note; ln /note /other-name; rm /bin/vi")
    stack.sh("echo '10.1.2.3 db db.internal' >> /etc/hosts")
    stack.plan("-var=rev=2")

    assert stack.forecast(*SAVE, "--rehearse").code == 1

    _, archive, paths = saved(stack)
    assert {path: one.action for path, one in paths.items() if one.type == "file"} == {
        **dict.fromkeys(["/same.conf", "/note", "/other-name", "/key"], "put-back"),
        **dict.fromkeys(["/new.conf", "/generated"], "keep-both"),
        **dict.fromkeys(["/etc/hosts", "/tmp/app.pid"], "leave-out"),
    }
    assert "cannot tell" in paths["/key"].reason
    assert paths["/note"].sha256 == paths["/other-name"].sha256 != ""
    assert paths["/etc/hosts"].lines == ["10.1.2.3 db db.internal"]
    assert 'host = "db.internal"\n  ip   = "10.1.2.3"' in paths["/etc/hosts"].advice
    assert (archive.old.id, archive.deleted) == (stack.container().id, ("/bin/vi",))


@pytest.mark.thorough
def test_the_playbook_is_recorded_with_its_evidence_and_attributes_are_saved(stack):
    stack.write("site.yml", PLAYBOOK)
    stack.write("hosts.ini", "web ansible_host=@app@\n")
    stack.write("templates/edited.conf.j2", "workers two\n")
    stack.create(REPLACED_VOLUME + container(body=mounted_at("/data"), image='"@NODE@"'))
    stack.sh("echo workers eight > /srv/edited.conf; echo port 80 > /srv/changed.conf")
    attributes = {"user.origin": b"\xff\0", "system.posix_acl_access": ACL}
    for path in ("/srv/tagged", "/data/tagged"):
        script = f"import os; [os.setxattr('{path}', *one) for one in {attributes!r}.items()]"
        stack.sh(f"touch {path}")
        assert stack.container().exec_run(["python3", "-c", script]).exit_code == 0
    stack.write("templates/changed.conf.j2", "port {{ port }}\n")
    stack.plan("-var=rev=2")
    played = ("--playbook", "site.yml", "-i", "hosts.ini", "-e", "port=81 token='top secret=x'")

    forecast = stack.forecast(*SAVE, *played)

    assert forecast.code == 1, forecast
    manifest, archive, paths = saved(stack)
    edited, changed = paths["/srv/edited.conf"], paths["/srv/changed.conf"]
    assert (edited.action, "older than the old host" in edited.reason) == ("put-back", True)
    assert (changed.action, "changed.conf.j2 has a later" in changed.reason) == ("keep-both", True)
    assert (archive.inventory_hosts, manifest.ansible.literal_variables) == (
        ("web",),
        ("port", "token"),
    )
    assert "secret" not in (stack.folder / "rescue/rescue.json").read_text()
    if os.geteuid() == 0:
        expected = {name: base64.b64encode(value).decode() for name, value in attributes.items()}
        tagged = paths["/srv/tagged"], paths["/data/tagged"], saved(stack, "volume")[2]["/tagged"]
        assert [one.attributes for one in tagged] == [expected] * 3
    else:
        assert "no ACLs" in forecast.warnings


@pytest.mark.thorough
def test_a_second_run_finishes_a_killed_save_but_not_after_the_apply(stack):
    def killed(*options):
        """Kill the save when it has finished the first container, and asks for the second."""

        def kill(url):
            if list(stack.folder.glob(f"{options[-1]}/*.tar")) and asks(url, second, "export"):
                process.kill()

        with engine_proxy(kill) as env:
            process = stack.start(*options, env=env)
            assert stack.finish(process).code == -9

    stack.create(container() + container("other"))
    second = stack.container("other")
    for label in ("app", "other"):
        stack.sh("echo old > /note", label)
    stack.plan("-var=rev=2")
    killed(*SAVE)
    killed(*SAVE[:-1], "late")
    assert not Rescue.open(stack.folder / "rescue").manifest.is_complete
    stack.sh("echo newer > /note")
    (stack.folder / "rescue/mine.txt").write_text("mine")

    finished, again = stack.forecast(*SAVE), stack.forecast(*SAVE)
    stack.apply("-var=rev=2")
    stack.sh("echo after > /note")
    stack.plan("-var=rev=3")
    late = stack.forecast(*SAVE[:-1], "late")

    def notes(folder):
        rescue = Rescue.open(stack.folder / folder)
        found = (rescue.contents(archive) for archive in rescue.manifest.archives)
        return [content.read() for one in found for _, _, content in one]

    assert (finished.code, again.code, late.code) == (1, 2, 3), (finished, again, late)
    assert (notes("rescue"), notes("late")) == ([b"newer\n", b"old\n"], [b"old\n"])
    assert len(list(stack.folder.glob("rescue/*"))) == 7
    assert "the apply may have happened" in late.document["error"]


def test_several_plans_share_one_rescue(stack):
    stack.create(container() + container("other"))
    for label in ("app", "other"):
        stack.sh("echo mine > /note", label)
        stack.plan(f"-replace=docker_container.{label}")
        (stack.folder / "plan.json").rename(stack.folder / f"{label}.json")

    forecast = stack.forecast("--plan", "app.json", "--plan", "other.json", "--save", "rescue")

    manifest = Rescue.open(stack.folder / "rescue").manifest
    assert (forecast.code, manifest.is_complete) == (1, True), forecast
    assert [(one.plan, one.address) for one in manifest.archives] == [
        ("app.json", "docker_container.app"),
        ("other.json", "docker_container.other"),
    ]
