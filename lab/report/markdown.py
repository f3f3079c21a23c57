"""Building Markdown, with escaping so that users' text is never read as markup."""

import re
from collections.abc import Sequence

from lab.report.text import printable


def escaped(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>|&~$@#])", r"\\\1", " ".join(printable(text).split()))


def code(text: str) -> str:
    """A code span that is safe inside a table cell."""
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    padding = " " if "`" in text else ""
    inner = " ".join(printable(text).splitlines()).replace("|", "\\|")
    return f"{fence}{padding}{inner}{padding}{fence}"


def table(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    return "".join(f"| {' | '.join(row)} |\n" for row in (headings, ["---"] * len(headings), *rows))
