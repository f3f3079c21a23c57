"""Tells the states of different environments apart, by something that a new commit leaves alone."""

import json
import zipfile
from contextlib import suppress
from pathlib import Path

from lab.core.errors import InputError
from lab.forecast.plans.plan_file import MAX_MEGABYTES, UNREADABLE_PLAN
from lab.planner.project import UserProject
from lab.terraform.plan import resources_in
from lab.terraform.project import data_folder, selected_workspace

# The settings of Terraform's backends that say where a state is. Credentials are left out.
_LOCATION_SETTINGS = (
    *("address", "bucket", "container_name", "hostname", "key", "namespace", "organization"),
    *("path", "prefix", "secret_suffix", "storage_account_name", "workspace_key_prefix"),
    "workspaces",
)


def state_identity(root: Path, plan: Path | None) -> str:
    """Prefer what the root module says, because that is still there if a plan could not be made."""
    found: object = None
    # The forecast itself reports a file that cannot be read.
    with suppress(OSError, InputError, *UNREADABLE_PLAN, RecursionError):
        found = (
            _backend_location(root)
            or (UserProject(root).state() or {}).get("lineage")
            or (plan and _from_plan(plan))
        )
    return json.dumps([selected_workspace(root), found], sort_keys=True)


def _backend_location(root: Path) -> dict[str, object]:
    if UserProject(root).backend == "local":
        return {}
    backend = json.loads((data_folder(root) / "terraform.tfstate").read_bytes())["backend"]
    return {name: value for name in _LOCATION_SETTINGS if (value := backend["config"].get(name))}


def _from_plan(plan: Path) -> object:
    if plan.stat().st_size > MAX_MEGABYTES * 1_000_000:
        return None
    if zipfile.is_zipfile(plan):
        with zipfile.ZipFile(plan) as contents, contents.open("tfstate") as state:
            return json.loads(state.read(MAX_MEGABYTES * 1_000_000))["lineage"]
    # A plan's JSON has no lineage. The ids in its prior state change only with an apply.
    prior_state = json.loads(plan.read_bytes()).get("prior_state", {}).get("values", {})
    return {
        address: resource["values"].get("id")
        for address, resource in resources_in(prior_state)
        if resource["mode"] == "managed"
    }
