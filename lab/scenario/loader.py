"""Loads a scenario file and validates each step. Checks across steps are in lab.run.preflight."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from lab import bundled
from lab.core.errors import InputError, Location, suggestion
from lab.core.messages import InputErrors
from lab.scenario.catalogue import DEFAULT_FILE_NAME
from lab.steps import KINDS
from lab.steps.base import Step
from lab.terraform.pins import VERSION
from lab.user_files.fields import Fields, Text, Texts, invalid
from lab.user_files.paths import File, RootModule
from lab.user_files.reader import Key, YamlFile, read_yaml
from lab.user_files.translations import TranslatedText
from lab.user_files.validation import validated
from lab.user_files.version_conditions import VersionConditions

MAX_STEPS = 200


def _require_version(given: Any) -> Any:
    if not (isinstance(given, str) and VERSION.fullmatch(given)):
        raise invalid('write an exact version in quotes, like "3.9.0".')
    return given


class Lesson(Fields):
    title: TranslatedText | None = None
    """The lesson's heading. It should not reveal the result."""
    intro: TranslatedText | None = None
    """Text to show before the first step."""
    takeaway: TranslatedText | None = None
    """Text to show after the last step."""


class Setup(Fields):
    """The configuration and variables that steps run with. The pytest fixture uses this too."""

    terraform: RootModule
    """The folder of the root module, or lab:NAME for a bundled configuration."""
    workspace: Text | None = None
    """The value of terraform.workspace. By default, the workspace that you have selected."""
    vars: dict[str, Any] = Field(default={})
    """Terraform variables."""
    var_files: list[File] = Field(default=[])
    """Terraform variable files."""
    providers: dict[str, Annotated[str, BeforeValidator(_require_version)]] = Field(default={})
    """The version of each provider to start with. --provider overrides it."""
    groups: dict[str, Texts] = Field(default={})
    """Ansible groups. Each group lists its hosts by name or by glob."""
    allow: list[Literal["network"]] = Field(default=[])
    """Write [network] to let the hosts and image builds reach the network, as --allow does."""
    made_up_secrets: list[Text] = Field(default=[])
    """Values that only play the part of a secret. Logs and reports show them in clear."""


class ScenarioHeader(Setup):
    """A lifecycle-lab scenario."""

    format: Literal[1]
    """The version of this file format."""
    title: Text
    """What the scenario demonstrates, in one line."""
    requires: VersionConditions | None = None
    """Version ranges for tools, providers or `engine`. Outside them, the scenario is skipped."""
    lesson: Lesson | None = None
    """Text that `lab workshop` shows for this scenario."""
    steps: Annotated[list[Any], Field(min_length=1)]
    """The steps to run, in order."""


@dataclass(frozen=True)
class StepEntry:
    """A step, with its position in the scenario file."""

    number: int
    kind: str
    step: Step
    location: Location


@dataclass(frozen=True)
class Scenario:
    source: YamlFile
    header: ScenarioHeader
    entries: tuple[StepEntry, ...]

    @property
    def name(self) -> str:
        file = self.source.file
        return file.absolute().parent.name if file.name == DEFAULT_FILE_NAME else file.stem

    def number_of(self, step: str) -> int:
        """The number of the step that the user named by its id or its number."""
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
            "a scenario must be a map with format, title, terraform and steps. "
            "Create one with `lab new`.",
            source.location(),
        )
    # Check the format first, because a newer format may have keys that this version rejects.
    if (found := source.value.get("format", 1)) != 1:
        raise InputError(
            f"this version of the lab reads format 1, not {found!r}. "
            "Write format: 1, or upgrade the lab.",
            source.location(["format"]),
        )
    errors, entries, steps = InputErrors(), [], source.value.get("steps")
    with errors.collecting():
        header = validated(ScenarioHeader, source.value, source, [], file.parent)
    if isinstance(steps, list) and len(steps) > MAX_STEPS:
        location = source.location(["steps", MAX_STEPS])
        raise InputError(f"a scenario may have {MAX_STEPS} steps at most. Split it.", location)
    for index, item in enumerate(steps if isinstance(steps, list) else ()):
        with errors.collecting():
            entries.append(read_step(item, index + 1, source, ["steps", index], file.parent))
    errors.raise_if_any()
    return Scenario(source, header, tuple(entries))


def read_step(item: Any, number: int, source: YamlFile, path: list[Key], folder: Path) -> StepEntry:
    location = source.location(path)
    if not isinstance(item, dict) or not item:
        raise InputError('write a step as its kind followed by a colon, like "- apply:".', location)
    kind, *others = item
    if kind not in KINDS:
        raise InputError(f'unknown step "{kind}". {suggestion(kind, KINDS)}', location)
    for other in others:
        fix = (
            f'Start a new step with "- {other}:".' if other in KINDS else f"Indent it under {kind}."
        )
        raise InputError(
            f'"{other}" is at the same level as "{kind}". {fix}', source.location([*path, other])
        )
    fields = {} if item[kind] is None else item[kind]
    if not isinstance(fields, dict):
        needed = [name for name, field in KINDS[kind].model_fields.items() if field.is_required()]
        example = f"{{{needed[0]}: ...}}" if needed else "{title: ...}"
        raise InputError(
            f"a step's fields must be a map. Write it like: {kind}: {example}", location
        )
    return StepEntry(
        number, kind, validated(KINDS[kind], fields, source, [*path, kind], folder), location
    )
