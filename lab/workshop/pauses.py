"""What a learner can do at any pause: open a shell, edit the copy, or quit."""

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
    """The learner leaves, to come back later. Like SystemExit, it is no error."""


@dataclass(frozen=True)
class Pauses:
    display: Display
    keyboard: Keyboard
    lesson_run: LessonRun

    def wait(self, keys: Mapping[str, str], numbers: Mapping[str, str] | None = None) -> str:
        """One of `keys`, which map to phrases, or of `numbers`. With no terminal, Enter."""
        offered = keys if "rebuild" in keys.values() else {**keys, _REBUILD: "rebuild"}
        while (key := self.ask(offered, numbers)) in (HOST_SHELL, WORKSPACE_SHELL, _REBUILD):
            if key == _REBUILD:
                self.rebuild()
            else:
                self.open_shell(key)
        return key

    def rebuild(self) -> None:
        with self.survived(), self.display.busy("busy.rebuilding"):
            self.lesson_run.rebuild()

    def ask(self, keys: Mapping[str, str], numbers: Mapping[str, str] | None = None) -> str:
        """As `wait`, but a shell is for the caller to open."""
        self.display.choices(numbers or {})
        if not self.keyboard.is_there:
            return ""
        keys = {**keys, HOST_SHELL: "host", WORKSPACE_SHELL: "workspace", QUIT: "quit"}
        self.display.keys({key: self.display.phrase(f"key.{name}") for key, name in keys.items()})
        if (key := self.keyboard.key([*(numbers or ()), *keys])) == QUIT:
            raise Quit
        return key

    def open_shell(self, key: str) -> None:
        with self.survived():
            run = self.lesson_run.run
            if key == WORKSPACE_SHELL:
                run.prepare_shell()
                self.display.say("say.in-workspace")
                self.keyboard.hand_over(shells.in_workspace(run.folder))
            elif host := self._host():
                shell = shells.in_host(host, run.workspace.services.docker())
                self.display.say("say.in-host", host=host.name)
                self.keyboard.hand_over(shell)
            else:
                return
            self.display.say("say.back")

    def settle_edits(self) -> bool:
        """Go on with what the learner changed in the copy, once it can be read. Was there any?"""
        while self.keyboard.is_there:
            workspace = self.lesson_run.run.workspace
            with self.survived():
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
    def survived(self) -> Iterator[None]:
        """A mishap is shown, and ends the block but not the lesson."""
        try:
            yield
        except Exception as raised:
            error = as_lab_error(raised)
            if isinstance(error, Stopped) or not self.keyboard.is_there:
                raise
            self.display.trouble(error)

    def _host(self) -> Host | None:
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
        return hosts.get(self.keyboard.key([*hosts, ""]) or "1")
