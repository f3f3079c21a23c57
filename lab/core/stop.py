"""Cancellation. Code that waits calls `check` often, which raises after a signal or a time-out."""

import time

from lab.core.errors import Stopped, ToolError

POLL_SECONDS = 0.05
DEFAULT_TIMEOUT_SECONDS = 900


class Stop:
    """Stopping a parent stops its children too."""

    def __init__(self, parent: "Stop | None" = None, seconds: float | None = None) -> None:
        self._parent = parent
        self._signal_number: int | None = None
        self.set_timeout(seconds)

    def set_timeout(self, seconds: float | None) -> None:
        """Allow this long from now on, in place of any earlier limit. None means no limit."""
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
        """Check, and then sleep for one turn of a polling loop."""
        self.check()
        time.sleep(POLL_SECONDS)
