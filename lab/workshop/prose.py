"""Wraps text to the terminal's width, including Japanese, which has no spaces to break at."""

import re
from collections.abc import Iterator

from rich.cells import cell_len, chop_cells

# Matches text that should not be split across lines: an ASCII word or a single other character,
# together with the Japanese punctuation around it.
_UNIT = re.compile(
    r"\s*[「『\uff08]*(?:[!-~]+|\S)[、。」』ー・ァィゥェォャュョッゃゅょっ\uff09\uff01\uff1f\uff1a]*"
)
# A line break stands for a space only beside a Latin word, and not after Japanese punctuation.
_JAPANESE_BREAK = re.compile(
    r"(?<=[、。」』\uff09\uff01\uff1f\uff1a])\n|(?<=[^\x00-\x7f])\n(?![!-~])"
)


def wrapped(prose: str, width: int) -> Iterator[str]:
    """Yield the text's lines, rewrapped to `width`. An indented paragraph is code, and stays."""
    for number, paragraph in enumerate(re.split(r"\n\s*\n", prose.strip())):
        if number:
            yield ""
        if paragraph.startswith("  "):
            yield from paragraph.splitlines()
            continue
        line = ""
        for unit in _UNIT.findall(_JAPANESE_BREAK.sub("", paragraph).replace("\n", " ")):
            if line and cell_len(line + unit) > width:
                yield line
                line = ""
            *full, line = chop_cells((line + unit).lstrip(), width) or [""]
            yield from full
        yield line
