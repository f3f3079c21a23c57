"""Terraform addresses, and paths into nested values."""

import json
import re
from collections.abc import Mapping
from fnmatch import fnmatchcase
from functools import cache
from typing import Any

from lab.core.errors import suggestion

_SEGMENT = re.compile(r'([^.\[]+)(\[(?:"(?:\\.|[^"\\])*"|[^\]]*)\])?')
_PATH_PART = re.compile(r'\["([^"]*)"\]|\[(\d+)\]|([^.\[]+)')


def matches(pattern: str, address: str) -> bool:
    """Whether the pattern matches this address. A part without a [key] matches every key."""
    (names, keys), (actual_names, actual_keys) = _names_and_keys(pattern), _names_and_keys(address)
    return names == actual_names and all(
        key in ("", actual_key) for key, actual_key in zip(keys, actual_keys, strict=True)
    )


def matches_glob(pattern: str, address: str) -> bool:
    """Like `matches`, but * in the pattern matches any text. Brackets are only brackets."""
    if "*" not in pattern:
        return matches(pattern, address)
    glob = pattern.replace("[", "[[]").replace("?", "[?]")
    return fnmatchcase(address, glob) or fnmatchcase(without_keys(address), glob)


# Hundreds of accepted addresses may be compared with each of a plan's thousands of addresses.
@cache
def _names_and_keys(address: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    parts = _SEGMENT.findall(address)
    return tuple(name for name, _ in parts), tuple(key for _, key in parts)


def without_keys(address: str) -> str:
    return ".".join(name for name, _ in _SEGMENT.findall(address))


def segments(address: str) -> list[str]:
    """Split an address at its dots, keeping each [key] with its name."""
    return [name + key for name, key in _SEGMENT.findall(address)]


def key_suffix(key: str | int | None) -> str:
    return "" if key is None else f"[{json.dumps(key, ensure_ascii=False)}]"


def path_step(step: str | int) -> str:
    """One step of a path into a value, as HCL writes it: .name, ["odd name"] or [0]."""
    return f".{step}" if isinstance(step, str) and step.isidentifier() else key_suffix(step)


def instance_address(resource: Mapping[str, Any], key: str | int | None) -> str:
    data = "data" if resource["mode"] == "data" else None
    parts = (resource.get("module"), data, resource["type"], resource["name"])
    return ".".join(filter(None, parts)) + key_suffix(key)


@cache
def path_parts(path: str) -> tuple[str, ...]:
    return tuple("".join(groups) for groups in _PATH_PART.findall(path))


def value_at(value: Any, path: str) -> Any:
    """The value at a path such as `a.b[0]["c.d"]`.

    Returns None if only the last part is missing, and raises LookupError for an earlier part.
    """
    parts = path_parts(path)
    for depth, part in enumerate(parts, 1):
        if isinstance(value, dict) and part in value:
            value = value[part]
        elif isinstance(value, list) and part.isdigit() and int(part) < len(value):
            value = value[int(part)]
        elif depth == len(parts):
            return None
        else:
            raise LookupError(part)
    return value


def address_hint(pattern: str, addresses: list[str]) -> str:
    return suggestion(pattern, addresses if "[" in pattern else map(without_keys, addresses))
