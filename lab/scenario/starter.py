"""Writes the starter scenario for `lab new`."""

import json
from pathlib import Path

from lab import bundled
from lab.core.errors import InputError
from lab.scenario.catalogue import DEFAULT_FILE_NAME
from lab.scenario.schema import published_schema

_SCHEMA_FILE = "scenario.schema.json"


def write_starter(target: Path) -> list[Path]:
    """Write the files and return their paths, the scenario first. Never overwrites a file."""
    scenario = Path(__file__).with_name("starter.yml").read_text("utf-8")
    if target.suffix in (".yml", ".yaml"):
        files = {target: scenario}
    else:
        local = scenario.replace("lab:nodes", "terraform").replace(
            "lab:app_conf.yml", "playbook.yml"
        )
        playbook = (bundled.PLAYBOOKS / "app_conf.yml").read_text("utf-8")
        files = {
            target / DEFAULT_FILE_NAME: f"# yaml-language-server: $schema={_SCHEMA_FILE}\n{local}",
            target / _SCHEMA_FILE: json.dumps(published_schema("scenario"), indent=2) + "\n",
            target / "playbook.yml": playbook,
        }
        for file in sorted((bundled.CONFIGURATIONS / "nodes").glob("*.tf")):
            files[target / "terraform" / file.name] = file.read_text("utf-8")
    for file in files:
        if file.exists() or file.is_symlink() or any(map(Path.is_file, file.parents)):
            raise InputError(
                f"writing {file} would overwrite an existing file. Choose another name."
            )
    for file, text in files.items():
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, "utf-8")
    return list(files)
