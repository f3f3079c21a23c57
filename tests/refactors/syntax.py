"""Writes blocks as HCL or as JSON. It shares no code with the lab, and so no mistake."""

import json
import re

from tests.refactors.catalogue import Block


class Expression(str):
    """An expression, which is written without quotes."""


class Reference(str):
    """An address in a meta-argument, which JSON has without ${}."""


class Template(tuple):
    """Text and expressions, joined into one string."""


def quoted(text):
    return json.dumps(_without_templates(text), ensure_ascii=False)


def index(key):
    """The last part of an address, as Terraform prints it."""
    return "" if key is None else f"[{quoted(key) if isinstance(key, str) else key}]"


def as_hcl(blocks):
    """`blocks` has the body of each block, by its type and labels."""
    return "\n".join(
        _block(" ".join([kind, *map(quoted, labels)]), body)
        for (kind, *labels), body in blocks.items()
    )


def as_json(blocks):
    document = {}
    for header, body in blocks.items():
        place = document
        for word in header:
            place = place.setdefault(word, {})
        place |= _json(body)
    return json.dumps(document, indent=2, ensure_ascii=False)


def _block(header, body):
    lines = []
    for name, value in body.items():
        text = _block(name, value) if isinstance(value, Block) else f"{name} = {_hcl(value)}"
        lines += text.splitlines()
    return "".join([f"{header} {{\n", *(f"  {line}\n" for line in lines), "}\n"])


def _hcl(value):
    match value:
        case Expression() | Reference():
            return value
        case Template() if len(value) == 1:
            return _hcl(value[0])
        case Template():
            parts = (f"${{{p}}}" if isinstance(p, Expression) else quoted(p)[1:-1] for p in value)
            return f'"{"".join(parts)}"'
        case str():
            return quoted(value)
        case list():
            return f"[{', '.join(map(_hcl, value))}]"
        case dict():
            return f"{{ {', '.join(f'{quoted(k)} = {_hcl(v)}' for k, v in value.items())} }}"
    return json.dumps(value)


def _json(value):
    match value:
        case Reference():
            return value
        case Expression():
            return f"${{{value}}}"
        case Template():
            return "".join(map(_json, value))
        case str():
            return _without_templates(value)
        case list():
            return list(map(_json, value))
        case dict():
            return {_json(key): _json(item) for key, item in value.items()}
    return value


def _without_templates(text):
    return re.sub(r"([$%])\{", r"\1\1{", text)
