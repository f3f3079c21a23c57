"""Verdicts from plans alone. Nothing is created: a planned create is written down as the state."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from lab.core.errors import InputError
from lab.results.documents import AttributeVerdict
from lab.terraform.plan import Change, describe
from lab.versions.atlas.samples import BASES, Samples
from lab.versions.atlas.trial_configuration import TrialConfiguration, by_name
from lab.versions.atlas.trials import Body, Schema, Trial, as_hcl, minimal, settable, trials

_MOST_ROUNDS = 4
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
        self, bench: TrialConfiguration, state_entry: Mapping[str, Any], given: Body
    ) -> None:
        """`state_entry` has a state's provider and schema_version. `given` is from --set."""
        self._bench = bench
        self._state_entry = state_entry
        self._given = given
        self._samples = Samples(bench.resource)

    def measure(self) -> dict[str, Measurement]:
        schema, base = self._bench.schema, self._base()
        results = dict.fromkeys(
            sorted(settable(schema)), Measurement("unknown", "it was not tried")
        )
        for _ in range(_MOST_ROUNDS):
            # A real value is better evidence than an unknown one, so keep trying for one.
            still_open = {
                name for name, m in results.items() if not (m.trial and m.trial.is_concrete)
            }
            pending = [t for t in trials(schema, base, self._samples) if t.attribute in still_open]
            complaints, found = self._round(pending)
            for name in still_open & found.keys():
                results[name] = next((m for m in found[name] if m.trial), found[name][0])
            if not any([self._samples.learn(complaint) for complaint in complaints]):  # noqa: C419
                break
        return results

    def _base(self) -> Body:
        """The least body that the provider will plan."""
        bench, extra = self._bench, dict(BASES.get(self._bench.resource, {}))
        while True:
            body = {**minimal(bench.schema, self._samples), **extra, **self._given}
            self._write_state({})
            bench.refused.clear()
            bench.plan({"base": as_hcl(body, bench.schema)}, confined=False)
            if not (complaint := bench.refused.get("base")):
                return body
            if self._samples.learn(complaint):
                continue
            # "one of a, b must be specified": give it the first.
            optional = {
                n: a for n, a in bench.schema.get("attributes", {}).items() if a.get("optional")
            }
            named = [word for word in re.findall(r"\w+", complaint) if word in optional]
            values = self._samples.values(named[0], optional[named[0]]) if named else []
            if not values or body.keys() & named:
                raise InputError(
                    f"the provider refuses the lab's simplest {bench.resource}: {complaint} "
                    "Give it a valid value with --set NAME=HCL."
                )
            extra[named[0]] = values[0]

    def _round(self, pending: list[Trial]) -> tuple[list[str], dict[str, list[Measurement]]]:
        bench = self._bench
        starts = [as_hcl(trial.before, bench.schema) for trial in pending]
        controls = {body: f"control{n}" for n, body in enumerate(dict.fromkeys(starts))}
        bodies = {name: body for body, name in controls.items()}
        bench.refused.clear()
        self._write_state({})
        created = by_name(bench.plan(bodies, confined=False))
        state = dict(created)
        for n, (trial, start) in enumerate(zip(pending, starts, strict=True)):
            if controls[start] in created:
                bodies[f"trial{n}"] = as_hcl(trial.after, bench.schema)
                state[f"trial{n}"] = created[controls[start]]
        self._write_state(state)
        changes = by_name(bench.plan(bodies, confined=False))
        found: dict[str, list[Measurement]] = {}
        for n, (trial, start) in enumerate(zip(pending, starts, strict=True)):
            if complaint := bench.refused.get(controls[start]) or bench.refused.get(f"trial{n}"):
                measured = Measurement(
                    "unknown", f"the provider refused the value tried: {complaint}"
                )
            else:
                measured = _judge(trial, changes[controls[start]], changes[f"trial{n}"])
            found.setdefault(trial.attribute, []).append(measured)
        self._write_state({})
        return list(bench.refused.values()), found

    def _write_state(self, instances: Mapping[str, Change]) -> None:
        resources = [
            {
                "mode": "managed",
                "type": self._bench.resource,
                "name": name,
                "provider": self._state_entry["provider"],
                "instances": [
                    {
                        "schema_version": self._state_entry["schema_version"],
                        "attributes": _as_created(change, self._bench.schema),
                    }
                ],
            }
            for name, change in instances.items()
        ]
        state = {"version": 4, "terraform_version": "1.0.0", "serial": 1, "resources": resources}
        (self._bench.workspace.state.copy.root / "terraform.tfstate").write_text(json.dumps(state))


def _judge(trial: Trial, control: Change, change: Change) -> Measurement:
    top = trial.attribute.partition(".")[0]
    if control.action == "replace" or top in control.because:
        noise = describe(control.action, control.because)
        return Measurement("unknown", f"with no change at all, the plan is already: {noise}")
    if change.action == "replace":
        return Measurement("replace", trial=trial)
    if change.action == "update" and (control.action == "none" or top in change.because):
        return Measurement("update", trial=trial)
    return Measurement("unknown", "no value that was tried changes the plan")


def _as_created(change: Change, schema: Schema) -> dict[str, Any]:
    values = _filled(change.after, change.unknown, schema)
    return values | {"id": "lab"} if "id" in values else values


def _filled(values: Body, unknown: Body, schema: Schema) -> dict[str, Any]:
    """Planned values, with an empty one of the right type wherever the apply would decide."""
    filled = dict(values)
    for name, mark in unknown.items():
        block = schema.get("block_types", {}).get(name)
        if mark is True:
            kind = "list" if block else schema["attributes"][name].get("type", "object")
            filled[name] = _EMPTY.get(kind if isinstance(kind, str) else kind[0])
        elif block and isinstance(mark, list):
            pairs = zip(values[name], mark, strict=True)
            filled[name] = [_filled(entry, marks, block["block"]) for entry, marks in pairs]
    return filled
