"""Refuses a plan that no longer matches the state, and warns if that cannot be checked."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from lab.core.errors import InputError, Location
from lab.planner.project import UserProject
from lab.terraform.address import instance_address, without_keys
from lab.terraform.plan import Plan

# For these types, a different id does not mean that the plan is stale. A refresh can change the id,
# for example when a tag points to a new image.
_TYPES_WITH_CHANGING_IDS = ("docker_image", "docker_tag", "docker_registry_image")


def check_saved(
    project: UserProject, planned_from: Mapping[str, Any], location: Location
) -> list[str]:
    """Refuse a saved plan whose serial or lineage differs from the state's. Returns warnings."""
    state = project.state_with_lineage(planned_from["lineage"]) or project.state()
    if state and any(state.get(key) != planned_from[key] for key in ("serial", "lineage")):
        raise _stale("the state has changed since the plan was made", location)
    # A plan that was made before the first apply has no state to compare with.
    is_first_plan = project.backend == "local" and not planned_from["serial"]
    return [] if is_first_plan else _warnings(project, has_state=bool(state))


def check_json(project: UserProject, plan: Plan, location: Location) -> list[str]:
    """Raise an error if a resource was replaced after this plan was made. Return any warnings.

    A plan's JSON has no serial or lineage, so its resource ids are compared with those in the
    state.
    """
    state = project.state() or {}
    ids = defaultdict(set)
    for resource in state.get("resources", []):
        for instance in resource["instances"]:
            address = instance_address(resource, instance.get("index_key"))
            ids[address].add(instance.get("attributes", {}).get("id"))
    # Terraform 1.0.0 leaves the key out of a drifted resource's address.
    refreshed_ids = {
        (without_keys(change.address), change.before.get("id")): change.after.get("id")
        for change in plan.drift
    }
    for address, known_ids in ids.items():
        block = without_keys(address)
        known_ids |= {refreshed_ids.get((block, one), one) for one in known_ids}
    existing = [change for change in plan.changes if change.before and change.action != "read"]
    for change in existing:
        known = ids.get(change.address)
        if (
            known
            and change.type not in _TYPES_WITH_CHANGING_IDS
            and change.before.get("id") not in known
        ):
            raise _stale(f"{change.address} has been replaced since the plan was made", location)
    return _warnings(project, has_state="resources" in state) if existing else []


def _warnings(project: UserProject, *, has_state: bool) -> list[str]:
    if has_state:
        message = project.lock_message()
        return [f"This plan may soon be stale: {message}"] if message else []
    if project.backend != "local":
        why = f"the state is in the {project.backend} backend"
    else:
        why = "its root module has no state that the lab can read"
    return [f"The lab cannot tell whether this plan is stale, because {why}."]


def _stale(why: str, location: Location) -> InputError:
    return InputError(f"this plan is stale: {why}. Make a new plan.", location)
