"""Building trials from a schema. A trial is two resource bodies that differ in one attribute."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from lab.terraform.hcl import quoted
from lab.versions.atlas.samples import PREREQUISITES, UNKNOWN, Expression, SampleValues

Body = Mapping[str, Any]
Schema = Mapping[str, Any]

# The atlas skips these names: they are Terraform's own, and do not configure the real object.
_NOT_SETTINGS = ("id", "timeouts")
_MAX_BLOCK_DEPTH = 3


@dataclass(frozen=True)
class Trial:
    attribute: str
    before: Body
    after: Body
    # False if the new value is UNKNOWN, which can be planned but not applied.
    is_concrete: bool = True


def settable(schema: Schema, prefix: str = "") -> Iterator[str]:
    """Every attribute and block that a configuration can set, including nested ones."""
    for name in _attributes(schema, prefix):
        yield prefix + name
    for name, block in _blocks(schema, prefix).items():
        yield prefix + name
        yield from settable(block, f"{prefix}{name}.")


def minimal(schema: Schema, samples: SampleValues, prefix: str = "") -> dict[str, Any]:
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


def trials(schema: Schema, base: Body, samples: SampleValues, prefix: str = "") -> Iterator[Trial]:
    """Yield several trials for each attribute, starting with the most reliable."""
    for name, attribute in _attributes(schema, prefix).items():
        before = {**base, **PREREQUISITES.get(samples.resource, {}).get(prefix + name, {})}
        for value in samples.values(prefix + name, attribute):
            if value != before.get(name):
                yield Trial(prefix + name, before, {**before, name: value})
        yield Trial(prefix + name, before, {**before, name: UNKNOWN}, is_concrete=False)
    for name, block in _blocks(schema, prefix).items():
        inner = f"{prefix}{name}."
        outer = {**base, **PREREQUISITES.get(samples.resource, {}).get(prefix + name, {})}
        present = outer.get(name, [])
        smallest = present[0] if present else minimal(block, samples, inner)
        fields = list(trials(block, smallest, samples, inner))
        # Try an empty block last: it may plan no change, or an update that sends nothing.
        with_a_field = [trial.after for trial in fields if trial.is_concrete][:3]
        for added in (smallest, *with_a_field) if smallest else (*with_a_field, smallest):
            yield Trial(prefix + name, outer, {**outer, name: [*present, added]})
        for trial in fields:
            before, after = {**outer, name: [trial.before]}, {**outer, name: [trial.after]}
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
    kinds = schema.get("block_types", {}) if prefix.count(".") < _MAX_BLOCK_DEPTH else {}
    return {
        name: kind["block"] for name, kind in kinds.items() if prefix + name not in _NOT_SETTINGS
    }
