"""Ports on this machine's loopback interface."""

import socket

from lab.core.errors import ToolError

LOOPBACK = "127.0.0.1"


def reserve_port(port: int) -> socket.socket:
    """Own a port without listening, so that a connection is refused and reaches no stranger."""
    held = socket.socket()
    try:
        # Connections to the port's last owner may linger.
        held.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        held.bind((LOOPBACK, port))
        held.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 0)
    except OSError as error:
        held.close()
        raise ToolError(
            f"another program has taken port {port}, so the lab stays off it"
        ) from error
    return held


def is_port_free(port: int) -> bool:
    try:
        reserve_port(port).close()
    except ToolError:
        return False
    return True
