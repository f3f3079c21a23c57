"""A dynamic inventory script that lists a run's current hosts, for running Ansible by hand."""

import json
import sys
from contextlib import closing
from pathlib import Path

from lab.core.errors import LabError
from lab.drivers import terraform
from lab.drivers.docker.engine import Engine
from lab.hosts.discovery import find_hosts
from lab.hosts.host import with_groups
from lab.hosts.inventory import connection_variables, group_members
from lab.workspace.folder import RunFolder


def main(folder: RunFolder) -> None:
    root = folder.root or folder.copy
    with closing(Engine()) as engine:
        found = find_hosts(terraform.read_state(root), engine, folder.id, root, folder.scratch)
    hosts = with_groups(found, json.loads(folder.shell_settings.read_bytes())["groups"])
    groups = {group: {"hosts": names} for group, names in group_members(hosts).items()}
    print(
        json.dumps(
            {**groups, "_meta": {"hostvars": {h.name: connection_variables(h) for h in hosts}}}
        )
    )


if __name__ == "__main__":
    try:
        main(RunFolder(Path(sys.argv[1])))
    except LabError as error:
        sys.exit(str(error))
