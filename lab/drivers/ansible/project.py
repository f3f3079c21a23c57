"""Reading a user's own Ansible project: ansible.cfg, the inventory, and installed collections."""

import codecs
import configparser
import json
import os
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lab.core.errors import InputError, Location
from lab.core.stop import Stop
from lab.drivers import process
from lab.drivers.ansible.secret_channel import LAUNCHER, SecretChannel

VAULT_FIX = (
    "Check that ANSIBLE_VAULT_PASSWORD_FILE, or vault_password_file in ansible.cfg, names a file "
    "with the right Vault password."
)
_BOM_FIX = "Ansible cannot read a file that starts with a byte order mark. Save it as plain UTF-8."


@dataclass(frozen=True)
class InventoryHost:
    variables: Mapping[str, Any]
    groups: tuple[str, ...]


def read_inventory(
    sources: Sequence[Path],
    options: Sequence[str],
    environment: Mapping[str, str],
    folder: Path,
    stop: Stop,
    channel: SecretChannel,
    *,
    confined: bool,
) -> dict[str, InventoryHost]:
    module = "lab.drivers.ansible.confined_inventory" if confined else "ansible.cli.inventory"
    command = [sys.executable, *LAUNCHER, module, "--list", *options]
    command += [f"--inventory={source}" for source in sources]
    with channel.open(environment) as with_channel:
        finished = process.run(command, folder, with_channel, stop)
    if finished.code != 0:
        output = channel.hide(finished.stderr)
        lines = (line for line in output.splitlines() if "plugin, skipping" not in line)
        message = " ".join(" ".join(lines).split())[:500]
        raise unusable_inventory(sources[0], message)
    groups = json.loads(finished.stdout)
    variables = groups.pop("_meta")["hostvars"]

    def members(group: str) -> Iterator[str]:
        yield from groups.get(group, {}).get("hosts", [])
        for child in groups.get(group, {}).get("children", []):
            yield from members(child)

    named = {group: set(members(group)) for group in groups if group not in ("all", "ungrouped")}
    return {
        name: InventoryHost(variables.get(name, {}), tuple(g for g in named if name in named[g]))
        for name in members("all")
    }


def unusable_inventory(source: Path, output: str) -> InputError:
    if source.is_file() and source.read_bytes().startswith(codecs.BOM_UTF8) and "parse" in output:
        return InputError(_BOM_FIX, Location(source, 1))
    problem = f"Ansible cannot read this inventory: {output}"
    if "vault secrets" in output:
        problem = f"Ansible cannot decrypt this inventory's variables. {VAULT_FIX}"
    return InputError(problem, Location(source))


def check_inventories_were_parsed(stderr: str, channel: SecretChannel) -> None:
    """Raise an error for a static inventory that Ansible skipped with only a warning.

    Scripts and the files of inventory plugins are meant to be skipped.
    """
    for name in re.findall(r"Unable to parse (.+) as an inventory source", stderr):
        if not (file := Path(name)).is_file():
            continue
        data = file.read_bytes()
        if data.startswith((b"#!", b"\x7fELF")) or re.search(rb"""(?m)^['"]?plugin\b""", data):
            continue
        if data.startswith(codecs.BOM_UTF8):
            raise InputError(_BOM_FIX, Location(file, 1))
        if re.search(rb"(?m)^\s*[^#\s-]", data):
            error = inventory_syntax_error(stderr, name)
            cause = f" Its error was: {channel.hide(error)}" if error else ""
            problem = f"Ansible cannot parse this inventory. Correct its syntax.{cause}"
            raise InputError(problem, Location(file))


def inventory_syntax_error(output: str, file_name: str) -> str | None:
    """Ansible tries each format in turn. This is the error of the one that the name suggests."""
    plugin = "yaml" if file_name.endswith((".yml", ".yaml", ".json")) else "ini"
    errors = re.findall(rf"Failed to parse inventory with '{plugin}' plugin: (.*)", output)
    return errors[-1].removeprefix("Failed to parse inventory: ") if errors else None


def settings_file_for(playbook: Path) -> Path | None:
    """Find the ansible.cfg of the playbook's project. It may be in a folder above the playbook."""
    if (named := os.environ.get("ANSIBLE_CONFIG")) and Path(named).expanduser().is_file():
        return Path(named).expanduser().absolute()
    for folder in (*_project_folders(playbook), Path.cwd()):
        # Like Ansible, ignore a file that any user could have put there.
        if (folder / "ansible.cfg").is_file() and not folder.stat().st_mode & 0o002:
            return folder / "ansible.cfg"
    return None


def _project_folders(playbook: Path) -> Iterator[Path]:
    for folder in playbook.absolute().parents:
        yield folder
        if (folder / ".git").exists() or folder in (Path.cwd(), Path.home()):
            return


def role_folders(
    settings_file: Path | None, environment: Mapping[str, str] = os.environ
) -> list[Path]:
    """The roles path: from ANSIBLE_ROLES_PATH, or else ansible.cfg, or else Ansible's default."""
    if named := environment.get("ANSIBLE_ROLES_PATH"):
        return [Path(folder).expanduser().absolute() for folder in named.split(os.pathsep)]
    default = [Path("~/.ansible/roles").expanduser(), Path("/etc/ansible/roles")]
    return _configured_paths(settings_file, "roles_path", os.pathsep) or default


def inventories(settings_file: Path | None) -> list[Path]:
    return _configured_paths(settings_file, "inventory", ",")


def _configured_paths(settings_file: Path | None, key: str, separator: str) -> list[Path]:
    if not settings_file:
        return []
    parser = configparser.ConfigParser(
        interpolation=None, strict=False, inline_comment_prefixes=";"
    )
    if settings_file.read_bytes().startswith(codecs.BOM_UTF8):
        raise InputError(_BOM_FIX, Location(settings_file, 1))
    try:
        parser.read(settings_file, "utf-8")
    except (configparser.Error, UnicodeDecodeError) as error:
        location = Location(settings_file, getattr(error, "lineno", None))
        raise InputError(
            "this is not a valid INI file. Save it as UTF-8, with each setting under a section "
            "such as [defaults].",
            location,
        ) from None
    names = filter(None, map(str.strip, parser.get("defaults", key, fallback="").split(separator)))
    return [settings_file.parent / Path(name).expanduser() for name in names]


def packaged_collections() -> Path | None:
    """Find the collections of the `ansible` package, if the user has installed it on PATH.

    The lab's own Python has only ansible-core, so Ansible would not find them by itself.
    """
    for folder in os.get_exec_path():
        for program in (Path(folder, "ansible-community"), Path(folder, "ansible")):
            if os.access(program, os.X_OK):
                prefix = program.resolve().parent.parent
                for found in prefix.glob("lib/python3*/*-packages/ansible_collections"):
                    return found
    return None
