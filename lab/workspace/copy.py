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

MOST_FILES = 20_000
MOST_BYTES = 500 << 20

_LEFT_BEHIND = (
    *(".git", ".lab", ".venv", "node_modules", "__pycache__"),
    *(".terraform", ".terraform.lock.hcl", "*.tfstate", "*.tfstate.*"),
)
# "../files/x" and "${path.module}/../files/x", up to the first interpolation.
_PATH_ABOVE = re.compile(r'"(?:\$\{path\.(module|root|cwd)\}/)?(?:\./)?(\.\./[^"$%\\\n]*)')


@dataclass(frozen=True)
class WorkingCopy:
    folder: Path
    # The root module.
    root: Path
    # One of the user's folders, and where it lies in the copy.
    original: Path
    image: Path

    @classmethod
    def for_configuration(cls, configuration: Configuration, folder: Path) -> "WorkingCopy":
        """Decide the layout. Nothing is copied until `create`."""
        above = set(_paths_above(configuration))
        anchors = [*configuration.folders, *(p if p.is_dir() else p.parent for p in above)]
        top = Path(os.path.commonpath(anchors))
        return cls(folder, folder / configuration.root.relative_to(top), top, folder)

    def create(self, configuration: Configuration) -> None:
        above = _paths_above(configuration)
        # A mention of a folder that holds the whole configuration is no reason to copy it all.
        extras = {p for p in above if p.exists() and not configuration.root.is_relative_to(p)}
        self._take([*configuration.folders, *extras])

    def with_original(self, root: Path) -> "WorkingCopy":
        """The same copy, which from now on stands for another root module, or for itself."""
        if root == self.root:
            return replace(self, original=self.folder, image=self.folder)
        copy = replace(self, original=root, image=self.root)
        copy._take([root])
        return copy

    def duplicate(self, folder: Path) -> "WorkingCopy":
        """A second copy, as this one now is."""
        shutil.copytree(self.folder, folder)
        root, image = (folder / path.relative_to(self.folder) for path in (self.root, self.image))
        return WorkingCopy(folder, root, self.original, image)

    def path_of(self, original: Path) -> Path:
        """Where one of the user's paths lies in the copy."""
        if not original.is_relative_to(self.original):
            raise InputError(
                f"{display_path(original)} is above all that the configuration first used."
            )
        return self.image / original.relative_to(self.original)

    def write_code(self, code: Mapping[Path, bytes]) -> None:
        """Make this the copy's code, by the paths of the user's files."""
        for original in code:
            if not self.path_of(original).parent.exists() and original.parent.exists():
                self._take([original.parent])
        texts = {self.path_of(original): text for original, text in code.items()}
        for file in self.differences(code):
            if file in texts:
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(texts[file])
            else:
                file.unlink()

    def differences(self, code: Mapping[Path, bytes]) -> list[Path]:
        """The files in the copy's modules that are missing, extra, or not like this code."""
        wanted = {self.path_of(original): text for original, text in code.items()}
        found = {
            file: file.read_bytes()
            for folder in {file.parent for file in wanted}
            for file in module_files(folder)
        }
        return sorted(file for file in {*wanted, *found} if wanted.get(file) != found.get(file))

    def origin(self, configuration: Configuration, file: str, line: int | None) -> Location:
        """The user's own file and line, for a place that Terraform names in the copy."""
        copied = Path(os.path.normpath(self.root / file))
        if not copied.is_relative_to(self.image):
            return Location(copied, line)
        original = self.original / copied.relative_to(self.image)
        if not line or original not in configuration.files:
            return Location(original if original.exists() else copied, line)
        if copied.suffix == ".json":
            return Location(original, original_line(copied.read_bytes(), line))
        texts = (copied.read_bytes().splitlines(), configuration.files[original].splitlines())
        for _, start, end, own_start, own_end in difflib.SequenceMatcher(
            None, *texts
        ).get_opcodes():
            if start < line <= end:
                return Location(original, max(1, min(own_start + line - start, own_end)))
        return Location(original)

    def _take(self, originals: list[Path]) -> None:
        files: dict[Path, None] = {}
        size = 0
        for top in originals:
            for file in _files_under(top):
                size += 0 if file in files else file.stat().st_size
                files[file] = None
                if len(files) > MOST_FILES or size > MOST_BYTES:
                    raise InputError(
                        f"{display_path(top)} is too much to copy: over {MOST_FILES} files or "
                        f"{MOST_BYTES >> 20} MB. Give the configuration a folder of its own."
                    )
        for file in files:
            target = self.path_of(file)
            target.parent.mkdir(parents=True, exist_ok=True)
            # Links are followed, so that nothing in the copy leads back to the user's files.
            shutil.copyfile(file, target)
            target.chmod(file.stat().st_mode & 0o777 | 0o200)


def _paths_above(configuration: Configuration) -> Iterator[Path]:
    for file, text in configuration.files.items():
        code = re.sub(r"(?m)^\s*(#|//|source\s*=\s*\"\.\./).*", "", text.decode())
        for anchor, path in _PATH_ABOVE.findall(code):
            start = file.parent if anchor == "module" else configuration.root
            yield Path(os.path.normpath(start / path))


def _files_under(top: Path, parents: frozenset[Path] = frozenset()) -> Iterator[Path]:
    if any(fnmatch(top.name, pattern) for pattern in _LEFT_BEHIND) and (parents or top.is_file()):
        return
    if top.is_file() and (os.access(top, os.R_OK) or top.suffix in SUFFIXES):
        yield top
    elif top.is_dir() and os.access(top, os.R_OK) and top.resolve() not in parents:
        for child in top.iterdir():
            yield from _files_under(child, parents | {top.resolve()})
