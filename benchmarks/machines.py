"""Time `lab forecast --connect` against an Ansible ping and a `find`, on containers with sshd."""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import docker

from benchmarks.measure import LabCommand, compare, timed
from lab.core.stop import Stop
from lab.drivers import ssh
from lab.drivers.docker.engine import Engine
from lab.toolchain import node_image
from lab.toolchain.programs import Toolchain

_BOOT = """
echo "$KEY" > /home/ansible/.ssh/authorized_keys
mkdir -p /var/lib/cloud/instances/$ID && ln -s instances/$ID /var/lib/cloud/instance
echo 1 > /etc/app.conf
exec /usr/sbin/sshd -D
"""


def measure() -> None:
    for count in (1, 20):
        with stand_ins(count) as (folder, environment):
            inventory = f"--inventory={folder / 'hosts.json'}"
            options = (f"--plan={folder / 'plan.json'}", inventory, "--connect")
            ansible = partial(_ansible, environment, inventory)
            find = "--args=find / -xdev -newerct 2100-01-01"
            methods: dict[str, Callable[[], float]] = {
                f"`ansible -m ping`, {count}": partial(ansible, "--module-name=ping"),
                "`ansible -m raw`, with a `find`": partial(ansible, "--module-name=raw", find),
                "`ansible -m raw`, with `true`": partial(
                    ansible, "--module-name=raw", "--args=true"
                ),
                "`lab forecast --connect`": LabCommand(
                    "forecast", *options, expects_finding=True, environment=environment
                ),
            }
            ping, with_find, without_find, lab = compare(methods, rounds=7 if count == 1 else 3)
        ratio = lab / (ping + with_find - without_find)
        print(f"\nThe forecast took {ratio:.2f} times as long as a ping plus the `find` alone.")


def _ansible(environment: dict[str, str], *options: str) -> float:
    # Like the lab, each command opens its own SSH connection and uses sudo.
    with TemporaryDirectory() as sockets:
        command = [str(Path(sys.executable).with_name("ansible")), "all", "--become", "--forks=20"]
        run = partial(
            subprocess.run,
            [*command, *options],
            env=environment | {"ANSIBLE_SSH_CONTROL_PATH_DIR": sockets},
            input=b"",
            capture_output=True,
            check=True,
        )
        return timed(run)


@contextmanager
def stand_ins(count: int) -> Iterator[tuple[Path, dict[str, str]]]:
    image = node_image.provide(Toolchain(Stop(), lambda _: None), Engine())
    with ExitStack() as stack:
        client = stack.enter_context(closing(docker.from_env()))
        folder = Path(stack.enter_context(TemporaryDirectory()))
        subprocess.run(["ssh-keygen", "-qt", "ed25519", "-N", "", "-f", folder / "key"], check=True)
        hosts = {}
        for name in (f"i-{number:017}" for number in range(count)):
            container = client.containers.run(
                image,
                ["sh", "-ec", _BOOT],
                environment={"ID": name, "KEY": (folder / "key.pub").read_text()},
                ports={"22/tcp": ("127.0.0.1", None)},
                detach=True,
            )
            stack.callback(container.remove, force=True)
            container.reload()
            port = int(container.ports["22/tcp"][0]["HostPort"])
            ssh.wait_for_sshd(name, port, Stop(seconds=60))
            hosts[name] = {"ansible_host": "127.0.0.1", "ansible_port": port}
        (folder / "hosts.json").write_text(json.dumps({"all": {"hosts": hosts}}))
        plan = {"planned_values": {}, "resource_changes": [_replacement(name) for name in hosts]}
        (folder / "plan.json").write_text(json.dumps(plan))
        settings = {
            "ANSIBLE_REMOTE_USER": "ansible",
            "ANSIBLE_PRIVATE_KEY_FILE": str(folder / "key"),
            "ANSIBLE_SSH_ARGS": " ".join(
                [*ssh.OPTIONS, "-oControlMaster=auto -oControlPersist=5s"]
            ),
        }
        yield folder, os.environ | settings


def _replacement(instance_id: str) -> dict[str, Any]:
    disk = {"delete_on_termination": True}
    before = {"id": instance_id, "instance_type": "t3.micro", "root_block_device": [disk]}
    return {
        "address": f'aws_instance.web["{instance_id}"]',
        "type": "aws_instance",
        "change": {"actions": ["delete", "create"], "before": before, "after": {}},
    }
