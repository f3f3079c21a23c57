"""Turns SIGINT, SIGTERM and SIGHUP into a request to stop."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from queue import SimpleQueue

from lab.core.stop import Stop


@contextmanager
def stopping_on_signals(stop: Stop, announce: Callable[[], None] = lambda: None) -> Iterator[None]:
    """Inside the block, turn each signal into a stop request on `stop`.

    The handler only records the signal, so even a second Ctrl-C cannot cut the clean-up short. The
    first signal also calls `announce`. That call runs in a separate thread, because a signal
    handler must not print.
    """
    received: SimpleQueue[bool] = SimpleQueue()

    def handle(number: int, _: object) -> None:
        received.put(True)
        stop.request(number)

    def wait_and_announce() -> None:
        if received.get():
            # After a hang-up there is no terminal to write to.
            with suppress(OSError):
                announce()

    numbers = [signal.SIGINT, signal.SIGTERM]
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # nohup ignores it
        numbers.append(signal.SIGHUP)
    announcer = threading.Thread(target=wait_and_announce, daemon=True)
    announcer.start()
    old_handlers = {number: signal.signal(number, handle) for number in numbers}
    try:
        yield
    finally:
        for number, handler in old_handlers.items():
            signal.signal(number, handler)
        received.put(False)
        announcer.join()
