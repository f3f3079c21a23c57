"""Refuses a configuration whose source text shows that it could touch things outside the run.

This check must come before any plan, because planning already runs providers and data sources.
"""

import os
from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from lab.isolation import actions
from lab.isolation.own_paths import OwnPaths
from lab.isolation.permissions import Permissions, Refusal, needs_permission, refuse, together
from lab.isolation.plan_guard import PlanGuard
from lab.terraform import providers
from lab.terraform.configuration import Configuration
from lab.terraform.hcl import Block
from lab.terraform.pins import AWS, COMPUTING_PROVIDERS, DOCKER
from lab.terraform.plan import Change

_CONFINABLE = {
    **dict.fromkeys(COMPUTING_PROVIDERS, ("*",)),
    DOCKER: (
        *("docker_container.*", "docker_image.*", "docker_network.*", "docker_volume.*"),
        *("data.docker_image.*", "data.docker_network.*", "data.docker_registry_image.*"),
    ),
    AWS: ("*",),
    "hashicorp/archive": ("*archive_file.*",),
    "hashicorp/local": ("*local_file.*", "*local_sensitive_file.*"),
    "hashicorp/template": ("*template_file.*", "*template_cloudinit_config.*"),
    "hashicorp/tls": ("tls_*", "ephemeral.tls_*", "data.tls_public_key.*"),
    providers.BUILT_IN: ("terraform_data.*",),
}


def can_confine(source: str, address: str) -> bool:
    """`address` is that of a block in its own module, such as data.docker_image.web."""
    return any(fnmatchcase(address, name) for name in _CONFINABLE.get(source, ()))


def is_known(source: str) -> bool:
    """Whether the lab can confine at least some of this provider's resources."""
    return source in _CONFINABLE


def reaches_outside(use: providers.ProviderUse) -> bool:
    return use.block.name != "provider" and not can_confine(use.source, use.block.address)


def check_configuration(
    configuration: Configuration, permissions: Permissions, *, is_adapted: bool = False
) -> None:
    """Check the configuration, and raise one error that lists everything that is refused.

    With `is_adapted`, import blocks and provisioners are accepted, because lab.isolation.adaptation
    will remove them.
    """
    refusals = list(_provider_refusals(configuration, permissions))
    if not is_adapted:
        refusals += _code_refusals(configuration, permissions)
        # A refusal here stops the run before the plan, so PlanGuard never runs. Apply its rules to
        # the literal values, which need no plan, so that the user sees those problems too.
        refusals += _literal_refusals(configuration, permissions) if refusals else ()
    refuse(refusals)


def _provider_refusals(configuration: Configuration, permissions: Permissions) -> Iterator[Refusal]:
    for use in providers.uses(configuration):
        addresses, location = configuration.addresses_of(use.block), use.block.location
        is_allowed = use.source in permissions.names or permissions.allows("providers", *addresses)
        if use.block.name == "action":
            type_ = use.block.labels[0]
            if refusal := actions.refusal(use.source, type_, addresses, permissions, location):
                yield refusal
        # A provider block alone does nothing. Terraform configures it only for a resource.
        elif reaches_outside(use) and not is_allowed:
            if use.source in _CONFINABLE:
                what = f"{use.block.address} reaches outside the run"
                yield needs_permission(what, location, together(addresses), "providers")
            else:
                what = f"{use.block.address} uses the provider {use.source}"
                yield needs_permission(what, location, together(addresses), use.source)


def _code_refusals(configuration: Configuration, permissions: Permissions) -> Iterator[Refusal]:
    for block in configuration.blocks("import"):
        yield Refusal(
            "an import block would let the run manage something that it did not create. "
            "Remove the block.",
            block.location,
        )
    for block in configuration.blocks():
        for provisioner in block.nested("provisioner")[:1]:
            addresses = configuration.addresses_of(block)
            if not permissions.allows("provisioners", *addresses):
                what = f"{block.address} has a provisioner"
                yield needs_permission(
                    what, provisioner.location, together(addresses), "provisioners"
                )


def _literal_refusals(configuration: Configuration, permissions: Permissions) -> Iterator[Refusal]:
    # There is no run yet, so no path is the run's own.
    no_paths = OwnPaths("", Path(os.devnull), Path(os.devnull))
    guard = PlanGuard("", configuration, no_paths, configuration.root, None, permissions)
    for block in configuration.blocks("resource"):
        if block.labels[0] == "docker_container":
            values = _literal_values(block) | {"name": None, "labels": None}
            for address in configuration.addresses_of(block):
                yield from guard.refusals(Change(address, block.labels[0], "create", after=values))


def _literal_values(block: Block) -> dict[str, Any]:
    """The block's plain strings and true flags, in the shape that they have in a plan."""
    values: dict[str, Any] = {
        attribute.name: attribute.literal or True
        for attribute in block.attributes
        # Treat a computed read_only as true, so that a mount that may be read-only is not refused.
        if attribute.literal
        or attribute.value == "true"
        or (attribute.name == "read_only" and attribute.value != "false")
    }
    # These are lists, so a string or a flag is a mistake for Terraform to report.
    for name in ("add", "security_opts"):
        values.pop(name, None)
    for nested in block.blocks:
        if (inner := _literal_values(nested)) and (
            nested.name != "devices" or "host_path" in inner
        ):
            values.setdefault(nested.name, []).append(inner)
    return values
