"""The environment variables for a run's tools. Only some of the user's variables are passed on."""

import os
import sysconfig
from pathlib import Path

from lab.drivers import process
from lab.drivers.ansible.settings import UTF8_LOCALE, ansible_environment
from lab.workspace.folder import RunFolder

_ALWAYS_PASSED = ("HOME", "USER", "LOGNAME", "SSL_CERT_FILE", "SSL_CERT_DIR")
_NEVER_PASSED = ("TF_", "TOFU_", "ANSIBLE_", "AWS_", "AWX_", "DOCKER_", "SSH_", "LC_")


def tool_environment(
    folder: RunFolder, *, pass_tf_vars: bool, pass_user_environment: bool
) -> dict[str, str]:
    passed = {
        name: value
        for name, value in os.environ.items()
        if name in _ALWAYS_PASSED or (pass_tf_vars and name.startswith("TF_VAR_"))
    }
    passed |= harmless_variables() if pass_user_environment else {}
    return passed | {
        # Put the lab's Python environment first, so that a provisioner finds its ansible-playbook.
        "PATH": os.pathsep.join(
            [sysconfig.get_path("scripts"), os.environ.get("PATH", os.defpath)]
        ),
        "LANG": UTF8_LOCALE,
        "TMPDIR": str(folder.scratch),
        "CHECKPOINT_DISABLE": "1",
        "TF_IN_AUTOMATION": "1",
        # Turn off TLS between Terraform and its providers: generating the keys takes a third of a
        # plan's time. This is safe, because the providers' sockets are in a private folder.
        "TF_DISABLE_PLUGIN_TLS": "1",
        # Keep Terraform's working data out of the copy's .terraform folder. That folder contains
        # the downloaded modules, and `terraform init` would delete them.
        "TF_DATA_DIR": str(folder.private / "terraform"),
        process.RUN_ID_VARIABLE: folder.id,
        **ansible_environment(folder.private / "ansible", folder.scratch / "ssh"),
    }


def harmless_variables() -> dict[str, str]:
    """The user's environment variables, except those that could reconfigure or redirect a tool."""
    return {name: text for name, text in os.environ.items() if not name.startswith(_NEVER_PASSED)}


def playbook_environment() -> dict[str, str]:
    """The additional variables for running one of the user's own playbooks."""
    vault = "ANSIBLE_VAULT_PASSWORD_FILE"
    given = (
        {vault: str(Path(file).expanduser().absolute())} if (file := os.environ.get(vault)) else {}
    )
    # Do not write __pycache__ next to the user's plugins, and find collections in ~/.ansible.
    return given | {"PYTHONDONTWRITEBYTECODE": "1", "ANSIBLE_HOME": "~/.ansible"}
