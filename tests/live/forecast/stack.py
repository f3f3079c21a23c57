"""A user's own configuration, applied with plain Terraform, and the lab's forecast of it."""

import io
import json
import re
import secrets
import subprocess
import tarfile
import textwrap
from contextlib import suppress
from dataclasses import dataclass

from docker.errors import NotFound

from tests.engines.packages import busybox
from tests.real import RealTerraform

AT_RISK = ("lost", "differs", "unknown")
APP = "docker_container.app"

BASE_TF = """
terraform {
  required_providers {
    docker = { source = "kreuzwerker/docker" }
  }
}
variable "rev" { default = 1 }
"""


def container(label="app", body="", image='"@TINY@"', env='["REV=${var.rev}"]'):
    """The block of a container. By default, a new `rev` replaces it."""
    return f"""
resource "docker_container" "{label}" {{
  name  = "@{label}@"
  image = {image}
  env   = {env}
{textwrap.indent(textwrap.dedent(body), "  ")}
}}
"""


def volume(body=""):
    return f'\nresource "docker_volume" "data" {{\n  name = "@data@"\n{body}\n}}\n'


def mounted_at(path):
    """The block that mounts the volume of `volume()`."""
    return f"""
volumes {{
  volume_name    = docker_volume.data.name
  container_path = "{path}"
}}
"""


def upload(path, content):
    return f'\nupload {{\n  file    = "{path}"\n  content = "{content}"\n}}\n'


def busybox_files():
    """A root file system of 2 MB, which is exported far sooner than the node image."""
    program = busybox()
    applets = subprocess.check_output([program, "--list"], text=True).split()
    stream = io.BytesIO()
    with tarfile.open(fileobj=stream, mode="w") as archive:

        def add(name, content=b"", **fields):
            member = tarfile.TarInfo(name)
            for field, value in {"mode": 0o755, "size": len(content), **fields}.items():
                setattr(member, field, value)
            archive.addfile(member, io.BytesIO(content))

        for folder in ("bin", "etc", "root", "tmp"):
            add(folder, type=tarfile.DIRTYPE)
        add("bin/busybox", program.read_bytes())
        for applet in sorted({*applets} - {"busybox"}):
            add(f"bin/{applet}", type=tarfile.SYMTYPE, linkname="busybox")
        add("etc/passwd", b"root:x:0:0:root:/root:/bin/sh\n", mode=0o644)
        add("etc/group", b"root:x:0:\n", mode=0o644)
    return stream.getvalue()


def import_busybox(client, name, *instructions):
    """Returns the id of a new image, which its label keeps apart from those of other tests."""
    changes = ['CMD ["sleep", "86400"]', f"LABEL test={secrets.token_hex(8)}", *instructions]
    client.api.import_image_from_data(busybox_files(), name, "latest", changes=changes)
    return client.images.get(name).id


@dataclass
class Forecast:
    code: int
    screen: str
    document: dict

    def __repr__(self):
        return f"exit code {self.code}:\n{self.screen}"

    @property
    def addresses(self):
        assert "hosts" in self.document, self.screen
        return sorted(host["address"] for host in self.document["hosts"])

    @property
    def warnings(self):
        return "\n".join(self.document["warnings"])

    def host(self, address=APP):
        assert self.addresses.count(address) == 1, self.screen
        return next(host for host in self.document["hosts"] if host["address"] == address)

    def fates(self, address=APP):
        return {file["path"]: file["fate"] for file in self.host(address)["files"]}

    def at_risk(self, address=APP):
        return {path: fate for path, fate in self.fates(address).items() if fate in AT_RISK}

    def reason(self, path, address=APP):
        return {file["path"]: file["reason"] for file in self.host(address)["files"]}[path]


class Stack:
    """In a configuration, @app@ stands for a name that is unique to this test.

    @TINY@ and @NODE@ stand for the ids of the busybox image and of the node image.
    """

    def __init__(self, project, client, images):
        self.project, self.client, self.folder = project, client, project.folder
        self._images = images
        self._prefix = f"real-{secrets.token_hex(4)}"
        self._names, self._image_ids = set(), []

    def name(self, label):
        """Whatever has this name is removed when the test ends."""
        self._names.add(name := f"{self._prefix}-{label}")
        return name

    def write(self, file, text):
        def fill(match):
            return self._images.get(match[1]) or self.name(match[1])

        return self.project.write(file, re.sub(r"@([\w-]+)@", fill, text))

    def configure(self, main_tf, **versions):
        self.write("tf/base.tf", BASE_TF)
        self.write("tf/main.tf", main_tf)
        self.terraform = RealTerraform(self.folder / "tf", **versions)
        self.terraform("init")

    def create(self, main_tf, **versions):
        self.configure(main_tf, **versions)
        self.apply()

    def set(self, **variables):
        self.project.write("tf/terraform.tfvars.json", json.dumps(variables))

    def apply(self, *arguments):
        self.terraform("apply", "-auto-approve", *arguments)

    def plan(self, *arguments):
        """Writes saved.plan, and its JSON as plan.json."""
        self.terraform("plan", "-out=../saved.plan", *arguments)
        self.project.write("plan.json", self.terraform("show", "-json", "../saved.plan"))

    def accept(self, *entries):
        self.project.write("tf/lab-accepted.yml", json.dumps({"format": 1, "forecast": entries}))

    def image(self, label, *instructions):
        """Makes a busybox image. If the label has one already, the tag moves."""
        self._image_ids.append(import_busybox(self.client, self.name(label), *instructions))
        return self._image_ids[-1]

    def container(self, label="app"):
        return self.client.containers.get(self.name(label))

    def sh(self, script, label="app"):
        code, output = self.container(label).exec_run(["sh", "-ec", textwrap.dedent(script)])
        assert code == 0, output
        return output.decode(errors="surrogateescape")

    def read(self, path, label="app"):
        """A file's text, or None. A container that cannot be asked fails the test."""
        text = self.sh(f"if [ -e '{path}' ]; then printf +; cat '{path}'; fi", label)
        return text[1:] if text else None

    @property
    def document(self):
        """Where the JSON goes: outside the project, which may be read-only."""
        return self.folder.parent / "forecast.json"

    def start(self, *arguments, env=None):
        return self.project.start("forecast", "tf", *arguments, "--json", self.document, env=env)

    def finish(self, process):
        result = self.project.finish(process)
        document = json.loads(self.document.read_text()) if self.document.exists() else {}
        self.document.unlink(missing_ok=True)
        return Forecast(result.code, result.out + result.err, document)

    def forecast(self, *arguments, env=None):
        return self.finish(self.start(*arguments, env=env))

    def remove(self):
        api = self.client.api
        for remove, names in (
            (lambda name: api.remove_container(name, v=True, force=True), self._names),
            (api.remove_volume, self._names),
            (api.remove_network, self._names),
            (api.remove_image, [*self._names, *self._image_ids]),
        ):
            for name in names:
                with suppress(NotFound):
                    remove(name)
