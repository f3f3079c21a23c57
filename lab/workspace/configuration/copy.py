"""The run's copy of a configuration's folders, laid out so that relative paths still work."""

import difflib
import os
import re
import shutil
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from fnmatch import fnmatch
from pathlib import Path

from lab.core.errors import InputError, Location, display_path
from lab.terraform.configuration import SUFFIXES, Configuration, module_files
from lab.terraform.json_syntax import original_line

MAX_FILES = 20_000
MAX_BYTES = 500 << 20

_NOT_COPIED = (
    *(".git", ".lab", ".venv", "node_modules", "__pycache__"),
    *(".terraform", ".terraform.lock.hcl", "*.tfstate", "*.tfstate.*"),
    # `terraform init` would want the modules and the providers of test files.
    *("*.tftest.hcl", "*.tftest.json", "*.tofutest.hcl", "*.tofutest.json"),
)
# Matches paths such as "../files/x" and "${path.module}/../files/x", up to the next interpolation.
_PARENT_PATH = re.compile(
    r'"(?:\$\{(?:abspath\()?path\.(module|root|cwd)\)?\}/)?(?:\./)?(\.\./[^"$%\\\n]*)'
)


@dataclass(frozen=True)
class WorkingCopy:
    folder: Path
    # The root module's folder in the copy.
    root: Path
    # `original` is a folder of the user's, and `image` is the matching folder in the copy.
    original: Path
    image: Path

    @classmethod
    def for_configuration(
        cls, configuration: Configuration, folder: Path, later: Configuration | None = None
    ) -> "WorkingCopy":
        """Work out where in `folder` the configuration's files will go. `create` copies them.

        `later` is a configuration that `switched` will put in its place.
        """
        depth = max(_depth(each) for each in (configuration, later or configuration))
        top = [configuration.root, *configuration.root.parents][: depth + 1][-1]
        return cls(folder, folder / configuration.root.relative_to(top), top, folder)

    def create(self, configuration: Configuration) -> None:
        self._copy_in(_copied_tops(configuration))
        for download in configuration.downloads:
            # A data folder with another name than .terraform has been copied with its old modules.
            shutil.rmtree(self.path_of(download.package), ignore_errors=True)
            self._copy_in([download.stored], to=download.package)

    def switched(self, old: Configuration, new: Configuration) -> "WorkingCopy":
        """Replace the old configuration's files with the new one's, as a checkout would.

        The state stays, and so do the files that an apply has written.
        """
        depth = len(self.root.relative_to(self.image).parts)
        copy = replace(self, original=[new.root, *new.root.parents][: depth + 1][-1])
        for path in [*filter(Path.is_file, copied_paths(old)), *old.files]:
            self.path_of(path).unlink(missing_ok=True)
        for download in old.downloads:
            shutil.rmtree(self.path_of(download.package), ignore_errors=True)
        copy.create(new)
        return copy

    def with_original(self, root: Path) -> "WorkingCopy":
        """Copy the root module in `root` into this copy, and treat `root` as the user's folder.

        If `root` is the copy's own root module, nothing is copied, and each path maps to itself.
        """
        if root == self.root:
            return replace(self, original=self.folder, image=self.folder)
        copy = replace(self, original=root, image=self.root)
        copy._copy_in([root])
        return copy

    def duplicate(self, folder: Path) -> "WorkingCopy":
        """Duplicate the copy, in its current state, into another folder."""
        shutil.copytree(self.folder, folder)
        root, image = (folder / path.relative_to(self.folder) for path in (self.root, self.image))
        return WorkingCopy(folder, root, self.original, image)

    def path_of(self, original: Path) -> Path:
        """The path in the copy that corresponds to one of the user's paths."""
        if not original.is_relative_to(self.original):
            raise InputError(
                f"{display_path(original)} is outside the folders copied at the start of the run."
            )
        return self.image / original.relative_to(self.original)

    def write_code(self, code: Mapping[Path, bytes]) -> None:
        """Replace the code in the copy. `code` maps the user's file paths to their new content."""
        for original in code:
            if not self.path_of(original).parent.exists() and original.parent.exists():
                self._copy_in([original.parent])
        texts = {self.path_of(original): text for original, text in code.items()}
        for file in self.differences(code):
            if file in texts:
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(texts[file])
            else:
                file.unlink()

    def differences(self, code: Mapping[Path, bytes]) -> list[Path]:
        """The code files in the copy that are missing, extra or different, compared with `code`."""
        wanted = {self.path_of(original): text for original, text in code.items()}
        found = {
            file: file.read_bytes()
            for folder in {file.parent for file in wanted}
            for file in module_files(folder)
        }
        return sorted(file for file in {*wanted, *found} if wanted.get(file) != found.get(file))

    def origin(self, configuration: Configuration, file: str, line: int | None) -> Location:
        """Map a file and line that Terraform reports in the copy to the user's file and line."""
        copied = Path(os.path.normpath(self.root / file))
        if not copied.is_relative_to(self.image):
            return Location(copied, line)
        original = self.original / copied.relative_to(self.image)
        if not line or original not in configuration.files:
            return Location(
                original if configuration.stored_at(original).exists() else copied, line
            )
        if copied.suffix == ".json":
            return Location(original, original_line(copied.read_bytes(), line))
        texts = (copied.read_bytes().splitlines(), configuration.files[original].splitlines())
        for _, start, end, own_start, own_end in difflib.SequenceMatcher(
            None, *texts
        ).get_opcodes():
            if start < line <= end:
                return Location(original, max(1, min(own_start + line - start, own_end)))
        return Location(original)

    def _copy_in(self, originals: list[Path], to: Path | None = None) -> None:
        """`to` is the user's path for a single folder that is stored somewhere else."""
        files: dict[Path, None] = {}
        size = 0
        for top in originals:
            for file in paths_under(top):
                size += 0 if file in files or file.is_dir() else file.stat().st_size
                files[file] = None
                if len(files) > MAX_FILES or size > MAX_BYTES:
                    raise InputError(
                        f"{display_path(top)} is too large to copy: over {MAX_FILES} files or "
                        f"{MAX_BYTES >> 20} MB. Give the configuration a folder of its own."
                    )
        for file in files:
            target = self.path_of(to / file.relative_to(originals[0]) if to else file)
            if file.is_dir():
                target.mkdir(parents=True, exist_ok=True)
                continue
            target.parent.mkdir(parents=True, exist_ok=True)
            # Follow symbolic links, so that nothing in the copy points back to the user's files.
            shutil.copyfile(file, target)
            target.chmod(file.stat().st_mode & 0o777 | 0o200)


def copied_paths(configuration: Configuration) -> Iterator[Path]:
    """The user's files and folders that a copy has, apart from the remote modules."""
    for top in _copied_tops(configuration):
        yield from paths_under(top)


def outside_paths(configuration: Configuration) -> set[Path]:
    """What the code refers to with ../, apart from the folders that contain the root module."""
    return {
        path for path in _parent_paths(configuration) if not configuration.root.is_relative_to(path)
    }


def _copied_tops(configuration: Configuration) -> list[Path]:
    tops = [*configuration.folders, *filter(Path.exists, outside_paths(configuration))]
    downloaded = {download.package.parent for download in configuration.downloads}
    return [top for top in tops if not any(map(top.is_relative_to, downloaded))]


def _depth(configuration: Configuration) -> int:
    """How many folders above the root module the copy must start."""
    above = (path if path.is_dir() else path.parent for path in _parent_paths(configuration))
    top = os.path.commonpath([configuration.root, *configuration.folders, *above])
    return len(configuration.root.relative_to(top).parts)


def _parent_paths(configuration: Configuration) -> Iterator[Path]:
    for file, text in configuration.files.items():
        code = re.sub(r"(?m)^\s*(#|//|source\s*=\s*\"\.\./).*", "", text.decode())
        for anchor, path in _PARENT_PATH.findall(code):
            start = file.parent if anchor == "module" else configuration.root
            yield Path(os.path.normpath(start / path))


def paths_under(top: Path, parents: frozenset[Path] = frozenset()) -> Iterator[Path]:
    if any(fnmatch(top.name, pattern) for pattern in _NOT_COPIED) and (parents or top.is_file()):
        return
    if top.is_file() and (os.access(top, os.R_OK) or top.suffix in SUFFIXES):
        yield top
    elif top.is_dir() and os.access(top, os.R_OK) and top.resolve() not in parents:
        # Yield the folder itself too, because a configuration may need an empty folder.
        yield top
        for child in top.iterdir():
            yield from paths_under(child, parents | {top.resolve()})
