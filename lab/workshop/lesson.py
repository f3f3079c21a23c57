"""Teaches one scenario: explains each step, asks for a prediction, runs it, shows the result."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from lab.core.errors import CheckFailed, LabError, as_lab_error
from lab.results.records import StepRecord
from lab.run.preflight import Job
from lab.run.runner import Runner
from lab.scenario.loader import Lesson as LessonText
from lab.scenario.loader import StepEntry
from lab.steps.base import as_typed
from lab.steps.edit import EditStep
from lab.steps.exercise import ExerciseStep
from lab.steps.local import LocalStep
from lab.steps.write import WriteStep
from lab.workshop import by_hand
from lab.workshop.display import Display
from lab.workshop.excerpt import file_excerpt
from lab.workshop.exercise import InteractiveExercise
from lab.workshop.keyboard import Keyboard
from lab.workshop.lesson_run import LessonRun
from lab.workshop.pauses import PauseMenu, Quit
from lab.workshop.predictions import Question, questions


class InteractiveLesson:
    def __init__(self, job: Job, runner: Runner, display: Display, keyboard: Keyboard) -> None:
        self._scenario = job.scenario
        self._text = job.scenario.header.lesson or LessonText()
        self._questions = questions(job.scenario.entries)
        self._display = display
        self._lesson_run = LessonRun(job, runner, saves_progress=keyboard.is_interactive)
        self._menu = PauseMenu(display, keyboard, self._lesson_run)
        self._exercise_folder = runner.home / f"exercise-{job.scenario.name}"

    def teach(self, first: int | None = None) -> None:
        """Teach the lesson from step `first`, or else from where the learner left off.

        If the learner quits, pause the lesson and raise Quit.
        """
        error = None
        try:
            self._begin(first)
            self._teach_steps()
        except Quit:
            with self._display.busy("busy.pausing"):
                is_kept = self._lesson_run.pause()
            self._display.say("say.paused" if is_kept else "say.paused-without-hosts")
            raise
        except Exception as raised:
            error = as_lab_error(raised)
            raise
        finally:
            self._lesson_run.end(error)

    def _begin(self, first: int | None) -> None:
        display, lesson_run = self._display, self._lesson_run
        display.heading(display.translated(self._text.title) or self._scenario.name)
        display.prose(display.translated(self._text.intro))
        if lesson_run.find_bookmark() and not first:
            display.blank_line()
            display.say("say.resuming", "yellow", number=lesson_run.bookmark.done + 1)
            with display.busy("busy.preparing"):
                if lesson_run.resume():
                    return
            display.say("say.repeating")
        else:
            lesson_run.save_progress(
                done=(first or first_shown(self._scenario.entries)) - 1,
                predictions={},
                passed_over=(),
            )
        with display.busy("busy.preparing"):
            lesson_run.rebuild()

    def _teach_steps(self) -> None:
        lesson_run, display = self._lesson_run, self._display
        for entry in self._scenario.entries[lesson_run.bookmark.done :]:
            if isinstance(entry.step, ExerciseStep):
                if not InteractiveExercise(entry, self._exercise_folder, self._menu).until_solved():
                    lesson_run.save_progress(finished=True, skipped=True)
                    return
                break
            self._teach_step(entry)
            lesson_run.save_progress(done=entry.number)
        else:
            with suppress(LabError):
                display.hosts(lesson_run.run.workspace.state.records)
        display.heading(display.phrase("say.takeaway"))
        display.prose(display.translated(self._text.takeaway) or self._scenario.header.title)
        if guesses := lesson_run.bookmark.predictions.values():
            display.blank_line()
            display.say("say.score", right=sum(guesses), asked=len(guesses))
        display.blank_line()
        self._menu.wait({"": "finish"})
        lesson_run.save_progress(finished=True)

    def _teach_step(self, entry: StepEntry) -> None:
        display, menu, question = self._display, self._menu, self._questions.get(entry.number)
        self._introduce(entry)
        keys = {"d": "done"} if entry.step.can_be_done_by_hand else {}
        self._lesson_run.watched_step = entry.number if question and keys else None
        serial_before = self._state_serial()
        key = self._ask_prediction(question, keys) if question else menu.wait({"": "run", **keys})
        guess = key if question and key in question.choices else ""
        if question and key == "d":
            display.say("say.predict-first")
            guess = self._ask_prediction(question, {})
            if not self._done_by_hand(entry):
                display.say("say.not-seen", "yellow")
                key = menu.wait({"": "done", "t": "run"}) or "d"
        with menu.showing_errors():
            is_edited = menu.adopt_edits()
            if key not in ("d", "t") and self._seems_done(entry, is_edited, serial_before):
                display.say("say.seems-done", "yellow")
                key = menu.wait({"": "done", "t": "run"}) or "d"
        if question and key == "d":
            self._mark_work_by_hand(entry, question, guess)
        while key not in ("d", "n") and not self._attempt(entry, question, guess):
            display.say("say.step-failed")
            if not (key := menu.wait({"": "rebuild", "t": "retry", "n": "skip"})):
                menu.rebuild()
        if key == "n":
            self._lesson_run.save_progress(
                passed_over=(*self._lesson_run.bookmark.passed_over, entry.number)
            )
        if key in ("d", "n"):
            with menu.showing_errors():
                self._lesson_run.run.step_runner.skip(entry)
        self._lesson_run.watched_step = None

    def _introduce(self, entry: StepEntry) -> None:
        display, step, count = self._display, entry.step, len(self._scenario.entries)
        display.heading(
            display.phrase("say.step", number=entry.number, count=count, kind=entry.kind)
        )
        display.prose(display.translated(step.lesson or step.default_lesson))
        display.blank_line()
        # If a host is gone, there is no command to show. The step reports the error when it runs.
        with suppress(LabError):
            context = self._lesson_run.run.step_runner.context
            display.commands([as_typed(words) for words in step.shell_commands(context)])
            if isinstance(step, EditStep):
                display.diff(context.state.secrets.hide(step.diff(context.state.configuration)))
        if isinstance(step, WriteStep):
            display.lines(f"      {line}" for line in step.content.splitlines())
        display.blank_line()

    def _state_serial(self) -> tuple[str, int] | None:
        """The run's id and the state's serial, which rises whenever Terraform writes the state."""
        with suppress(LabError):
            run = self._lesson_run.run
            return run.folder.id, json.loads(run.workspace.terraform.read_state().text or "{}").get(
                "serial", 0
            )
        return None

    def _seems_done(
        self, entry: StepEntry, is_edited: bool, before: tuple[str, int] | None
    ) -> bool:
        if self._done_by_hand(entry):
            return True
        if entry.kind in ("apply", "destroy") and before and (now := self._state_serial()):
            return now[0] == before[0] and now[1] > before[1]
        return entry.kind == "edit" and is_edited

    def _done_by_hand(self, entry: StepEntry) -> StepRecord | None:
        with suppress(LabError):
            return by_hand.record_of(entry, self._lesson_run.run.workspace)
        return None

    def _mark_work_by_hand(self, entry: StepEntry, question: Question, guess: str) -> None:
        with self._menu.showing_errors():
            if record := self._done_by_hand(entry):
                self._mark_prediction(record, question, guess)
            else:
                self._display.say("say.not-scored", "yellow")

    def _ask_prediction(self, question: Question, keys: Mapping[str, str]) -> str:
        """Return the answer that the learner chose, or the key if they pressed one of `keys`."""
        self._display.say(f"question.{question.kind}", "bold magenta", **question.about)
        numbered = {str(number): choice for number, choice in enumerate(question.choices, 1)}
        key = self._menu.wait(keys, {n: self._label(choice) for n, choice in numbered.items()})
        return numbered.get(key, key)

    def _attempt(self, entry: StepEntry, question: Question | None, guess: str) -> bool:
        with self._menu.showing_errors():
            self._menu.adopt_edits()
            records = self._lesson_run.run.workspace.state.records
            try:
                with self._display.busy("busy.running"):
                    self._lesson_run.take(entry)
            except CheckFailed:
                # Do not score the prediction: the step did not behave as the lesson expects.
                self._show_result(entry, records[-1], question, "")
                raise
            self._show_result(entry, records[-1], question, guess)
            return True
        return False

    def _show_result(
        self, entry: StepEntry, record: StepRecord, question: Question | None, guess: str
    ) -> None:
        display = self._display
        if isinstance(entry.step, LocalStep):
            self._show_files(entry.step)
        display.step(entry.step, record, Path(record.log).read_text("utf-8") if record.log else "")
        if not self._scenario.header.lesson:
            display.prose(record.title or "")
        if question:
            self._mark_prediction(record, question, guess)

    def _show_files(self, step: LocalStep) -> None:
        context = self._lesson_run.run.step_runner.context
        for name, rules in step.files.items():
            if rules.reads_content and (file := step.file(name, context)).is_file:
                content = context.state.secrets.hide(file.content.decode(errors="replace"))
                words = [*(rules.contains or ()), *(rules.lacks or ())]
                self._display.file(name, file_excerpt(content, words))

    def _mark_prediction(self, record: StepRecord, question: Question, guess: str) -> None:
        display, lesson_run = self._display, self._lesson_run
        display.blank_line()
        if not (answer := question.answer(record, lesson_run.run.step_runner.context)):
            reason = "say.no-resource" if question.kind == "resource" else "say.no-answer"
            display.say(reason, "yellow", **question.about)
        elif not guess:
            display.say("say.answer", "bold", answer=self._label(answer))
        else:
            verdict = (
                ("say.right", "bold green") if guess == answer else ("say.wrong", "bold yellow")
            )
            display.say(*verdict, answer=self._label(answer), guess=self._label(guess))
            lesson_run.save_progress(
                predictions=lesson_run.bookmark.predictions | {record.number: guess == answer}
            )

    def _label(self, choice: str) -> str:
        return self._display.phrase(f"choice.{choice}")


def first_shown(entries: Sequence[StepEntry]) -> int:
    """Return the number of the first step to show, which is normally 1.

    If no step before an exercise has lesson text, return the exercise's number. The earlier
    steps then run without being shown.
    """
    with_text = (e for e in entries if e.step.lesson or isinstance(e.step, ExerciseStep))
    return entry.number if (entry := next(with_text, None)) and entry.kind == "exercise" else 1
