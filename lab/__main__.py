"""The entry point. It sets up Ctrl-C before the slow imports, so that no traceback can appear."""

import atexit
import gc
import os
import signal


def tune_garbage_collection() -> None:
    """Imports create objects that are never freed. Scanning them takes a sixth of import time."""
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)


def main() -> None:
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda received, _: os._exit(128 + received))
    tune_garbage_collection()
    from lab import cli

    cli.main()


if __name__ == "__main__":
    main()
