"""Refuses a configuration that the lab cannot confine, based only on its source text.

This check must come before any plan, because planning already runs providers and data sources.
"""

from fnmatch import fnmatchcase

from lab.core.errors import Location, Refused
from lab.terraform import providers
from lab.terraform.configuration import Configuration, local_source
from lab.terraform.pins import AWS, DOCKER

FLAG = "--allow-unconfined"

_CONFINABLE = {
    DOCKER: (
        *("docker_container.*", "docker_image.*", "docker_network.*", "docker_volume.*"),
        *("data.docker_image.*", "data.docker_network.*", "data.docker_registry_image.*"),
    ),
    AWS: ("*",),
    "hashicorp/local": ("*local_file.*", "*local_sensitive_file.*"),
    "hashicorp/null": ("*",),
    "hashicorp/tls": ("tls_*", "ephemeral.tls_*", "data.tls_public_key.*"),
    providers.BUILT_IN: ("terraform_data.*",),
}


def cannot_confine(what: str, location: Location | None) -> Refused:
    return Refused(
        f"{what}, so it could touch things that the lab did not create. "
        f"If you trust it, pass {FLAG}.",
        location,
    )


def reaches_outside(use: providers.ProviderUse) -> bool:
    known = any(fnmatchcase(use.block.address, name) for name in _CONFINABLE.get(use.source, ()))
    return use.block.name != "provider" and not known


def check_configuration(configuration: Configuration, allow_unconfined: bool) -> None:
    for block in configuration.blocks("import"):
        raise Refused(
            "an import block would let the run manage something that it did not create. "
            "Remove the block.",
            block.location,
        )
    for call in configuration.blocks("module"):
        if call.attribute("source") and not local_source(call):
            raise Refused(
                f"{call.address} is remote, and has not been downloaded. "
                "Run `terraform get` in the configuration's folder first.",
                call.location,
            )
    uses = list(providers.uses(configuration))
    if allow_unconfined:
        return
    for use in uses:
        address, location = use.block.address, use.block.location
        if use.source not in _CONFINABLE:
            raise cannot_confine(f"{address} uses the provider {use.source}", location)
        if reaches_outside(use):
            raise cannot_confine(f"{address} reaches outside the run", location)
    for block in configuration.blocks():
        for provisioner in block.nested("provisioner"):
            raise cannot_confine(f"{block.address} has a provisioner", provisioner.location)
