"""Writes the pages and schemas that are made from the code. Run it with `make docs`."""

import itertools
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from lab.scenario import catalogue
from lab.scenario.schema import NAMES, published_schema
from lab.steps import KINDS

DOCS = Path(__file__).parent
_NOTE = "<!-- Made by `make docs`. Change the scenario files or the steps' docstrings. -->"
_COMMON = ("id", "title", "lesson", "predict")
_WORDS = {"string": "text", "integer": "number", "boolean": "true or false", "object": "map"}


def catalogue_page() -> str:
    rows = []
    for (name, title), file in zip(
        catalogue.titles().items(), catalogue.files().values(), strict=True
    ):
        comment = itertools.takewhile(
            lambda line: line.startswith("#"), file.read_text().splitlines()
        )
        why = " ".join(line.removeprefix("# ") for line in comment)
        rows.append(f"| [`{name}`](../scenarios/{file.name}) | {title} | {why} |")
    return "\n".join(
        [
            f"{_NOTE}\n# The catalogue\n",
            "Run one with `lab run NAME` or `make scenario-NAME`, and all with "
            "`lab run --all --jobs 4`.\nEach holds a control: the same change without its cause, "
            "or the state before it.\n",
            "| Scenario | Claim | Why |\n|---|---|---|",
            *rows,
            "",
        ]
    )


def steps_page() -> str:
    schema = published_schema("scenario")
    shapes = schema["$defs"]
    steps = {model.__name__: kind for kind, model in KINDS.items()}
    lines = [
        f"{_NOTE}\n# Reference: the scenario file\n",
        "[Writing a scenario](writing.md) shows these at work. **Bold** fields are required.\n",
        "Steps: " + ", ".join(f"[{kind}](#{kind})" for kind in KINDS) + ".\n",
        "## The top of the file\n",
        *_table(schema, ()),
        "## Every step\n",
        *_table(shapes["WriteStep"], ("file", "content")),
    ]
    for name, kind in steps.items():
        lines += [
            f"## {kind}\n",
            shapes[name]["description"] + "\n",
            *_table(shapes[name], _COMMON),
        ]
    lines.append("# Shapes\n")
    for name, shape in shapes.items():
        if name not in steps and "properties" in shape and not name.startswith("Case_"):
            lines += [
                f"## {name}\n",
                *([shape["description"] + "\n"] if "description" in shape else []),
            ]
            lines += _table(shape, ())
    return "\n".join(lines)


def _table(shape: dict[str, Any], skipped: tuple[str, ...]) -> Iterator[str]:
    yield "| Field | Value | Meaning |\n|---|---|---|"
    for name, field in shape["properties"].items():
        if name not in skipped:
            label = f"**`{name}`**" if name in shape.get("required", ()) else f"`{name}`"
            value = "list of steps" if name == "steps" else _value(field)
            yield f"| {label} | {value} | {field.get('description', '')} |"
    yield ""


def _value(field: dict[str, Any]) -> str:
    if name := field.get("$ref", "").rpartition("/")[2]:
        plain = "`{when, expect}`" if name.startswith("Case_") else "any value"
        return plain if name.startswith(("Case_", "JsonValue")) else f"[{name}](#{name.lower()})"
    if "anyOf" in field:
        return ", ".join(_value(part) for part in field["anyOf"] if part.get("type") != "null")
    if choices := field.get("enum") or ([field["const"]] if "const" in field else []):
        return ", ".join(f"`{choice}`" for choice in choices)
    if field.get("type") == "array":
        return f"list of {_value(field['items'])}" if field.get("items") else "list"
    if isinstance(field.get("additionalProperties"), dict):
        return f"map to {_value(field['additionalProperties'])}"
    return str(_WORDS.get(field["type"], field["type"]))


def generated() -> dict[Path, str]:
    schemas = {
        DOCS / "schemas" / f"{name}.json": json.dumps(published_schema(name), indent=2) + "\n"
        for name in NAMES
    }
    return {DOCS / "catalogue.md": catalogue_page(), DOCS / "steps.md": steps_page(), **schemas}


if __name__ == "__main__":
    for path, text in generated().items():
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, "utf-8")
