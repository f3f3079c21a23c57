"""Containers with sshd that stand in for EC2 instances. tests/machines has a real machine."""

import json
import secrets
import subprocess
import sys
from pathlib import Path

from tests.driver import wait_until
from tests.live.forecast.stack import Forecast
from tests.machines.ssh_access import SshAccess
from tests.unit.risk.disks.plans import plan_of, resource

# This leaves the same traces as cloud-init does.
_FIRST_BOOT = """
record=/var/lib/cloud/instances/$ID
start() { sleep 0.02; touch $record/sem/config_$1; sleep 0.02; }
mkdir -p $record/sem $record/handlers /run/sshd
ln -s $record /var/lib/cloud/instance
start ssh
rm /etc/ssh/ssh_host_*
ssh-keygen -q -t ed25519 -N '' -f /etc/ssh/ssh_host_ed25519_key
echo "$KEY" > /home/ansible/.ssh/authorized_keys
start scripts_user
sh -ec "$MEANWHILE"
start final_message
touch $record/boot-finished
exec /usr/sbin/sshd -D -e
"""


def instance(name, instance_id, action="replace"):
    root = {"volume_id": f"vol-{instance_id[2:]}", "delete_on_termination": True}
    before = {
        "id": instance_id,
        "instance_type": "t3.micro",
        "tags": {"Name": name},
        "root_block_device": [root],
    }
    return resource(f"aws_instance.{name}", action, before, because=["user_data"])


class SshHosts:
    def __init__(self, project, client, image):
        self.project, self._client, self._image = project, client, image
        self.ssh = SshAccess(project.folder.parent / "ssh")
        self.ids, self.ports, self._containers, self._made = {}, {}, {}, []

    def start(self, name, *, meanwhile="", through=None, **options):
        """Start a host, in place of any earlier one. `meanwhile` runs during its first boot."""
        self.ids[name] = f"i-0{secrets.token_hex(8)}"
        container = self._containers[name] = self._client.containers.create(
            self._image,
            ["sh", "-ec", _FIRST_BOOT],
            environment={"ID": self.ids[name], "KEY": self.ssh.public_key, "MEANWHILE": meanwhile},
            ports={} if through else {"22/tcp": ("127.0.0.1", None)},
            **options,
        )
        self._made.append(container)
        container.start()
        wait_until(lambda: b"Server listening" in container.logs(), 120)
        container.reload()
        if through:
            address = container.attrs["NetworkSettings"]["Networks"]["bridge"]["IPAddress"]
            self.ssh.add(name, "ansible", address=address, through=through)
        else:
            self.ports[name] = container.ports["22/tcp"][0]["HostPort"]
            self.ssh.add(name, "ansible", self.ports[name])
        self.ssh.forget(name)
        self.ssh.run(name, "true")

    def sh(self, name, script):
        return self.ssh.run(name, script)

    def background(self, name, *command, user="root"):
        self._containers[name].exec_run(command, user=user, detach=True)

    def write_state(self, **ids):
        """Write the state that an apply would leave, with these instance ids by resource name."""
        resources = [
            {
                "mode": "managed",
                "type": "aws_instance",
                "name": name,
                "provider": 'provider["registry.terraform.io/hashicorp/aws"]',
                "instances": [{"attributes": instance(name, id_)["change"]["before"]}],
            }
            for name, id_ in (ids or self.ids).items()
        ]
        state = {"version": 4, "terraform_version": "1.5.7", "serial": 1, "lineage": "test"}
        self.project.write("terraform.tfstate", json.dumps(state | {"resources": resources}))

    def changed_since(self, name, time):
        find = ["find", "/", "-xdev", "-newerct", f"@{time}", "-not", "-path", "/run/*"]
        return self._containers[name].exec_run(find).output.decode(errors="replace")

    def plan(self, *entries):
        """Write plan.json. By default, it replaces every host."""
        entries = entries or [instance(name, id_) for name, id_ in self.ids.items()]
        self.project.write("plan.json", json.dumps(plan_of(*entries)))

    def forecast(self, *arguments):
        return forecast_with_connect(self.project, *arguments)

    def remove(self):
        for container in self._made:
            container.remove(force=True, v=True)


def forecast_with_connect(project, *arguments):
    options = ("--plan", "plan.json", "--inventory", "hosts.yml", "--connect")
    result = project.ask("forecast", *options, *arguments)
    return Forecast(result.code, result.out + result.err, result.document)


def run_playbook(project, *arguments):
    program = Path(sys.executable).with_name("ansible-playbook")
    return subprocess.run(
        [program, "-i", "hosts.yml", *arguments],
        cwd=project.folder,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
