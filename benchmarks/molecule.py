"""The main experiment under Molecule, which calls Terraform from its playbooks."""

import json
import shutil

from benchmarks.by_hand import CHECKS, ManualProject
from lab import bundled

# The same steps as in by_hand.py. All other Molecule settings are the defaults.
_SEQUENCE = (
    *("create", "converge", "verify configured.yml", "side_effect", "verify erased.yml"),
    *("converge", "verify repaired.yml", "destroy"),
)


def experiment(project: ManualProject) -> None:
    def terraform(*commands: str) -> object:
        tasks = [
            {"command": {"cmd": command, "chdir": str(project.folder)}} for command in commands
        ]
        return [
            {"hosts": "localhost", "connection": "local", "gather_facts": False, "tasks": tasks}
        ]

    project.edit(into="main.next")
    inventory = [f"--inventory={project.folder / 'inventory.ini'}"]
    files = {
        "molecule": {
            "ansible": {"executor": {"args": {"ansible_playbook": inventory}}},
            "scenario": {"test_sequence": _SEQUENCE},
        },
        "create": terraform("terraform init", "terraform apply -auto-approve"),
        "side_effect": terraform(
            "cp main.next main.tf", "terraform plan -out=plan", "terraform apply plan"
        ),
        "destroy": terraform("terraform destroy -auto-approve"),
        **{
            name: [{"hosts": "target_nodes", "gather_facts": False, "tasks": [{"shell": test}]}]
            for name, test in CHECKS.items()
        },
    }
    (scenario := project.folder / "molecule/default").mkdir(parents=True)
    for name, content in files.items():
        (scenario / f"{name}.yml").write_text(json.dumps(content))
    shutil.copy(bundled.PLAYBOOKS / "app_conf.yml", scenario / "converge.yml")
    project.environment["ANSIBLE_HOME"] = str(project.folder / "ansible")
    project.run("molecule", "test")
