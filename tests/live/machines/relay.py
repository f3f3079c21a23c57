"""A TCP relay on loopback that can lose its connections in the middle of a transfer."""

import socket
import threading
from contextlib import suppress


class Relay:
    def __init__(self, port):
        # The connection breaks, and no new one is accepted, after this many more bytes.
        self.bytes_left = float("inf")
        self._target = ("127.0.0.1", int(port))
        self._server = socket.create_server(("127.0.0.1", 0))
        self.port = self._server.getsockname()[1]
        threading.Thread(target=self._accept, daemon=True).start()

    def close(self):
        self._server.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                ends = self._server.accept()[0], socket.create_connection(self._target)
                for pair in (ends, ends[::-1]):
                    threading.Thread(target=self._copy, args=pair, daemon=True).start()

    def _copy(self, source, destination):
        with source, suppress(OSError):
            while (data := source.recv(1 << 16)) and self.bytes_left > 0:
                self.bytes_left -= len(data)
                destination.sendall(data)
        with suppress(OSError):
            destination.shutdown(socket.SHUT_RDWR)
