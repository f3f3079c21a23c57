"""Whether a container's planned updates reach Docker.

Each is applied to a real container. A twin that is created with the new value shows what
Docker should have got; if that is nothing, the attribute is the provider's own affair.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from lab.core.errors import ToolError
from lab.terraform.plan import describe
from lab.versions.atlas.planned import Measurement
from lab.versions.atlas.trial_configuration import TrialConfiguration, by_name
from lab.versions.atlas.trials import Body, as_hcl

# Fields that differ between any two containers.
_OWN = ("Config.Hostname",)
_IGNORING_DAEMON_DEFAULTS = "lifecycle {\nignore_changes = [network_mode, log_opts]\n}\n"
_IGNORING_ALL = "lifecycle {\nignore_changes = all\n}\n"


def confirm_updates(
    bench: TrialConfiguration, planned: Mapping[str, Measurement], image: str
) -> dict[str, Measurement]:
    results = {
        name: Measurement(
            "unknown", "it plans as an update, but the lab has no real value to apply"
        )
        for name, measured in planned.items()
        if measured.verdict == "update"
    }
    trials = [m.trial for name in results if (m := planned[name]).trial and m.trial.is_concrete]

    def body(name: str, values: Body, ignoring: str) -> str:
        # With no network to join, a container starts in half the time.
        quick = {} if "networks_advanced" in values else {"network_mode": "none"}
        runnable = {
            "command": ["sleep", "infinity"],
            **quick,
            **values,
            "name": name,
            "image": image,
        }
        return as_hcl(runnable, bench.schema) + ignoring

    twins = {f"twin{n}": body(f"twin{n}", t.after, _IGNORING_ALL) for n, t in enumerate(trials)}
    old = {f"live{n}": body(f"live{n}", t.before, _IGNORING_ALL) for n, t in enumerate(trials)}
    new = {
        f"live{n}": body(f"live{n}", t.after, _IGNORING_DAEMON_DEFAULTS)
        for n, t in enumerate(trials)
    }
    bench.refused.clear()
    bench.apply(bench.plan(twins | old, confined=True))
    before = _inspect_all(bench)
    saved = bench.plan(twins | new, confined=True)
    bench.apply(saved)
    after, changes = _inspect_all(bench), by_name(saved)
    for n, trial in enumerate(trials):
        live, twin = f"live{n}", f"twin{n}"
        if complaint := bench.refused.get(live):
            measured = Measurement("unknown", f"it plans as an update, but failed: {complaint}")
        elif changes[live].action != "update":
            found = describe(changes[live].action, changes[live].because)
            measured = Measurement("unknown", f"on a real container the plan is: {found}")
        else:
            measured = _judge(before[live], after[live], bench.refused.get(twin) or before[twin])
        results[trial.attribute] = measured
    return results


def _judge(
    before: Mapping[str, Any], after: Mapping[str, Any], twin: Mapping[str, Any] | str
) -> Measurement:
    """`twin` is the reason instead, if none could be created."""
    if isinstance(twin, str):
        if before != after:
            return Measurement("update")
        return Measurement(
            "unknown", f"nothing changed, but no twin could be made to compare: {twin}"
        )
    missed = sorted(
        name for name in {*twin, *before} if twin.get(name) != before.get(name) == after.get(name)
    )
    # Docker derives some fields at creation only, so one that did arrive is proof enough.
    if missed and before == after:
        return Measurement(
            "silent", f"a new container gets {', '.join(missed)}; the updated one does not"
        )
    return Measurement("update")


def _inspect_all(bench: TrialConfiguration) -> dict[str, dict[str, Any]]:
    found = {}
    for instance in bench.workspace.terraform.read_state().instances:
        if instance.name in bench.refused:
            continue
        details = bench.workspace.services.docker().inspect("container", instance.attributes["id"])
        if details is None:
            raise ToolError(f"the container of {instance.address} has vanished")
        found[instance.name] = dict(_settings(details))
    return found


def _settings(details: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    for section in ("Config", "HostConfig"):
        for name, value in details[section].items():
            # Docker writes "not set" as null, 0, false or [], as it pleases.
            if value and f"{section}.{name}" not in _OWN:
                yield f"{section}.{name}", value
