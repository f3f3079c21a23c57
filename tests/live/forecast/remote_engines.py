"""The real engine behind an sshd and a TLS proxy of the tests' own, both on loopback."""

import os
import select
import shlex
import shutil
import socket
import socketserver
import ssl
import subprocess
import threading
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from lab.drivers.docker.engine import Engine
from tests.driver import wait_until
from tests.machines.ssh_access import SshAccess

_START_SSHD = """
rm -f /etc/ssh/ssh_host_*
ssh-keygen -q -t ed25519 -N '' -f /etc/ssh/ssh_host_ed25519_key
useradd --create-home --password '*' nodocker
useradd --create-home --password '*' chatty
echo "$KEY" > /etc/ssh/keys
cat >> /etc/ssh/sshd_config <<END
AuthorizedKeysFile /etc/ssh/keys
Match User nodocker
  SetEnv PATH=/nowhere
Match User chatty
  ForceCommand echo Welcome; cat
END
exec /usr/sbin/sshd -D -e
"""


def _engine_socket():
    engine = Engine()
    engine.close()
    return engine.address.removeprefix("unix://")


class SshEngine:
    """`environment` puts an `ssh` in PATH that reads only this test's configuration.

    root can use the engine, `ansible` may not open its socket, `nodocker` has no docker command,
    and `chatty` prints a greeting.
    """

    address = "ssh://engine"

    def __init__(self, folder, container):
        self.folder, self._container = folder, container

    def environment(self, *ssh_options):
        programs = self.folder / f"bin-{len(list(self.folder.glob('bin-*')))}"
        programs.mkdir()
        command = shlex.join([shutil.which("ssh"), "-F", f"{self.folder}/config", *ssh_options])
        (programs / "ssh").write_text(f'#!/bin/sh\nexec {command} "$@"\n')
        (programs / "ssh").chmod(0o755)
        path = f"{programs}:{os.environ['PATH']}"
        return {"PATH": path, "DOCKER_HOST": self.address}

    @property
    def logins(self):
        return self._container.logs().count(b"Accepted publickey")

    @property
    def clients(self):
        commands = (" ".join(p.info["cmdline"] or ()) for p in psutil.process_iter(["cmdline"]))
        return [command for command in commands if f"{self.folder}/config" in command]


@contextmanager
def ssh_engine(folder, client, image):
    access = SshAccess(folder)
    container = client.containers.create(
        image,
        ["sh", "-ec", _START_SSHD],
        environment={"KEY": access.public_key},
        ports={"22/tcp": ("127.0.0.1", None)},
        volumes=[
            f"{_engine_socket()}:/var/run/docker.sock",
            f"{Path(shutil.which('docker')).resolve()}:/usr/bin/docker:ro",
        ],
    )
    try:
        container.start()
        wait_until(lambda: b"Server listening" in container.logs(), 120)
        container.reload()
        access.add("engine", "root", container.ports["22/tcp"][0]["HostPort"])
        key = container.exec_run("cat /etc/ssh/ssh_host_ed25519_key.pub").output.decode()
        access.known_hosts.write_text(f"engine {key}")
        # The lab has to turn prompts off by itself.
        access.config.write_text(access.config.read_text().replace("  BatchMode yes\n", ""))
        yield SshEngine(folder, container)
    finally:
        container.remove(force=True, v=True)


def make_certificates(folder):
    """Write ca.pem, the client's cert.pem and key.pem, and the server's two files."""

    def make(certificate, key, name, *options):
        command = "openssl req -x509 -nodes -days 2 -newkey ec -pkeyopt ec_paramgen_curve:P-256"
        files = ["-out", certificate, "-keyout", key, "-subj", f"/CN={name}"]
        subprocess.run(
            [*command.split(), *files, *options], cwd=folder, check=True, capture_output=True
        )

    folder.mkdir(exist_ok=True)
    signed = ("-CA", "ca.pem", "-CAkey", "ca.key", "-addext", "basicConstraints=CA:FALSE")
    make("ca.pem", "ca.key", folder.name)
    make("cert.pem", "key.pem", "client", *signed)
    make("server.pem", "server.key", "server", *signed, "-addext", "subjectAltName=IP:127.0.0.1")
    return folder


@contextmanager
def tls_engine(folder):
    """Yields the environment that selects the proxy. It demands a client certificate."""
    real, context = _engine_socket(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    make_certificates(folder)
    context.load_cert_chain(folder / "server.pem", folder / "server.key")
    context.load_verify_locations(folder / "ca.pem")
    context.verify_mode = ssl.CERT_REQUIRED
    # Like dockerd, go on answering a client that has closed its half of the TCP connection.
    context.options |= ssl.OP_IGNORE_UNEXPECTED_EOF

    class Relay(socketserver.BaseRequestHandler):
        def handle(self):
            with (
                suppress(OSError),
                context.wrap_socket(self.request, server_side=True) as caller,
                socket.socket(socket.AF_UNIX) as engine,
            ):
                engine.connect(real)
                others = {engine: caller, caller: engine}
                while True:
                    for ready in select.select(list(others), [], [])[0]:
                        if data := ready.recv(1 << 16):
                            others[ready].sendall(data)
                        elif ready is engine:
                            return
                        else:
                            others.pop(caller).shutdown(socket.SHUT_WR)

    class Server(socketserver.ThreadingTCPServer):
        daemon_threads = True
        request_queue_size = 128

    with Server(("127.0.0.1", 0), Relay) as server:
        threading.Thread(target=server.serve_forever, args=[0.05]).start()
        try:
            yield {
                "DOCKER_HOST": f"tcp://127.0.0.1:{server.server_address[1]}",
                "DOCKER_TLS_VERIFY": "1",
                "DOCKER_CERT_PATH": str(folder),
            }
        finally:
            server.shutdown()


def as_context(folder, environment):
    """Store an engine's variables as a context, and return the variables that select it."""
    endpoint = f"host={environment['DOCKER_HOST']}"
    if files := environment.get("DOCKER_CERT_PATH"):
        endpoint += f",ca={files}/ca.pem,cert={files}/cert.pem,key={files}/key.pem"
    command = ["docker", "--config", folder, "context", "create", "far", "--docker", endpoint]
    subprocess.run(command, check=True, capture_output=True)
    others = {name: "" if name.startswith("DOCKER_") else v for name, v in environment.items()}
    return others | {"DOCKER_CONFIG": str(folder), "DOCKER_CONTEXT": "far"}
