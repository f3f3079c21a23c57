"""Compares the forecast with what the apply really did. This module does no I/O."""

import base64
import posixpath
from dataclasses import dataclass, field

from tests.generated.images import STARTUP_FILES
from tests.generated.observing import ObservedFile, StorageLocation, View, is_within

AT_RISK = ("lost", "differs", "unknown")


@dataclass(frozen=True)
class Subject:
    """A container or destroyed volume: after the first apply, and before and after the second."""

    name: str
    initial: View
    before: View
    # None if the container is deleted and not replaced, or if the volume is gone.
    after: View | None
    # Whether the container still has the same id after the apply.
    stays: bool = False


@dataclass(frozen=True)
class Observed:
    """The files that were observed for one pair."""

    subjects: list[Subject]
    # Every container after the apply, by name.
    containers_after: dict[str, View] = field(default_factory=dict)
    # The host's folder and each volume that is still in use, before and after the apply.
    storage: list[tuple[View, View]] = field(default_factory=list)
    provisioned: StorageLocation | None = None


@dataclass(frozen=True)
class PathObservation:
    """One path in one container or volume, before and after the second apply."""

    subject: str
    path: str
    # Whether the file was changed between the two applies.
    changed: bool
    before: ObservedFile | None
    after: ObservedFile | None

    @property
    def altered_by_apply(self):
        return self.before != self.after


@dataclass(frozen=True)
class ScoredPath:
    observation: PathObservation
    fate: str
    reason: str


@dataclass
class Score:
    """A file counts once, however many containers see it."""

    changed: int = 0
    harmed: int = 0
    wrongly_safe: list[ScoredPath] = field(default_factory=list)
    false_alarms: list[ScoredPath] = field(default_factory=list)
    unknown: list[ScoredPath] = field(default_factory=list)
    # At-risk rows about paths that nobody changed. The wrong ones are also in `false_alarms`.
    on_unchanged: list[ScoredPath] = field(default_factory=list)


def compare(observed, hosts, exit_code):
    """Score the forecast's `hosts` that belong to one pair."""
    observations = _observations(observed)
    changed = {at: seen for at, seen in observations.items() if any(s.changed for s in seen)}
    harmed = {
        at: harm
        for at, seen in changed.items()
        for harm in seen
        if harm.changed and harm.altered_by_apply
    }
    score = Score(len(changed), len(harmed))
    rows_at = {}
    for host in hosts:
        for row in host["files"]:
            locations = _locations(observed, host, row)
            for location in locations:
                rows_at.setdefault(location, []).append(row)
            if row["fate"] in AT_RISK:
                seen = [s for location in locations for s in observations.get(location, [])]
                _judge_warning(score, host, row, seen or _newly_mounted(observed, host, row))
    if observed.provisioned and any(map(_warns_of_provisioner, hosts)):
        row = {"fate": "unknown", "reason": "a provisioner runs"}
        rows_at.setdefault(observed.provisioned, []).append(row)
    for location, seen in changed.items():
        rows = rows_at.get(location, [])
        warnings = [row for row in rows if row["fate"] in AT_RISK]
        if warnings and all(row["fate"] == "unknown" for row in warnings):
            score.unknown.append(ScoredPath(seen[0], "unknown", warnings[0]["reason"]))
        if location in harmed and (not warnings or exit_code == 0):
            row = (warnings or rows or [{"fate": "not listed", "reason": ""}])[0]
            reason = row["reason"] + (" (exit code 0)" if exit_code == 0 else "")
            score.wrongly_safe.append(ScoredPath(harmed[location], row["fate"], reason))
    return score


def harmed_files(observed):
    """The observations of each changed file that the apply altered. The first one shows that."""
    return {
        location: [*harms, *seen]
        for location, seen in _observations(observed).items()
        if (harms := [one for one in seen if one.changed and one.altered_by_apply])
    }


def _judge_warning(score, host, row, seen):
    unseen = PathObservation(host["name"] or host["address"], _path(row), False, None, None)
    finding = ScoredPath((seen or [unseen])[0], row["fate"], row["reason"])
    if not any(observation.changed for observation in seen):
        score.on_unchanged.append(finding)
    if row["fate"] != "unknown" and not any(observation.altered_by_apply for observation in seen):
        score.false_alarms.append(finding)


def _newly_mounted(observed, host, row):
    """The row's file, if it was in a volume or on the host before a new container mounted it."""
    if not (new := observed.containers_after.get(host["name"])):
        return []
    location = new.locate(_path(row))
    return [
        PathObservation(host["name"], _path(row), False, before.files[path], after.files.get(path))
        for before, after in observed.storage
        if (path := before.path_of(location)) in before.files
    ]


def _warns_of_provisioner(host):
    return "_provisioner" in host["address"] and not host["inspected"] and host["may_hold_data"]


def _observations(observed):
    observations = {}
    for subject in observed.subjects:
        for path in sorted(subject.initial.files.keys() | subject.before.files.keys()):
            location, before = subject.before.locate(path), subject.before.files.get(path)
            if subject.after:
                after = subject.after.state(path)
            else:
                after = _stored_state(observed.storage, location)
            # After such a file is deleted, nothing shows that an earlier start-up had made it.
            is_traceless = not before and posixpath.basename(path) in STARTUP_FILES
            changed = before != subject.initial.files.get(path) and not is_traceless
            observation = PathObservation(subject.name, path, changed, before, after)
            observations.setdefault(location, []).append(observation)
    return observations


def _stored_state(storage, location):
    for before, after in storage:
        if path := before.path_of(location):
            return after.files.get(path)
    return None


def _path(row):
    path = row["path"]
    if row.get("path_base64"):
        path = base64.b64decode(row["path_base64"]).decode(errors="surrogateescape")
    return posixpath.normpath("/" + path.lstrip("/"))


def _locations(observed, host, row):
    """The storage locations that a row of the forecast refers to."""
    path = _path(row)
    whole_tree = row.get("type") is None and row["fate"] in ("unknown", "lost")

    def through(view, known_paths):
        top = view.resolve(path)
        below = [other for other in known_paths if whole_tree and is_within(other, top)]
        return [view.locate(found) for found in (top, *below)]

    old = next((subject for subject in observed.subjects if subject.name == host["name"]), None)
    locations = through(old.before, sorted({*old.initial.files, *old.before.files})) if old else []
    if new := observed.containers_after.get(host["name"]):
        # A row for an upload uses the new container's path, even for a file that others mount.
        others = [s for s in observed.subjects if s is not old and (s.stays or old is None)]
        shared = through(new, new.files)
        locations += [at for at in shared if any(s.before.path_of(at) for s in others)]
    return list(dict.fromkeys(locations))
