"""The environment of a run's tools. Nothing of the user's gets in by accident."""

import os
import sysconfig
from pathlib import Path

from lab.drivers import process
from lab.drivers.ansible.settings import UTF8_LOCALE, ansible_environment
from lab.workspace.folder import RunFolder

_ALWAYS_PASSED = ("HOME", "USER", "LOGNAME", "SSL_CERT_FILE", "SSL_CERT_DIR")
_NEVER_PASSED = ("TF_", "TOFU_", "ANSIBLE_", "AWS_", "AWX_", "DOCKER_", "SSH_", "LC_")


def tool_environment(folder: RunFolder, *, variables: bool, everything: bool) -> dict[str, str]:
    """`variables` passes TF_VAR_*. `everything` passes all that cannot redirect a tool."""
    passed = {
        name: value
        for name, value in os.environ.items()
        if name in _ALWAYS_PASSED or (variables and name.startswith("TF_VAR_"))
    }
    passed |= harmless_variables() if everything else {}
    return passed | {
        # Our own scripts come first, for a provisioner that calls ansible-playbook.
        "PATH": os.pathsep.join(
            [sysconfig.get_path("scripts"), os.environ.get("PATH", os.defpath)]
        ),
        "LANG": UTF8_LOCALE,
        "TMPDIR": str(folder.scratch),
        "CHECKPOINT_DISABLE": "1",
        "TF_IN_AUTOMATION": "1",
        # Keys for each start of each provider cost a third of a plan. Their sockets are private.
        "TF_DISABLE_PLUGIN_TLS": "1",
        # In the copy, .terraform holds the downloaded modules, which init would clear away.
        "TF_DATA_DIR": str(folder.private / "terraform"),
        process.RUN_MARK: folder.id,
        **ansible_environment(folder.private / "ansible", folder.scratch / "ssh"),
    }


def harmless_variables() -> dict[str, str]:
    """Those of the user's variables that cannot redirect a tool."""
    return {name: text for name, text in os.environ.items() if not name.startswith(_NEVER_PASSED)}


def playbook_environment() -> dict[str, str]:
    """What a playbook of the user's needs besides."""
    vault = "ANSIBLE_VAULT_PASSWORD_FILE"
    given = (
        {vault: str(Path(file).expanduser().absolute())} if (file := os.environ.get(vault)) else {}
    )
    # Python would leave __pycache__ beside the user's plug-ins. Their collections are at home.
    return given | {"PYTHONDONTWRITEBYTECODE": "1", "ANSIBLE_HOME": "~/.ansible"}
