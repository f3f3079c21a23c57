"""One module in several versions, in a git repository and in a module registry on loopback."""

import io
import json
import threading
import zipfile
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from lab.toolchain.cache import cache_folder
from tests.git import commit, git

HOST = "modules.example.invalid"
TOKEN = "the-registry-token"
_CODE = """variable "name" {{}}
resource "terraform_data" "db" {{
  triggers_replace = [path.module, file("${{path.module}}/engine.txt")]
}}
{}
"""
_NEEDS_NULL = """terraform {
  required_providers {
    null = { source = "hashicorp/null", version = ">= 3.2.0" }
  }
}"""
# Version 2 replaces the resource, 3 has an error on line 5, and 4 needs a newer provider.
VERSIONS = {
    "1.0.0": {"main.tf": _CODE.format(""), "engine.txt": "old"},
    "1.1.0": {"main.tf": _CODE.format("# A comment."), "engine.txt": "old"},
    "2.0.0": {"main.tf": _CODE.format(""), "engine.txt": "new"},
    "3.0.0": {"main.tf": _CODE.format('output "x" { value = var.gone }'), "engine.txt": "old"},
    "4.0.0": {"main.tf": _CODE.format(_NEEDS_NULL), "engine.txt": "old"},
}


def without_cached_modules(folder):
    """The environment for a cache that shares only its programs with the usual one."""
    folder.mkdir()
    for name in ("programs", "locks", "conda-index"):
        (cache_folder() / name).mkdir(parents=True, exist_ok=True)
        (folder / name).symlink_to(cache_folder() / name)
    return {"LAB_CACHE": str(folder)}


def repository(folder):
    """Return the source address. Only version 2 has a tag without a v."""
    folder.mkdir()
    for version, files in VERSIONS.items():
        for name, text in files.items():
            (folder / name).write_text(text)
        commit(folder)
        git(folder, "tag", version if version == "2.0.0" else f"v{version}")
    return f"git::{folder.as_uri()}"


class _Registry(BaseHTTPRequestHandler):
    def do_GET(self):
        version, status, headers = self.path.split("/")[-2], 200, {}
        body = io.BytesIO()
        if self.path.endswith(".zip"):
            with zipfile.ZipFile(body, "w") as archive:
                for name, text in VERSIONS[version].items():
                    archive.writestr(name, text)
        elif self.headers.get("Authorization") != f"Bearer {TOKEN}":
            status = 401
        elif self.path == "/v1/team/db/any/versions":
            listed = [{"version": each} for each in (*VERSIONS, "5.0.0-rc1")]
            body.write(json.dumps({"modules": [{"versions": listed}]}).encode())
        elif version in VERSIONS:
            status, headers = 204, {"X-Terraform-Get": f"/files/{version}/module.zip"}
        else:
            status = 404
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body.getvalue())

    def log_message(self, *_):
        pass


@contextmanager
def registry(settings):
    """Yield the environment that sends HOST to the registry, so that its name is never resolved."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Registry) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/v1/"
        settings.write_text(f'host "{HOST}" {{\n  services = {{ "modules.v1" = "{url}" }}\n}}\n')
        try:
            yield {"TF_CLI_CONFIG_FILE": str(settings), f"TF_TOKEN_{HOST.replace('.', '_')}": TOKEN}
        finally:
            server.shutdown()
