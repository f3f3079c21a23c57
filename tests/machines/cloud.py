"""An EC2 instance with a volume: its resources are in moto, and QEMU runs the machine."""

import json
import shlex
from contextlib import closing
from pathlib import Path

from tests.live.machines.ssh_hosts import forecast_with_connect
from tests.machines.qemu import Instance, blank_disk, formatted_disk, serial_of
from tests.machines.ssh_access import SshAccess
from tests.real_aws import AMI, RealAws

WEB, DATA = "aws_instance.web", "aws_ebs_volume.data"
MAIN_TF = f"""
variable "type" {{ default = "m5d.large" }}

resource "aws_instance" "web" {{
  ami               = "{AMI}"
  instance_type     = var.type
  availability_zone = "us-east-1a"
  tags              = {{ Name = "web" }}
}}

resource "aws_ebs_volume" "data" {{
  availability_zone = "us-east-1a"
  size              = 1
}}

resource "aws_volume_attachment" "data" {{
  device_name = "/dev/sdf"
  instance_id = aws_instance.web.id
  volume_id   = aws_ebs_volume.data.id
}}
"""
CLOUD_CONFIG = {
    "locale": False,
    "write_files": [{"path": "/etc/shop/from-user-data", "content": "1", "permissions": "0600"}],
    "runcmd": ["date > /etc/from-runcmd", "sudo touch /etc/from-sudo", "date > /cache/from-boot"],
    "fs_setup": [
        {
            "label": "scratch",
            "filesystem": "ext4",
            "device": "/dev/disk/by-id/nvme-QEMU_NVMe_Ctrl_AWS1",
        }
    ],
    "mounts": [
        ["LABEL=data", "/data"],
        ["LABEL=scratch", "/scratch"],
        ["tmpfs", "/cache", "tmpfs"],
    ],
}


class Cloud:
    """moto holds the resources, and QEMU runs a machine that looks like moto's instance."""

    def __init__(self, project, stack):
        self.project, self._stack, self._folder = project, stack, project.folder.parent
        self.aws = stack.enter_context(closing(RealAws(self._folder / "aws" / "tf")))
        self.ssh = SshAccess(self._folder / "ssh")
        self.ssh.write_project(project, web=None)
        self._data = formatted_disk(self._folder / "data.img", "data")
        self.aws.write(MAIN_TF)

    def boot(self, *commands, files=()):
        """`commands` and `files` are added to the user data."""
        state = self.aws.state()
        web, data_id = state[WEB], state[DATA]["id"]
        devices = [*web["root_block_device"], *web["ebs_block_device"]]
        root_id = next(d["volume_id"] for d in devices if d["volume_id"] != data_id)
        store = blank_disk(self._folder / f"{web['id']}.img")
        volumes = {serial_of(data_id): self._data, "AWS1": store}
        folder = self._folder / web["id"]
        cloud_config = {**CLOUD_CONFIG, "runcmd": [*CLOUD_CONFIG["runcmd"], *commands]}
        more = ({"path": path, "content": text} for path, text in dict(files).items())
        cloud_config["write_files"] = [*CLOUD_CONFIG["write_files"], *more]
        self.machine = Instance(folder, self.ssh, web["id"], root_id, volumes, cloud_config)
        self._stack.callback(self.machine.terminate)
        self.machine.wait_for_boot()

    def forecast(self, plan_options, *options):
        self.project.write("plan.json", json.dumps(self.aws.plan(*plan_options)))
        return forecast_with_connect(self.project, "--timeout=3600", *options)

    def inside(self, **request):
        source = Path(__file__).with_name("inside_machine.py").read_text()
        command = shlex.join(["python3", "-B", "-c", source])
        return json.loads(self.ssh.run("web", command, stdin=json.dumps(request).encode()))
