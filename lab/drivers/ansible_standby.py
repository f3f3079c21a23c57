"""Run as a script: ansible-playbook, which gets ready and then waits for its inventory.

Usage: ansible_standby.py FOLDER ARGUMENT... It waits for FOLDER/inventory.json, and uses the
module payloads in FOLDER/payloads.
"""

import gc
import os
import sys
import time
from pathlib import Path
from typing import Any

_POLL_SECONDS = 0.005


def _warm_up() -> None:
    """Load what Ansible would load once it has hosts, and each worker again for every task."""
    from ansible.plugins import loader

    for kind in (loader.connection_loader, loader.shell_loader, loader.become_loader):
        list(kind.all(class_only=True))
    for name in ("command", "copy", "normal"):
        loader.action_loader.get(f"ansible.builtin.{name}", class_only=True)
    loader.strategy_loader.get("linear", class_only=True)
    loader.filter_loader.get("ansible.builtin.default")


def _confine() -> None:
    """Reading a playbook cannot find every spelling, nor see into Vault, so stop the plug-ins."""
    from ansible.errors import AnsibleError
    from ansible.plugins import loader

    def refusing(plugin: Any, what: str) -> Any:
        original = plugin.run

        def run(self: Any, *arguments: Any, **options: Any) -> Any:
            terms = arguments[0] if arguments else options.get("terms", ())
            if "password" in what and all(term.split()[0] == "/dev/null" for term in terms):
                return original(self, *arguments, **options)
            raise AnsibleError(
                f"{what} acts on this machine. If you trust it, pass --allow-unconfined."
            )

        return run

    plugins = {
        finder.get(prefix + name, class_only=True): f"the {name} {kind}"
        for kind, finder, names in (
            ("lookup", loader.lookup_loader, ("pipe", "lines", "url", "password")),
            ("module", loader.action_loader, ("fetch",)),
        )
        for name in names
        for prefix in ("", "ansible.builtin.", "ansible.legacy.")
    }
    for plugin, what in plugins.items():
        plugin.run = refusing(plugin, what)


def main(folder: Path, arguments: list[str]) -> None:
    lab = os.getppid()
    gc.disable()
    from ansible import constants
    from ansible.cli.playbook import PlaybookCLI

    class Waiting(PlaybookCLI):
        def _play_prereqs(self) -> Any:
            _warm_up()
            gc.freeze()
            gc.enable()
            while not (folder / "inventory.json").exists():
                if os.getppid() != lab or not folder.exists():
                    sys.exit()
                time.sleep(_POLL_SECONDS)
            if os.environ.get("LAB_ANSIBLE_CONFINED"):
                _confine()
            return super()._play_prereqs()

    Path(constants.DEFAULT_LOCAL_TMP, "ansiballz_cache").symlink_to(folder / "payloads")
    sys.argv = ["ansible-playbook", *arguments]
    Waiting.cli_executor()


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
