"""Tells from a playbook's own files whether it is meant to write another version of a file."""

import os
import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path

from lab.core.errors import display_path
from lab.drivers.ansible import project as ansible_project
from lab.forecast.user_ansible.playbook import UserPlaybook

MAX_TEXT_BYTES = 1 << 18
_MAX_SOURCES = 5000
_WORD = re.compile(rb"[\w\x80-\xff]+(?:[.-][\w\x80-\xff]+)*")
_SOURCE_FOLDERS = {"templates", "files", "group_vars", "host_vars"}
_SOURCE_SUFFIXES = (".yml", ".yaml", ".j2")


def words_of(text: bytes) -> list[bytes]:
    return _WORD.findall(text)


@dataclass(frozen=True)
class _Source:
    file: Path
    modified: float

    @cached_property
    def words(self) -> set[bytes]:
        with suppress(OSError):
            # A binary file, such as a saved plan, has nearly every short word.
            if b"\0" not in (content := self.file.read_bytes()):
                return set(words_of(content))
        return set()


@dataclass(frozen=True)
class PlaybookSources:
    playbook: UserPlaybook

    def named_like(self, path: str) -> list[_Source]:
        name = posixpath.basename(path)
        return [*self._by_name.get(name, ()), *self._by_name.get(f"{name}.j2", ())]

    def compare(
        self, path: str, old: bytes, new: bytes | None, *, written: float, created: float
    ) -> tuple[str | None, str | None]:
        """What shows that the new version is meant to differ, and what shows that it is not.

        A source counts if it has the file's name, or a word that only the new version has.
        `written` is when the old version was last changed, and `created` when its host was made.
        """
        added = set(words_of(new or b"")) - set(words_of(old))
        named = self.named_like(path)
        sources = [*named, *(s for s in self._sources if added and added & s.words)]
        if changed := next((source for source in sources if source.modified > written), None):
            return f"{display_path(changed.file)} has a later modification time than the file", None
        # A word that no source has comes from something else, such as a fact or a Vault.
        is_explained = all(any(word in source.words for source in sources) for word in added)
        if new and sources and is_explained and all(s.modified < created for s in sources):
            return None, "what the playbook makes it from is older than the old host"
        return None, None

    @cached_property
    def _by_name(self) -> dict[str, list[_Source]]:
        found: dict[str, list[_Source]] = {}
        for source in self._sources:
            found.setdefault(source.file.name, []).append(source)
        return found

    @cached_property
    def _sources(self) -> list[_Source]:
        found = []
        for file in dict.fromkeys(islice(self._files(), _MAX_SOURCES)):
            with suppress(OSError):
                if file.is_file() and (status := file.stat()).st_size <= MAX_TEXT_BYTES:
                    found.append(_Source(file, status.st_mtime))
        return found

    def _files(self) -> Iterator[Path]:
        inventory, project = self.playbook.inventory, self.playbook.file.absolute().parent
        yield from (file.absolute() for file in (*inventory.sources, *inventory.variable_files))
        # A copy task finds its source beside the playbook too.
        yield from (f for f in project.iterdir() if ".tf" not in f.name and f.suffix != ".json")
        beside = (s.absolute().parent / n for s in inventory.sources for n in _SOURCE_FOLDERS)
        roles = ansible_project.role_folders(inventory.settings_file, inventory.environment)
        for top in (project, *beside, *roles):
            for folder, folders, names in os.walk(top):
                folders[:] = sorted(name for name in folders if not name.startswith("."))
                has_sources = _SOURCE_FOLDERS & {*Path(folder).relative_to(top.parent).parts}
                wanted = (name for name in names if has_sources or name.endswith(_SOURCE_SUFFIXES))
                yield from (Path(folder, name) for name in sorted(wanted))
