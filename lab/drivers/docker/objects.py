"""The kinds of Docker objects and the label of a run. Importing these loads no Docker SDK."""

from typing import Any, Literal

# Every Docker object of a run has this label, with the run's id as its value.
RUN_LABEL = "lifecycle-lab.run"

ObjectKind = Literal["container", "network", "volume"]


def owning_run(details: dict[str, Any]) -> str | None:
    """Return the id of the run that created an object, given its `docker inspect` output."""
    labels = details.get("Config", details).get("Labels") or {}
    return str(labels[RUN_LABEL]) if RUN_LABEL in labels else None
