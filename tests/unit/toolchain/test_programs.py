import threading

import pytest

from lab.core.errors import Unavailable
from lab.core.stop import Stop
from lab.toolchain.programs import Toolchain


def test_the_first_download_that_fails_stops_the_others_and_is_the_error():
    toolchain, both_running = Toolchain(Stop(seconds=60), lambda _: None), threading.Barrier(2)

    def endless(shared):
        both_running.wait(60)
        while True:
            shared.stop.pause()

    def failing(_):
        both_running.wait(60)
        raise Unavailable("no such version")

    with pytest.raises(Unavailable, match="no such version"):
        toolchain.side_by_side([endless, failing])
    # The command itself goes on, for example with the next run of a matrix.
    toolchain.stop.check()
