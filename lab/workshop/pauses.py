"""The menu between steps, where a learner can open a shell, rebuild the hosts or quit."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

from lab.core.errors import Stopped, as_lab_error, display_path
from lab.hosts.host import Host
from lab.workshop.display import Display
from lab.workshop.keyboard import QUIT, Keyboard
from lab.workshop.lesson_run import LessonRun
from lab.workspace import shells

HOST_SHELL, WORKSPACE_SHELL = "s", "w"
_REBUILD = "r"


class Quit(BaseException):
    """Raised when the learner quits a lesson. Like SystemExit, this is not an error."""


@dataclass(frozen=True)
class PauseMenu:
    display: Display
    keyboard: Keyboard
    lesson_run: LessonRun

    def wait(self, keys: Mapping[str, str], numbers: Mapping[str, str] | None = None) -> str:
        """Wait for one of `keys` or `numbers`, and handle the shell and rebuild keys meanwhile.

        `keys` maps each key to its name in the [key] table of phrases.toml, and `numbers` maps
        each number to its label. Without a terminal, this returns "" (Enter) at once.
        """
        offered = keys if "rebuild" in keys.values() else {**keys, _REBUILD: "rebuild"}
        while (key := self.ask(offered, numbers)) in (HOST_SHELL, WORKSPACE_SHELL, _REBUILD):
            if key == _REBUILD:
                self.rebuild()
            else:
                self.open_shell(key)
        return key

    def rebuild(self) -> None:
        with self.showing_errors(), self.display.busy("busy.rebuilding"):
            self.lesson_run.rebuild()

    def ask(self, keys: Mapping[str, str], numbers: Mapping[str, str] | None = None) -> str:
        """Show the menu once and return the key that the learner presses.

        Unlike `wait`, this leaves opening a shell to the caller, and does not offer a rebuild.
        """
        self.display.choices(numbers or {})
        if not self.keyboard.is_interactive:
            return ""
        keys = {**keys, HOST_SHELL: "host", WORKSPACE_SHELL: "workspace", QUIT: "quit"}
        self.display.keys({key: self.display.phrase(f"key.{name}") for key, name in keys.items()})
        if (key := self.keyboard.read_key([*(numbers or ()), *keys])) == QUIT:
            raise Quit
        return key

    def open_shell(self, key: str) -> None:
        with self.showing_errors():
            run = self.lesson_run.run
            if key == WORKSPACE_SHELL:
                shell = self.lesson_run.workspace_shell()
                self.display.say("say.in-workspace")
                self.keyboard.run_in_terminal(shell)
            elif host := self._choose_host():
                shell = shells.in_host(host, run.workspace.services.docker())
                self.display.say("say.in-host", host=host.name)
                self.keyboard.run_in_terminal(shell)
            else:
                return
            self.display.say("say.back")

    def adopt_edits(self) -> bool:
        """Adopt the learner's edits to the run's copy of the Terraform configuration.

        Return whether there were any edits. If the edited code cannot be used, ask the learner to
        fix it or undo the edits.
        """
        while self.keyboard.is_interactive:
            workspace = self.lesson_run.run.workspace
            with self.showing_errors():
                if edited := workspace.code.edited_by_hand():
                    workspace.code.adopt(workspace.state.copy.root)
                    names = ", ".join(file.name for file in edited)
                    self.display.say("say.edits-kept", "yellow", files=names)
                return bool(edited)
            self.display.say("say.edits-broken", folder=display_path(workspace.state.copy.root))
            if self.wait({"": "read-again", "u": "undo"}) == "u":
                self.lesson_run.run.workspace.code.write()
        return False

    @contextmanager
    def showing_errors(self) -> Iterator[None]:
        """Show an error from the block and continue the lesson. Without a terminal, raise it."""
        try:
            yield
        except Exception as raised:
            error = as_lab_error(raised)
            if isinstance(error, Stopped) or not self.keyboard.is_interactive:
                raise
            self.display.error(error)

    def _choose_host(self) -> Host | None:
        run = self.lesson_run.run
        if not run.workspace.hosts():
            self.display.say("say.no-hosts", "yellow")
            return None
        hosts = {
            str(number): host for number, host in enumerate(run.step_runner.context.hosts(), 1)
        }
        if len(hosts) == 1:
            return hosts["1"]
        self.display.say("say.which-host")
        self.display.choices({number: host.name for number, host in hosts.items()})
        return hosts.get(self.keyboard.read_key([*hosts, ""]) or "1")
