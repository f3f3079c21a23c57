"""Ports on this machine's loopback interface."""

import socket

from lab.core.errors import ToolError

LOOPBACK = "127.0.0.1"


def reserve_port(port: int) -> socket.socket:
    """Bind a port without listening, so that connections to it cannot reach another program."""
    reservation = socket.socket()
    try:
        # Connections to the port's previous owner may still be in TIME_WAIT.
        reservation.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        reservation.bind((LOOPBACK, port))
        reservation.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 0)
    except OSError as error:
        reservation.close()
        raise ToolError(
            f"another program has taken port {port}, so the lab will not use it"
        ) from error
    return reservation


def is_port_free(port: int) -> bool:
    try:
        with reserve_port(port), socket.socket(type=socket.SOCK_DGRAM) as udp:
            udp.bind((LOOPBACK, port))
    except (ToolError, OSError):
        return False
    return True
