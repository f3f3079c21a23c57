"""A socket of our own in front of the real engine, which can go away while the engine stays."""

import select
import socket
import socketserver
import tempfile
import threading
from contextlib import contextmanager, suppress
from pathlib import Path

from lab.drivers.docker.engine import Engine


@contextmanager
def docker_proxy(on_data=lambda data, is_from_client: None):
    """Yields the proxy's address, and a function that cuts it off for good."""
    real, gone = Engine().address.removeprefix("unix://"), threading.Event()

    class Relay(socketserver.BaseRequestHandler):
        def handle(self):
            with suppress(OSError), socket.socket(socket.AF_UNIX) as engine:
                engine.connect(real)
                others = {engine: self.request, self.request: engine}
                while others and not gone.is_set():
                    for ready in select.select(list(others), [], [], 0.05)[0]:
                        if data := ready.recv(1 << 16):
                            on_data(data, ready is self.request)
                            others[ready].sendall(data)
                        else:
                            others.pop(ready).shutdown(socket.SHUT_WR)

    class Server(socketserver.ThreadingUnixStreamServer):
        daemon_threads = True
        request_queue_size = 128

    with tempfile.TemporaryDirectory() as folder, Server(f"{folder}/docker", Relay) as server:
        threading.Thread(target=server.serve_forever, args=[0.05]).start()

        def cut():
            gone.set()
            Path(folder, "docker").unlink(missing_ok=True)

        try:
            yield f"unix://{folder}/docker", cut
        finally:
            cut()
            server.shutdown()
