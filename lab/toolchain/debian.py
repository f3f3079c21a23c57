"""Building a base image from Debian's packages, when Docker cannot reach an image registry.

apt works in private folders and dpkg runs inside the build, so this needs no root and
installs nothing on the machine. apt checks every package against Debian's signed index.
"""

import os
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

from lab.core.errors import Unavailable
from lab.core.stop import Stop
from lab.drivers import process
from lab.drivers.docker.images import Images

KEYRING = Path("/usr/share/keyrings/debian-archive-keyring.gpg")

_SYSTEM_PACKAGES = ["?essential", "apt", "mawk", "usr-is-merged"]
_NODE_PACKAGES = ["openssh-server", "python3", "sudo", "procps", "iproute2"]
_UNPACK = """
mkdir -p usr/bin usr/sbin usr/lib usr/lib64
ln -s usr/bin usr/sbin usr/lib usr/lib64 .
for deb in debs/*.deb; do
  dpkg-deb --fsys-tarfile "$deb" |
    tar -x --keep-directory-symlink --exclude ./usr/share/doc --exclude ./usr/share/locale
done
"""


def build_base(
    images: Images,
    architecture: str,
    tag: str,
    work_folder: Path,
    watch: Callable[[str], None],
    stop: Stop,
) -> None:
    if not (shutil.which("apt-get") and KEYRING.exists()):
        raise Unavailable(
            "Docker Hub does not answer. To build the base image locally, the lab needs apt-get "
            "and debian-archive-keyring. Install them, or set LAB_BASE_IMAGE to a Debian image "
            "that Docker can pull."
        )
    with tempfile.TemporaryDirectory(dir=work_folder) as folder:
        apt, context = Path(folder, "apt"), Path(folder, "context")
        environment = os.environ | {"APT_CONFIG": str(_configure_apt(apt, architecture))}
        root = context / "root"
        root.mkdir(parents=True)

        def run(*command: str) -> None:
            finished = process.run(command, root, environment, stop)
            if finished.code != 0:
                raise Unavailable(f"could not get Debian's packages: {finished.stderr.strip()}")

        watch("Docker could not pull a base image, so downloading Debian's packages")
        run("apt-get", "update", "--error-on=any")
        run("apt-get", "install", "--yes", "--download-only", *_SYSTEM_PACKAGES, *_NODE_PACKAGES)
        (root / "debs").mkdir()
        for package in apt.glob("archives/*.deb"):
            package.rename(root / "debs" / package.name)
        watch("unpacking Debian's packages")
        run("sh", "-ec", _UNPACK)
        shutil.copy(Path(__file__).with_name("debian-base.Dockerfile"), context / "Dockerfile")
        images.build(context, tag, {}, lambda _: watch("installing Debian's packages"))


def _configure_apt(home: Path, architecture: str) -> Path:
    for folder in ("lists/partial", "archives/partial", "none"):
        (home / folder).mkdir(parents=True)
    (home / "status").touch()
    (home / "sources.list").write_text(
        f"deb [signed-by={KEYRING}] http://deb.debian.org/debian bookworm main\n"
    )
    settings = {
        "Dir::State": home,
        "Dir::State::status": home / "status",
        "Dir::Cache": home,
        "Dir::Log": home,
        "Dir::Etc::SourceList": home / "sources.list",
        "Dir::Etc::SourceParts": home / "none",
        # Ignore the machine's apt configuration, whose hooks would modify the machine.
        "Dir::Etc::Parts": home / "none",
        "Dir::Etc::PreferencesParts": home / "none",
        "APT::Architecture": architecture,
        "APT::Architectures": architecture,
        "APT::Install-Recommends": "false",
        "Acquire::Languages": "none",
    }
    (home / "apt.conf").write_text("".join(f'{k} "{v}";\n' for k, v in settings.items()), "utf-8")
    return home / "apt.conf"
