"""Prints everything that a learner sees, in the learner's language."""

import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.text import Text

from lab.core.errors import CheckFailed
from lab.report.formats.console import MARKS, text
from lab.report.formats.progress import Progress
from lab.report.formats.text import printable
from lab.report.run.actions import action_lines
from lab.report.run.hosts import hosts_over_time
from lab.report.run.terminal import INDENT, change_lines, diff_lines
from lab.results.events import Event, Fetching
from lab.results.records import Check, StepRecord
from lab.steps.base import Step
from lab.steps.playbook import PlaybookStep
from lab.user_files.translations import Language, Translations
from lab.workshop import check_texts
from lab.workshop.excerpt import (
    apply_excerpt,
    error_excerpt,
    forecast_excerpt,
    plan_excerpt,
    playbook_excerpt,
    restore_excerpt,
)
from lab.workshop.prose import wrapped

_MAX_PROSE_WIDTH = 80
_MAX_CHECKS = 8
_PLAN_STYLES = {"+": "green", "-": "red", "~": "yellow", "#": "bold", "P": "bold", "N": "bold"}


class Display:
    def __init__(self, console: Console, language: Language) -> None:
        self.console = console
        self.language = language
        self._phrases = tomllib.loads(Path(__file__).with_name("phrases.toml").read_text("utf-8"))
        self._progress = Progress(console)

    def phrase(self, key: str, **values: object) -> str:
        table, _, name = key.partition(".")
        return str(self._phrases[table][name][self.language]).format(**values)

    def translated(self, wording: Translations | None) -> str:
        return wording.in_language(self.language) if wording else ""

    def on_event(self, event: Event) -> None:
        if isinstance(event, Fetching):
            self._progress(event)

    @contextmanager
    def busy(self, key: str) -> Iterator[None]:
        with Progress(self.console) as self._progress:
            self._progress.begin("busy", self.phrase(key))
            yield

    def say(self, key: str, style: str = "", **values: object) -> None:
        self.prose(self.phrase(key, **values), style)

    def prose(self, words: str, style: str = "", indent: str = "") -> None:
        width = min(self.console.width, _MAX_PROSE_WIDTH) - len(indent)
        if words:
            self.lines(text(indent, (line, style)) for line in wrapped(printable(words), width))

    def lines(self, lines: Iterable[Text | str]) -> None:
        for line in lines:
            self.console.print(text(line) if isinstance(line, str) else line, soft_wrap=True)

    def blank_line(self) -> None:
        self.console.print()

    def heading(self, words: str) -> None:
        self.blank_line()
        self.prose(words, "bold cyan")
        self.lines(
            [text(("=" * min(cell_len(words), self.console.width, _MAX_PROSE_WIDTH), "cyan"))]
        )

    def commands(self, commands: Sequence[str]) -> None:
        self.lines(text(("  $ ", "dim"), (command, "bold")) for command in commands)

    def choices(self, labels: Mapping[str, str]) -> None:
        self.lines(text((f"  {key}) ", "bold"), label) for key, label in labels.items())

    def keys(self, labels: Mapping[str, str]) -> None:
        line = Text()
        for key, label in labels.items():
            entry = text((f"[{key or 'Enter'}]", "bold"), (f" {label}  ", "dim"))
            if line and line.cell_len + entry.cell_len > min(self.console.width, _MAX_PROSE_WIDTH):
                self.lines([line])
                line = Text()
            line += entry
        self.lines([line])

    def error(self, error: Exception) -> None:
        self.lines(text((line, "red")) for line in self.message(error).splitlines())

    def message(self, error: Exception) -> str:
        """An error's message. Only the one about failed checks is translated."""
        is_translated = self.language == "ja" and isinstance(error, CheckFailed)
        return check_texts.failure(str(error)) if is_translated else str(error)

    def diff(self, diff: str) -> None:
        self.lines(diff_lines(diff))

    def file(self, name: str, lines: Sequence[str]) -> None:
        if lines:
            self.blank_line()
            self.lines([text("  ", (name, "bold")), *(text(INDENT, line) for line in lines)])

    def failed_checks(self, record: StepRecord) -> None:
        """Show the checks that a learner's solution failed."""
        for check in self._in_language([c for c in record.checks if not c.passed][:_MAX_CHECKS]):
            self.lines([text(MARKS["failed"], f" {check.subject}")])
            for key, words in (("say.expected", check.expected), ("say.found", check.found)):
                self.prose(self.phrase(key, words=words), indent="  ")

    def step(self, step: Step, record: StepRecord, log: str) -> None:
        """Show a step's result: its diff, an excerpt of the tool's output, or its checks."""
        plan = list(plan_excerpt(log))
        translate = check_texts.result if self.language == "ja" else str
        self.blank_line()
        self.diff("" if record.kind == "edit" else record.diff)
        self.lines(map(self._plan_line, plan))
        if len(plan) > 1:
            self.blank_line()
        if record.effect == "failed" and record.kind != "playbook":
            self.lines(text(INDENT, (line, "red")) for line in error_excerpt(log))
        elif len(record.changes) > 1 or not plan:
            self.lines(change_lines(record, translate))
        self.lines(action_lines(record, INDENT, translate))
        if report := forecast_excerpt(log) or restore_excerpt(log):
            report = [*map(check_texts.forecast_line, report)] if self.language == "ja" else report
            self.lines(text("  ", line) if line else "" for line in [*report, ""])
        self.lines(text(INDENT, line) for line in apply_excerpt(log))
        checks = record.checks if step.lists_checks else ()
        if isinstance(step, PlaybookStep):
            self.lines(text(INDENT, line) for line in playbook_excerpt(log, step.hands_off))
            # The excerpt shows each host's result, but not these.
            checks = tuple(c for c in record.checks if c.subject.startswith("Ansible's"))
        for line in _check_lines(self._in_language(checks))[:_MAX_CHECKS]:
            self.prose(line, indent=INDENT)
        self._status_line(record)

    def _status_line(self, record: StepRecord) -> None:
        seconds = ("  " + self.phrase("say.seconds", seconds=f"{record.seconds:.1f}"), "dim")
        self.lines([text(MARKS[record.status], f" {record.number} {record.kind}", seconds)])

    def hosts(self, records: Sequence[StepRecord]) -> None:
        for table in hosts_over_time(records, self.console, self._translate_word):
            self.blank_line()
            self.console.print(table)

    def _in_language(self, checks: Sequence[Check]) -> Sequence[Check]:
        if self.language == "en":
            return checks
        return [
            Check(
                subject=check_texts.subject(check.subject),
                expected=check_texts.result(check.expected),
                found=check_texts.result(check.found),
                passed=check.passed,
            )
            for check in checks
        ]

    def _translate_word(self, word: str) -> str:
        return self.phrase(f"table.{word}") if word in self._phrases["table"] else word

    def _plan_line(self, line: str) -> Text:
        code, forces, _ = line.partition(" # forces replacement")
        if cell_len(code) > (room := self.console.width - len(forces) - 2):
            code = set_cell_size(code, max(room - 3, 0)) + "..."
        return text("  ", (code, _PLAN_STYLES.get(code.lstrip()[:1], "")), (forces, "bold red"))


def _check_lines(checks: Sequence[Check]) -> list[str]:
    """One line for each result. Hosts that have the same result share a line."""
    hosts: dict[str, list[str]] = {}
    for check in checks:
        host, _, subject = check.subject.rpartition(": ")
        hosts.setdefault(f"{subject}  {check.found}", []).append(host)
    return [f"{found}  ({', '.join(at)})" if any(at) else found for found, at in hosts.items()]
