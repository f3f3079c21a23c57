"""A port on loopback that counts its connections, and closes each at once."""

import socket
import threading
from contextlib import suppress


class Listener:
    def __init__(self):
        self._socket = socket.create_server(("127.0.0.1", 0))
        self._socket.settimeout(0.05)
        self.port, self.connections, self._is_open = self._socket.getsockname()[1], 0, True
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()

    def close(self):
        self._is_open = False
        self._thread.join()
        self._socket.close()

    def _serve(self):
        while self._is_open:
            with suppress(TimeoutError), self._socket.accept()[0]:
                self.connections += 1
