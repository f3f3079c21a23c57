"""Measuring attributes with plans alone.

Nothing is created. The lab plans the creation of a resource, and writes the planned values to the
state file as if they had been applied. It then plans each change against that state.
"""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from lab.core.errors import InputError
from lab.results.documents import AttributeVerdict
from lab.terraform.plan import Change, describe
from lab.versions.atlas.samples import BASE_VALUES, SampleValues
from lab.versions.atlas.trial_configuration import TrialConfiguration, by_name
from lab.versions.atlas.trials import Body, Schema, Trial, as_hcl, minimal, settable, trials

_MAX_ROUNDS = 4
_EMPTY: dict[str, Any] = {
    "string": "",
    "number": 0,
    "bool": False,
    "list": [],
    "set": [],
    "map": {},
}


@dataclass(frozen=True)
class Measurement:
    verdict: AttributeVerdict
    reason: str | None = None
    # The trial that gave the verdict.
    trial: Trial | None = None


class PlanMeasurer:
    def __init__(
        self, configuration: TrialConfiguration, state_entry: Mapping[str, Any], set_values: Body
    ) -> None:
        """`state_entry` has the provider and schema_version that the state file needs."""
        self._configuration = configuration
        self._state_entry = state_entry
        self._set_values = set_values
        self._samples = SampleValues(configuration.resource)

    def measure(self) -> dict[str, Measurement]:
        schema, base = self._configuration.schema, self._base_body()
        results = dict.fromkeys(
            sorted(settable(schema)), Measurement("unknown", "it was not tried")
        )
        for _ in range(_MAX_ROUNDS):
            # Retry each attribute until a concrete value gives a verdict. That is better evidence
            # than a value that is "known after apply".
            undecided = {
                name for name, m in results.items() if not (m.trial and m.trial.is_concrete)
            }
            pending = [t for t in trials(schema, base, self._samples) if t.attribute in undecided]
            error_messages, found = self._plan_trials(pending)
            for name in undecided & found.keys():
                results[name] = next((m for m in found[name] if m.trial), found[name][0])
            if not any([self._samples.learn(error_message) for error_message in error_messages]):  # noqa: C419
                break
        return results

    def _base_body(self) -> Body:
        """The smallest resource body that the provider accepts."""
        configuration = self._configuration
        extra = dict(BASE_VALUES.get(configuration.resource, {}))
        while True:
            body = {**minimal(configuration.schema, self._samples), **extra, **self._set_values}
            self._write_state({})
            configuration.errors.clear()
            configuration.plan({"base": as_hcl(body, configuration.schema)}, confined=False)
            if not (error_message := configuration.errors.get("base")):
                return body
            if self._samples.learn(error_message):
                continue
            # For an error like "one of a, b must be specified", set the first attribute named.
            optional = {
                n: a
                for n, a in configuration.schema.get("attributes", {}).items()
                if a.get("optional")
            }
            named = [word for word in re.findall(r"\w+", error_message) if word in optional]
            values = self._samples.values(named[0], optional[named[0]]) if named else []
            if not values or body.keys() & named:
                raise InputError(
                    f"the provider rejects the lab's minimal {configuration.resource}: "
                    f"{error_message} Give a valid value with --set NAME=HCL."
                )
            extra[named[0]] = values[0]

    def _plan_trials(self, pending: list[Trial]) -> tuple[list[str], dict[str, list[Measurement]]]:
        configuration = self._configuration
        starts = [as_hcl(trial.before, configuration.schema) for trial in pending]
        controls = {body: f"control{n}" for n, body in enumerate(dict.fromkeys(starts))}
        bodies = {name: body for body, name in controls.items()}
        configuration.errors.clear()
        self._write_state({})
        created = by_name(configuration.plan(bodies, confined=False))
        state = dict(created)
        for n, (trial, start) in enumerate(zip(pending, starts, strict=True)):
            if controls[start] in created:
                bodies[f"trial{n}"] = as_hcl(trial.after, configuration.schema)
                state[f"trial{n}"] = created[controls[start]]
        self._write_state(state)
        changes = by_name(configuration.plan(bodies, confined=False))
        found: dict[str, list[Measurement]] = {}
        for n, (trial, start) in enumerate(zip(pending, starts, strict=True)):
            errors = configuration.errors
            if error_message := errors.get(controls[start]) or errors.get(f"trial{n}"):
                measured = Measurement(
                    "unknown", f"the provider rejected the value: {error_message}"
                )
            else:
                measured = _judge(trial, changes[controls[start]], changes[f"trial{n}"])
            found.setdefault(trial.attribute, []).append(measured)
        self._write_state({})
        return list(configuration.errors.values()), found

    def _write_state(self, instances: Mapping[str, Change]) -> None:
        resources = [
            {
                "mode": "managed",
                "type": self._configuration.resource,
                "name": name,
                "provider": self._state_entry["provider"],
                "instances": [
                    {
                        "schema_version": self._state_entry["schema_version"],
                        "attributes": _as_created(change, self._configuration.schema),
                    }
                ],
            }
            for name, change in instances.items()
        ]
        state = {"version": 4, "terraform_version": "1.0.0", "serial": 1, "resources": resources}
        (self._configuration.workspace.state.copy.root / "terraform.tfstate").write_text(
            json.dumps(state)
        )


def _judge(trial: Trial, control: Change, change: Change) -> Measurement:
    top_level = trial.attribute.partition(".")[0]
    if control.action == "replace" or top_level in control.because:
        unchanged_plan = describe(control.action, control.because)
        return Measurement("unknown", f"even without a change, the plan is: {unchanged_plan}")
    if change.action == "replace":
        return Measurement("replace", trial=trial)
    if change.action == "update" and (control.action == "none" or top_level in change.because):
        return Measurement("update", trial=trial)
    return Measurement("unknown", "none of the values tried changes the plan")


def _as_created(change: Change, schema: Schema) -> dict[str, Any]:
    values = _fill_unknowns(change.after, change.unknown, schema)
    return values | {"id": "lab"} if "id" in values else values


def _fill_unknowns(values: Body, unknown: Body, schema: Schema) -> dict[str, Any]:
    """Replace each value that is "known after apply" with an empty value of the right type."""
    filled = dict(values)
    for name, mark in unknown.items():
        block = schema.get("block_types", {}).get(name)
        if mark is True:
            kind = "list" if block else schema["attributes"][name].get("type", "object")
            filled[name] = _EMPTY.get(kind if isinstance(kind, str) else kind[0])
        elif block and isinstance(mark, list):
            pairs = zip(values[name], mark, strict=True)
            filled[name] = [_fill_unknowns(entry, marks, block["block"]) for entry, marks in pairs]
    return filled
