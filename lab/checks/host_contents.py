"""The things in a host that a step can look at, each through its testinfra module."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from lab.checks.values import ABSENT, ExpectedValue, TextRules, as_json, combine_rules
from lab.results.records import Check
from lab.user_files.fields import Count, Fields, Text, Texts, invalid

PRESENT = "present"

# A rule, whether it holds, and what was seen.
RuleResult = tuple[str, bool, str]


class PresenceRules(Fields):
    exists: bool = True

    def details(self, found: Any) -> Iterator[RuleResult]:
        yield from ()

    def judge(self, subject: str, exists: bool, found: Any) -> Check:
        presence = PRESENT if exists else ABSENT
        rules = list(self.details(found)) if exists and self.exists else []
        rules = rules or [(PRESENT if self.exists else ABSENT, exists == self.exists, presence)]
        seen = ", ".join(dict.fromkeys(seen for _, holds, seen in rules if not holds))
        return combine_rules(subject, [(rule, holds) for rule, holds, _ in rules], seen)


def _same(name: str, expected: str | None, found: str) -> RuleResult:
    return f"{name} {expected}", expected == found, f"{name} {found}"


class FileRules(PresenceRules, TextRules):
    content: str | None = None
    """The whole content."""
    type: Literal["file", "directory", "link"] | None = None
    mode: Annotated[str, Field(pattern=r"^[0-7]{3,4}$")] | None = None
    """In quotes, such as "0644"."""
    owner: Text | None = None
    group: Text | None = None

    @property
    def reads_content(self) -> bool:
        return bool(self.given("content", *TextRules.model_fields))

    def details(self, found: Any) -> Iterator[RuleResult]:
        if self.type:
            kind = "link" if found.is_symlink else "directory" if found.is_directory else "file"
            yield _same("a", self.type, kind)
        if self.mode:
            yield _same("mode", self.mode.zfill(4), f"{found.mode:04o}")
        if self.owner:
            yield _same("owner", self.owner, found.user)
        if self.group:
            yield _same("group", self.group, found.group)
        if self.reads_content:
            yield from self._content(found)

    def _content(self, found: Any) -> Iterator[RuleResult]:
        if not found.is_file:
            yield "a file with content", False, "something else"
            return
        text = found.content.decode(errors="replace")
        if self.content is not None:
            yield as_json(self.content), text == self.content, as_json(text)
        for rule, holds in self.verdicts(text):
            yield rule, holds, as_json(text)


class PackageRules(PresenceRules):
    version: Text | None = None
    """How its version begins."""

    def details(self, found: Any) -> Iterator[RuleResult]:
        if self.version:
            version = found.version
            yield f"version {self.version}...", version.startswith(self.version), version


class UserRules(PresenceRules):
    groups: Texts | None = None
    """It is in at least these."""
    home: Text | None = None
    shell: Text | None = None

    def details(self, found: Any) -> Iterator[RuleResult]:
        for group in self.groups or ():
            yield f"in group {group}", group in found.groups, f"in {', '.join(found.groups)}"
        if self.home:
            yield _same("home", self.home, found.home)
        if self.shell:
            yield _same("shell", self.shell, found.shell)


class CommandResult(Fields):
    exit: Count = 0
    stdout: ExpectedValue | None = None
    """Without its last line break."""
    stderr: ExpectedValue | None = None

    @model_validator(mode="after")
    def _recalls_nothing(self) -> Self:
        if any(rules and rules.recalled for rules in (self.stdout, self.stderr)):
            raise invalid("a command's earlier output is not kept. Use equals or matches.")
        return self

    def judge(self, subject: str, result: Any) -> Iterator[Check]:
        streams = {"stdout": result.stdout_bytes, "stderr": result.stderr_bytes}
        texts = {k: v.decode(errors="replace").removesuffix("\n") for k, v in streams.items()}
        found = f"exit code {result.rc} {texts['stderr']}".strip()
        yield combine_rules(subject, [(f"exit code {self.exit}", result.rc == self.exit)], found)
        for name, text in texts.items():
            if rules := getattr(self, name):
                yield rules.as_text().judge(f"{subject}: {name}", text)


def _expand(given: Any) -> Any:
    if given in (PRESENT, ABSENT):
        return {"exists": given == PRESENT}
    if not isinstance(given, dict):
        raise invalid("write present, absent, or a map of what to check.")
    if given.get("exists") is False and len(given) > 1:
        raise invalid("what is absent has nothing else to check. Write just: absent")
    return given


def accepting_present_or_absent(thing: type[PresenceRules]) -> BeforeValidator:
    return BeforeValidator(_expand, json_schema_input_type=Literal["present", "absent"] | thing)


ExpectedFile = Annotated[FileRules, accepting_present_or_absent(FileRules)]
ExpectedPackage = Annotated[PackageRules, accepting_present_or_absent(PackageRules)]
ExpectedUser = Annotated[UserRules, accepting_present_or_absent(UserRules)]


def path_exists(file: Any) -> bool:
    """A link to nowhere is there too, though `test -e` says no."""
    return bool(file.exists or file.is_symlink)
