"""What all pages share: the templates, the style sheet, and the escaping."""

import base64
import hashlib
from functools import cache
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from lab import __version__
from lab.core.plural import counted
from lab.report.engine_name import on_engine
from lab.report.formats.console import MARKS
from lab.report.formats.text import printable
from lab.terraform.plan import describe, describe_trigger

_DIFF_LINES = {"+": "added", "-": "removed", "@": "faint"}


def render(command_name: str, template: str, error: str | None, **values: object) -> str:
    folder = files("lab.report.html") / "templates"
    sheets = (folder / f"{name}.css" for name in ("page", "timeline"))
    style = "".join(sheet.read_text("utf-8") for sheet in sheets)
    digest = base64.b64encode(hashlib.sha256(style.encode()).digest()).decode()
    page = _environment().get_template(f"{template}.html")
    return page.render(
        command_name=command_name, error=error, style=Markup(style), digest=digest, **values
    )


def notice(command_name: str, heading: str, error: str | None = None) -> str:
    """A page with only a heading and an error, for a command that has no result."""
    return render(command_name, "notice", error, heading=heading)


def clipped(text: str, length: int) -> str:
    if len(text) <= length:
        return text
    return f"{text[:length]}\n[and {len(text) - length:,} more characters, which are in --json]"


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("lab.report.html"),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_escape_control_characters,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {
        "lab_version": __version__,
        "describe": describe,
        "describe_trigger": describe_trigger,
        "MARKS": MARKS,
        "on_engine": on_engine,
    }
    environment.filters |= {"clipped": clipped, "counted": counted, "diff_lines": _diff_lines}
    return environment


def _escape_control_characters(value: object) -> object:
    """Replace control characters with visible escapes.

    HTML escaping leaves these characters in, and some of them reverse the direction of the text.
    """
    return printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value


def _diff_lines(diff: str) -> list[tuple[str, str]]:
    """Each line with its CSS class."""
    return [
        ("faint" if line.startswith(("--- ", "+++ ")) else _DIFF_LINES.get(line[:1], ""), line)
        for line in diff.rstrip("\n").split("\n")
    ]
