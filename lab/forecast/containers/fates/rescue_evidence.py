"""Finds out whether the new version of a container's file is meant to differ from the saved one."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from lab.core.errors import ToolError
from lab.core.filesystem import UNKNOWABLE, Entry
from lab.forecast.containers.fates.container_fates import ContainerFates
from lab.forecast.containers.reading.file_content import DockerFileSource
from lab.forecast.files.judging import PLAYBOOK
from lab.forecast.rescue.playbook_sources import MAX_TEXT_BYTES, PlaybookSources, words_of
from lab.rescue.policy import Evidence
from lab.results.forecast import AT_RISK, PathFate

# Each file that is compared costs two requests to the engine.
_MAX_COMPARED_FILES = 200
_NOTHING_KNOWN = Evidence()


@dataclass(frozen=True)
class ContainerEvidence:
    fates: ContainerFates
    source: DockerFileSource
    future_content: Callable[[str, int], bytes | None]
    # None if the forecast has no playbook.
    playbook: PlaybookSources | None
    is_playbook_rehearsed: bool

    def gather(self, files: Sequence[PathFate]) -> Callable[[str], Evidence]:
        """This reads files now, because Docker serves no second read during a save."""
        found, compared = {}, 0
        # Most paths have the same evidence, and share one object.
        distinct: dict[Evidence, Evidence] = {}
        for file in files:
            if file.fate not in AT_RISK or not file.type:
                continue
            evidence = self._from_plan(path := file.exact_path)
            if file.fate == "unknown" or (self.playbook and not self.is_playbook_rehearsed):
                evidence = replace(evidence, is_uncertain=True)
            is_small = file.type == "file" and file.size <= MAX_TEXT_BYTES
            if (
                is_small
                and compared < _MAX_COMPARED_FILES
                and self._is_worth_reading(path, evidence)
            ):
                compared += 1
                with suppress(ToolError):
                    evidence = self._from_content(path, evidence)
            if evidence != _NOTHING_KNOWN:
                found[path] = distinct.setdefault(evidence, evidence)
        return lambda path: found.get(path) or Evidence(survives=self.fates.survives(path))

    def _from_plan(self, path: str) -> Evidence:
        fates = self.fates
        if not fates.new and (old_writer := self._old_writer(path)):
            return Evidence(old_writer, survives=fates.survives(path), lacks_successor=True)
        later = [stage.lookup(path) for stage in fates.stages]
        last = max((n for n in range(1, len(later)) if later[n] != later[n - 1]), default=0)
        survives, original, new = fates.survives(path), fates.original(path), later[0]
        is_uploaded = fates.after.real_path(path) in self._uploads
        writer = "the upload" if is_uploaded else "the new image"
        if survives and not is_uploaded:
            writer, original = "the apply", None
            new = None if new == fates.now.get(path) else new
        change = _change(writer, original, new) if new else None
        if last:
            return Evidence(fates.stages[last].name, change, survives=survives)
        no_change = f"{writer} writes the same as before" if new and not change else None
        return Evidence(writer if new else None, change, no_change, survives)

    def _old_writer(self, path: str) -> str | None:
        if path in self._old_uploads:
            return "the upload"
        return PLAYBOOK if self.playbook and self.playbook.named_like(path) else None

    def _is_worth_reading(self, path: str, evidence: Evidence) -> bool:
        if evidence.change:
            return False
        if self.playbook and not self.is_playbook_rehearsed:
            return bool(self.playbook.named_like(path))
        return any(evidence.writer == stage.name for stage in self.fates.stages[1:])

    def _from_content(self, path: str, evidence: Evidence) -> Evidence:
        old, new = self.source.read_file(path), self.future_content(path, MAX_TEXT_BYTES)
        if new and self._differs_only_in_settings(old.content, new):
            why = f"{evidence.writer} fills in the container's own name, address or settings"
            return replace(evidence, change=why)
        if not self.playbook or (self.is_playbook_rehearsed and evidence.writer != PLAYBOOK):
            return evidence
        lead = self.source.reader.context.engine.clock_lead
        change, no_change = self.playbook.compare(
            path,
            old.content,
            new if self.is_playbook_rehearsed else None,
            written=old.modified - lead,
            created=self.fates.old.container.created - lead,
        )
        return replace(evidence, change=change, no_change=no_change)

    def _differs_only_in_settings(self, old: bytes, new: bytes) -> bool:
        container, successor = self.fates.old.container, self.fates.new
        before, after = words_of(old), words_of(new)
        if not successor or before == after or len(before) != len(after):
            return False
        own = _words([container.config.hostname, *container.addresses])
        earlier, later = (
            _words([*config.environment, *config.command_line])
            for config in (container.config, successor.config)
        )
        return all(
            a == b or a in own or (a in earlier and b in later - earlier)
            for a, b in zip(before, after, strict=True)
        )

    @cached_property
    def _old_uploads(self) -> set[str]:
        return {self.fates.now.real_path(upload.path) for upload in self.fates.old.layout.uploads}

    @cached_property
    def _uploads(self) -> set[str]:
        uploads = self.fates.new.layout.uploads if self.fates.new else ()
        return {self.fates.after.real_path(upload.path) for upload in uploads}


def _change(writer: str, original: Entry | None, new: Entry) -> str | None:
    if new.kind == "directory" and (not original or original.kind == "directory"):
        return None
    if not original:
        return f"{writer} now has a file at this path"
    if UNKNOWABLE in (original.content, new.content):
        return f"the source of {writer} has changed, or is not known before the apply"
    return f"{writer} has changed too" if original != new else None


def _words(texts: Collection[str]) -> set[bytes]:
    return {word for text in texts for word in words_of(text.encode(errors="replace"))}
