"""The version conditions in `requires:`, `when:` and `to:`.

Each condition gives a version range for a tool, a provider or a container engine.
"""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from lab.core.errors import InputError, suggestion
from lab.terraform.pins import TOOLS, Pin, parse_range
from lab.user_files.fields import invalid


def _require_range(given: Any) -> Any:
    if not isinstance(given, str):
        raise invalid('put this version in quotes, like ">=4.10": YAML reads 4.10 as 4.1.')
    try:
        parse_range(given)
    except InputError as error:
        raise invalid(str(error)) from None
    return given


VersionConditions = Annotated[
    dict[str, Annotated[str, BeforeValidator(_require_range)]], Field(min_length=1)
]


def unmet_conditions(
    conditions: Mapping[str, str],
    pins: Sequence[Pin],
    engines: Mapping[str, str | None] | None = None,
) -> list[str]:
    """The conditions that these versions do not meet. The first pin is the tool."""
    versions = dict.fromkeys(TOOLS) | dict(engines or {})
    versions |= {name: pin.version for pin in pins for name in (pin.name, pin.short_name)}
    # OpenTofu continues Terraform's version numbers, so a Terraform range applies to it too.
    versions["terraform"] = pins[0].version
    # A module has a version only in an upgrade that changes it.
    versions = {name: None for name in conditions if name.startswith("module.")} | versions
    for name in conditions.keys() - versions.keys():
        hint = suggestion(name, [*TOOLS, *(engines or ()), *(pin.short_name for pin in pins)])
        raise InputError(f'"{name}" is not a tool or provider that this run uses. {hint}')
    return [
        f"{name} {allowed}"
        for name, allowed in conditions.items()
        if not (version := versions[name]) or version not in parse_range(allowed)
    ]
