"""A learner's progress in a lesson. It is saved in the run's folder and contains no secrets."""

from contextlib import suppress
from pathlib import Path
from typing import Literal

from pydantic import Field, ValidationError

from lab.core.files import write_atomically
from lab.results.records import Record
from lab.scenario import catalogue
from lab.scenario.loader import Scenario
from lab.workspace.folder import RunFolder

_FILE = "lesson.json"


class Bookmark(Record):
    format: Literal[1] = 1
    scenario: str
    """A bundled scenario's name, or a file's absolute path."""
    done: int = 0
    """The number of steps that have been completed."""
    predictions: dict[int, bool] = Field(default={})
    """Whether the learner's prediction was right, by step number."""
    passed_over: tuple[int, ...] = ()
    """The failed steps that the learner skipped. Rebuilding the hosts skips them again."""
    finished: bool = False
    skipped: bool = False
    """Whether the learner skipped the exercise without solving it."""

    @classmethod
    def of(cls, scenario: Scenario) -> "Bookmark":
        file = scenario.source.file.resolve()
        is_bundled = file == catalogue.with_course().get(scenario.name)
        return cls(scenario=scenario.name if is_bundled else str(file))

    def save_in(self, folder: RunFolder) -> None:
        write_atomically(folder.path / _FILE, self.model_dump_json())


def remove_from(folder: RunFolder) -> None:
    (folder.path / _FILE).unlink(missing_ok=True)


def bookmarks(home: Path) -> list[tuple[RunFolder, Bookmark]]:
    """All bookmarks under `home` with their run folders, newest first."""
    found = []
    for folder in reversed(RunFolder.all_in(home)):
        with suppress(FileNotFoundError, ValidationError):
            found.append((folder, Bookmark.model_validate_json((folder.path / _FILE).read_bytes())))
    return found
