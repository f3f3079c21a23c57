"""Corrects moto where it differs from AWS in a way that would fail a run or look like a finding."""

import base64
import hashlib
import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Any
from xml.etree import ElementTree

from moto.core.types import Base64EncodedString
from moto.ec2.exceptions import InvalidAMIIdError
from moto.ec2.models.amis import Ami, AmiBackend
from moto.ec2.models.instances import Instance
from moto.ec2.models.managed_prefixes import ManagedPrefixListBackend
from moto.ec2.responses import instances
from moto.rds.models import DBInstance
from moto.s3.responses import S3Response

_parse_user_data = instances.parse_user_data  # type: ignore[attr-defined]
_describe_images = AmiBackend.describe_images
_describe_prefix_lists = ManagedPrefixListBackend.describe_managed_prefix_lists
_prepare_interfaces = Instance.prep_nics
_put_bucket = S3Response._bucket_response_put

# The AMIs that the lab has made up, by id. They are kept out of moto's own list. There, one could
# become the newest match of another AMI look-up, and so change its result between two plans.
_invented_images: dict[str, Ami] = {}


def install() -> None:
    for owner, name, replacement in (
        (instances, "parse_user_data", _accept_decoded_user_data),
        (AmiBackend, "describe_images", _find_or_invent_images),
        (ManagedPrefixListBackend, "describe_managed_prefix_lists", _find_or_invent_prefix_lists),
        (Instance, "prep_nics", _adopt_interface_groups),
        (DBInstance, "__init__", _with_own_resource_id(DBInstance.__init__)),
        (DBInstance, "set_as_replica", _with_own_resource_id(DBInstance.set_as_replica)),
        (S3Response, "_bucket_response_put", _put_bucket_with_tags),
    ):
        setattr(owner, name, replacement)


def _accept_decoded_user_data(value: Any) -> Base64EncodedString | None:
    """Parse user_data, and encode it as base64 again if moto has already decoded it.

    moto 5.2 decodes a changed user_data, and then rejects it for not being base64.
    """
    if isinstance(value, bytes):
        return Base64EncodedString.from_raw_bytes(value)
    return _parse_user_data(value)


def _find_or_invent_images(
    backend: Any,
    ami_ids: list[str] | None = None,
    filters: dict[str, Any] | None = None,
    exec_users: list[str] | None = None,
    owners: list[str] | None = None,
) -> list[Ami]:
    """Make up an image if none matches, because moto knows few of the vendors' images."""
    # moto raises NotImplementedError for common filters such as root-device-type.
    with suppress(InvalidAMIIdError, NotImplementedError):
        found = _describe_images(backend, ami_ids, filters, exec_users, owners)
        # An empty answer for an id means that the configuration has deleted that image.
        if found or ami_ids:
            return found
    filters, owners = filters or {}, owners or []
    digest = hashlib.sha256(repr((sorted(filters.items()), owners)).encode()).hexdigest()
    ids = ami_ids or filters.get("image-id") or [f"ami-{digest[:17]}"]
    return [
        _invented_images.get(image)
        or _invented_images.setdefault(image, _invent_image(backend, image, filters, owners))
        for image in ids
    ]


def _invent_image(backend: Any, image: str, filters: dict[str, Any], owners: list[str]) -> Ami:
    wanted = {
        name: values[0].replace("*", "0").replace("?", "0")
        for name, values in filters.items()
        if values
    }
    owner = next(iter(owners), wanted.get("owner-id", "amazon"))
    return Ami(
        backend,
        image,
        name=wanted.get("name", image),
        owner_id=owner if owner.isdecimal() else None,
        owner_alias=None if owner.isdecimal() or owner == "self" else owner,
        public=True,
        architecture=wanted.get("architecture", "x86_64"),
        virtualization_type="hvm",
        root_device_type="ebs",
        tags={name[4:]: value for name, value in wanted.items() if name.startswith("tag:")},
    )


def _find_or_invent_prefix_lists(
    backend: Any, prefix_list_ids: list[str] | None = None, filters: Any = None
) -> Any:
    """Create the lists that AWS itself manages, such as CloudFront's, when they are looked up."""
    known = {found.prefix_list_name for found in backend.managed_prefix_lists.values()}
    for name in (filters or {}).get("prefix-list-name", ()):
        if name.startswith("com.amazonaws.") and name not in known:
            entries = [{"Cidr": "192.0.2.0/24", "Description": name}]
            backend.create_managed_prefix_list("IPv4", entries, "1", name, {}, "AWS")
    return _describe_prefix_lists(backend, prefix_list_ids, filters)


def _adopt_interface_groups(
    instance: Any, interfaces: list[dict[str, Any]], **options: Any
) -> None:
    """Give an instance the security groups of its first network interface, as AWS does."""
    groups = list(interfaces[0].get("Groups") or []) if interfaces else []
    _prepare_interfaces(instance, interfaces, **options)
    if groups and not instance.security_groups:
        instance.security_groups = list(
            map(instance.ec2_backend.get_security_group_from_id, groups)
        )


def _with_own_resource_id(method: Callable[..., None]) -> Callable[..., None]:
    """moto gives every database the same id, by which AWS provider 5 and later look it up."""

    @wraps(method)
    def patched(database: Any, *arguments: Any, **options: Any) -> None:
        method(database, *arguments, **options)
        database.dbi_resource_id = f"db-{base64.b32encode(secrets.token_bytes(20)).decode()[:26]}"

    return patched


def _put_bucket_with_tags(response: Any, request: Any, bucket: str, query: dict[str, Any]) -> Any:
    """Create a bucket and keep the tags that AWS provider 6 sends with it, which moto drops."""
    result = _put_bucket(response, request, bucket, query)
    if response.body and not query:
        found = ElementTree.fromstring(response.body).iterfind("{*}Tags/{*}Tag")
        if tags := {tag.findtext("{*}Key"): tag.findtext("{*}Value") for tag in found}:
            response.backend.put_bucket_tagging(bucket, tags)
    return result
