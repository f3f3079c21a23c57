"""Checking whether the planned in-place updates of a docker_container really reach Docker.

Each update is applied to a real container. A second container, the reference, is created with the
new value and shows what `docker inspect` should report. If the reference looks the same as the
first container did before its update, the attribute controls only the provider's own behaviour. The
update then counts as working, although nothing changes in Docker.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from lab.core.errors import ToolError
from lab.terraform.plan import describe
from lab.versions.atlas.planned import Measurement
from lab.versions.atlas.trial_configuration import TrialConfiguration, by_name
from lab.versions.atlas.trials import Body, as_hcl

# Fields that differ between any two containers.
_UNIQUE_FIELDS = ("Config.Hostname",)
_IGNORING_DAEMON_DEFAULTS = "lifecycle {\nignore_changes = [network_mode, log_opts]\n}\n"
_IGNORING_ALL = "lifecycle {\nignore_changes = all\n}\n"


def confirm_updates(
    configuration: TrialConfiguration, planned: Mapping[str, Measurement], image: str
) -> dict[str, Measurement]:
    results = {
        name: Measurement(
            "unknown", "it plans as an update, but the lab has no valid value to apply"
        )
        for name, measured in planned.items()
        if measured.verdict == "update"
    }
    trials = [m.trial for name in results if (m := planned[name]).trial and m.trial.is_concrete]

    def body(name: str, values: Body, lifecycle: str) -> str:
        # A container without a network starts in half the time.
        no_network = {} if "networks_advanced" in values else {"network_mode": "none"}
        runnable = {
            "command": ["sleep", "infinity"],
            **no_network,
            **values,
            "name": name,
            "image": image,
        }
        return as_hcl(runnable, configuration.schema) + lifecycle

    references = {
        f"reference{n}": body(f"reference{n}", t.after, _IGNORING_ALL) for n, t in enumerate(trials)
    }
    old = {
        f"updated{n}": body(f"updated{n}", t.before, _IGNORING_ALL) for n, t in enumerate(trials)
    }
    new = {
        f"updated{n}": body(f"updated{n}", t.after, _IGNORING_DAEMON_DEFAULTS)
        for n, t in enumerate(trials)
    }
    configuration.errors.clear()
    configuration.apply(configuration.plan(references | old, confined=True))
    before = _inspect_all(configuration)
    saved = configuration.plan(references | new, confined=True)
    configuration.apply(saved)
    after, changes = _inspect_all(configuration), by_name(saved)
    for n, trial in enumerate(trials):
        updated, reference = f"updated{n}", f"reference{n}"
        if error_message := configuration.errors.get(updated):
            measured = Measurement("unknown", f"it plans as an update, but failed: {error_message}")
        elif changes[updated].action != "update":
            found = describe(changes[updated].action, changes[updated].because)
            measured = Measurement("unknown", f"on a real container the plan is: {found}")
        else:
            measured = _judge(
                before[updated],
                after[updated],
                configuration.errors.get(reference) or before[reference],
            )
        results[trial.attribute] = measured
    return results


def _judge(
    before: Mapping[str, Any], after: Mapping[str, Any], reference: Mapping[str, Any] | str
) -> Measurement:
    """Decide whether an update reached Docker, by comparing the containers' settings.

    If the reference container could not be created, `reference` is the error message.
    """
    if isinstance(reference, str):
        if before != after:
            return Measurement("update")
        return Measurement(
            "unknown",
            f"nothing changed, but no reference container could be created to compare: {reference}",
        )
    missed = sorted(
        name
        for name in {*reference, *before}
        if reference.get(name) != before.get(name) == after.get(name)
    )
    # Report "silent" (the update never reached Docker) only if no setting changed at all. A
    # successful update can still differ from the reference container, because Docker computes some
    # fields only when it creates a container.
    if missed and before == after:
        return Measurement(
            "silent", f"a new container gets {', '.join(missed)}; the updated one does not"
        )
    return Measurement("update")


def _inspect_all(configuration: TrialConfiguration) -> dict[str, dict[str, Any]]:
    found = {}
    for instance in configuration.workspace.terraform.read_state().instances:
        if instance.name in configuration.errors:
            continue
        details = configuration.workspace.services.docker().inspect(
            "container", instance.attributes["id"]
        )
        if details is None:
            raise ToolError(f"the container of {instance.address} no longer exists")
        found[instance.name] = dict(_settings(details))
    return found


def _settings(details: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    for section in ("Config", "HostConfig"):
        for name, value in details[section].items():
            # Skip empty values, because Docker may report an unset field as null, 0, false or [].
            if value and f"{section}.{name}" not in _UNIQUE_FIELDS:
                yield f"{section}.{name}", value
