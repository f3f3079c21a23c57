"""The learner's side of the terminal. Every wait can be ended by a signal."""

import select
import signal
import subprocess
import sys
import termios
import unicodedata
from collections.abc import Collection
from contextlib import suppress

from lab.core.stop import POLL_SECONDS, Stop
from lab.workshop.display import Display
from lab.workspace.shells import ShellCommand

QUIT = "q"
_GOODBYE_SECONDS = 2


class Keyboard:
    def __init__(self, display: Display, stop: Stop) -> None:
        self._display = display
        self._stop = stop
        self.is_there = sys.stdin.isatty()

    def key(self, allowed: Collection[str]) -> str:
        """One of the allowed keys. Enter alone is "", and the end of input is QUIT."""
        # An impatient Enter, pressed during a step, must not answer the next question.
        termios.tcflush(sys.stdin, termios.TCIFLUSH)
        while True:
            self._display.console.print("> ", end="")
            while not select.select([sys.stdin], [], [], POLL_SECONDS)[0]:
                self._stop.check()
            if not (line := sys.stdin.buffer.readline()):
                self._display.gap()
                return QUIT
            # With a Japanese input method on, keys come in full width.
            typed = unicodedata.normalize("NFKC", line.decode(errors="replace")).strip().lower()
            if typed in allowed:
                return typed
            self._display.say(
                "say.wrong-key", "yellow", keys=", ".join(k or "Enter" for k in allowed)
            )

    def hand_over(self, shell: ShellCommand) -> None:
        """Let a shell or an editor have the terminal until it ends."""
        child = subprocess.Popen(shell.command, cwd=shell.folder, env=shell.environment)
        try:
            while child.poll() is None:
                self._stop.pause()
        finally:
            # A shell passes a hang-up on to what it runs.
            child.send_signal(signal.SIGHUP)
            with suppress(subprocess.TimeoutExpired):
                child.wait(_GOODBYE_SECONDS)
            child.kill()
            child.wait()
