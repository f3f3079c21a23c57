"""`--fix FILE`: writes the `moved` blocks of a result to a new file."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from lab.core.errors import InputError, ToolError
from lab.core.plural import counted

if TYPE_CHECKING:
    from lab.results.fixes import FixRecord


@dataclass(frozen=True)
class FixFile:
    name: str

    def check(self, reports: Iterable[str | None], roots: Iterable[Path] = ()) -> None:
        file = Path(self.name)
        if len({root.resolve() for root in roots}) > 1:
            raise InputError("--fix writes the blocks of one root module. Name only that one.")
        if self.name == "-" or any(
            name and os.path.realpath(name) == os.path.realpath(file) for name in reports
        ):
            raise InputError("--fix needs a file of its own, such as --fix moved.tf.")
        if os.path.lexists(file):
            raise InputError(f"{self.name} exists, and --fix never overwrites. Name a new file.")
        if file.suffix == ".json":
            raise InputError("--fix writes HCL, and not JSON. Name a file such as moved.tf.")
        if not (file.parent.is_dir() and os.access(file.parent, os.W_OK)):
            raise InputError(f"cannot write {self.name}. Give --fix a file in an existing folder.")

    def write(self, fixes: Sequence["FixRecord"], root: Path) -> str:
        """Return what was done, in whole sentences."""
        preferred = [fix for fix in fixes if not fix.is_alternative]
        moves = [fix for fix in preferred if fix.kind == "moved"]
        by_hand = len({fix.text for fix in preferred if fix.kind != "moved"})
        others = "1 other fix remains" if by_hand == 1 else f"{by_hand:,} other fixes remain"
        rest = f" {others}, to be applied by hand." if by_hand else ""
        if conflict := _conflict(moves):
            return f"{self.name} was not written, because the plans disagree about {conflict}."
        if not moves:
            return f"There are no moved blocks to write, so {self.name} was not created.{rest}"
        blocks = list(dict.fromkeys(fix.text.strip() + "\n" for fix in moves))
        self._create("\n".join(blocks))
        file = Path(self.name)
        unproven = len({fix.text for fix in moves if not fix.proven})
        is_read = file.parent.resolve() == root.resolve() and file.suffix in (".tf", ".tofu")
        return (
            f"Wrote {counted(len(blocks), 'moved block')} to {self.name}"
            + (f" ({unproven:,} not proven)." if unproven else ".")
            + ("" if is_read else " Terraform reads it only as a .tf file of the root module.")
            + rest
        )

    def _create(self, text: str) -> None:
        file = Path(self.name)
        try:
            with file.open("x", encoding="utf-8") as stream:
                try:
                    stream.write(text)
                    stream.flush()
                except OSError:
                    file.unlink()
                    raise
        except OSError as error:
            raise ToolError(f"cannot write {self.name}: {error.strerror}. Check --fix.") from None


def _conflict(moves: Sequence["FixRecord"]) -> str | None:
    """An address that the plans of one root module, such as its workspaces, move differently."""
    targets: dict[str | None, str | None] = {}
    sources: dict[str | None, str | None] = {}
    for move in moves:
        if targets.setdefault(move.from_, move.to) != move.to:
            return move.from_
        if sources.setdefault(move.to, move.from_) != move.from_:
            return move.to
    return None
