"""Rewrites the blocks that say where the state is, and which providers run and what they reach."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from packaging.version import Version

from lab.terraform import providers
from lab.terraform.configuration import PROVIDER_FILE, Configuration
from lab.terraform.hcl import Block, Splice
from lab.terraform.merged import is_override
from lab.terraform.pins import AWS, DOCKER, short_name

# The services whose endpoint argument has kept the same name since AWS provider 3.74.
AWS_SERVICES = (
    *("autoscaling", "cloudwatch", "dynamodb", "ec2", "ecr", "ecs", "efs", "elb", "iam", "kms"),
    *("lambda", "rds", "route53", "s3", "secretsmanager", "sns", "sqs", "ssm", "sts"),
)

# The settings of a provider block that stay when it is confined.
KEPT_SETTINGS = {
    DOCKER: ("alias", "for_each", "registry_auth", "dynamic"),
    AWS: ("alias", "for_each", "region", "default_tags", "ignore_tags"),
}

# The version of each provider, by its source.
Versions = Mapping[str, str]


def with_local_state(terraform: Block, versions: Versions) -> Iterator[Splice]:
    """Remove backends so that the state is local, and lift all version constraints."""
    for block in terraform.blocks:
        if block.name in ("backend", "cloud", "state_store", "encryption"):
            yield block.removal()
    if required := terraform.attribute("required_version"):
        yield required.removal()
    for table in terraform.nested("required_providers"):
        for entry in table.attributes:
            version = versions.get(providers.source_of(entry), "")
            # Terraform selects a pre-release only if a constraint names it exactly.
            lifted = f'"{version}"' if "-" in version else '">= 0.0.0"'
            constraints = (
                [entry] if entry.literal else [e for e in entry.entries if e.name == "version"]
            )
            yield from (constraint.assignment(lifted) for constraint in constraints)
            for first in entry.entries[:1] if "-" in version and not constraints else ():
                yield Splice(first.end, first.end, f", version = {lifted}")


def pre_release_override(configuration: Configuration, versions: Versions) -> str:
    """Write a required_providers block for undeclared providers that use a pre-release version.

    Terraform selects a pre-release only if a constraint names it exactly.
    """
    entries = [
        f'{short_name(source)} = {{ source = "{source}", version = "{version}" }}\n'
        for source, version in versions.items()
        if "-" in version and source not in providers.declared(configuration)
    ]
    return f"terraform {{\nrequired_providers {{\n{''.join(entries)}}}\n}}\n" if entries else ""


def confined(use: providers.ProviderUse, versions: Versions, moto: str | None) -> Iterator[Splice]:
    """Point a provider block at the lab's Docker engine, or at moto."""
    source, block = use.source, use.block
    kept = KEPT_SETTINGS.get(source)
    for item in (*block.attributes, *block.blocks):
        if item.name == "version" or (kept and item.name not in kept):
            yield Splice(item.start, item.end, "")
    if source == AWS:
        region = (
            ""
            if block.attribute("region") or is_override(block.location.file)
            else 'region = "us-east-1"\n'
        )
        yield from block.insertion(region + _moto_settings(versions, moto))


def default_aws_provider(
    configuration: Configuration, versions: Versions, moto: str | None
) -> dict[Path, bytes]:
    """The file to add if the root module uses the aws provider without configuring it."""
    if AWS not in versions or any(
        use.source == AWS and use.block.name == "provider" and not use.block.attribute("alias")
        for use in providers.uses(configuration)
        if use.block.location.file.parent == configuration.root
    ):
        return {}
    text = f'provider "aws" {{\nregion = "us-east-1"\n{_moto_settings(versions, moto)}\n}}\n'
    return {configuration.root / PROVIDER_FILE: text.encode()}


def _moto_settings(versions: Versions, moto: str | None) -> str:
    old = Version(versions[AWS]).major < 4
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
            *(f'  {service} = "{moto}"' for service in AWS_SERVICES),
            "}",
        ]
    )
