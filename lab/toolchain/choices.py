"""Resolving the versions and ranges on a command line to exact versions."""

from collections.abc import Sequence
from pathlib import Path

from lab.core.errors import InputError
from lab.terraform.pins import TOOLS, Pin, parse_choice, parse_tool
from lab.toolchain.programs import Toolchain


def tools_for(choices: Sequence[str], toolchain: Toolchain) -> list[Pin | Path]:
    tools: list[Pin | Path] = []
    for choice in choices:
        is_versioned = "@" in choice and "/" not in choice and parse_choice(choice)[0] in TOOLS
        tools += toolchain.resolve(choice) if is_versioned else [parse_tool(choice)]
    return tools


def providers_for(choices: Sequence[str], toolchain: Toolchain) -> list[Pin]:
    pins = [pin for choice in choices for pin in toolchain.resolve(choice)]
    for pin in pins:
        if pin.name in TOOLS:
            raise InputError(f"{pin.name} is not a provider. Write --tool {pin}.")
    return pins


def newest_of_each(choices: Sequence[str], toolchain: Toolchain, option: str) -> list[Pin]:
    """One version for each choice. A range resolves to its newest version."""
    pins = [toolchain.resolve(_with_default(choice))[-1] for choice in choices]
    roles = ["the tool" if pin.name in TOOLS else pin.short_name for pin in pins]
    for role in {role for role in roles if roles.count(role) > 1}:
        raise InputError(f"{option} names two versions of {role}. Give one.")
    return pins


def _with_default(choice: str) -> str:
    name, version = parse_choice(choice)
    return f"{name}@{TOOLS[name]}" if name in TOOLS and not version else choice
