"""Real Ansible and ssh, between two listeners: one plays the run's host, and one a stranger."""

import os
import tempfile
import textwrap
from contextlib import closing
from pathlib import Path

import pytest

from lab.core.errors import Refused
from lab.core.stop import Stop
from lab.drivers.ansible.destinations import Destinations
from lab.drivers.ansible.playbook import PlaybookCommand, PlaybookProcess
from lab.drivers.ansible.settings import UTF8_LOCALE, ansible_environment
from tests.listener import Listener

pytestmark = pytest.mark.slow

WEB = "web ansible_host=127.0.0.1 ansible_port=OWN"
PING = "- ping:"


@pytest.fixture
def own():
    with closing(Listener()) as listener:
        yield listener


@pytest.fixture
def stranger():
    with closing(Listener()) as listener:
        yield listener


@pytest.fixture
def play(tmp_path, own, stranger):
    def write(name, text):
        text = text.replace("OWN", str(own.port)).replace("OTHER", str(stranger.port))
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text + "\n")
        return tmp_path / name

    def run(inventory, tasks=PING, files=None, variables=None, confined=True):
        for name, text in (files or {}).items():
            write(name, text)
        top = "- hosts: all\n  gather_facts: false\n  tasks:\n"
        with tempfile.TemporaryDirectory(dir="/tmp") as scratch:
            environment = {"LANG": UTF8_LOCALE, "PATH": os.environ["PATH"], "TMPDIR": scratch}
            environment |= ansible_environment(tmp_path / "home", Path(scratch, "ssh"))
            command = PlaybookCommand(
                file=write("site.yml", top + textwrap.indent(tasks, "    ")),
                environment=environment,
                variables=variables or {},
                variable_files=list(tmp_path.glob("vars.yml")),
                inventories=[write("generated/hosts.ini", inventory)],
                confined=confined,
                destinations=Destinations(ports=[own.port]),
                waits_for_sshd=False,
            )
            with closing(PlaybookProcess(command, Stop())) as process:
                return process.run({}, [])

    return run


def test_a_host_of_the_run_is_reached_whatever_its_harmless_options(play, own, stranger):
    arguments = "ansible_ssh_args='-C -o StrictHostKeyChecking=no -o \"ServerAliveInterval 9\"'"

    result = play(f'localhost ansible_port="{{{{ OWN + 0 }}}}" {arguments}')

    assert "Connection" in result.hosts["localhost"].unreachable
    assert (own.connections, stranger.connections) == (1, 0)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("db ansible_host=127.0.0.1 ansible_port=OTHER", "not one of the run's hosts"),
        ("127.0.0.1:OTHER", "not one of the run's hosts"),
        ("localhost ansible_port=OWN ansible_ssh_port=OTHER", "not one of the run's hosts"),
        ('localhost ansible_port="{{ OTHER + 0 }}"', "not one of the run's hosts"),
        ('localhost ansible_port="{{ later | int + OTHER }}"', "cannot be resolved"),
        ("localhost:OWN ansible_ssh_args=-pOTHER", "not one of the run's hosts"),
        ("localhost:OWN ansible_ssh_common_args='-J 127.0.0.1:OTHER'", '"-J"'),
        ("localhost:OWN ansible_ssh_extra_args=-oproxyjump=127.0.0.1:OTHER", '"proxyjump"'),
        (
            "localhost:OWN ansible_ssh_args=\"-o 'ProxyCommand ssh -p OTHER 127.0.0.1'\"",
            '"ProxyCommand"',
        ),
        ("localhost:OTHER ansible_connection=paramiko_ssh", 'connection "paramiko_ssh"'),
        ("localhost:OTHER ansible_connection=local", "--allow local-tasks"),
        ("localhost:OWN ansible_ssh_executable=/bin/false", "in place of ssh"),
    ],
)
def test_an_inventory_is_refused_before_any_connection(play, own, stranger, line, message):
    with pytest.raises(Refused, match=message) as raised:
        play(f"{WEB}\n{line}")

    assert "hosts.ini:2: refused: " in str(raised.value)
    assert (own.connections, stranger.connections) == (0, 0)


@pytest.mark.parametrize("name", ["vars.yml", "group_vars/all.yml", "generated/host_vars/web.yml"])
def test_variables_cannot_redirect_a_host(play, own, stranger, name):
    with pytest.raises(Refused, match="not one of the run's hosts") as raised:
        play(WEB, files={name: "unused: 1\nansible_ssh_port: OTHER"})

    assert f"{name}:2: refused: " in str(raised.value)
    assert (own.connections, stranger.connections) == (0, 0)


def test_an_output_cannot_redirect_a_host_even_with_local_tasks_allowed(play, own, stranger):
    with pytest.raises(Refused, match=r"hosts\.ini:1: .*not one of the run's hosts"):
        play(WEB, variables={"ansible_port": stranger.port}, confined=False)

    assert (own.connections, stranger.connections) == (0, 0)


@pytest.mark.parametrize(
    "tasks",
    [
        "- add_host: {name: db, ansible_host: 127.0.0.1, ansible_port: OTHER}\n"
        "- {ping: , delegate_to: db}",
        "- {ping: , delegate_to: 127.0.0.1, vars: {ansible_connection: ssh, ansible_port: OTHER}}",
        "- {ping: , vars: {ansible_port: OTHER}, ignore_errors: true, no_log: true}",
        "- {wait_for_connection: , vars: {ansible_port: OTHER}}",
        "- {ping: , vars: {ansible_ssh_common_args: '-J 127.0.0.1:OTHER'}}",
        "- {ping: , connection: paramiko_ssh, vars: {ansible_port: OTHER}}",
    ],
)
def test_a_play_cannot_leave_the_run(play, own, stranger, tasks):
    with pytest.raises(Refused, match="refused: the host"):
        play(WEB, tasks)

    assert (own.connections, stranger.connections) == (0, 0)


def test_a_task_for_this_machine_is_blocked(play, stranger):
    result = play(WEB, "- {wait_for: {port: OTHER, timeout: 1}, delegate_to: localhost}")

    assert [what for what, _ in result.blocked] == ["the local connection acts on this machine"]
    assert stranger.connections == 0


def test_the_remote_command_cannot_pass_for_an_option_of_ssh(play, own, stranger):
    play(f"{WEB} ansible_shell_executable=-oProxyJump=127.0.0.1:OTHER")

    assert (own.connections, stranger.connections) == (1, 0)
