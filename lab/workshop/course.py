"""The course: its chapters and lessons, and the menu for choosing a lesson."""

from collections.abc import Callable
from pathlib import Path

from lab.core.errors import LabError, Stopped
from lab.report.formats.console import MARKS, text
from lab.scenario import catalogue
from lab.scenario.loader import Scenario, load
from lab.workshop.bookmark import bookmarks
from lab.workshop.display import Display
from lab.workshop.keyboard import QUIT, Keyboard
from lab.workshop.pauses import Quit

# For each chapter: the key of its title in phrases.toml, its length in minutes, and its lessons.
CHAPTERS = (
    ("loss", 10, ("upload",)),
    ("causes", 10, ("in-place", "ports")),
    ("forecast", 10, ("forecast-first",)),
    ("defences", 30, ("ignore-upload", "prevent-destroy", "deliver-marker", "keep-orders")),
    ("refactors", 10, ("rescue-refactor",)),
    ("together", 20, ("drift", "auto-heal", "run-twice")),
    ("upgrades", 10, ("provider-upgrade",)),
)
LESSONS = [name for _, _, names in CHAPTERS for name in names]


def take_course(
    teach: Callable[[Scenario], None], home: Path, display: Display, keyboard: Keyboard
) -> None:
    scenarios = {name: load(catalogue.locate(name)) for name in LESSONS}
    if not keyboard.is_interactive:
        _show_contents(scenarios, {}, display)
        for scenario in scenarios.values():
            if all(entry.kind != "exercise" for entry in scenario.entries):
                teach(scenario)
        return
    while name := _choose(scenarios, home, display, keyboard):
        try:
            teach(scenarios[name])
        except Stopped:
            raise
        except LabError as error:
            display.error(error)
            display.keys({"": display.phrase("key.contents")})
            keyboard.read_key([""])


def _choose(
    scenarios: dict[str, Scenario], home: Path, display: Display, keyboard: Keyboard
) -> str | None:
    marks = [mark for _, mark in bookmarks(home) if mark.scenario in scenarios]
    finished = {m.scenario: "skipped" if m.skipped else "passed" for m in marks[::-1] if m.finished}
    _show_contents(scenarios, finished, display)
    paused = [mark.scenario for mark in marks[:1] if not mark.finished]
    remaining = [*paused, *(name for name in LESSONS if name not in finished)]
    numbers = {str(number): name for number, name in enumerate(LESSONS, 1)}
    if remaining:
        default = display.phrase("key.lesson", number=LESSONS.index(remaining[0]) + 1)
    else:
        display.say("say.course-done", "bold green")
        default = display.phrase("key.leave")
    labels = {f"1-{len(numbers)}": display.phrase("key.another"), QUIT: display.phrase("key.quit")}
    display.keys({"": default, **labels})
    if (key := keyboard.read_key(["", *numbers, QUIT])) == QUIT:
        raise Quit
    return numbers.get(key) or next(iter(remaining), None)


def _show_contents(
    scenarios: dict[str, Scenario], finished: dict[str, str], display: Display
) -> None:
    display.heading(display.phrase("say.course", minutes=sum(length for _, length, _ in CHAPTERS)))
    for chapter, minutes, names in CHAPTERS:
        display.say(
            "say.chapter", "bold", title=display.phrase(f"chapter.{chapter}"), minutes=minutes
        )
        for name in names:
            lesson = scenarios[name].header.lesson
            title = display.translated(lesson.title if lesson else None)
            label = f" {LESSONS.index(name) + 1:>2}) {title}"
            display.lines([text(MARKS[finished[name]] if name in finished else " ", label)])
    display.blank_line()
