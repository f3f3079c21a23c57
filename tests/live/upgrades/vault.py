"""A real Vault server that keeps its data in memory, and listens on loopback only."""

import secrets
import subprocess
from contextlib import contextmanager

from tests.conda import installed
from tests.live.stores.servers import LOOPBACK, _free_port, _running, wait_until


@contextmanager
def vault(folder):
    """Yields the variables that send a client to the server."""
    address, token = f"{LOOPBACK}:{_free_port()}", secrets.token_hex()
    client = {"VAULT_ADDR": f"http://{address}", "VAULT_TOKEN": token}
    home = {"HOME": str(folder)}
    with installed("vault=1.21") as programs:
        program = programs / "vault"
        server = ["server", "-dev", "-dev-no-store-token", f"-dev-listen-address={address}"]
        environment = home | {"VAULT_DEV_ROOT_TOKEN_ID": token}

        def is_ready():
            command = [program, "token", "lookup"]
            return subprocess.run(command, env=home | client, capture_output=True).returncode == 0

        with _running(folder / "vault.log", program, *server, env=environment):
            wait_until(is_ready, f"Vault; see {folder}")
            yield client
