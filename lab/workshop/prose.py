"""Wraps text to the terminal's width, including Japanese, which has no spaces to break at."""

import re
from collections.abc import Iterator

from rich.cells import cell_len, chop_cells

# Matches text that should not be split across lines: an ASCII word or a single other character,
# together with the Japanese punctuation around it.
_UNIT = re.compile(
    r"\s*[「『\uff08]*(?:[!-~]+|\S)[、。」』ー・ァィゥェォャュョッゃゅょっ\uff09\uff01\uff1f\uff1a]*"
)


def wrapped(prose: str, width: int) -> Iterator[str]:
    """Yield the text's lines, rewrapped to `width`. Blank lines between paragraphs are kept."""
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
