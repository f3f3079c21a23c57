"""Reads the files of a commit. Nothing in the repository is written, and no hook runs."""

import os
import shlex
import subprocess
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from lab.core.errors import InputError, ToolError, display_path

_SETTINGS = (
    *(f"core.hooksPath={os.devnull}", "core.fsmonitor=false", "core.splitIndex=false"),
    *("core.sparseCheckout=false", "index.sparse=false"),
)
# A git hook that runs the lab sets these.
_DROPPED = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")
_SUBMODULE = "160000"


@dataclass(frozen=True)
class Commit:
    # The top of the working tree.
    top: Path
    id: str
    # A file of the lab's, which takes the place of the repository's index.
    index: Path

    @classmethod
    def find(cls, folder: Path, ref: str, index: Path) -> "Commit":
        if not ref or ref.startswith("-"):
            raise InputError(f'"{ref}" is not a git ref. Name a branch, a tag or a commit.')
        found = _git(folder, "rev-parse", "--show-toplevel")
        if found.returncode:
            raise InputError(
                f"{display_path(folder)} is not in a git repository that git can read "
                f"({_reason(found)}). Use --from and --to, or --from-lock."
            )
        top = Path(os.fsdecode(found.stdout.removesuffix(b"\n")))
        commit = _git(top, "rev-parse", "--verify", "--quiet", f"{ref}^{{commit}}")
        if commit.returncode or commit.stdout.startswith(b"^"):
            raise InputError(f'the repository has no commit "{ref}". {_how_to_get(top, ref)}')
        return cls(top, commit.stdout.decode().strip(), index)

    @cached_property
    def files(self) -> list[Path]:
        """The commit's files and symbolic links, as paths in the working tree."""
        return [path for path, (mode, _) in self._entries.items() if mode != _SUBMODULE]

    @cached_property
    def submodules(self) -> dict[Path, str]:
        return {path: id_ for path, (mode, id_) in self._entries.items() if mode == _SUBMODULE}

    @cached_property
    def tracked_now(self) -> set[Path]:
        return self._paths(self._output("ls-files", "-z"))

    def ignored(self, files: Iterable[Path]) -> set[Path]:
        listed = self._listed(files)
        return self._paths(_git(self.top, "check-ignore", "-z", "--stdin", given=listed).stdout)

    def check_out(self, files: Iterable[Path], top: Path) -> None:
        """Write files as a checkout would, with the same line endings and filters."""
        arguments = ("checkout-index", "-z", "--stdin", f"--prefix={top}/")
        self._output(*arguments, given=self._listed(files), index=self.index)

    @cached_property
    def _entries(self) -> dict[Path, tuple[str, str]]:
        self._output("read-tree", "--no-recurse-submodules", self.id, index=self.index)
        listed = os.fsdecode(self._output("ls-files", "-z", "--stage", index=self.index))
        rows = (row.partition("\t") for row in listed.split("\0") if row)
        return {self.top / name: (about.split()[0], about.split()[1]) for about, _, name in rows}

    def _listed(self, files: Iterable[Path]) -> bytes:
        return b"".join(os.fsencode(file.relative_to(self.top)) + b"\0" for file in files)

    def _paths(self, listed: bytes) -> set[Path]:
        return {self.top / os.fsdecode(name) for name in listed.split(b"\0") if name}

    def _output(self, *arguments: str, given: bytes = b"", index: Path | None = None) -> bytes:
        if (done := _git(self.top, *arguments, given=given, index=index)).returncode:
            raise ToolError(
                f"git could not read commit {self.id[:12]} in {display_path(self.top)}: "
                f"{_reason(done)}. Run `git fetch` there."
            )
        return done.stdout


def _how_to_get(top: Path, ref: str) -> str:
    if _git(top, "rev-parse", "--is-shallow-repository").stdout.strip() != b"true":
        return "Check --from-ref, or run `git fetch`."
    if {"~", "^"} & set(ref):
        return "This is a shallow clone, so run `git fetch --unshallow` first."
    name = shlex.quote(ref.removeprefix("origin/"))
    return (
        f"This is a shallow clone, so run `git fetch --depth=1 origin {name}`, "
        "and pass --from-ref FETCH_HEAD."
    )


def _reason(done: subprocess.CompletedProcess[bytes]) -> str:
    return done.stderr.decode(errors="replace").strip().partition("\n")[0].removeprefix("fatal: ")


def _git(
    folder: Path, *arguments: str, given: bytes = b"", index: Path | None = None
) -> subprocess.CompletedProcess[bytes]:
    environment = {name: text for name, text in os.environ.items() if name not in _DROPPED}
    environment |= {"GIT_OPTIONAL_LOCKS": "0", "GIT_TERMINAL_PROMPT": "0"}
    environment |= {"GIT_INDEX_FILE": str(index)} if index else {}
    command = ["git", *(word for setting in _SETTINGS for word in ("-c", setting)), *arguments]
    try:
        return subprocess.run(
            command, cwd=folder, env=environment, input=given, capture_output=True, check=False
        )
    except FileNotFoundError:
        raise ToolError("--from-ref needs git. Install it.") from None
