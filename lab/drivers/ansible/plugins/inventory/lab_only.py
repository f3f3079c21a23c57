"""An inventory plugin that removes every host that is not in the lab's own inventory."""

from typing import Any

from ansible.plugins.inventory import BaseInventoryPlugin


class InventoryModule(BaseInventoryPlugin):
    NAME = "lab_only"

    def verify_file(self, path: str) -> bool:
        return path.endswith("lab_only.yml")

    def parse(self, inventory: Any, loader: Any, path: str, cache: bool = True) -> None:
        everything = loader.load_from_file(loader.load_from_file(path)["file"])["all"]
        for name, host in list(inventory.hosts.items()):
            if name not in everything["hosts"]:
                inventory.remove_host(host)
        if inventory.localhost and inventory.localhost.name not in everything["hosts"]:
            inventory.localhost = None
        if "localhost" not in everything["hosts"]:
            connection = everything["vars"]["lab_localhost_connection"]
            inventory.get_host("localhost").set_variable("lab_connection", connection)
