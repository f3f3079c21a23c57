"""Decides a path's fate: whether the apply keeps, changes or erases the path.

The path's current state is compared with its state after the apply, the start-up and the playbook.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import get_args

from lab.core.filesystem import UNKNOWABLE, Entry, Lookup
from lab.results.forecast import Fate, PathFate

APPLY, STARTUP, PLAYBOOK = "the apply", "the start-up", "the playbook"

SAFE_FATES: frozenset[Fate] = frozenset({"kept", "restored"})
ALL_FATES: frozenset[Fate] = frozenset(get_args(Fate))
MAX_PID_FILE_BYTES = 32

# A fate and its reason.
Verdict = tuple[Fate, str]

PID_FILE, _DEVICE = "a pid file", "a device"
# Patterns for paths whose loss does not matter, which get the fate `noise`. Each key is the reason
# shown to the user. Keep this list short, because a matching path is never reported as at risk.
# docs/forecast.md repeats the list.
_NOISE = {
    PID_FILE: r"/(var/)?run/.*\.pid",
    "the lock of PostgreSQL's socket": r"/(tmp|(var/)?run/postgresql)/\.s\.PGSQL\.\d+\.lock",
    "a login record": (
        r"/(var/)?run/(utmp|motd\.dynamic|sudo(/.*)?)|/var/log/([wb]tmp|lastlog|faillog)"
    ),
    "apt's cache, log or lock": (
        r"/var/cache/apt(/(src)?pkgcache\.bin.*|/archives(/(lock|partial(/.*)?|[^/]+_[^/]+\.deb))?)?"
        r"|/var/lib/apt/lists(/(lock|auxfiles|partial(/.*)?"
        r"|[^/]+_(InRelease|Release|Packages|Sources|Translation|Contents|dep11|cnf)[^/]*))?"
        r"|/var/log/apt(/(history|term|eipp)\.log[^/]*)?"
        r"|/var/cache/(ldconfig(/aux-cache)?|debconf/[^/]*-old)"
        r"|/var/log/(dpkg|alternatives)\.log|/var/lib/dpkg/(lock(-frontend)?|status-old|triggers/Lock)"
    ),
    "Ansible's temporary file": (
        r"(/root|/home/[^/]+)/\.ansible(/tmp(/ansible-(tmp|local)-.*)?)?|/tmp/ansible_\w+_payload_.*"
    ),
    _DEVICE: r"/dev(/.*)?",
}
_ATTRIBUTE_KINDS = {
    "security.capability": "file capabilities",
    "system.posix_acl_access": "ACL",
    "system.posix_acl_default": "ACL",
}
_ANY_NOISE = re.compile(
    "|".join(f"(?P<n{n}>{p})" for n, p in enumerate(_NOISE.values())), re.DOTALL
)


def noise_reason(path: str) -> str | None:
    found = _ANY_NOISE.fullmatch(path)
    return list(_NOISE)[int((found.lastgroup or "")[1:])] if found else None


def _noise_reason_of(path: str, entry: Entry | None) -> str | None:
    """A file that holds data is not noise, even if it is named like a pid file or a device."""
    reason, size = noise_reason(path), entry.size if entry and entry.kind == "file" else 0
    holds_data = size > {PID_FILE: MAX_PID_FILE_BYTES, _DEVICE: 0}.get(reason or "", size)
    return None if holds_data else reason


@dataclass(frozen=True)
class Doubt:
    """A reason to report a path as `unknown` instead of one of the fates in `overrides`."""

    reason: str
    overrides: frozenset[Fate] = SAFE_FATES


@dataclass(frozen=True)
class StageSnapshot:
    """A host's files after the apply, the start-up or the playbook."""

    name: str
    lookup: Lookup
    # Describes a change that loses no data, such as a line added to a log. `lookup` shows such a
    # path as unchanged.
    harmless_change: Callable[[str], Verdict | None] = lambda path: None


@dataclass(frozen=True)
class PathComparison:
    now: Lookup
    # Takes a path and its current entry (None if the path is absent). Returns True if the path is
    # still as the image or Terraform left it.
    is_unmodified: Callable[[str, Entry | None], bool]
    # The files after the apply. If temporary copies of the new hosts were run (--rehearse), also
    # the files after the start-up and after the playbook.
    stages: Sequence[StageSnapshot]
    # Says where a path is stored. This is the reason shown for a kept or lost path.
    describe_location: Callable[[str], str]
    doubts: Callable[[str], Iterable[Doubt]] = lambda path: ()
    # Whether to match a path against _NOISE. What a user keeps in a mount is not noise.
    has_noise: Callable[[str], bool] = lambda path: True

    def fates(self, paths: Iterable[str]) -> Iterator[PathFate]:
        return filter(None, map(self.fate, paths))

    def fate(self, path: str) -> PathFate | None:
        """The path's fate, or None if the path has no change that the user could lose."""
        now = self.now(path)
        if self.is_unmodified(path, now):
            return None
        later = [stage.lookup(path) for stage in self.stages]
        if self.has_noise(path) and (noise := _noise_reason_of(path, now)):
            return PathFate.of(path, "noise", noise, now) if now or any(later) else None
        if not (now or any(later)):
            # The path is absent now and after the apply, so there is nothing to lose. Report it
            # only if a doubt makes the path `unknown` whatever its fate would be.
            doubt = next((d for d in self.doubts(path) if d.overrides == ALL_FATES), None)
            return PathFate.of(path, "unknown", doubt.reason) if doubt else None
        fate, reason = self._outcome(path, now, later)
        if fate == "restored" and self._loses_write_ahead_log(path):
            fate, reason = "differs", "its newest rows are in its -wal file, which is at risk"
        if doubt := next((d for d in self.doubts(path) if fate in d.overrides), None):
            fate, reason = "unknown", doubt.reason
        return PathFate.of(path, fate, reason, now)

    def _loses_write_ahead_log(self, path: str) -> bool:
        """Until a checkpoint, the main file of an SQLite database can equal a new, empty one."""
        log = self.now(name := f"{path}-wal")
        return bool(log and log.size and log != self.stages[-1].lookup(name))

    def _outcome(self, path: str, now: Entry | None, later: Sequence[Entry | None]) -> Verdict:
        final = later[-1]
        if any(entry and entry.kind == "file" and entry.content == UNKNOWABLE for entry in later):
            return "unknown", "the apply writes content here that is not known in advance"
        if all(entry == now for entry in later):
            return self.stages[-1].harmless_change(path) or ("kept", self.describe_location(path))
        # The reason names the last stage that changes the path.
        last = max((n for n in range(1, len(later)) if later[n] != later[n - 1]), default=0)
        stage_name = self.stages[last].name
        if final == now:
            return (
                "restored",
                f"{stage_name} recreates it unchanged" if now else f"{stage_name} deletes it",
            )
        if final is None:
            return "lost", f"{stage_name} removes it" if last else self.describe_location(path)
        return "differs", _difference(now, final, stage_name)


def _difference(now: Entry | None, final: Entry, stage_name: str) -> str:
    if now is None:
        return f"it was deleted, and {stage_name} recreates it"
    if now.kind != final.kind:
        return f"{stage_name} replaces it with a {final.kind}"
    changes = {
        "content": now.content != final.content,
        f"mode ({now.mode:04o} to {final.mode:04o})": now.mode != final.mode,
        f"owner ({now.uid}:{now.gid} to {final.uid}:{final.gid})": now[2:4] != final[2:4],
    }
    for line in sorted({*now.attributes.splitlines()} ^ {*final.attributes.splitlines()}):
        changes[_ATTRIBUTE_KINDS.get(line.rpartition("=")[0], "extended attributes")] = True
    changed = " and ".join(name for name, differs in changes.items() if differs)
    return f"{stage_name} changes its {changed}"
