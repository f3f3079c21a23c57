"""From a resource's schema to pairs of configurations that differ in one attribute."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from lab.terraform.hcl import quoted
from lab.versions.atlas.samples import COMPANIONS, UNKNOWN, Expression, Samples

Body = Mapping[str, Any]
Schema = Mapping[str, Any]

# Terraform's own, and no part of the thing that is made.
_NOT_SETTINGS = ("id", "timeouts")
_DEEPEST_BLOCK = 3


@dataclass(frozen=True)
class Trial:
    attribute: str
    before: Body
    after: Body
    # Whether the new value is a real one, which could be applied.
    is_concrete: bool = True


def settable(schema: Schema, prefix: str = "") -> Iterator[str]:
    """Every attribute and block that a configuration can set, with the blocks' fields."""
    for name in _attributes(schema, prefix):
        yield prefix + name
    for name, block in _blocks(schema, prefix).items():
        yield prefix + name
        yield from settable(block, f"{prefix}{name}.")


def minimal(schema: Schema, samples: Samples, prefix: str = "") -> dict[str, Any]:
    """A body with just what the schema requires."""
    body = {
        name: next(iter(samples.values(prefix + name, attribute)), UNKNOWN)
        for name, attribute in schema.get("attributes", {}).items()
        if attribute.get("required")
    }
    for name, kind in schema.get("block_types", {}).items():
        if kind.get("min_items"):
            body[name] = [minimal(kind["block"], samples, f"{prefix}{name}.")]
    return body


def trials(schema: Schema, base: Body, samples: Samples, prefix: str = "") -> Iterator[Trial]:
    """Several for each attribute, the most telling first."""
    for name, attribute in _attributes(schema, prefix).items():
        before = {**base, **COMPANIONS.get(samples.resource, {}).get(prefix + name, {})}
        for value in samples.values(prefix + name, attribute):
            if value != before.get(name):
                yield Trial(prefix + name, before, {**before, name: value})
        yield Trial(prefix + name, before, {**before, name: UNKNOWN}, is_concrete=False)
    for name, block in _blocks(schema, prefix).items():
        inner = f"{prefix}{name}."
        around = {**base, **COMPANIONS.get(samples.resource, {}).get(prefix + name, {})}
        present = around.get(name, [])
        least = present[0] if present else minimal(block, samples, inner)
        fields = list(trials(block, least, samples, inner))
        # An empty block may plan nothing, or plan an update that has nothing to deliver.
        fuller = [trial.after for trial in fields if trial.is_concrete][:3]
        for added in (least, *fuller) if least else (*fuller, least):
            yield Trial(prefix + name, around, {**around, name: [*present, added]})
        for trial in fields:
            before, after = {**around, name: [trial.before]}, {**around, name: [trial.after]}
            yield Trial(trial.attribute, before, after, trial.is_concrete)


def as_hcl(body: Body, schema: Schema) -> str:
    lines = []
    for name, value in body.items():
        if block := schema.get("block_types", {}).get(name):
            lines += [f"{name} {{\n{as_hcl(entry, block['block'])}}}" for entry in value]
        else:
            lines.append(f"{name} = {_expression(value)}")
    return "".join(f"{line}\n" for line in lines)


def _expression(value: Any) -> str:
    if isinstance(value, Expression):
        return value.text
    if isinstance(value, list):
        return f"[{', '.join(map(_expression, value))}]"
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{quoted(k)} = {_expression(v)}' for k, v in value.items())} }}"
    return quoted(value) if isinstance(value, str) else str(value).lower()


def _attributes(schema: Schema, prefix: str) -> dict[str, Schema]:
    return {
        name: attribute
        for name, attribute in schema.get("attributes", {}).items()
        if (attribute.get("required") or attribute.get("optional"))
        and prefix + name not in _NOT_SETTINGS
    }


def _blocks(schema: Schema, prefix: str) -> dict[str, Schema]:
    kinds = schema.get("block_types", {}) if prefix.count(".") < _DEEPEST_BLOCK else {}
    return {
        name: kind["block"] for name, kind in kinds.items() if prefix + name not in _NOT_SETTINGS
    }
