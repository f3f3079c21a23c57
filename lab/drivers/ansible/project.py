"""Reading a user's own inventory and ansible.cfg."""

import configparser
import json
import os
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from lab.core.errors import InputError, Location
from lab.core.stop import Stop
from lab.drivers import process


def inventory_hosts(
    inventory: Path, options: Sequence[str], environment: Mapping[str, str], stop: Stop
) -> dict[str, Any]:
    """Each host of an inventory, with its variables."""
    command = [sys.executable, "-P", "-m", "ansible.cli.inventory", "-i", str(inventory), "--list"]
    strict = {**environment, "ANSIBLE_INVENTORY_ANY_UNPARSED_IS_FAILED": "true"}
    if (finished := process.run([*command, *options], Path.cwd(), strict, stop)).code != 0:
        message = " ".join(finished.stderr.split())[:500]
        raise InputError(f"Ansible cannot read this inventory: {message}", Location(inventory))
    groups = json.loads(finished.stdout)
    variables = groups.pop("_meta")["hostvars"]
    return {
        name: variables.get(name, {})
        for group in groups.values()
        for name in group.get("hosts", [])
    }


def role_folders(settings_file: Path | None) -> list[Path]:
    """The roles path: from ANSIBLE_ROLES_PATH, or else ansible.cfg, or else Ansible's default."""
    parser = configparser.ConfigParser(
        interpolation=None, strict=False, inline_comment_prefixes=";"
    )
    parser.read(settings_file or [], "utf-8-sig")
    if named := os.environ.get("ANSIBLE_ROLES_PATH"):
        return [Path(folder).expanduser() for folder in named.split(os.pathsep)]
    folders = parser.get("defaults", "roles_path", fallback="~/.ansible/roles:/etc/ansible/roles")
    home = settings_file.parent if settings_file else Path()
    return [home / Path(folder).expanduser() for folder in folders.split(os.pathsep)]
