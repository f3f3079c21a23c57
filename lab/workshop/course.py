"""The courses: their chapters and lessons, and the menu for choosing a lesson."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from lab.core.errors import LabError, Stopped
from lab.report.formats.console import MARKS, text
from lab.run.run import Skipped
from lab.scenario import catalogue
from lab.scenario.loader import Scenario, load
from lab.workshop.bookmark import bookmarks
from lab.workshop.display import Display
from lab.workshop.keyboard import QUIT, Keyboard
from lab.workshop.pauses import Quit


class Chapter(NamedTuple):
    # The key of its title in the [chapter] table of phrases.toml.
    key: str
    minutes: int
    lessons: tuple[str, ...]


class Course(NamedTuple):
    # The value of --course, and the key of its title in the [course] table of phrases.toml.
    name: str
    chapters: tuple[Chapter, ...]

    @property
    def lessons(self) -> list[str]:
        return [name for chapter in self.chapters for name in chapter.lessons]

    @property
    def minutes(self) -> int:
        return sum(chapter.minutes for chapter in self.chapters)


_LIFECYCLE = (
    Chapter("loss", 10, ("upload",)),
    Chapter("causes", 10, ("in-place", "ports")),
    Chapter("forecast", 10, ("forecast-first",)),
    Chapter("defences", 30, ("ignore-upload", "prevent-destroy", "deliver-marker", "keep-orders")),
    Chapter("refactors", 15, ("rescue-refactor",)),
    Chapter("together", 20, ("drift", "auto-heal", "run-twice")),
    Chapter("upgrades", 10, ("provider-upgrade",)),
)
_HANDOFF = (
    Chapter("inventories", 15, ("raw-inventory", "write-inventory")),
    Chapter("logins", 20, ("key-permissions", "sshd-not-ready", "slow-boot")),
    Chapter("assumptions", 25, ("become", "new-base-image", "package-drift")),
    Chapter("secrets", 15, ("secret-handoff", "hide-password")),
    Chapter("actions", 15, ("action-heal", "action-failure")),
)
COURSES = {c.name: c for c in (Course("lifecycle", _LIFECYCLE), Course("handoff", _HANDOFF))}


def take_course(
    course: Course,
    teach: Callable[[Scenario], None],
    home: Path,
    display: Display,
    keyboard: Keyboard,
) -> None:
    scenarios = {name: load(catalogue.locate(name)) for name in course.lessons}
    # The lessons that the versions in use cannot run, such as those about actions with OpenTofu.
    left_out: set[str] = set()

    def teach_if_possible(name: str) -> None:
        try:
            teach(scenarios[name])
        except Skipped as reason:
            left_out.add(name)
            display.say("say.left-out", "yellow", reason=reason)

    if not keyboard.is_interactive:
        _show_contents(course, scenarios, {}, display)
        for name, scenario in scenarios.items():
            if all(entry.kind != "exercise" for entry in scenario.entries):
                teach_if_possible(name)
        return
    while chosen := _choose(course, scenarios, left_out, home, display, keyboard):
        try:
            teach_if_possible(chosen)
        except Stopped:
            raise
        except LabError as error:
            display.error(error)
            display.keys({"": display.phrase("key.contents")})
            keyboard.read_key([""])


def _choose(
    course: Course,
    scenarios: dict[str, Scenario],
    left_out: set[str],
    home: Path,
    display: Display,
    keyboard: Keyboard,
) -> str | None:
    marks = [mark for _, mark in bookmarks(home) if mark.scenario in scenarios]
    finished = {m.scenario: "skipped" if m.skipped else "passed" for m in marks[::-1] if m.finished}
    finished |= dict.fromkeys(left_out, "skipped")
    _show_contents(course, scenarios, finished, display)
    paused = [
        mark.scenario for mark in marks[:1] if not (mark.finished or mark.scenario in left_out)
    ]
    remaining = [*paused, *(name for name in course.lessons if name not in finished)]
    numbers = {str(number): name for number, name in enumerate(course.lessons, 1)}
    if remaining:
        default = display.phrase("key.lesson", number=course.lessons.index(remaining[0]) + 1)
    else:
        display.say(f"course-done.{course.name}", "bold green")
        default = display.phrase("key.leave")
    labels = {f"1-{len(numbers)}": display.phrase("key.another"), QUIT: display.phrase("key.quit")}
    display.keys({"": default, **labels})
    if (key := keyboard.read_key(["", *numbers, QUIT])) == QUIT:
        raise Quit
    return numbers.get(key) or next(iter(remaining), None)


def _show_contents(
    course: Course, scenarios: dict[str, Scenario], finished: dict[str, str], display: Display
) -> None:
    display.heading(_title(course, display))
    for chapter, minutes, names in course.chapters:
        display.say(
            "say.chapter", "bold", title=display.phrase(f"chapter.{chapter}"), minutes=minutes
        )
        for name in names:
            lesson = scenarios[name].header.lesson
            title = display.translated(lesson.title if lesson else None)
            label = f" {course.lessons.index(name) + 1:>2}) {title}"
            display.lines([text(MARKS[finished[name]] if name in finished else " ", label)])
    display.blank_line()
    for other in COURSES.values():
        if other != course:
            display.say("say.other-course", "dim", title=_title(other, display))
            language = ["--lang", "ja"] if display.language == "ja" else []
            display.commands([" ".join(["lab", "workshop", "--course", other.name, *language])])
            display.blank_line()


def _title(course: Course, display: Display) -> str:
    return display.phrase(f"course.{course.name}", minutes=course.minutes)
