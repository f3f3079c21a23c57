"""Which archives and paths the user has chosen, and where each archive goes."""

import glob
from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from pathlib import Path

from lab.core.errors import InputError, suggestion
from lab.core.filesystem import ancestors
from lab.rescue.manifest import Archive, Manifest
from lab.restore.context import RestoreOptions


@dataclass(frozen=True)
class ChosenArchive:
    archive: Archive
    into: str | None = None
    # Why the archive is not restored.
    left_out: str | None = None


def chosen_archives(manifest: Manifest, options: RestoreOptions) -> list[ChosenArchive]:
    archives = manifest.all_archives
    only = [archive for name in options.only for archive in _named(name, archives, "--only")]
    wanted = only or [archive for archive in archives if not archive.is_duplicate]
    into: dict[str, str] = {}
    for text in options.into:
        old, _, new = text.rpartition("=")
        meant = _named(old, archives, "--into") if old else wanted
        if len(meant) != 1 or not new:
            raise InputError(
                f"--into {text} must name one archive and its new host. Write --into OLD=NEW, "
                f"where OLD is one of: {', '.join(archive.file for archive in archives)}"
            )
        into[meant[0].file] = new
    why = "--only does not name it" if only else "a container's archive has the same files"
    return [
        ChosenArchive(a, into.get(a.file), None if a in wanted or a.file in into else why)
        for a in archives
    ]


def _named(name: str, archives: Sequence[Archive], option: str) -> list[Archive]:
    found = [a for a in archives if a.file == Path(name).name] or [
        a for a in archives if name in (a.saved_from, a.target, a.address, *a.inventory_hosts)
    ]
    if not found:
        hint = suggestion(name, (archive.saved_from for archive in archives))
        raise InputError(f'{option}: nothing was saved from "{name}". {hint}')
    return found


def with_literal_paths(options: RestoreOptions, saved: Container[str]) -> RestoreOptions:
    """A pattern that is itself a saved path, such as `/report [1].txt`, is not read as a glob."""

    def escaped(patterns: Sequence[str]) -> list[str]:
        return [glob.escape(pattern) if pattern in saved else pattern for pattern in patterns]

    return replace(options, paths=escaped(options.paths), excluded=escaped(options.excluded))


def is_chosen(paths: Sequence[str], options: RestoreOptions) -> bool:
    """Whether to restore these paths, which can only be restored together."""

    def any_matches(patterns: Sequence[str]) -> bool:
        return any(matches(pattern, path) for pattern in patterns for path in paths)

    return (not options.paths or any_matches(options.paths)) and not any_matches(options.excluded)


def matches(pattern: str, path: str) -> bool:
    """A pattern is a path or a glob, and stands for all that is under it too."""
    pattern = pattern.rstrip("/") or "/"
    return any(one == pattern or fnmatchcase(one, pattern) for one in (path, *ancestors(path), "/"))
