"""What all pages share: the templates, the style sheet, and the escaping."""

import base64
import hashlib
from functools import cache
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from lab import __version__
from lab.core.plural import counted
from lab.report.console import MARKS
from lab.report.text import printable
from lab.terraform.plan import describe

_DIFF_LINES = {"+": "added", "-": "removed", "@": "faint"}


def render(verb: str, template: str, error: str | None, **values: object) -> str:
    folder = files("lab.report.html") / "templates"
    sheets = (folder / f"{name}.css" for name in ("page", "timeline"))
    style = "".join(sheet.read_text("utf-8") for sheet in sheets)
    digest = base64.b64encode(hashlib.sha256(style.encode()).digest()).decode()
    page = _environment().get_template(f"{template}.html")
    return page.render(verb=verb, error=error, style=Markup(style), digest=digest, **values)


def notice(verb: str, heading: str, error: str | None = None) -> str:
    """The page of a command that has nothing else to show."""
    return render(verb, "notice", error, heading=heading)


def clipped(text: str, length: int) -> str:
    if len(text) <= length:
        return text
    return f"{text[:length]}\n[and {len(text) - length:,} more characters, which --json holds]"


@cache
def _environment() -> Environment:
    made = Environment(
        loader=PackageLoader("lab.report.html"),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_tamed,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    made.globals |= {"lab_version": __version__, "describe": describe, "MARKS": MARKS}
    made.filters |= {"clipped": clipped, "counted": counted, "diff_lines": _diff_lines}
    return made


def _tamed(value: object) -> object:
    """Escaping leaves control characters in, and one of them can turn a line around."""
    return printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value


def _diff_lines(diff: str) -> list[tuple[str, str]]:
    """Each line with its class."""
    return [
        ("faint" if line.startswith(("--- ", "+++ ")) else _DIFF_LINES.get(line[:1], ""), line)
        for line in diff.rstrip("\n").split("\n")
    ]
