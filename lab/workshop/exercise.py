"""An exercise: the learner edits files, and the scenario's remaining steps check the solution."""

import os
import shlex
import shutil
from dataclasses import replace
from pathlib import Path
from typing import cast

from lab.core.errors import CheckFailed, InputError, display_path
from lab.isolation.playbook_policy import check_playbook
from lab.scenario.loader import StepEntry
from lab.steps.exercise import ExerciseStep
from lab.steps.forecast import ForecastStep
from lab.steps.playbook import PlaybookStep
from lab.terraform.configuration import is_code
from lab.terraform.json_syntax import in_file_syntax
from lab.workshop.pauses import HOST_SHELL, WORKSPACE_SHELL, PauseMenu
from lab.workspace import shells
from lab.workspace.shells import ShellCommand


class InteractiveExercise:
    def __init__(self, entry: StepEntry, folder: Path, menu: PauseMenu) -> None:
        self._step = cast(ExerciseStep, entry.step)
        self._folder = folder
        self._menu, self._display, self._lesson_run = menu, menu.display, menu.lesson_run
        self._checking_steps = self._lesson_run.job.scenario.entries[entry.number - 1 :]
        self._playbooks = {file for e in self._checking_steps if (file := _playbook_of(e))}
        self._hints_given = 0
        # After an attempt or a shell, the hosts may no longer be in the exercise's starting state.
        self._hosts_are_fresh = not self._lesson_run.run.folder.shell_settings.exists()

    def until_solved(self) -> bool:
        """Let the learner work until the checks pass (True) or the learner gives up (False).

        Without a terminal, check the files once, and raise an error if they fail.
        """
        display = self._display
        display.heading(display.phrase("say.task"))
        display.prose(display.translated(self._step.lesson or self._step.default_lesson))
        display.blank_line()
        display.say("say.your-files")
        display.lines(f"  {display_path(file)}" for file in self._write_starting_files())
        while True:
            display.blank_line()
            key = self._menu.ask({"": "check", "e": "edit", "h": "hint", "n": "give-up"})
            if key == "n":
                return False
            with self._menu.showing_errors():
                if key:
                    self._handle_key(key)
                elif self._check_solution():
                    display.say("say.solved", "bold green")
                    return True
            if key == "":
                display.say("say.not-yet", "yellow")

    def _write_starting_files(self) -> list[Path]:
        """Write the starting files unless the learner's folder exists. Return the files to edit."""
        if not self._folder.exists():
            start = self._lesson_run.run.workspace.state.configuration
            texts = {
                f.relative_to(start.root): in_file_syntax(code, f)
                for f, code in start.files.items()
            }
            others = (*self._playbooks, *start.root.glob("*.tftpl"))
            texts |= {Path(file.name): file.read_bytes() for file in others}
            for name, text in texts.items():
                (self._folder / name).parent.mkdir(parents=True, exist_ok=True)
                (self._folder / name).write_bytes(text)
        return self._files()

    def _files(self) -> list[Path]:
        suffixes = (".yml", ".yaml", ".tftpl")
        return sorted(f for f in self._folder.glob("[!.]*") if is_code(f) or f.suffix in suffixes)

    def _handle_key(self, key: str) -> None:
        if key == "h":
            self._hint()
        elif key == "e":
            self._edit()
        elif key == HOST_SHELL:
            self._hosts_are_fresh = False
            self._menu.open_shell(key)
        else:
            self._open_workspace_shell()

    def _edit(self) -> None:
        editor = shlex.split(shells.editor())
        if not shutil.which(editor[0]):
            self._display.say("say.no-editor", "yellow", editor=editor[0])
            return
        files = {str(number): file.name for number, file in enumerate(self._files(), 1)}
        self._display.say("say.which-file")
        self._display.choices(files)
        if name := files.get(self._menu.keyboard.read_key([*files, ""])):
            self._menu.keyboard.run_in_terminal(
                ShellCommand([*editor, name], self._folder, os.environ)
            )

    def _hint(self) -> None:
        hints = self._step.hints
        if self._hints_given == len(hints):
            self._display.say("say.no-more-hints")
            return
        self._hints_given += 1
        self._display.say("say.hint", "bold", number=self._hints_given, count=len(hints))
        self._display.prose(self._display.translated(hints[self._hints_given - 1]))

    def _open_workspace_shell(self) -> None:
        """Open a shell in a copy of the learner's files, and copy any edits back afterwards."""
        workspace = self._lesson_run.run.workspace
        self._hosts_are_fresh = False
        workspace.code.adopt(self._folder)
        copies = {file: workspace.state.copy.root / file.name for file in self._files()}
        before = {file: copy.read_bytes() for file, copy in copies.items()}
        self._menu.open_shell(WORKSPACE_SHELL)
        for file, copy in copies.items():
            if copy.exists() and (edited := copy.read_bytes()) != before[file]:
                # Overwrite the learner's file only if it still equals the copy as it was before the
                # shell opened. The two differ if the lab rewrote names or ports in the copy
                # (confinement), or if the learner has also edited the original file.
                if can_copy_back := file.read_bytes() == before[file]:
                    file.write_bytes(edited)
                outcome = "say.copied-back" if can_copy_back else "say.not-copied-back"
                self._display.say(outcome, "yellow", file=display_path(file))

    def _check_solution(self) -> bool:
        display = self._display
        lesson_run, entries = (
            self._lesson_run,
            list(map(self._with_learners_playbook, self._checking_steps)),
        )
        if not self._hosts_are_fresh:
            with self._display.busy("busy.rebuilding"):
                lesson_run.rebuild()
        lesson_run.run.workspace.code.adopt(self._folder)
        self._hosts_are_fresh = False
        lesson_run.take(entries[0])
        for entry in entries[1:]:
            display.prose(display.translated(entry.step.lesson or entry.step.default_lesson))
            try:
                with display.busy("busy.running"):
                    lesson_run.take(entry)
            except CheckFailed:
                if not self._menu.keyboard.is_interactive:
                    raise
                display.failed_checks(lesson_run.run.workspace.state.records[-1])
                return False
        return True

    def _with_learners_playbook(self, entry: StepEntry) -> StepEntry:
        if not (original := _playbook_of(entry)):
            return entry
        if not (file := self._folder / original.name).is_file():
            raise InputError(
                f"{display_path(file)} is missing. "
                "To start the exercise over, delete the exercise's folder."
            )
        if not isinstance(step := entry.step, PlaybookStep):
            # `lab forecast` checks its playbook itself.
            return replace(entry, step=step.model_copy(update={"playbook": file}))
        if not self._lesson_run.job.settings.permissions.allows("local-tasks"):
            check_playbook(file, step.roles_path, step.var_files)
        return replace(entry, step=step.model_copy(update={"file": file}))


def _playbook_of(entry: StepEntry) -> Path | None:
    if isinstance(entry.step, ForecastStep):
        return entry.step.playbook
    return entry.step.file if isinstance(entry.step, PlaybookStep) else None
