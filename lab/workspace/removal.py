"""Removes a run's files, including those that a container wrote into a bind mount as root."""

import os
import shutil
import stat
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from lab.core.errors import ToolError, display_path

# A function that makes another user's folders writable. It takes the top of the tree and the
# folders to unlock.
Unlock = Callable[[Path, Sequence[Path]], None]


def remove_tree(top: Path, unlock: Unlock) -> None:
    """Delete `top` and everything in it. Raise ToolError if anything cannot be deleted."""
    attempted: set[Path] = set()
    shutil.rmtree(top, ignore_errors=True)
    try:
        # Repeat, because unlocking an unreadable folder can reveal more locked folders inside it.
        while top.exists() and (locked := set(_locked_folders(top)) - attempted):
            attempted |= locked
            own = {folder for folder in locked if folder.lstat().st_uid == os.getuid()}
            for folder in own:
                folder.chmod(0o700)
            if locked - own:
                unlock(top, sorted(locked - own))
            shutil.rmtree(top, ignore_errors=True)
        if top.exists():
            shutil.rmtree(top)
    except (OSError, ToolError) as error:
        reason = error.strerror if isinstance(error, OSError) else str(error).rstrip(".")
        raise ToolError(
            f"files are left in {display_path(top)} ({reason}). Run `lab clean` to try again, "
            "or remove that folder as root."
        ) from error


def _locked_folders(top: Path) -> Iterator[Path]:
    """The folders in which this user cannot remove everything. Links are not followed."""
    pending = [top]
    while pending:
        folder = pending.pop()
        is_sticky = folder.lstat().st_mode & stat.S_ISVTX
        if is_sticky or not os.access(folder, os.R_OK | os.W_OK | os.X_OK):
            yield folder
        if os.access(folder, os.R_OK | os.X_OK):
            pending += [Path(e) for e in os.scandir(folder) if e.is_dir(follow_symlinks=False)]
