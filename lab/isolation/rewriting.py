"""Rewriting a configuration so that it can only make things of the run's own.

Values are wrapped, not evaluated, so this also holds for those that are unknown until the
apply. Whatever is confined already stays as it was written.
"""

import itertools
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from ipaddress import IPv4Network
from pathlib import Path

from packaging.version import Version

from lab.drivers.docker.engine import RUN_LABEL
from lab.drivers.loopback import LOOPBACK
from lab.terraform import providers
from lab.terraform.configuration import PROVIDER_FILE, SUBNET_FILE, Configuration
from lab.terraform.hcl import Attribute, Block, Splice, spliced
from lab.terraform.json_syntax import as_saved
from lab.terraform.pins import AWS, DOCKER

BUILT_IN_NETWORKS = ("bridge", "default", "host", "none")

# The services whose endpoint has had one name from provider 3.74 on.
AWS_SERVICES = (
    *("autoscaling", "cloudwatch", "dynamodb", "ec2", "ecr", "ecs", "efs", "elb", "iam", "kms"),
    *("lambda", "rds", "route53", "s3", "secretsmanager", "sns", "sqs", "ssm", "sts"),
)

_ID = "[0-9a-f]{64}$"
_NOT_A_VOLUME_NAME = f"{_ID}|[/.]"
_NOT_A_NETWORK_NAME = f"{_ID}|({'|'.join(BUILT_IN_NETWORKS)})$|container:"
_OWN_REFERENCE = re.compile(r"docker_(network|volume|container)\.[\w-]+(\[[^\]]*\])?\.(name|id)")


@dataclass(frozen=True)
class Confinement:
    run_id: str
    # Fixed host ports, and the free ones that take their place.
    ports: Mapping[int, int]
    versions: Mapping[str, str]
    aws_endpoint: str | None
    # By the name of a docker_network in the root module.
    subnets: Mapping[str, IPv4Network]


def confine(configuration: Configuration, to: Confinement) -> dict[Path, bytes]:
    splices: dict[Path, list[Splice]] = {file: [] for file in configuration.files}
    for block in configuration.blocks("terraform"):
        splices[block.location.file] += _settings(block)
    uses = list(providers.uses(configuration))
    for use in uses:
        splices[use.block.location.file] += _block(use, to)
    confined = {file: spliced(text, splices[file]) for file, text in configuration.files.items()}
    if AWS in to.versions:
        configured = any(
            use.source == AWS and use.block.name == "provider" and not use.block.attribute("alias")
            for use in uses
            if use.block.location.file.parent == configuration.root
        )
        default = f'provider "aws" {{\nregion = "us-east-1"\n{_moto_settings(to)}\n}}\n'
        if not configured:
            confined[configuration.root / PROVIDER_FILE] = default.encode()
    if to.subnets:
        addressed = "".join(itertools.starmap(_addressed, to.subnets.items()))
        confined[configuration.root / SUBNET_FILE] = addressed.encode()
    return {f: as_saved(text, f) for f, text in confined.items()}


def literal_ports(configuration: Configuration) -> set[int]:
    return {
        int(external.value)
        for block in configuration.blocks("resource")
        for ports in block.nested("ports")
        if (external := ports.attribute("external")) and external.value.isdecimal()
    }


def _addressed(name: str, subnet: IPv4Network) -> str:
    return (
        f'resource "docker_network" "{name}" {{\n  ipam_config {{\n'
        f'    subnet  = "{subnet}"\n    gateway = "{subnet[1]}"\n  }}\n}}\n'
    )


def _settings(terraform: Block) -> Iterator[Splice]:
    """A local, empty state, and no constraint in the way of the versions under test."""
    for block in terraform.blocks:
        if block.name in ("backend", "cloud", "state_store", "encryption"):
            yield block.removal()
    if required := terraform.attribute("required_version"):
        yield required.removal()
    for table in terraform.nested("required_providers"):
        for entry in table.attributes:
            constraints = [entry] if entry.literal else entry.entries
            for constraint in constraints:
                if constraint is entry or constraint.name == "version":
                    yield constraint.assignment('">= 0.0.0"')


def _block(use: providers.ProviderUse, to: Confinement) -> Iterator[Splice]:
    block = use.block
    if block.name == "provider":
        yield from _provider(use.source, block, to)
    if block.name != "resource" or use.source != DOCKER:
        return
    if block.labels[0] == "docker_image":
        yield from _image(block, to)
    elif block.labels[0] in ("docker_container", "docker_network", "docker_volume"):
        yield from _rename(block.attribute("name"), to)
        # An override file's labels take the place of all others, ours included.
        labels = [label.attribute("label") for label in block.nested("labels")]
        is_labelled = any(name and name.literal == RUN_LABEL for name in labels)
        if not is_labelled and (labels or not _is_override(block)):
            yield from block.insertion(
                f'labels {{\n  label = "{RUN_LABEL}"\n  value = "{to.run_id}"\n}}'
            )
        yield from _references(block, to)
        yield from _ports(block, to)


def _provider(source: str, block: Block, to: Confinement) -> Iterator[Splice]:
    kept = {
        DOCKER: ("alias", "registry_auth", "dynamic"),
        AWS: ("alias", "region", "default_tags", "ignore_tags"),
    }.get(source)
    for item in (*block.attributes, *block.blocks):
        if item.name == "version" or (kept and item.name not in kept):
            yield Splice(item.start, item.end, "")
    if source == AWS:
        region = (
            "" if block.attribute("region") or _is_override(block) else 'region = "us-east-1"\n'
        )
        yield from block.insertion(region + _moto_settings(to))


def _moto_settings(to: Confinement) -> str:
    old = Version(to.versions[AWS]).major < 4
    return "\n".join(
        [
            'access_key = "lab"',
            'secret_key = "lab"',
            "max_retries = 5",
            "skip_credentials_validation = true",
            "skip_metadata_api_check = true",
            "skip_requesting_account_id = true",
            "s3_force_path_style = true" if old else "s3_use_path_style = true",
            "endpoints {",
            *(f'  {service} = "{to.aws_endpoint}"' for service in AWS_SERVICES),
            "}",
        ]
    )


def _image(block: Block, to: Confinement) -> Iterator[Splice]:
    kept = block.attribute("keep_locally")
    if not kept or kept.value != "true":
        yield from block.setting("keep_locally", "true")
    for build in block.nested("build"):
        # Under the user's own tags, a build would move them to the new image.
        yield from _rename(block.attribute("name"), to)
        if tags := build.attribute("tag"):
            yield tags.assignment("null")
        # The label makes the image differ from any that was there before.
        own = f'{{ "{RUN_LABEL}" = "{to.run_id}" }}'
        label = build.attribute("label")
        yield from build.setting("label", f"merge({_operand(label)}, {own})" if label else own)


def _references(container: Block, to: Confinement) -> Iterator[Splice]:
    yield from _rename(container.attribute("network_mode"), to, _NOT_A_NETWORK_NAME)
    for network in container.nested("networks_advanced"):
        yield from _rename(network.attribute("name"), to, _NOT_A_NETWORK_NAME)
    for volume in container.nested("volumes"):
        yield from _rename(volume.attribute("volume_name"), to, _NOT_A_VOLUME_NAME)
        yield from _rename(volume.attribute("from_container"), to, _ID)
    for mount in container.nested("mounts"):
        yield from _rename(mount.attribute("source"), to, _NOT_A_VOLUME_NAME)


def _ports(container: Block, to: Confinement) -> Iterator[Splice]:
    # A moved port stays where it is, should a learner's edit bring confined text back here.
    places = {0: 0, **{free: free for free in to.ports.values()}, **to.ports}
    table = ", ".join(f'"{fixed}" = {free}' for fixed, free in places.items())
    for ports in container.nested("ports"):
        ip = ports.attribute("ip")
        if not ip or ip.literal != LOOPBACK:
            yield from ports.setting("ip", f'"{LOOPBACK}"')
        if external := ports.attribute("external"):
            # A port that is not in the table shows in the plan as negative, and gets its place.
            yield _wrap(external, f"v == null ? null : lookup({{ {table} }}, tostring(v), 0 - v)")


def _rename(name: Attribute | None, to: Confinement, unless: str = "$") -> Iterator[Splice]:
    if name and not (
        name.value.startswith('"${var.lab_run_id}-') or _OWN_REFERENCE.fullmatch(name.value)
    ):
        kept = f'can(regex("^({to.run_id}-|$|{unless})", v))'
        yield _wrap(name, f'v == null ? null : {kept} ? v : format("{to.run_id}-%s", v)')


def _wrap(attribute: Attribute, expression: str) -> Splice:
    return attribute.assignment(f"[for v in [{_operand(attribute)}] : {expression}][0]")


def _operand(attribute: Attribute) -> str:
    # A heredoc's last word must stand alone on its line.
    return attribute.value + "\n" if attribute.value.startswith("<<") else attribute.value


def _is_override(block: Block) -> bool:
    return bool(re.search(r"(^|_)override\.(tf|tofu)(\.json)?$", block.location.file.name))
