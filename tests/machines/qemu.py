"""Boots the cloud image under software emulation, dressed as a Nitro instance."""

import json
import socket
import subprocess
import time

from tests.driver import wait_until
from tests.machines.image import cloud_image


class Instance:
    """`volumes` maps the serial number of each NVMe disk besides the root disk to its file."""

    def __init__(self, folder, ssh, instance_id, root_volume_id, volumes, cloud_config):
        folder.mkdir()
        image, self._ssh, self.console = cloud_image(), ssh, folder / "console.log"
        seed = _seed(folder, instance_id, {**cloud_config, "ssh_authorized_keys": [ssh.public_key]})
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        disks = {serial_of(root_volume_id): f"{image / 'root.img'},snapshot=on", **volumes}
        command = [
            *("qemu-system-x86_64", "-m", "1024", "-display", "none", "-nodefaults"),
            *("-serial", f"file:{self.console}", "-smbios", f"type=2,asset={instance_id}"),
            *("-kernel", image / "vmlinuz", "-initrd", image / "initrd"),
            *("-append", "root=LABEL=root rw console=ttyS0 mitigations=off"),
            # The machine can reach nothing, and only loopback can reach it.
            *("-netdev", f"user,id=net,restrict=on,hostfwd=tcp:127.0.0.1:{port}-:22"),
            *("-device", "virtio-net,netdev=net", "-device", "virtio-rng"),
            *("-drive", f"file={seed},format=raw,if=virtio,readonly=on"),
        ]
        for serial, file in disks.items():
            command += ["-drive", f"file={file},format=raw,if=none,id={serial}"]
            command += ["-device", f"nvme,serial={serial},drive={serial}"]
        self._process = subprocess.Popen(command, stdin=subprocess.DEVNULL)
        ssh.add("web", "debian", port)
        ssh.forget("web")

    def wait_for_boot(self, count=1):
        def has_finished():
            assert self._process.poll() is None, "QEMU has exited"
            time.sleep(1)
            text = self.console.read_text(errors="replace") if self.console.exists() else ""
            return text.count(" finished at ") >= count

        wait_until(has_finished, 1800)
        self._ssh.run("web", "cloud-init status --wait || true")

    def reboot(self):
        self._ssh.run("web", "systemctl reboot", check=False)
        self.wait_for_boot(2)

    def terminate(self):
        self._process.terminate()
        self._process.wait()


def serial_of(volume_id):
    return volume_id.replace("-", "")


def blank_disk(file):
    with file.open("wb") as stream:
        stream.truncate(200 << 20)
    return file


def formatted_disk(file, label):
    subprocess.run(["mke2fs", "-q", "-t", "ext4", "-L", label, blank_disk(file)], check=True)
    return file


def _seed(folder, instance_id, cloud_config):
    (folder / "meta-data").write_text(json.dumps({"instance-id": instance_id}))
    (folder / "user-data").write_text(f"#cloud-config\n{json.dumps(cloud_config)}\n")
    seed = folder / "seed.img"
    subprocess.run(["mformat", "-C", "-f", "1440", "-v", "CIDATA", "-i", seed, "::"], check=True)
    subprocess.run(["mcopy", "-i", seed, "meta-data", "user-data", "::"], cwd=folder, check=True)
    return seed
