"""A socket of our own in front of the real engine, so that a test can act at an exact request."""

import math
import re
import select
import socket
import socketserver
import tempfile
import threading
from contextlib import contextmanager, suppress
from urllib.parse import unquote

from lab.drivers.docker.engine import Engine

_REQUEST = re.compile(rb"(?:GET|HEAD|POST|PUT|DELETE) (\S+) HTTP/1\.1\r\n")


@contextmanager
def engine_proxy(on_request):
    """Yields the environment that sends a command through the proxy.

    `on_request` gets each URL before the engine does. If it returns a number, the answer stalls
    after about that many bytes.
    """
    real, ended = Engine().address.removeprefix("unix://"), threading.Event()

    class Relay(socketserver.BaseRequestHandler):
        def handle(self):
            with suppress(OSError), socket.socket(socket.AF_UNIX) as engine:
                engine.connect(real)
                others, allowed = {engine: self.request, self.request: engine}, math.inf
                while others and not ended.is_set():
                    if allowed <= 0:
                        # The client sends nothing more, so this waits until it has gone.
                        self.request.recv(1)
                        return
                    for ready in select.select(list(others), [], [], 0.05)[0]:
                        if not (data := ready.recv(1 << 16)):
                            others.pop(ready).shutdown(socket.SHUT_WR)
                            continue
                        if ready is engine:
                            allowed -= len(data)
                        elif request := _REQUEST.match(data):
                            allowed = on_request(unquote(request[1].decode())) or math.inf
                        others[ready].sendall(data)

    class Server(socketserver.ThreadingUnixStreamServer):
        daemon_threads = True
        request_queue_size = 128

    with tempfile.TemporaryDirectory() as folder, Server(f"{folder}/docker", Relay) as server:
        threading.Thread(target=server.serve_forever, args=[0.05]).start()
        try:
            yield {"DOCKER_HOST": f"unix://{folder}/docker"}
        finally:
            ended.set()
            server.shutdown()


def asks(url, container, endpoint):
    """Whether a URL is that of the container's endpoint, by its name or any length of its id."""
    found = re.search(rf"/containers/([^/]+)/{endpoint}\b", url)
    return bool(found) and (found[1] == container.name or container.id.startswith(found[1]))
