"""Recognises failures caused by the lab's test setup, not by the user's code or a provider."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from lab.core.errors import ToolError, display_path
from lab.isolation.removal import SKIPPED_ACTION, SKIPPED_PROVISIONER
from lab.results.upgrade import Adaptation
from lab.terraform.address import matches
from lab.terraform.plan import Change, Plan
from lab.workspace.log import Log
from lab.workspace.tools.failure_analysis import TerraformFailed
from lab.workspace.workspace import Workspace

_FAILED_RESOURCE = re.compile(r'^ +with (\S.*),$|, in resource "([^"]+)" "([^"]+)":$', re.MULTILINE)
_COLLISION = re.compile(
    r"port is already allocated|address already in use|Pool overlaps|is already in use by container"
    r"|non-overlapping IPv4 address pool|address pools have been fully subnetted"
)
_SERVER_ERROR = re.compile(r"(?i)status ?code: 50\d")
_DID_NOT_START = re.compile(r"exited immediately|running state|healthy state|OCI runtime")
# The configuration's own checks, which can reject a name that the lab has changed.
_REJECTED_VALUE = re.compile(r"Invalid value for variable|condition failed|Invalid index")


class CopyFailed(ToolError):
    """The lab's copy of the configuration failed.

    The real configuration might not fail, so there is no verdict.
    """


def failed_resource(failure: TerraformFailed) -> str | None:
    found = _FAILED_RESOURCE.search(failure.output)
    return ".".join(filter(None, found.groups())) if found else None


def check_failure(
    workspace: Workspace, failure: TerraformFailed, log: Log, *, is_old_version: bool
) -> None:
    """Raise CopyFailed if the lab's test setup may have caused the failure.

    Return if the cause is the user's configuration or the version being tested.
    """
    output, moto = " ".join(failure.output.split()), workspace.services.moto
    cut_off = workspace.code.cut_off
    suspects = _suspects(workspace, failed_resource(failure))
    if is_old_version and "OCI runtime" not in output:
        # If this resource was not adapted, suspect all adaptations: a container can also fail
        # because one that it talks to was adapted, unless the runtime never started it.
        suspects = suspects or workspace.code.adaptations
    # With create_before_destroy, a new container collides with the one that it replaces in a real
    # apply too, so the lab is not to blame for a collision.
    overlaps = workspace.state.configuration.creates_before_destroying and not is_old_version
    outside = " ".join(str(workspace.code.own_paths.outside).split())
    if _REJECTED_VALUE.search(output) and workspace.folder.id in output:
        cause = "The lab adds the run's id to each name, and the configuration rejects the result."
    elif failure.is_mistake:
        return
    elif moto and _SERVER_ERROR.search(output) and (limit := moto.limit_reached()):
        cause = f"That is a limit of moto, the AWS emulator: {limit}"
    elif _COLLISION.search(output) and not overlaps:
        cause = (
            "The copy collided with something else on the lab's Docker engine, over a port, a "
            "subnet or a name. Try again."
        )
    elif is_old_version and "OCI runtime" not in output and cut_off.may_explain(output):
        cause = "\n".join([cut_off.advice, *([_may_be_caused_by(suspects)] if suspects else [])])
    elif suspects and (is_old_version or _DID_NOT_START.search(output) or outside in output):
        # The new version gets the adaptations that worked with the old one. So they are suspected
        # only if a container did not start, or if the error names a redirected path.
        cause = _may_be_caused_by(suspects)
    elif moto and is_old_version:
        cause = (
            "The copy runs against moto, an AWS emulator that starts almost empty. If the "
            "configuration needs something that it does not declare, create that with --seed."
        )
    else:
        return
    raise _copy_failed(workspace, f"{failure}\n{cause}", log)


def check_containers_run(workspace: Workspace, plan: Plan, log: Log) -> None:
    """Raise CopyFailed if the plan changes a container that may have stopped because of the lab."""
    gone = {change.address: change for change in plan.drift if change.action == "delete"}
    for change in plan.changes:
        is_changed = change.type == "docker_container" and change.action != "none"
        if not (is_changed and change.after.get("must_run")):
            continue
        container = change.before.get("id")
        details = workspace.services.docker().inspect("container", container) if container else None
        has_stopped = change.address in gone or (details and _was_down(details, change))
        if has_stopped and (
            causes := list(_why_stopped(workspace, gone.get(change.address, change)))
        ):
            problem = "\n".join([f"{change.address} does not keep running.", *causes])
            raise _copy_failed(workspace, problem, log)


def _why_stopped(workspace: Workspace, change: Change) -> Iterator[str]:
    cut_off, engine = workspace.code.cut_off, workspace.services.docker()
    if cut_off.is_active and not workspace.settings.permissions.allows("network", change.address):
        # A container that has ended with success did not lack the network.
        container = change.before.get("id")
        if not container or engine.last_exit_code(container, workspace.folder.started) != 0:
            yield cut_off.advice
    if suspects := _suspects(workspace, change.address):
        yield _may_be_caused_by(suspects)


def _was_down(details: dict[str, Any], change: Change) -> bool:
    # A container that keeps restarting may be running now, but have been down during the refresh.
    # The provider then saw no ports, so the plan blames `ports`.
    may_have_been_down = details.get("RestartCount") and "ports" in change.because
    return bool(
        not details["State"]["Running"] or details["State"]["Restarting"] or may_have_been_down
    )


def _suspects(workspace: Workspace, address: str | None) -> list[Adaptation]:
    """List the adaptations that could affect a resource, including every skipped provisioner."""
    return [
        adaptation
        for adaptation in workspace.code.adaptations
        if not address
        or matches(adaptation.address, address)
        or adaptation.change.endswith((SKIPPED_PROVISIONER, SKIPPED_ACTION))
    ]


def _may_be_caused_by(suspects: Sequence[Adaptation]) -> str:
    return (
        "The cause may be one of the lab's adaptations:\n"
        + "".join(f"  {suspect.address}: {suspect.change}\n" for suspect in suspects)
        + "To keep a resource's provisioners, sockets and privileges, pass --allow ADDRESS. "
        "It can then change your real containers."
    )


def _copy_failed(workspace: Workspace, problem: str, log: Log) -> CopyFailed:
    text = problem.replace(str(workspace.code.own_paths.outside), "")
    return CopyFailed(
        f"the lab's copy of the configuration failed, so there is no result: {text}\n"
        f"  Terraform's output: {display_path(log.file)}"
    )
