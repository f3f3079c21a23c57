"""Confines a configuration: rewrites it so that it creates and uses only the run's own objects.

Code that is already confined is left as it was written.
"""

import itertools
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from ipaddress import IPv4Network
from pathlib import Path

from packaging.version import Version

from lab.drivers.docker.engine import RUN_LABEL
from lab.isolation import old_names, ports, provider_blocks
from lab.isolation.expressions import operand, presence, wrap_if_set
from lab.isolation.machine_access import BUILT_IN_NETWORKS, NAMESPACE_MODES
from lab.isolation.network.overrides import CutOff
from lab.isolation.old_names import OldNames
from lab.isolation.own_paths import OwnPaths
from lab.terraform import providers
from lab.terraform.configuration import OVERRIDE_FILE, Configuration
from lab.terraform.hcl import Attribute, Block, Splice, spliced
from lab.terraform.json_syntax import in_file_syntax
from lab.terraform.merged import MergedResource, is_override, merged_resources
from lab.terraform.pins import DOCKER

_FIRST_WITH_BUILD_NETWORK = Version("2.25.0")
_ID = "[0-9a-f]{64}$"
_NOT_A_VOLUME_NAME = f"{_ID}|[/.]"
_NOT_A_NETWORK_NAME = f"{_ID}|({'|'.join(BUILT_IN_NETWORKS)})$|container:"
_CONTAINS_RUN_ID = '"${var.lab_run_id}-'
_OWN_REFERENCE = re.compile(r"docker_(network|volume|container)\.[\w-]+(\[[^\]]*\])?\.(name|id)")


@dataclass(frozen=True)
class Confinement:
    run_id: str
    # Maps each fixed host port to the free port that replaces it.
    ports: Mapping[int, int]
    versions: Mapping[str, str]
    aws_endpoint: str | None
    # The subnet for each docker_network in the root module, by resource name.
    subnets: Mapping[str, IPv4Network]
    own_paths: OwnPaths
    # The original names that must keep working after the lab renames the objects. None if an older
    # version of the lab started the run: adding aliases now would replace that run's containers.
    old_names: OldNames | None = None
    # The id of Docker's default network, if the configuration can look it up.
    bridge_id: str | None = None
    # None if the run may use the network.
    cut_off: CutOff | None = None


def confine(configuration: Configuration, to: Confinement) -> dict[Path, bytes]:
    splices: dict[Path, list[Splice]] = {file: [] for file in configuration.files}
    for block in configuration.blocks("terraform"):
        splices[block.location.file] += provider_blocks.with_local_state(block, to.versions)
    for use in providers.uses(configuration):
        splices[use.block.location.file] += _confine_block(use, to)
    for image in merged_resources(configuration, "docker_image"):
        for block in image.blocks:
            splices[block.location.file] += _confine_image(block, image, to)
    confined = {file: spliced(text, splices[file]) for file, text in configuration.files.items()}
    if to.cut_off:
        rewritten = _cut_off_builds(Configuration(configuration.root, confined), to)
        confined = {**rewritten.files, **to.cut_off.files(rewritten)}
    confined |= provider_blocks.default_aws_provider(configuration, to.versions, to.aws_endpoint)
    overrides = "".join(itertools.starmap(_subnet_override, to.subnets.items()))
    if overrides := overrides + provider_blocks.pre_release_override(configuration, to.versions):
        confined[configuration.root / OVERRIDE_FILE] = overrides.encode()
    return {f: in_file_syntax(text, f) for f, text in confined.items()}


def _subnet_override(name: str, subnet: IPv4Network) -> str:
    return (
        f'resource "docker_network" "{name}" {{\n  ipam_config {{\n'
        f'    subnet  = "{subnet}"\n    gateway = "{subnet[1]}"\n  }}\n}}\n'
    )


def _confine_block(use: providers.ProviderUse, to: Confinement) -> Iterator[Splice]:
    block = use.block
    if block.name == "provider":
        yield from provider_blocks.confined(use, to.versions, to.aws_endpoint)
    if use.source == "hashicorp/archive":
        # Redirect output_path in advance: the data source writes its archive during the plan,
        # before PlanGuard can check the path.
        yield from wrap_if_set(block.attribute("output_path"), to.own_paths.redirection("v"))
    if use.source == DOCKER and to.old_names:
        yield from to.old_names.redirect(block, to.run_id)
    if block.name != "resource" or use.source != DOCKER:
        return
    if block.labels[0] in ("docker_container", "docker_network", "docker_volume"):
        yield from _add_run_prefix(block.attribute("name"), to)
        # Add the run's label. Skip an override block that has no labels of its own, because labels
        # in an override file replace all the labels of the original block.
        labels = block.written("labels")
        # A dynamic block has no `label` of its own, and does not count: it may have no elements.
        names = [label.attribute("label") for label in labels]
        is_labelled = any(name and name.literal == RUN_LABEL for name in names)
        if not is_labelled and (labels or not is_override(block.location.file)):
            yield from block.insertion(
                f'labels {{\n  label = "{RUN_LABEL}"\n  value = "{to.run_id}"\n}}'
            )
        yield from _confine_references(block, to)
        yield from ports.confine(block, to.ports)
        if to.old_names and _is_renamed(block.attribute("name")):
            yield from old_names.add_aliases(block, to.bridge_id)
            yield from old_names.add_hostname(block)


def _confine_image(block: Block, image: MergedResource, to: Confinement) -> Iterator[Splice]:
    kept = block.attribute("keep_locally")
    if not kept or kept.value != "true":
        yield from block.setting("keep_locally", "true")
    # Rename a built image and its tags. Otherwise the build would take the tags away from the
    # user's own image.
    name, is_built = block.attribute("name"), presence(image.owner("build"), "build")
    if is_built == "true":
        yield from _add_run_prefix(name, to)
    elif is_built != "false" and _is_renamed(name):
        pulled = to.old_names.image(to.run_id) if to.old_names else "v"
        yield from wrap_if_set(name, f"{is_built} ? ({_prefixed(to)}) : {pulled}")
    for build in block.nested("build"):
        yield from wrap_if_set(build.attribute("tag"), f"[for v in v : {_prefixed(to)}]")
        log_file = f'v == "" ? v : {to.own_paths.redirection("v")}'
        yield from wrap_if_set(build.attribute("build_log_file"), log_file)
        # The label gives the image a different id from any image that already exists.
        run_label = f'{{ "{RUN_LABEL}" = "{to.run_id}" }}'
        label = build.attribute("label")
        yield from build.setting(
            "label", f"merge({operand(label)}, {run_label})" if label else run_label
        )


def _cut_off_builds(configuration: Configuration, to: Confinement) -> Configuration:
    def splices(block: Block) -> Iterator[Splice]:
        builds = block.nested("build") if block.address.startswith("docker_image.") else []
        addresses = configuration.addresses_of(block) if builds else []
        if to.cut_off and not to.cut_off.permissions.allows("network", *addresses):
            for build in builds:
                yield from build.setting("network_mode", '"none"')
                yield from wrap_if_set(build.attribute("cache_to"), "[]")

    # An older provider has no such attribute, so the plan guard refuses its RUN steps.
    has_attribute = Version(to.versions.get(DOCKER, "0")) >= _FIRST_WITH_BUILD_NETWORK
    return configuration.with_blocks_edited(splices) if has_attribute else configuration


def _confine_references(container: Block, to: Confinement) -> Iterator[Splice]:
    for name in NAMESPACE_MODES:
        yield from _confine_namespace(container.attribute(name), to)
    # Only provider 2 has these two attributes. A link is NAME or NAME:ALIAS.
    networks = f"[for v in v : {_prefixed(to, _NOT_A_NETWORK_NAME)}]"
    yield from wrap_if_set(container.attribute("networks"), networks)
    with_alias = '[for v in v : replace(v, "/^([^:]+)$/", "$1:$1")]'
    yield from wrap_if_set(
        container.attribute("links"), f"[for v in {with_alias} : {_prefixed(to)}]"
    )
    for network in container.nested("networks_advanced"):
        yield from _add_run_prefix(network.attribute("name"), to, _NOT_A_NETWORK_NAME)
    for volume in container.nested("volumes"):
        yield from _add_run_prefix(volume.attribute("volume_name"), to, _NOT_A_VOLUME_NAME)
        yield from _add_run_prefix(volume.attribute("from_container"), to, _ID)
    for mount in container.nested("mounts"):
        yield from _add_run_prefix(mount.attribute("source"), to, _NOT_A_VOLUME_NAME)


def _confine_namespace(mode: Attribute | None, to: Confinement) -> Iterator[Splice]:
    if not mode or not _is_renamed(mode):
        return
    other_value = _prefixed(to, _NOT_A_NETWORK_NAME) if mode.name == "network_mode" else "v"
    if mode.literal and not mode.literal.startswith("container:"):
        yield from wrap_if_set(mode, other_value)
    else:
        is_own = f'can(regex("^container:({to.run_id}-|{_ID})", v))'
        renamed = f'replace({other_value}, "/^container:/", "container:{to.run_id}-")'
        yield from wrap_if_set(mode, f"{is_own} ? v : {renamed}")


def _add_run_prefix(name: Attribute | None, to: Confinement, unless: str = "$") -> Iterator[Splice]:
    if _is_renamed(name):
        yield from wrap_if_set(name, _prefixed(to, unless))


def _prefixed(to: Confinement, unless: str = "$") -> str:
    return f'can(regex("^({to.run_id}-|$|{unless})", v)) ? v : format("{to.run_id}-%s", v)'


def _is_renamed(name: Attribute | None) -> bool:
    """Whether the lab must add the run's id to this name.

    False if the name is not set, already starts with the run's id, or refers to a Docker resource
    of the configuration.
    """
    return name is not None and not (
        name.value.startswith(_CONTAINS_RUN_ID) or _OWN_REFERENCE.fullmatch(name.value)
    )
