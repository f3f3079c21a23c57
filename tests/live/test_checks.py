"""Every kind of check can hold and can fail, on one real host."""

import pytest

from lab.pytest_plugin.fixture import Lab
from lab.workspace.settings import Settings
from tests.driver import ONE_HOST, Project

WEB = "docker_container.web"
PLAYBOOK = """\
- hosts: all
  gather_facts: false
  tasks:
    - name: Write the note
      ansible.builtin.copy: {dest: /etc/note, content: "new\\n"}
    - name: Give up
      ansible.builtin.fail: {msg: no luck}
      when: give_up is defined
"""
NOTE = {"file": "site.yml", "check": True}


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("checks"))
    project.write("tf/main.tf", ONE_HOST + 'output "sizes" { value = { web = 2 } }\n')
    project.write("site.yml", PLAYBOOK)
    lab = Lab(project.folder / "checks.py", project.folder, Settings())
    try:
        lab.start("tf")
        lab.step("apply", id="first")
        lab.step("exec", command="echo 古い > /etc/note; ln -s /nowhere /etc/link")
        yield lab
    finally:
        lab.close()


def failure(lab, kind, fields):
    with pytest.raises(pytest.fail.Exception) as raised:
        lab.step(kind, **fields)
    return str(raised.value)


def file(rules, path="/etc/note"):
    return {"files": {path: rules}}


def field(rules, path="Config.Cmd[0]"):
    return {"fields": {path: rules}}


# The kind of step, fields that hold, fields that do not, and what is found then.
PAIRS = [
    ("probe", file("present"), file("absent"), "present"),
    ("probe", file("absent", "/none"), file({"lacks": "x"}, "/none"), "absent"),
    ("probe", file({"type": "link"}, "/etc/link"), file("absent", "/etc/link"), "present"),
    ("probe", file({"content": "古い\n"}), file({"content": "古い"}), '"古い\\n"'),
    ("probe", file({"contains": "古"}), file({"contains": ["古", "新"]}), '"古い\\n"'),
    ("probe", file({"lacks": "新"}), file({"lacks": "古"}), '"古い\\n"'),
    ("probe", file({"matches": "^..$"}), file({"matches": "^.$"}), '"古い\\n"'),
    ("probe", file({"mode": "644"}), file({"mode": "0600"}), "mode 0644"),
    ("probe", file({"owner": "root"}), file({"owner": "ansible"}), "owner root"),
    ("probe", file({"group": "root"}), file({"group": "ansible"}), "group root"),
    ("probe", file({"type": "file"}), file({"type": "directory"}), "a file"),
    ("probe", file({"type": "directory"}, "/etc"), file({"lacks": "x"}, "/etc"), "something else"),
    ("probe", {"packages": {"nginx": "absent"}}, {"packages": {"nginx": "present"}}, "absent"),
    (
        "probe",
        {"packages": {"sudo": {"version": "1."}}},
        {"packages": {"sudo": {"version": "7"}}},
        "1.",
    ),
    ("probe", {"users": {"bob": "absent"}}, {"users": {"ansible": "absent"}}, "present"),
    (
        "probe",
        {"users": {"root": {"home": "/root"}}},
        {"users": {"root": {"home": "/"}}},
        "home /root",
    ),
    (
        "probe",
        {"users": {"root": {"shell": "/bin/bash"}}},
        {"users": {"root": {"shell": "x"}}},
        "shell",
    ),
    (
        "probe",
        {"users": {"root": {"groups": "root"}}},
        {"users": {"root": {"groups": "x"}}},
        "in root",
    ),
    (
        "probe",
        {"sockets": {"tcp://0.0.0.0:22": "listening"}},
        {"sockets": {"tcp://80": "listening"}},
        "closed",
    ),
    ("probe", {"processes": {"sshd": "running"}}, {"processes": {"nginx": "running"}}, "absent"),
    ("probe", {"commands": {"exit 3": {"exit": 3}}}, {"commands": {"exit 3": {}}}, "exit code 3"),
    (
        "probe",
        {"commands": {"echo 1": {"stdout": 1}}},
        {"commands": {"echo a": {"stdout": "b"}}},
        '"a"',
    ),
    (
        "probe",
        {"commands": {"true": {"stderr": ""}}},
        {"commands": {"echo a >&2": {"stderr": ""}}},
        '"a"',
    ),
    ("exec", {"command": "true"}, {"command": "echo no >&2; exit 4"}, "exit code 4 no"),
    ("inspect", field("/usr/sbin/sshd"), field("/bin/sh"), '"/usr/sbin/sshd"'),
    ("inspect", field("absent", "Config.Healthcheck"), field("absent"), '"/usr/sbin/sshd"'),
    ("inspect", field({"same_as": "first"}), field({"differs_from": "first"}), '"/usr/sbin/sshd"'),
    ("inspect", field({"lacks": "x"}), field({"lacks": "x"}, "Config.Cmdd"), "absent"),
    ("inspect", field({"absent": False}), field({"same_as": "first"}, "Idd"), "absent"),
    ("inspect", field(True, "State.Running"), field("absent", "Stat.X"), 'there is no "Stat"'),
    ("state", {"resources": {WEB: "present"}}, {"resources": {WEB: "absent"}}, "present"),
    (
        "state",
        {"resources": {"a.b": "absent"}},
        {"resources": {"a.b": "present"}},
        "no such resource",
    ),
    (
        "state",
        {"resources": {WEB: {"tainted": False}}},
        {"resources": {WEB: {"tainted": True}}},
        "not tainted",
    ),
    (
        "state",
        {"resources": {WEB: {"attributes": {"id": {"same_as": "first"}}}}},
        {"resources": {WEB: {"attributes": {"restart": "always"}}}},
        '"no"',
    ),
    ("state", {"outputs": {"sizes.web": 2}}, {"outputs": {"sizes.web": 3}}, "2"),
    ("state", {"text": {"contains": "sshd"}}, {"text": {"lacks": "sshd"}}, "the opposite"),
    ("local", file("present", "main.tf"), file("present", "none"), "absent"),
    ("plan", {"expect": {"summary": {"add": 0}}}, {"expect": {"summary": {"add": 1}}}, "0 to add"),
    (
        "plan",
        {
            "replace": WEB,
            "expect": {"resources": {WEB: {"action": "replace", "reason": "requested"}}},
        },
        {
            "replace": WEB,
            "expect": {"resources": {WEB: {"action": "replace", "reason": "tainted"}}},
        },
        "replace, requested",
    ),
    (
        "plan",
        {"expect": {"resources": {WEB: {"action": "none"}}}},
        {
            "replace": WEB,
            "expect": {"resources": {WEB: {"action": "replace", "order": "create-first"}}},
        },
        "replace, requested, destroy-first",
    ),
    ("apply", {}, {"expect": {"fails": {"matching": "anything"}}}, "it succeeded"),
    (
        "playbook",
        NOTE | {"expect": {"changed": {"web": 1}, "changed_tasks": ["Write the note"]}},
        NOTE | {"expect": {"changed": 0}},
        '1 changed: "Write the note"',
    ),
    (
        "playbook",
        NOTE | {"expect": {"diff": {"contains": ["-古い", "+new"]}}},
        NOTE | {"expect": {"diff": {"lacks": "+new"}}},
        '"--- before',
    ),
    (
        "playbook",
        NOTE | {"vars": {"give_up": 1}, "expect": {"fails": {"matching": "no luck"}}},
        NOTE | {"vars": {"give_up": 1}},
        'task "Give up" failed: no luck',
    ),
]


@pytest.mark.parametrize(("kind", "holding", "failing", "found"), PAIRS)
def test_a_check_holds_and_fails(host, kind, holding, failing, found):
    assert host.step(kind, **holding)["status"] == "passed"
    assert f"\n  found     {found}" in failure(host, kind, failing)


@pytest.mark.parametrize(
    ("kind", "fields", "found"),
    [
        ("playbook", NOTE | {"expect": {"changed_tasks": []}}, '["Write the note"]'),
        (
            "playbook",
            NOTE | {"expect": {"changed": {"db": 1}}},
            "the playbook reached no host with this name",
        ),
        ("playbook", NOTE | {"expect": {"unreachable": "web"}}, "none"),
        (
            "playbook",
            NOTE | {"vars": {"give_up": 1}, "expect": {"fails": {"matching": "x y"}}},
            "task",
        ),
        ("destroy", {"expect": {"summary": {"destroy": 0}}}, "0 to add, 0 to change, 2 to destroy"),
    ],
)
def test_a_check_fails_and_changes_nothing(host, kind, fields, found):
    assert f"\n  found     {found}" in failure(host, kind, fields)
    assert host.hosts()["web"].file("/etc/note").content_string == "古い\n"


@pytest.mark.parametrize(
    ("kind", "fields", "message"),
    [
        ("probe", {"hosts": "wbe"} | file("present"), 'unknown host "wbe". Choose from: web.'),
        ("plan", {"replace": "docker_container.db"}, "there is no instance docker_container.db"),
        (
            "plan",
            {"cases": [{"when": {"docker": "<1"}, "expect": {"summary": {"add": 0}}}]},
            "0 cases fit",
        ),
        (
            "plan",
            {"cases": [{"when": {"doker": "<1"}, "expect": {"summary": {"add": 0}}}]},
            'mean "docker"',
        ),
        ("playbook", NOTE | {"tags": "none"}, "has no task with the tags none"),
        ("lock", {"action": "release"}, "must alternate"),
    ],
)
def test_a_step_that_names_nothing_is_an_error(host, kind, fields, message):
    assert message in failure(host, kind, fields)
