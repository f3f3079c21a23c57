"""From a file to a scenario whose every step is valid by itself."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from lab import bundled
from lab.core.errors import InputError, Location, suggestion
from lab.scenario.catalogue import IN_A_FOLDER
from lab.steps import KINDS
from lab.steps.base import Step
from lab.terraform.pins import VERSION
from lab.user_files.fields import Fields, Text, Texts, invalid
from lab.user_files.paths import File, RootModule
from lab.user_files.reader import Key, YamlFile, read_yaml
from lab.user_files.translations import TranslatedText
from lab.user_files.validation import validated
from lab.user_files.version_conditions import Conditions

MOST_STEPS = 200


def _is_version(given: Any) -> Any:
    if not (isinstance(given, str) and VERSION.fullmatch(given)):
        raise invalid('write one whole version in quotes, like "3.9.0".')
    return given


class Lesson(Fields):
    title: TranslatedText | None = None
    """A heading that does not give the answer away."""
    intro: TranslatedText | None = None
    """Shown before the first step."""
    takeaway: TranslatedText | None = None
    """Shown after the last."""


class Setup(Fields):
    """What steps run on."""

    terraform: RootModule
    """The folder of the root module, or lab:NAME for a bundled one."""
    vars: dict[str, Any] = Field(default={})
    """Terraform variables."""
    var_files: list[File] = Field(default=[])
    """Terraform variable files."""
    providers: dict[str, Annotated[str, BeforeValidator(_is_version)]] = Field(default={})
    """The version of each provider to start with, unless --provider names another."""
    groups: dict[str, Texts] = Field(default={})
    """Ansible groups, each with names or globs of hosts."""


class Header(Setup):
    """A lifecycle-lab scenario."""

    format: Literal[1]
    """The version of this file format."""
    title: Text
    """The claim, in one line."""
    requires: Conditions | None = None
    """Version ranges. With other versions, the scenario is skipped."""
    lesson: Lesson | None = None
    """For `lab workshop`."""
    steps: Annotated[list[Any], Field(min_length=1)]


@dataclass(frozen=True)
class StepEntry:
    """A step in its scenario."""

    number: int
    kind: str
    step: Step
    location: Location


@dataclass(frozen=True)
class Scenario:
    source: YamlFile
    header: Header
    entries: tuple[StepEntry, ...]

    @property
    def name(self) -> str:
        file = self.source.file
        return file.absolute().parent.name if file.name == IN_A_FOLDER else file.stem

    def number_of(self, step: str) -> int:
        """Of the step that an id or a number names."""
        ids = {entry.step.id: entry.number for entry in self.entries if entry.step.id}
        numbers = {str(entry.number): entry.number for entry in self.entries}
        if not (number := (numbers | ids).get(step)):
            choices = ", ".join([f"1 to {len(numbers)}", *ids])
            raise InputError(f'{self.name} has no step "{step}". Choose from: {choices}.')
        return number

    @property
    def is_bundled(self) -> bool:
        return self.source.file.resolve().parent == bundled.SCENARIOS


def load(file: Path) -> Scenario:
    source = read_yaml(file)
    if not isinstance(source.value, dict):
        raise InputError(
            "a scenario is a map of format, title, terraform and steps. `lab new` writes one.",
            source.location(),
        )
    # A later format may have keys that this lab does not know, so its number goes first.
    if (found := source.value.get("format", 1)) != 1:
        raise InputError(
            f"this lab reads format 1, not {found!r}. Write format: 1, or upgrade the lab.",
            source.location(["format"]),
        )
    header = validated(Header, source.value, source, [], file.parent)
    if len(header.steps) > MOST_STEPS:
        location = source.location(["steps", MOST_STEPS])
        raise InputError(f"a scenario may have {MOST_STEPS} steps at most. Split it.", location)
    entries = [
        read_step(item, index + 1, source, ["steps", index], file.parent)
        for index, item in enumerate(header.steps)
    ]
    return Scenario(source, header, tuple(entries))


def read_step(item: Any, number: int, source: YamlFile, path: list[Key], folder: Path) -> StepEntry:
    location = source.location(path)
    if not isinstance(item, dict) or not item:
        raise InputError('a step is its kind and a colon, like "- apply:".', location)
    kind, *others = item
    if kind not in KINDS:
        raise InputError(f'unknown step "{kind}". {suggestion(kind, KINDS)}', location)
    for other in others:
        fix = f'Begin it with "- {other}:".' if other in KINDS else f"Indent it under {kind}."
        raise InputError(
            f'"{other}" stands beside "{kind}". {fix}', source.location([*path, other])
        )
    fields = {} if item[kind] is None else item[kind]
    if not isinstance(fields, dict):
        needed = [name for name, field in KINDS[kind].model_fields.items() if field.is_required()]
        example = f"{{{needed[0]}: ...}}" if needed else "{title: ...}"
        raise InputError(f"a step's fields are a map. Write it like: {kind}: {example}", location)
    return StepEntry(
        number, kind, validated(KINDS[kind], fields, source, [*path, kind], folder), location
    )
