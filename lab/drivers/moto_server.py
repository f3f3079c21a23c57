"""A script that serves moto on a free loopback port, and writes the port to the given file."""

import sys
import threading
from pathlib import Path

from moto.moto_server.threaded_moto_server import ThreadedMotoServer

from lab.core.files import write_atomically
from lab.drivers import moto_patches


def main(port_file: Path) -> None:
    moto_patches.install()
    server = ThreadedMotoServer("127.0.0.1", port=0, verbose=False)
    server.start()
    write_atomically(port_file, str(server.get_host_and_port()[1]))
    threading.Event().wait()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
