"""The terminal, to which only plain text goes: no markup, and no control characters."""

import sys

from rich.console import Console
from rich.table import Table
from rich.text import Text

from lab.report.text import discard_output, printable

# A pipe has no width, and a line that is broken there cannot be searched for.
_PIPE_WIDTH = 400

MARKS = {
    "passed": ("✓", "green"),
    "failed": ("✗", "red"),
    "error": ("!", "red"),
    "stopped": ("!", "yellow"),
    "skipped": ("-", "yellow"),
}


class _Console(Console):
    def on_broken_pipe(self) -> None:
        """Under `| head`, go on in silence. rich would exit, past the clean-up."""
        self.quiet = True
        discard_output(self.file)


def console(*, stderr: bool = False) -> Console:
    is_terminal = (sys.stderr if stderr else sys.stdout).isatty()
    width = None if is_terminal else _PIPE_WIDTH
    return _Console(stderr=stderr, width=width, markup=False, emoji=False, highlight=False)


def text(*parts: str | tuple[str, str]) -> Text:
    """Pieces of text, each bare or with its style."""
    styled = [(part, "") if isinstance(part, str) else part for part in parts]
    return Text.assemble(*((printable(words), style) for words, style in styled))


def table(*headings: str) -> Table:
    made = Table(box=None, pad_edge=False, header_style="bold")
    for heading in headings:
        made.add_column(text(heading), overflow="fold")
    return made
