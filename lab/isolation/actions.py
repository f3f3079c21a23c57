"""Decides whether an apply may invoke one of Terraform's actions.

The configuration policy and the plan guard both ask here, so they always agree.
"""

from collections.abc import Sequence

from lab.core.errors import Location
from lab.isolation.permissions import Permissions, Refusal, needs_permission, together
from lab.terraform.pins import AWS

# The actions that run a command on this machine, as a local-exec provisioner does.
_COMMANDS = {("hashicorp/local", "local_command")}


def is_allowed(source: str, type_: str, addresses: Sequence[str], permissions: Permissions) -> bool:
    """Whether the user has allowed the action. `source` is that of its provider."""
    is_like_provisioner = source == AWS or (source, type_) in _COMMANDS
    return (
        source in permissions.names
        or permissions.allows("providers", *addresses)
        or (is_like_provisioner and permissions.allows("provisioners"))
    )


def refusal(
    source: str,
    type_: str,
    addresses: Sequence[str],
    permissions: Permissions,
    location: Location | None,
) -> Refusal | None:
    # An aws action reaches only the run's own moto server.
    if source == AWS or is_allowed(source, type_, addresses, permissions):
        return None
    if (source, type_) in _COMMANDS:
        what, name = "runs a command on this machine", "provisioners"
    elif source:
        what, name = f"uses the provider {source}", source
    else:
        what, name = "uses a provider that the plan does not name", "providers"
    return needs_permission(f"{addresses[0]} {what}", location, together(addresses), name)
