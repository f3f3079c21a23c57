"""Compares the saved paths, as they are after `lab restore`, with how they were before the apply.

The archives are read with tarfile and the hosts with busybox. The index plays no part.
"""

import json
import posixpath
from collections import Counter
from dataclasses import dataclass, field

from tests.generated.comparing import harmed_files
from tests.generated.observing import ObservedFile, View, files_in


@dataclass(frozen=True)
class SavedArchive:
    file: str
    address: str
    saved_from: str
    is_duplicate: bool
    files: dict[str, ObservedFile]


@dataclass(frozen=True)
class Successor:
    """The container or volume that takes a saved one's place, after the apply and the restore."""

    applied: View
    restored: View


@dataclass
class RestoreScore:
    saved: int = 0
    # The saved paths that the apply altered, and that are as before again.
    brought_back: int = 0
    # How many paths are not as before, by the outcome that the report gives them.
    named: Counter = field(default_factory=Counter)
    # Each of the rest is a list of sentences.
    failures_named: list[str] = field(default_factory=list)
    unnamed: list[str] = field(default_factory=list)
    wrongly_named: list[str] = field(default_factory=list)
    wrongly_saved: list[str] = field(default_factory=list)


def read_archives(folder):
    if not (manifest := folder / "rescue.json").exists():
        return []
    return [
        SavedArchive(
            *(entry[key] for key in ("file", "address", "saved_from", "is_duplicate")),
            files_in((folder / entry["file"]).read_bytes(), renamed_suffix=".saved"),
        )
        for entry in json.loads(manifest.read_bytes())["archives"]
    ]


def compare_restore(observed, forecast_score, archives, successors, report, exit_code):
    """`successors` is keyed by an archive's file. `report` is the restore's JSON document."""
    score = RestoreScore()
    _check_archives(score, observed, forecast_score, archives)
    hosts = {posixpath.basename(host["archive"]): host for host in report["hosts"]}
    for archive in (archive for archive in archives if not archive.is_duplicate):
        successor = successors.get(archive.file)
        rows = {row["path"]: row for row in hosts.get(archive.file, {}).get("paths", ())}
        for path, saved in archive.files.items():
            score.saved += 1
            now = successor and successor.restored.state(path)
            row = rows.get(path.encode(errors="surrogateescape").decode(errors="backslashreplace"))
            outcome = row["outcome"] if row else "back"
            about = f"{archive.saved_from} {path!r}: saved {saved}, now {now or 'absent'}"
            if now == saved:
                score.brought_back += successor.applied.state(path) != saved
                if outcome == "not-back":
                    score.wrongly_named.append(f"{about}; not back: {row['reason']}")
            elif outcome == "back":
                score.unnamed.append(about)
            elif outcome == "not-back" and exit_code == 0:
                score.unnamed.append(f"{about}; not back, but the exit code is 0")
            else:
                score.named[outcome if successor else "no successor"] += 1
                if successor and outcome in ("not-back", "changed-since"):
                    why = row["reason"] or hosts[archive.file]["problem"]
                    score.failures_named.append(f"{about}; {outcome}: {why}")
    return score


def _check_archives(score, observed, forecast_score, archives):
    """Each saved file is as it was, and each harmed one is saved unless its fate was unknown."""
    before = {subject.name: subject.before for subject in observed.subjects}
    stored = [*before.values(), *(view for view, _ in observed.storage)]
    locations = set()
    for archive in archives:
        # A file that an upload overwrites in a mount is saved under the new container's path.
        views = (before.get(archive.saved_from), observed.containers_after.get(archive.saved_from))
        for path, saved in archive.files.items():
            places = {view.locate(path) for view in views if view}
            locations |= places
            states = (v.files.get(v.path_of(place)) for place in places for v in stored)
            if saved not in states:
                score.wrongly_saved.append(f"{archive.saved_from} {path!r} was never {saved}")
    doubted = {(s.observation.subject, s.observation.path) for s in forecast_score.unknown}
    for location, (harm, *others) in harmed_files(observed).items():
        is_doubted = any((seen.subject, seen.path) in doubted for seen in (harm, *others))
        if harm.before and location not in locations and not is_doubted:
            score.wrongly_saved.append(f"{harm.subject} {harm.path!r} is in no archive")
