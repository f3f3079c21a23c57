"""Wraps text to the terminal's width, including Japanese, which has no spaces to break at."""

import re
from collections.abc import Iterator

from rich.cells import cell_len, chop_cells

# A Latin word or one other character, with any punctuation that must stay on the same line.
_UNIT = re.compile(
    r"\s*[「『\uff08]*(?:[!-~]+|\S)[、。」』ー・ァィゥェォャュョッゃゅょっ\uff09\uff01\uff1f\uff1a]*"
)


def wrapped(prose: str, width: int) -> Iterator[str]:
    """A blank line separates paragraphs. The lines within a paragraph are joined and rewrapped."""
    for number, paragraph in enumerate(re.split(r"\n\s*\n", prose.strip())):
        if number:
            yield ""
        line = ""
        for unit in _UNIT.findall(re.sub(r"(?<=[^\x00-\x7f])\n", "", paragraph).replace("\n", " ")):
            if line and cell_len(line + unit) > width:
                yield line
                line = ""
            *full, line = chop_cells((line + unit).lstrip(), width) or [""]
            yield from full
        yield line
