"""Builds a Debian cloud image into the lab's cache. This needs root."""

import shutil
import subprocess
import tempfile
from pathlib import Path

from lab.core.stop import Stop
from lab.toolchain.cache import Cache, cache_folder

PACKAGES = (
    *("linux-image-cloud-amd64", "systemd-sysv", "udev", "cloud-init", "openssh-server"),
    *("python3", "sudo", "ifupdown", "isc-dhcp-client", "e2fsprogs", "cron"),
)
PROGRAMS = {"mmdebstrap": "mmdebstrap", "qemu-system-x86_64": "qemu-system-x86", "mcopy": "mtools"}

# Only the local seed is a data source, so cloud-init never asks a metadata address.
_CUSTOMISE = """
echo 'datasource_list: [NoCloud, None]' > "$1/etc/cloud/cloud.cfg.d/99-seed-only.cfg"
echo 'LABEL=root / ext4 defaults 0 0' > "$1/etc/fstab"
rm -f "$1"/etc/ssh/ssh_host_*
: > "$1/etc/resolv.conf"
"""


def cloud_image():
    """A folder with root.img, vmlinuz and initrd."""
    missing = [package for program, package in PROGRAMS.items() if not shutil.which(program)]
    assert not missing, f"install these Debian packages: {' '.join(missing)}"
    return Cache(cache_folder(), Stop()).get("test-programs/cloud-image/1", _build)


def _build(folder):
    with tempfile.TemporaryDirectory() as temporary:
        root = Path(temporary, "root")
        options = ["--variant=apt", f"--include={','.join(PACKAGES)}", "--quiet"]
        subprocess.run(["mmdebstrap", *options, "bookworm", root], check=True)
        subprocess.run(["sh", "-ec", _CUSTOMISE, "sh", root], check=True)
        shutil.copy(next(root.glob("boot/vmlinuz-*")), folder / "vmlinuz")
        shutil.copy(next(root.glob("boot/initrd.img-*")), folder / "initrd")
        image = ["mke2fs", "-q", "-t", "ext4", "-L", "root", "-d", root, folder / "root.img", "2G"]
        subprocess.run(image, check=True)
