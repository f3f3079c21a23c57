"""Writes the JSON of an AWS plan of any size, with all the sections that Terraform writes."""

import base64
import json
import random
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

Values = dict[str, Any]

_PROVIDER = "registry.terraform.io/hashicorp/aws"
_RESOURCES_PER_MODULE = 100
_COMPUTED = {"id", "arn", "unique_id", "create_date", "owner_id", "private_dns", "instance_state"}
_COMPUTED |= {"bucket_domain_name", "bucket_regional_domain_name", "primary_network_interface_id"}


def _unset(names: str) -> Values:
    return dict.fromkeys(names.split())


def _off(names: str) -> Values:
    return dict.fromkeys(names.split(), False)


def _policy(name: str) -> str:
    statement = {
        "Action": ["s3:GetObject", "s3:PutObject", "s3:ListBucket"],
        "Effect": "Allow",
        "Principal": {"AWS": f"arn:aws:iam::123456789012:role/{name}"},
        "Resource": [f"arn:aws:s3:::{name}", f"arn:aws:s3:::{name}/*"],
    }
    return json.dumps({"Version": "2012-10-17", "Statement": [statement]})


def _instance(name: str) -> Values:
    disk = {"device_name": "/dev/xvda", "volume_id": f"vol-{name}", "volume_type": "gp3"}
    disk |= {"kms_key_id": f"arn:aws:kms:eu-west-1:123456789012:key/{name}"}
    sizes = {"delete_on_termination": True, "iops": 3000, "throughput": 125, "volume_size": 40}
    return {
        "ami": "ami-0a1b2c3d4e5f60718",
        "instance_type": "m6i.large",
        "tenancy": "default",
        "availability_zone": "eu-west-1a",
        "instance_state": "running",
        "key_name": "ops",
        "subnet_id": f"subnet-{name}",
        "primary_network_interface_id": f"eni-{name}",
        "private_dns": f"{name}.eu-west-1.compute.internal",
        "iam_instance_profile": name,
        **_unset("host_id host_resource_group_arn outpost_arn placement_group public_dns"),
        **_unset("public_ip spot_instance_request_id user_data user_data_base64 volume_tags"),
        **_off("associate_public_ip_address disable_api_stop disable_api_termination monitoring"),
        **_off("ebs_optimized get_password_data hibernation user_data_replace_on_change"),
        "ebs_block_device": [],
        "ephemeral_block_device": [],
        "launch_template": [],
        "cpu_options": [{"amd_sev_snp": "", "core_count": 1, "threads_per_core": 2}],
        "metadata_options": [{"http_endpoint": "enabled", "http_tokens": "required"}],
        "root_block_device": [{**disk, **sizes}],
        "vpc_security_group_ids": [f"sg-{name}"],
    }


def _bucket(name: str) -> Values:
    return {
        "bucket": name,
        "bucket_domain_name": f"{name}.s3.amazonaws.com",
        "bucket_regional_domain_name": f"{name}.s3.eu-west-1.amazonaws.com",
        "hosted_zone_id": "Z1BKCTXD74EZPE",
        "request_payer": "BucketOwner",
        **_unset("acceleration_status acl bucket_prefix timeouts website_domain website_endpoint"),
        "cors_rule": [],
        "lifecycle_rule": [],
        "logging": [],
        "website": [],
        "force_destroy": True,
        "object_lock_enabled": False,
        "policy": _policy(name),
        "grant": [{"id": name * 2, "permissions": ["FULL_CONTROL"], "type": "CanonicalUser"}],
        "versioning": [{"enabled": True, "mfa_delete": False}],
    }


def _role(name: str) -> Values:
    return {
        "name": name,
        "path": "/",
        "unique_id": f"AROA{name}",
        "max_session_duration": 3600,
        "assume_role_policy": _policy(name),
        "create_date": "2026-01-05T09:30:00Z",
        **_unset("description name_prefix permissions_boundary"),
        "inline_policy": [{"name": name, "policy": _policy(name)}],
        "managed_policy_arns": [f"arn:aws:iam::123456789012:policy/{name}"],
    }


def _security_group(name: str) -> Values:
    rule = {"cidr_blocks": ["10.0.0.0/16"], "description": f"From {name}", "protocol": "tcp"}
    rules = [{**rule, "from_port": port, "to_port": port, "self": False} for port in (22, 443)]
    return {
        "name": name,
        "description": "Managed by Terraform",
        "vpc_id": "vpc-0a1b2c3d4e5f6071",
        "owner_id": "123456789012",
        "ingress": rules,
        "egress": rules[1:],
        **_unset("name_prefix revoke_rules_on_delete timeouts"),
    }


def _log_group(name: str) -> Values:
    return {
        "name": f"/aws/lambda/{name}",
        "log_group_class": "STANDARD",
        "retention_in_days": 90,
        **_unset("kms_key_id name_prefix skip_destroy"),
    }


# Each type's values, and the change that the plan makes to some of its resources.
_TYPES: dict[str, tuple[Callable[[str], Values], list[str], Values]] = {
    "aws_instance": (_instance, ["delete", "create"], {"ami": "ami-0f1e2d3c4b5a69788"}),
    "aws_s3_bucket": (_bucket, ["delete", "create"], {"bucket": "renamed"}),
    "aws_iam_role": (_role, ["update"], {"max_session_duration": 7200}),
    "aws_security_group": (_security_group, ["delete", "create"], {"description": "New"}),
    "aws_cloudwatch_log_group": (_log_group, ["update"], {"retention_in_days": 7}),
}


def _marks(value: Any) -> Any:
    """Terraform repeats a value's blocks, lists and maps in the marks for what is sensitive."""
    if isinstance(value, dict):
        return {key: _marks(part) for key, part in value.items() if isinstance(part, dict | list)}
    return [_marks(part) for part in value] if isinstance(value, list) else False


def _change(number: int, changes_every: int, has_secret: bool) -> Values:
    kind = list(_TYPES)[number % len(_TYPES)]
    values_of, actions, edit = _TYPES[kind]
    module, name = f"module.service_{number // _RESOURCES_PER_MODULE}", f"orders-{number:010}"
    tags = {"Name": name, "Environment": "production", "Team": "payments"}
    before = {"id": name, "arn": f"arn:aws:{kind[4:]}:eu-west-1:123456789012:{name}"}
    values: Values = {**before, "region": "eu-west-1", "tags": tags, "tags_all": tags}
    values |= values_of(name)
    marks = _marks(values)
    if has_secret:
        # This has the size and the lines of a 2,048-bit RSA key.
        tags["Key"] = base64.encodebytes(random.Random(number).randbytes(1200)).decode()
        marks["tags"] = marks["tags_all"] = {"Key": True}
    is_changed = number // len(_TYPES) % changes_every == 0
    return {
        "address": f"{module}.{kind}.part_{number}",
        "module_address": module,
        "mode": "managed",
        "type": kind,
        "name": f"part_{number}",
        "provider_name": _PROVIDER,
        "change": {
            "actions": actions if is_changed else ["no-op"],
            "before": values,
            "after": values | edit if is_changed else values,
            "after_unknown": {},
            "before_sensitive": marks,
            "after_sensitive": marks,
            **({"replace_paths": [[*edit]]} if is_changed and len(actions) > 1 else {}),
        },
    }


def _values(changes: list[Values], side: str) -> Values:
    resources = [
        {key: entry[key] for key in ("address", "mode", "type", "name", "provider_name")}
        | {"schema_version": 1, "values": entry["change"][side]}
        | {"sensitive_values": entry["change"][f"{side}_sensitive"]}
        for entry in changes
    ]
    return {"address": changes[0]["module_address"], "resources": resources}


def _module_call(changes: list[Values]) -> Values:
    resources = [
        {
            "address": f"{entry['type']}.{entry['name']}",
            **{key: entry[key] for key in ("mode", "type", "name")},
            "provider_config_key": "aws",
            "schema_version": 1,
            "expressions": {
                key: {"references": [f"var.{key}"]} if n % 2 else {"constant_value": value}
                for n, (key, value) in enumerate([*entry["change"]["after"].items()][4:10])
            },
        }
        for entry in changes
    ]
    return {"source": "./service", "module": {"resources": resources}}


def write_plan(file: Path, resources: int, *, changes_every: int = 10, secrets: int = 0) -> Path:
    """One resource in `changes_every` is updated or replaced, and `secrets` have a private key."""

    def modules() -> Iterator[list[Values]]:
        for start in range(0, resources, _RESOURCES_PER_MODULE):
            numbers = range(start, min(start + _RESOURCES_PER_MODULE, resources))
            yield [_change(number, changes_every, number < secrets) for number in numbers]

    def compact(value: Any) -> str:
        return json.dumps(value, separators=(",", ":"))

    # Write module by module, so that the benchmark itself needs little memory.
    def section(opening: str, items: Iterable[str], closing: str) -> None:
        stream.write(opening)
        stream.writelines(f"{',' if number else ''}{item}" for number, item in enumerate(items))
        stream.write(closing)

    with file.open("w", encoding="utf-8") as stream:
        stream.write('{"format_version":"1.2","terraform_version":"1.15.5",')
        section(
            '"planned_values":{"root_module":{"child_modules":[',
            (compact(_values(changes, "after")) for changes in modules()),
            "]}},",
        )
        section('"resource_changes":[', (compact(changes)[1:-1] for changes in modules()), "],")
        section(
            '"prior_state":{"values":{"root_module":{"child_modules":[',
            (compact(_values(changes, "before")) for changes in modules()),
            "]}}},",
        )
        section(
            '"configuration":{"root_module":{"module_calls":{',
            (f'"service_{n}":{compact(_module_call(c))}' for n, c in enumerate(modules())),
            "}}},",
        )
        stream.write('"applyable":true,"complete":true,"errored":false}')
    return file


def write_moved_plan(file: Path, resources: int, old: str, new: str) -> Path:
    """Every resource is deleted, and created with `new` in place of `old` in its address."""
    plan = json.loads(write_plan(file, resources).read_bytes())

    def renamed(value: Any) -> Any:
        return json.loads(json.dumps(value).replace(old, new))

    deletions = plan["resource_changes"]
    creations = renamed(deletions)
    for deletion, creation in zip(deletions, creations, strict=True):
        values, marks = deletion["change"]["before"], deletion["change"]["before_sensitive"]
        deletion["change"] = {"actions": ["delete"], "before": values, "before_sensitive": marks}
        creation["change"] = {
            "actions": ["create"],
            "after": {name: value for name, value in values.items() if name not in _COMPUTED},
            "after_unknown": dict.fromkeys(values.keys() & _COMPUTED, True),
            "after_sensitive": marks,
        }
    plan |= {section: renamed(plan[section]) for section in ("planned_values", "configuration")}
    plan["resource_changes"] = deletions + creations
    file.write_text(json.dumps(plan, separators=(",", ":")), "utf-8")
    return file
