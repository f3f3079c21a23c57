"""Cancellation. Code that waits must poll `Stop.check`, which raises on a signal or a timeout."""

import time

from lab.core.errors import Stopped, ToolError

POLL_SECONDS = 0.05
DEFAULT_TIMEOUT_SECONDS = 900


class Stop:
    """A cancellation token. Stopping a parent also stops its children."""

    def __init__(self, parent: "Stop | None" = None, seconds: float | None = None) -> None:
        self._parent = parent
        self._signal_number: int | None = None
        self.set_timeout(seconds)

    def set_timeout(self, seconds: float | None) -> None:
        """Time out `seconds` from now, replacing any earlier limit. None means no limit."""
        self._timeout = (seconds, time.monotonic() + seconds) if seconds else None

    def request(self, signal_number: int) -> None:
        self._signal_number = self._signal_number or signal_number

    def check(self) -> None:
        if self._parent:
            self._parent.check()
        if self._signal_number:
            raise Stopped(self._signal_number)
        if (timeout := self._timeout) and time.monotonic() > timeout[1]:
            raise ToolError(f"timed out after {timeout[0]:g} s. Allow more with --timeout.")

    def pause(self) -> None:
        """Raise if stopped or timed out; otherwise sleep for one polling interval."""
        self.check()
        time.sleep(POLL_SECONDS)
