"""The configuration as it was at a git commit, in a private temporary folder."""

import filecmp
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from lab.core.errors import InputError, display_path, shown_as
from lab.drivers.git import Commit
from lab.terraform.configuration import (
    Configuration,
    is_code,
    local_source,
    read_module,
)
from lab.terraform.merged import is_override
from lab.terraform.pins import LOCK_FILE
from lab.workspace.configuration.copy import copied_paths, outside_paths, paths_under


@dataclass
class OldCode:
    """Only the files that the configuration needs are checked out, as a repository may be large."""

    # This folder stands for /, so that a relative path works even if it leaves the repository.
    image: Path
    # The repository's commit, and then those of the submodules that were needed.
    commits: list[Commit]
    _provided: set[Path] = field(default_factory=set)

    def path_of(self, real: Path) -> Path:
        return self.image / real.relative_to("/")

    def provide_configuration(self, root: Path) -> None:
        folders, files = [self.path_of(root)], dict[Path, bytes]()
        for folder in folders:
            self.provide(self._real(folder))
            files |= (module := read_module(folder))
            calls = Configuration(folder, module).blocks("module")
            folders += {found for call in calls if (found := local_source(call))} - set(folders)
        for path in outside_paths(Configuration(folders[0], files)):
            self.provide(self._real(path))

    def provide(self, real: Path) -> Path:
        """Check out a file or a folder, and add what git does not track from the working tree."""
        if not any(map(real.is_relative_to, self._provided)):
            self._provided.add(real)
            for commit in self.commits:
                self._check_out(commit, real)
            self._add_untracked(real)
        return self.path_of(real)

    def _check_out(self, commit: Commit, real: Path) -> None:
        def is_needed(path: Path) -> bool:
            return path.is_relative_to(real) or real.is_relative_to(path)

        for top, commit_id in commit.submodules.items():
            is_new = top not in (each.top for each in self.commits)
            if is_new and is_needed(top) and (top / ".git").exists():
                index = commit.index.with_name(f"index-{len(self.commits)}")
                self.commits.append(Commit(top, commit_id, index))
        files = [f for f in commit.files if is_needed(f) and not os.path.lexists(self.path_of(f))]
        commit.check_out(files, self.path_of(commit.top))
        for link in (file for file in files if self.path_of(file).is_symlink()):
            target = self.path_of(link).readlink()
            rest = real.relative_to(link) if real.is_relative_to(link) else ""
            if not target.is_absolute():
                self.provide(Path(os.path.normpath(link.parent / target / rest)))

    def _add_untracked(self, real: Path) -> None:
        for file in [*paths_under(real), real / LOCK_FILE]:
            target = self.path_of(file)
            # Never write through a link, which may lead to the user's own files.
            is_free = not os.path.lexists(target) and target.resolve() == target
            if is_free and file.is_file() and self._belongs_to_both_sides(file):
                target.parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(file, target)

    def _belongs_to_both_sides(self, file: Path) -> bool:
        owners = [commit for commit in self.commits if file.is_relative_to(commit.top)]
        if any(path in c.tracked_now for c in owners[-1:] for path in (file, *file.parents)):
            return False
        if not owners or not is_code(file) or is_override(file) or owners[-1].ignored([file]):
            return True
        # New code is a part of the change even before `git add`. Generated settings are not.
        code = Configuration(file.parent, {file: read_module(file.parent).get(file, b"")})
        return all(block.name in ("terraform", "provider") for block in code.blocks())

    def _real(self, path: Path) -> Path:
        return Path(os.path.normpath(Path("/", os.path.relpath(path, self.image))))


@contextmanager
def code_at(ref: str, root: Path) -> Iterator[OldCode]:
    """`root` is the resolved folder of the user's root module."""
    with TemporaryDirectory(prefix="lifecycle-lab-") as temporary:
        folder = Path(temporary).resolve()
        commit = Commit.find(root, ref, folder / "index")
        code = OldCode(folder / "files", [commit])
        with shown_as(code.image, "/"), shown_as(code.path_of(commit.top), f"{ref}:"):
            if not any(file.parent == root and is_code(file) for file in commit.files):
                raise InputError(
                    f"{display_path(root)} has no .tf file at {ref}. If this change adds the "
                    "folder, there is nothing to upgrade from. Otherwise, check --from-ref."
                )
            code.provide_configuration(root)
            yield code


def has_same_files(old: Configuration, new: Configuration) -> bool:
    """Whether the code, the files beside it and the remote modules are the same."""
    before, after = (
        {os.path.relpath(path, each.root): path for path in copied_paths(each) if path.is_file()}
        for each in (old, new)
    )
    old_code, new_code = (
        {os.path.relpath(file, each.root): text for file, text in each.files.items()}
        for each in (old, new)
    )
    return (
        old_code == new_code
        and before.keys() == after.keys()
        and all(filecmp.cmp(before[name], after[name], shallow=False) for name in before)
    )
