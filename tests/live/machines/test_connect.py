"""`lab forecast --connect`, over real SSH connections."""

import json
import socket
import time

import pytest

from tests.live.machines.ssh_hosts import instance, run_playbook

WEB = "aws_instance.web"
PACKAGE = """
mkdir -p /tmp/p/DEBIAN /tmp/p/usr/share/shop /tmp/p/etc
echo code > /tmp/p/usr/share/shop/code
echo packaged > /tmp/p/etc/shop.conf
echo /etc/shop.conf > /tmp/p/DEBIAN/conffiles
printf 'Package: shop\\nVersion: 1\\nArchitecture: all\\nMaintainer: x\\nDescription: x\\n' \\
  > /tmp/p/DEBIAN/control
dpkg-deb --build /tmp/p /tmp/p.deb
dpkg --install /tmp/p.deb
rm -r /tmp/p /tmp/p.deb
"""


@pytest.mark.quick
def test_changes_are_listed_through_a_bastion_and_reading_changes_nothing(hosts, project):
    hosts.start("bastion")
    hosts.start("web", through="bastion", meanwhile="echo early > /etc/written-during-boot")
    hosts.sh("web", PACKAGE)
    hosts.sh(
        "web",
        """
        echo edited >> /etc/shop.conf
        mkdir /srv/注文; echo 1 > "/srv/注文/$(printf 'a b\\n\\377')"
        cp -p /etc/issue /tmp/issue; echo x >> /etc/issue; touch -r /tmp/issue /etc/issue
        rm /tmp/issue /usr/bin/yes
        chmod 700 /usr/bin/tac
        useradd --create-home alice
        mkdir -p /etc/cron.d
        echo '* * * * * root true' > /etc/cron.d/report
        """,
    )
    hosts.ssh.write_project(project, web=None, bastion=None)
    hosts.plan()
    started = time.time()

    forecast = hosts.forecast("--html=page.html", "--markdown=summary.md")

    assert hosts.changed_since("web", started) == ""
    assert forecast.code == 1, forecast
    assert forecast.at_risk("aws_instance.bastion") == {}
    found = {f["path"]: (f["fate"], f["group"]) for f in forecast.host(WEB)["files"]}
    expected = {
        "/etc/written-during-boot": ("lost", "configuration"),
        "/etc/shop.conf": ("lost", "configuration"),
        "/usr/share/shop/code": ("lost", "packages"),
        "/srv/注文/a b\n\\xff": ("lost", "data"),
        "/etc/issue": ("differs", "configuration"),
        "/usr/bin/yes": ("differs", "packages"),
        "/usr/bin/tac": ("unknown", "data"),
        "/etc/passwd": ("differs", "users"),
        "/etc/cron.d/report": ("lost", "cron"),
        "/etc/ssh/ssh_host_ed25519_key": ("noise", None),
    }
    assert {path: found.get(path) for path in expected} == expected
    assert "Cron jobs" in forecast.screen
    assert "Cron jobs" in (project.folder / "page.html").read_text()
    assert "| lost | `/etc/cron.d/ (2 paths)` " in (project.folder / "summary.md").read_text()


def test_a_machine_that_cannot_be_read_for_certain_is_unknown(hosts, project):
    for name in ("untouched", "other", "unmarked"):
        hosts.start(name)
    hosts.sh("unmarked", "rm -r /var/lib/cloud/instances/*/")
    hosts.ssh.add("stranger", "ansible", hosts.ports["other"])
    watched = socket.create_server(("127.0.0.1", 0))
    hosts.ssh.add("unaffected", "ansible", watched.getsockname()[1])
    names = ("untouched", "other", "unmarked", "stranger", "unaffected")
    hosts.ssh.write_project(project, **dict.fromkeys(names))
    wrong = {name: f"i-{n:017}" for n, name in enumerate(("other", "stranger", "unlisted"))}
    hosts.plan(*(instance(name, id_) for name, id_ in (hosts.ids | wrong).items()))

    with watched:
        forecast = hosts.forecast()
        hosts.plan(instance("untouched", hosts.ids["untouched"]))
        untouched = hosts.forecast()
        watched.setblocking(False)
        with pytest.raises(BlockingIOError):
            watched.accept()

    assert untouched.code == 0, untouched
    for name, reason in {
        "other": f"it is the machine {hosts.ids['other']}",
        "stranger": "Host key verification failed",
        "unlisted": "no host in the inventory",
        "unmarked": "no record of its first boot",
    }.items():
        assert forecast.at_risk(f"aws_instance.{name}") == {"/": "unknown"}
        assert reason in forecast.reason("/", f"aws_instance.{name}")
    for name, advice in {"other": "lab_resource", "stranger": "-m ping"}.items():
        assert advice in forecast.reason("/", f"aws_instance.{name}")


@pytest.mark.thorough
def test_restored_means_that_the_playbook_recreates_the_file_and_a_rescue_returns_the_rest(
    hosts, project
):
    def copy(name, **more):
        return {"copy": {"dest": f"/etc/{name}", "content": name, **more}}

    project.write("files/site/a/index.html", "page")
    project.write("plain.j2", "{{ port }} on {{ ansible_facts['os_family'] }}")
    project.write("indirect.j2", "{{ listen }}")
    tasks = [
        copy("whole"),
        {**copy("secret", mode="0600"), "no_log": True},
        {"template": {"src": "plain.j2", "dest": "/etc/plain"}},
        {"copy": {"src": "site", "dest": "/srv/"}},
        copy("once", force=False),
        copy("chmodded"),
        copy("edited"),
        {"copy": {"dest": "/srv/by-hand/file", "content": "x"}, "ignore_errors": True},
        {"template": {"src": "indirect.j2", "dest": "/etc/fact"}},
        {"stat": {"path": "/srv/by-hand"}, "register": "seen", "check_mode": False},
        {**copy("conditional"), "when": "seen.stat.exists"},
        copy("via-link", follow=True),
        copy("commanded"),
        {"shell": "test -s /etc/commanded"},
        {"lineinfile": {"path": "/etc/line", "line": "a", "create": True}},
        {"command": {"cmd": "touch /etc/created", "creates": "/etc/created"}},
        {"stat": {"path": "/srv/by-hand"}, "register": "late"},
        {"meta": "end_host", "when": "not late.stat.exists"},
        copy("after-end"),
    ]
    variables = {"port": 80, "listen": "{{ ansible_facts.hostname }}"}
    play = {"hosts": "web", "become": True, "vars": variables, "tasks": tasks}
    project.write("site.yml", json.dumps([play]))
    hosts.start("web")
    hosts.ssh.write_project(project, web=None)
    hosts.sh("web", "mkdir /srv/by-hand; touch /opt/target; ln -s /opt/target /etc/via-link")
    assert (played := run_playbook(project, "site.yml")).returncode == 0, played.stdout
    hosts.sh(
        "web",
        """
        echo mine | tee -a /etc/once /etc/edited /etc/line /etc/issue
        chmod 600 /etc/chmodded
        head -c 20000000 /dev/urandom > /srv/large; ln /srv/large /srv/linked
        ln -s large "/srv/-注 $(printf '\\377')"; chown -h ansible /srv/-*
        """,
    )
    hosts.plan()
    describe = (
        "cd /; find etc/whole etc/secret etc/plain etc/once etc/chmodded etc/edited etc/fact "
        "etc/conditional etc/line etc/created etc/issue srv/* -printf '/%p\\t%m %u %n %l ' "
        "\\( -type f -exec sh -c 'md5sum < \"$0\"' {} \\; -o -printf '\\n' \\) 2>/dev/null || true"
    )

    def files():
        return dict(line.split("\t") for line in hosts.sh("web", describe).splitlines())

    before = files()
    forecast = hosts.forecast("--playbook=site.yml", "--save=rescue", "--diff")
    hosts.start("web")
    run_playbook(project, "site.yml")
    after_playbook = files()
    restored = run_playbook(project, "rescue/restore.yml")
    after_rescue = files()
    overwritten = run_playbook(project, "rescue/restore.yml", "-e", "overwrite=true")

    called_restored = {path for path, fate in forecast.fates(WEB).items() if fate == "restored"}
    assert called_restored == {
        *("/etc/whole", "/etc/secret", "/etc/plain"),
        *("/srv/site", "/srv/site/a", "/srv/site/a/index.html"),
    }, forecast
    assert all(after_playbook[path] == before[path] for path in called_restored)
    assert "the fact hostname" in forecast.reason("/etc/fact", WEB)
    assert "\n-mine" in next(
        file["diff"] for file in forecast.host(WEB)["files"] if file["path"] == "/etc/line"
    ).replace("-a\n", "")
    assert (
        forecast.document["restore_command"] == "ansible-playbook -i hosts.yml rescue/restore.yml"
    )
    assert (restored.returncode, overwritten.returncode) == (2, 0), overwritten.stdout
    assert (
        "/etc/edited: another version" in restored.stdout.partition("Say what was not restored")[2]
    )
    assert after_rescue == before | after_playbook
    assert files() == before


def test_a_task_that_would_really_act_is_refused(hosts, project):
    hosts.start("web")
    hosts.ssh.write_project(project, web=None)
    hosts.plan()
    project.write(
        "site.yml",
        """\
        - hosts: all
          gather_facts: false
          tasks:
            - check_mode: "{{ 1 == 2 }}"
              ignore_errors: true
              block:
                - command: touch /tmp/acted
        """,
    )

    forecast = hosts.forecast("--playbook=site.yml", "--allow-unconfined")

    assert forecast.code == 2, forecast
    assert "site.yml:7: this task would really run" in forecast.screen
    assert hosts.sh("web", "ls /tmp") == ""


def test_what_check_mode_does_not_run_may_change_a_file_and_a_foreign_module_never_runs(
    hosts, project
):
    def play(host, *later, **more):
        tasks = [{"copy": {"dest": "/etc/app", "content": "a"}, "register": "copied"}, *later]
        return {"hosts": host, "become": True, "gather_facts": False, "tasks": tasks, **more}

    edit = {"shell": "cd /etc; sed -i s/a/b/ app"}
    plays = [
        play("harmless", {"command": "uptime"}, {**edit, "when": "1 == 2"}),
        play("conditional", {**edit, "when": "copied is changed"}),
        play("foreign", {"careless": {}}),
    ]
    project.write("site.yml", json.dumps(plays))
    # A handler counts on every host, so it would hide what the other plays show.
    project.write("handler.yml", json.dumps([play("handler", handlers=[{"name": "edit", **edit}])]))
    project.write("library/careless.sh", "#!/bin/sh\ntouch /tmp/acted; echo {}\n")
    for name in ("harmless", "conditional", "handler", "foreign"):
        hosts.start(name)
        hosts.sh(name, "printf a > /etc/app")
    hosts.ssh.write_project(project, **dict.fromkeys(hosts.ids))
    hosts.plan()

    forecast = hosts.forecast("--playbook=site.yml", "--allow-unconfined")
    with_handler = hosts.forecast("--playbook=handler.yml", "--allow-unconfined")

    assert forecast.fates("aws_instance.harmless")["/etc/app"] == "restored", forecast
    for name, result in {
        "conditional": forecast,
        "foreign": forecast,
        "handler": with_handler,
    }.items():
        assert result.fates(f"aws_instance.{name}")["/etc/app"] == "lost", result
        assert "a later command or module" in result.reason("/etc/app", f"aws_instance.{name}")
    assert hosts.sh("foreign", "ls /tmp") == ""
