"""What restore.yml runs on a machine. It follows the decisions in the manifest and the index.

It takes the path of an archive, which has those two beside it, and prints the result as JSON.
"""

from __future__ import annotations

import json
import os
import sys
import tarfile
import tempfile
from collections.abc import Iterator
from typing import Any

from lab.forecast.machines.guest.processes import database_users
from lab.forecast.machines.guest.read import describe, walk
from lab.forecast.machines.guest.write import commit, parts_of, remove, stage, unmounted

_MAX_NAMED_PATHS = 200
_EXISTS = "another version exists, and -e overwrite=true replaces it"

_Row = Any


class Unpacking:
    def __init__(self, file: str, *, overwrites: bool, requires_mounts: bool) -> None:
        self._file, self._overwrites = file, overwrites
        self._folder, name = os.path.split(file)
        with open(f"{self._folder}/rescue.json", "rb") as manifest:
            archives = json.load(manifest)["machines"]
        self._archive = next(one for one in archives if one["file"] == name)
        with open(f"{self._folder}/{self._archive['index']}", "rb") as lines:
            self._rows = {row["path"]: row for row in map(json.loads, lines)}
        self._owners = (self._archive.get("successor") or {}).get("facts", {}).get("owners")
        self._databases = {one["path"]: one for one in self._archive["databases"]}
        self._closed = unmounted(self._archive["mount_points"]) if requires_mounts else []
        # Why each path is not back, or was left as it is on purpose.
        self._failed: dict[str, str] = {}
        self._left: dict[str, str] = {}

    def run(self) -> dict[str, Any]:
        found = self._describe(list(self._rows))
        chosen = {path for path, row in self._rows.items() if self._is_chosen(row, found.get(path))}
        stale: list[str] = []
        for database in self._databases.values():
            own, others = self._choose_database(database, found)
            chosen |= own
            stale += others
        copy = self._keep_copy([*(path for path in chosen if path in found), *stale])
        missing_owners = self._put(chosen, stale)
        now = self._describe(list(chosen))
        for path in chosen - self._failed.keys():
            if not _is_back(self._rows[path], now.get(path)):
                self._failed[path] = "it was written, but is not as it was saved"
        notes = {
            "what was written after this time is not in the rescue": self._archive["saved_at"],
            "left out on purpose": self._listed(self._left),
            "the old machine had these packages": self._archive["packages"],
            "these do not exist, so their files have the old numbers": missing_owners,
            "what was replaced is on the machine, in": copy,
        }
        return {
            "restored": len(chosen - self._failed.keys()),
            "not_restored": self._listed(self._failed),
            "notes": {title: value for title, value in notes.items() if value},
        }

    def _is_chosen(self, row: _Row, now: _Row | None) -> bool:
        path, action = row["path"], row["action"]
        if row.get("database") or _is_back(row, now):
            return False
        is_kept = action == "put-back-if-missing" or (
            action == "keep-both" and not self._overwrites
        )
        if action == "leave-out" or (now and is_kept):
            self._left[path] = row["reason"]
        elif why := self._why_closed(path) or (now and not self._overwrites and _EXISTS):
            self._failed[path] = why
        return not (path in self._left or path in self._failed)

    def _choose_database(
        self, database: _Row, found: dict[str, _Row]
    ) -> tuple[set[str], list[str]]:
        """Its paths to write, and those to remove. It is restored whole or not at all."""
        path, roots = database["path"], database["roots"]
        rows = self._rows.items()
        own = {p for p, row in rows if row.get("database") == path and row["action"] != "leave-out"}
        present = list(walk(roots))
        others = [one for one in present if one not in own]
        exists = any(not os.path.isdir(one) for one in present)
        if database["problem"]:
            self._failed[path] = f"the database cannot be restored: {database['problem']}"
        elif not others and all(_is_back(self._rows[one], found.get(one)) for one in own):
            pass
        elif exists and database["action"] != "put-back" and not self._overwrites:
            self._left[path] = self._rows[min(own)]["reason"]
        elif why := self._why_closed(path) or (exists and not self._overwrites and _EXISTS):
            self._failed[path] = f"the {database['kind']} database is not back: {why}"
        elif users := database_users(roots):
            names = sorted({u["unit"] or f"{u['name']} (process {u['pid']})" for u in users})
            self._failed[path] = f"the database is in use. Stop {', '.join(names)}"
        else:
            return own, others
        return set(), []

    def _why_closed(self, path: str) -> str | None:
        point = next((one for one in self._closed if f"{path}/".startswith(f"{one}/")), None)
        return point and f"no volume is mounted at {point}. Mount it, or -e require_mounts=false"

    def _keep_copy(self, paths: list[str]) -> str | None:
        if not paths:
            return None
        descriptor, name = tempfile.mkstemp(".tar", "lab-replaced-", os.path.dirname(self._folder))
        with open(descriptor, "wb") as file:
            with tarfile.open(fileobj=file, mode="w") as archive:
                for path in sorted(paths):
                    archive.add(path, recursive=False)
            file.flush()
            os.fsync(descriptor)
        return name

    def _put(self, chosen: set[str], stale: list[str]) -> Any:
        request = {"old_owners": self._owners, "failures": {}, "stays_connected": True}
        staged = stage(request, self._values(chosen))
        failures, rows = staged["failures"], [self._rows[path] for path in sorted(chosen)]
        # A database that could not be staged keeps its journal, as it keeps its other files.
        for name in {row.get("database") for row in rows if row["path"] in failures} - {None}:
            kept = set(walk(self._databases[name]["roots"]))
            stale = [path for path in stale if path not in kept]
        remove(stale)
        paths = {row["path"]: row.get("database", "") for row in rows}
        folders = {row["path"]: row.get("mtime", 0) for row in rows if row["type"] == "directory"}
        self._failed.update(commit({"paths": paths, "folders": folders, "failures": failures}))
        return staged["missing_owners"]

    def _values(self, chosen: set[str]) -> Iterator[Any]:
        with tarfile.open(self._file, "r:", encoding="utf-8") as archive:
            for row, member in zip(self._rows.values(), archive):
                if row["path"] in chosen:
                    first = row.get("same_file_as") if row.get("same_file_as") in chosen else ""
                    device = (member.devmajor, member.devminor)
                    yield {**row, "same_file_as": first, "device": device}
                    if row["type"] == "file" and not first:
                        yield from parts_of(archive.extractfile(member))  # type: ignore[arg-type]
                    yield None

    def _describe(self, paths: list[str]) -> dict[str, _Row]:
        found = describe({"paths": paths, "trees": [], "old_owners": self._owners})
        return {item["path"]: item for item in found if isinstance(item, dict)}

    def _listed(self, reasons: dict[str, str]) -> list[str]:
        """Databases come first, so that the limit never hides one."""
        paths = sorted(reasons, key=lambda path: (path not in self._databases, path))
        lines = [f"{path}: {reasons[path]}" for path in paths[:_MAX_NAMED_PATHS]]
        lines += [f"and {len(paths) - len(lines)} more"] if paths[_MAX_NAMED_PATHS:] else []
        return [
            line.encode(errors="surrogateescape").decode(errors="backslashreplace")
            for line in lines
        ]


def _is_back(row: _Row, now: _Row | None) -> bool:
    if not now or any(row.get(n, "") != now.get(n, "") for n in ("type", "sha256", "target")):
        return False
    for name, number in (("user", "uid"), ("group", "gid")):
        key = name if row.get(name) and now[name] else number
        if row[key] != now[key]:
            return False
    has_attributes: bool = row.get("attributes", {}).items() <= now["attributes"].items()
    return has_attributes and (row["type"] == "link" or row["mode"] == now["mode"])


def main() -> None:
    file, *options = sys.argv[1:]
    overwrites, requires_mounts = "overwrite" in options, "require_mounts" in options
    print(json.dumps(Unpacking(file, overwrites=overwrites, requires_mounts=requires_mounts).run()))
