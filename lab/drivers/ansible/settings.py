"""The environment variables that configure Ansible for a run."""

import os
from pathlib import Path

from lab.drivers import ssh

UTF8_LOCALE = "en_US.UTF-8" if os.uname().sysname == "Darwin" else "C.UTF-8"
PLUGINS = Path(__file__).with_name("plugins")
CONNECTION_PLUGINS = {"ANSIBLE_CONNECTION_PLUGINS": str(PLUGINS / "connection")}


def ansible_environment(home: Path, control_folder: Path) -> dict[str, str]:
    """Variables that make Ansible ignore the user's settings, and tune it for speed."""
    home.mkdir(exist_ok=True)
    (home / "ansible.cfg").touch()
    return {
        "ANSIBLE_CONFIG": str(home / "ansible.cfg"),
        "ANSIBLE_HOME": str(home),
        "ANSIBLE_LOCAL_TEMP": str(home / "tmp"),
        **CONNECTION_PLUGINS,
        "ANSIBLE_FORKS": "10",
        "ANSIBLE_HOST_KEY_CHECKING": "false",
        "ANSIBLE_INTERNAL_POLL_INTERVAL": "0.01",
        "ANSIBLE_NOCOLOR": "true",
        "ANSIBLE_PIPELINING": "true",
        "ANSIBLE_PYTHON_INTERPRETER": "python3",
        "ANSIBLE_SSH_ARGS": " ".join([*ssh.OPTIONS, "-oControlMaster=auto -oControlPersist=60s"]),
        # Give each run its own ControlPath folder. Ports are reused, so with a shared folder a task
        # could connect to another run's host.
        "ANSIBLE_SSH_CONTROL_PATH_DIR": str(control_folder),
        "ANSIBLE_SSH_TRANSFER_METHOD": "piped",
        "ANSIBLE_SSH_USETTY": "false",
        "ANSIBLE_TIMEOUT": "30",
        # Without this variable, macOS may kill the workers that Ansible forks.
        "OBJC_DISABLE_INITIALIZE_FORK_SAFETY": "YES",
        "PYTHONWARNINGS": "ignore",
    }
