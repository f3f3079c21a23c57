"""An HTTP backend on loopback that records every request."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@contextmanager
def recording_backend():
    class Handler(BaseHTTPRequestHandler):
        def answer(self):
            server.requests.append(self.command)
            sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            if self.command == "POST":
                server.state = sent
            body = server.state if self.command == "GET" else b""
            self.send_response(server.status)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        do_GET = do_POST = do_PUT = do_DELETE = do_LOCK = do_UNLOCK = answer

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.state, server.status = [], b"", 200
        server.url = f"http://127.0.0.1:{server.server_port}/state"
        threading.Thread(target=server.serve_forever, args=[0.05]).start()
        try:
            yield server
        finally:
            server.shutdown()
