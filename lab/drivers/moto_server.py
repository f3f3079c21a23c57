"""A script that serves moto on a free loopback port, and writes the port to the given file."""

import sys
import threading
from pathlib import Path
from typing import Any

from moto.core.types import Base64EncodedString
from moto.ec2.responses import instances
from moto.moto_server.threaded_moto_server import ThreadedMotoServer

from lab.core.files import write_atomically

_parse_user_data = instances.parse_user_data  # type: ignore[attr-defined]


def _accept_decoded_user_data(value: Any) -> Base64EncodedString | None:
    """Parse user_data, and encode it as base64 again if moto has already decoded it.

    This works around a bug: moto 5.2 decodes a changed user_data, and then rejects it for not being
    base64.
    """
    if isinstance(value, bytes):
        return Base64EncodedString.from_raw_bytes(value)
    return _parse_user_data(value)


def main(port_file: Path) -> None:
    instances.parse_user_data = _accept_decoded_user_data  # type: ignore[attr-defined]
    server = ThreadedMotoServer("127.0.0.1", port=0, verbose=False)
    server.start()
    write_atomically(port_file, str(server.get_host_and_port()[1]))
    threading.Event().wait()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
