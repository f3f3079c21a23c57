"""Lists the versions of a module in a registry or in a git repository."""

import json
import os
from pathlib import Path
from urllib.parse import urljoin

from packaging.version import Version

from lab.core.errors import Unavailable
from lab.core.stop import Stop
from lab.drivers import process
from lab.terraform import hcl
from lab.terraform.modules import ModuleSource, split_tag, without_credentials
from lab.terraform.pins import REGISTRIES, VERSION
from lab.toolchain.modules import download_environment

_SERVICE = "modules.v1"


def revisions(source: ModuleSource, tool: str, stop: Stop) -> dict[str, str]:
    """Each version, oldest first, with its spelling in the registry or as a tag."""
    found = _tags(source, stop) if source.kind == "git" else _registry_versions(source, tool)
    return {version: found[version] for version in sorted(found, key=Version)}


def _tags(source: ModuleSource, stop: Stop) -> dict[str, str]:
    command = ["git", "ls-remote", "--tags", "--refs", "--", source.package]
    result = process.run(command, Path("/"), download_environment(), stop)
    if result.code != 0:
        raise Unavailable(without_credentials(" ".join(result.stderr.split()))[:400])
    own = (split_tag(source.ref or "") or ("v", ""))[0]
    tags = [line.partition("refs/tags/")[2] for line in result.stdout.splitlines()]
    # If a version has two tags, the one that is spelt like the present ref comes last, and wins.
    prefixes = (own.removesuffix("v"), own.removesuffix("v") + "v", own)
    split = {tag: parts for tag in tags if (parts := split_tag(tag))}
    return {v: tag for wanted in prefixes for tag, (prefix, v) in split.items() if prefix == wanted}


def _registry_versions(source: ModuleSource, tool: str) -> dict[str, str]:
    from lab.toolchain.download import http_get

    host = source.host or REGISTRIES[tool]
    discovery, (service, token) = f"https://{host}/.well-known/terraform.json", _settings_for(host)
    try:
        base = urljoin(discovery, service or http_get(discovery, token).json()[_SERVICE])
        answer = http_get(f"{base.rstrip('/')}/{source.package}/versions", token).json()
        listed = [str(entry["version"]) for entry in answer["modules"][0]["versions"]]
    except (ValueError, LookupError, TypeError):
        raise Unavailable(
            f"{host} sent a response that is not valid for a module registry"
        ) from None
    return {v.removeprefix("v"): v for v in listed if VERSION.fullmatch(v.removeprefix("v"))}


def _settings_for(host: str) -> tuple[str | None, str | None]:
    """The registry's address and the token, from where Terraform and OpenTofu read them."""
    home, service, token = Path.home(), None, None
    files = [home / ".terraformrc", home / ".tofurc", *sorted(home.glob(".terraform.d/*.tfrc*"))]
    if chosen := os.environ.get("TF_CLI_CONFIG_FILE"):
        files = [Path(chosen)]
    for file in filter(Path.is_file, files):
        if file.suffix == ".json":
            settings = json.loads(file.read_bytes())
            token = settings.get("credentials", {}).get(host, {}).get("token", token)
            service = (
                settings.get("host", {}).get(host, {}).get("services", {}).get(_SERVICE, service)
            )
            continue
        for block in hcl.parse(file.read_bytes(), file).blocks:
            items = [item for a in block.attributes for item in (a, *a.entries)]
            values = {item.name: item.literal for item in items if block.labels == (host,)}
            service, token = values.get(_SERVICE, service), values.get("token", token)
    for name, value in os.environ.items():
        if name.replace("__", "-").replace("_", ".").lower() == f"tf.token.{host}":
            token = value
    return service, token
