"""An exercise: the learner edits files, and the scenario's last steps judge them by running."""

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
from lab.steps.playbook import PlaybookStep
from lab.terraform.configuration import is_code
from lab.terraform.json_syntax import as_saved
from lab.workshop.pauses import HOST_SHELL, WORKSPACE_SHELL, Pauses
from lab.workspace import shells
from lab.workspace.shells import ShellCommand


class Attempts:
    def __init__(self, entry: StepEntry, folder: Path, pauses: Pauses) -> None:
        self._step = cast(ExerciseStep, entry.step)
        self._folder = folder
        self._pauses, self._display, self._lesson_run = pauses, pauses.display, pauses.lesson_run
        self._judging = self._lesson_run.job.scenario.entries[entry.number - 1 :]
        self._playbooks = {e.step.file for e in self._judging if isinstance(e.step, PlaybookStep)}
        self._hints_given = 0
        # After an attempt or a shell, the hosts are no longer those that the task speaks of.
        self._is_fresh = not self._lesson_run.run.folder.shell_settings.exists()

    def until_solved(self) -> bool:
        """Returns False if the learner passes it over. With no terminal there is one attempt."""
        display = self._display
        display.heading(display.phrase("say.task"))
        display.prose(display.spoken(self._step.lesson or self._step.default_lesson))
        display.gap()
        display.say("say.your-files")
        display.lines(f"  {display_path(file)}" for file in self._hand_out())
        while True:
            display.gap()
            key = self._pauses.ask({"": "check", "e": "edit", "h": "hint", "n": "give-up"})
            if key == "n":
                return False
            with self._pauses.survived():
                if key:
                    self._help(key)
                elif self._judge():
                    display.say("say.solved", "bold green")
                    return True
            if key == "":
                display.say("say.not-yet", "yellow")

    def _hand_out(self) -> list[Path]:
        """Write the starting files, but never over the learner's own."""
        if not self._folder.exists():
            start = self._lesson_run.run.workspace.state.configuration
            texts = {
                f.relative_to(start.root): as_saved(code, f) for f, code in start.files.items()
            }
            texts |= {Path(file.name): file.read_bytes() for file in self._playbooks}
            for name, text in texts.items():
                (self._folder / name).parent.mkdir(parents=True, exist_ok=True)
                (self._folder / name).write_bytes(text)
        return self._files()

    def _files(self) -> list[Path]:
        return sorted(
            f for f in self._folder.glob("[!.]*") if is_code(f) or f.suffix in (".yml", ".yaml")
        )

    def _help(self, key: str) -> None:
        if key == "h":
            self._hint()
        elif key == "e":
            self._edit()
        elif key == HOST_SHELL:
            self._is_fresh = False
            self._pauses.open_shell(key)
        else:
            self._try_by_hand()

    def _edit(self) -> None:
        editor = shlex.split(shells.editor())
        if not shutil.which(editor[0]):
            self._display.say("say.no-editor", "yellow", editor=editor[0])
            return
        files = {str(number): file.name for number, file in enumerate(self._files(), 1)}
        self._display.say("say.which-file")
        self._display.choices(files)
        if name := files.get(self._pauses.keyboard.key([*files, ""])):
            self._pauses.keyboard.hand_over(ShellCommand([*editor, name], self._folder, os.environ))

    def _hint(self) -> None:
        hints = self._step.hints
        if self._hints_given == len(hints):
            self._display.say("say.no-more-hints")
            return
        self._hints_given += 1
        self._display.say("say.hint", "bold", number=self._hints_given, count=len(hints))
        self._display.prose(self._display.spoken(hints[self._hints_given - 1]))

    def _try_by_hand(self) -> None:
        """A shell on a copy of the learner's files. What they edit there is carried back."""
        workspace = self._lesson_run.run.workspace
        self._is_fresh = False
        workspace.code.adopt(self._folder)
        copies = {file: workspace.state.copy.root / file.name for file in self._files()}
        before = {file: copy.read_bytes() for file, copy in copies.items()}
        self._pauses.open_shell(WORKSPACE_SHELL)
        for file, copy in copies.items():
            if copy.exists() and (edited := copy.read_bytes()) != before[file]:
                # Not if the copy was confined, or the learner's file has changed meanwhile.
                if is_plain := file.read_bytes() == before[file]:
                    file.write_bytes(edited)
                outcome = "say.carried-back" if is_plain else "say.not-carried-back"
                self._display.say(outcome, "yellow", file=display_path(file))

    def _judge(self) -> bool:
        display = self._display
        lesson_run, entries = self._lesson_run, list(map(self._with_own_playbook, self._judging))
        if not self._is_fresh:
            with self._display.busy("busy.rebuilding"):
                lesson_run.rebuild()
        lesson_run.run.workspace.code.adopt(self._folder)
        self._is_fresh = False
        lesson_run.take(entries[0])
        for entry in entries[1:]:
            display.prose(display.spoken(entry.step.lesson or entry.step.default_lesson))
            try:
                with display.busy("busy.running"):
                    lesson_run.take(entry)
            except CheckFailed:
                if not self._pauses.keyboard.is_there:
                    raise
                display.shortfall(lesson_run.run.workspace.state.records[-1])
                return False
        return True

    def _with_own_playbook(self, entry: StepEntry) -> StepEntry:
        if not isinstance(step := entry.step, PlaybookStep):
            return entry
        if not (file := self._folder / step.file.name).is_file():
            raise InputError(f"{display_path(file)} is missing. Remove its folder to start over.")
        if not self._lesson_run.job.settings.trusted:
            check_playbook(file, step.roles_path, step.var_files)
        return replace(entry, step=step.model_copy(update={"file": file}))
