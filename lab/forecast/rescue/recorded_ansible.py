"""Records the forecast's Ansible options for the restore, without any secret."""

import re
from pathlib import Path

import yaml

from lab.forecast.options import ForecastOptions
from lab.rescue.manifest import RecordedAnsible

# A quoted value is consumed whole, so that no part of it is taken for a name.
_ASSIGNMENT = re.compile(
    r"""(?:^|\s)([A-Za-z_]\w*)=(?:"[^"]*"|'[^']*'|\{\{.*?\}\}|\\.|\S)*""", re.DOTALL
)


def recorded_ansible(options: ForecastOptions) -> RecordedAnsible | None:
    playbook = options.playbook
    if not (inventory := playbook.inventory if playbook else options.connect_through):
        return None
    literals = (text for text in inventory.extra_variables if not text.startswith("@"))
    return RecordedAnsible(
        folder=str(Path.cwd()),
        project_folder=_absolute(inventory.project_folder),
        inventories=tuple(map(_absolute, inventory.sources)),
        playbook=_absolute(playbook.file) if playbook else None,
        settings_file=_absolute(inventory.settings_file) if inventory.settings_file else None,
        tags=tuple(playbook.tags) if playbook else (),
        skipped_tags=tuple(playbook.skipped_tags) if playbook else (),
        variable_files=tuple(map(_absolute, inventory.variable_files)),
        literal_variables=tuple(dict.fromkeys(name for text in literals for name in _names(text))),
        vault_ids=tuple(map(_vault_id, inventory.vault_ids)),
        vault_prompts=tuple(inventory.vault_passwords),
    )


def _absolute(path: Path) -> str:
    return str(path.expanduser().absolute())


def _vault_id(text: str) -> str:
    label, at, file = text.partition("@")
    return f"{label}@{_absolute(Path(file))}" if at else _absolute(Path(text))


def _names(text: str) -> list[str]:
    if not text.startswith(("{", "[")):
        return _ASSIGNMENT.findall(text)
    try:
        # This loader builds only strings, and accepts Ansible's tags.
        variables = yaml.load(text, yaml.BaseLoader)
    except yaml.YAMLError:
        return []
    return list(variables) if isinstance(variables, dict) else []
