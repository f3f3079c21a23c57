"""A pool of ansible-playbook processes that are started early, to hide Ansible's start-up time."""

from collections.abc import Sequence
from contextlib import ExitStack

from lab.core.stop import Stop
from lab.drivers.ansible.playbook import PlaybookCommand, PlaybookProcess


class PlaybookPool:
    def __init__(self, stop: Stop, on_exit: ExitStack) -> None:
        self._stop = stop
        self._on_exit = on_exit
        self._waiting: list[PlaybookProcess] = []

    def start_early(self, commands: Sequence[PlaybookCommand]) -> None:
        """Make sure that a process is waiting for each of these commands."""
        unclaimed = [process.command for process in self._waiting]
        for command in commands:
            if command in unclaimed:
                unclaimed.remove(command)
            else:
                self._waiting.append(process := self._new_process(command))
                process.start_early()

    def process_for(self, command: PlaybookCommand) -> PlaybookProcess:
        for process in self._waiting:
            if process.command == command:
                self._waiting.remove(process)
                return process
        return self._new_process(command)

    def _new_process(self, command: PlaybookCommand) -> PlaybookProcess:
        process = PlaybookProcess(command, self._stop)
        self._on_exit.callback(process.close)
        return process
