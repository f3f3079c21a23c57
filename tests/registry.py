"""A provider registry on loopback, with a real provider under a name that nobody else has."""

import hashlib
import io
import json
import zipfile
from contextlib import contextmanager

from lab.core.stop import Stop
from lab.terraform.pins import DEFAULT_TOOL, Pin
from lab.toolchain.download import PLATFORM
from lab.toolchain.programs import Toolchain
from tests.server import serving

NULL = Pin("hashicorp/null", "3.3.0")
OURS = Pin("example/null", "3.3.0")
OURS_ALONE = """
terraform {
  required_providers {
    null = { source = "example/null" }
  }
}
resource "null_resource" "one" {}
"""


def zipped(name, content):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.writestr("LICENSE.txt", "Not the program.")
        archive.writestr(name, content)
    return buffer.getvalue()


def digest(data):
    return hashlib.sha256(data).hexdigest()


@contextmanager
def provider_registry(cache):
    """The server's `environment` sends a lab to it, with this folder for its cache."""
    tools = Toolchain(Stop(), lambda _: None)
    program = tools.program(NULL).path.read_bytes()
    package = zipped("terraform-provider-null_v3.3.0_x5", program)
    system, architecture = PLATFORM.split("_")
    platforms = [{"os": system, "arch": architecture}]
    versions = [{"version": v, "platforms": platforms} for v in ("1.0.0", "3.1.0", "3.3.0")]
    answers = {
        "/.well-known/terraform.json": b'{"providers.v1": "/v1/providers/"}',
        "/v1/providers/example/null/versions": json.dumps({"versions": versions}).encode(),
        f"/v1/providers/example/null/3.3.0/download/{system}/{architecture}": json.dumps(
            {"download_url": "/null.zip", "shasum": digest(package)}
        ).encode(),
        "/null.zip": package,
    }
    with serving(answers) as server:
        server.answers, server.program = answers, program
        server.terraform = str(tools.program(DEFAULT_TOOL).path)
        server.environment = {"LAB_REGISTRY": f"http://{server.address}", "LAB_CACHE": str(cache)}
        yield server
