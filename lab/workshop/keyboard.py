"""Reads the learner's input. A signal can interrupt any wait."""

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
_EXIT_TIMEOUT_SECONDS = 2


class Keyboard:
    def __init__(self, display: Display, stop: Stop) -> None:
        self._display = display
        self._stop = stop
        self.is_interactive = sys.stdin.isatty()

    def read_key(self, allowed: Collection[str]) -> str:
        """Wait for an allowed key and return it. Return "" for Enter, and QUIT at end of input."""
        # Discard keys that were pressed during a step, so that they do not answer this question.
        termios.tcflush(sys.stdin, termios.TCIFLUSH)
        while True:
            self._display.console.print("> ", end="")
            while not select.select([sys.stdin], [], [], POLL_SECONDS)[0]:
                self._stop.check()
            if not (line := sys.stdin.buffer.readline()):
                self._display.blank_line()
                return QUIT
            # Convert full-width characters from a Japanese input method to ASCII.
            typed = unicodedata.normalize("NFKC", line.decode(errors="replace")).strip().lower()
            if typed in allowed:
                return typed
            self._display.say(
                "say.wrong-key", "yellow", keys=", ".join(k or "Enter" for k in allowed)
            )

    def run_in_terminal(self, shell: ShellCommand) -> None:
        """Run a shell or an editor in the terminal, and wait until it exits."""
        child = subprocess.Popen(shell.command, cwd=shell.folder, env=shell.environment)
        try:
            while child.poll() is None:
                self._stop.pause()
        finally:
            # Send SIGHUP first, because a shell forwards it to the programs that it started.
            child.send_signal(signal.SIGHUP)
            with suppress(subprocess.TimeoutExpired):
                child.wait(_EXIT_TIMEOUT_SECONDS)
            child.kill()
            child.wait()
