"""What a save needs to know about a container or a volume, beyond the fates of its files."""

from collections.abc import Callable
from functools import partial

from lab.drivers.docker.engine import docker_errors
from lab.drivers.docker.inspection import Container
from lab.forecast.containers.reading.file_content import DockerFileSource
from lab.forecast.containers.reading.live_files import LiveDockerFiles
from lab.forecast.containers.reading.new_containers import NewContainer
from lab.forecast.containers.simulation.generated_etc_files import hand_made_hosts
from lab.forecast.examination import RescueDetails
from lab.rescue.manifest import Identity, Successor
from lab.rescue.policy import Evidence
from lab.terraform.plan import Change

_NO_ATTRIBUTES = (
    "Docker gives file capabilities, but no ACLs or other extended attributes, so those were not "
    "saved. The lab can read them only as root on the engine's own machine."
)


def of_container(
    source: DockerFileSource,
    container: Container,
    new: NewContainer | None,
    evidence: Callable[[str], Evidence],
    inventory_hosts: list[str],
) -> RescueDetails:
    successor = None
    if new:
        successor = Successor(
            address=new.address,
            name=new.spec.name,
            is_same_object=new.is_restart,
            facts={"image": new.image} if new.image else {},
        )
    return RescueDetails(
        Identity(id=container.id),
        successor,
        LiveDockerFiles(source),
        evidence,
        inventory_hosts,
        partial(hand_made_hosts, container=container, host=source.reader.host),
        _notes(source),
    )


def of_overwritten_files(source: DockerFileSource, change: Change, name: str) -> RescueDetails:
    """For a container whose mounted files `change` overwrites. It may not exist yet."""
    found = source.reader.context.engine.inspect("container", name)

    def evidence(path: str) -> Evidence:
        return Evidence(writer=change.address, survives=True)

    return RescueDetails(
        Identity(id=found["Id"] if found else None, facts={"name": name}),
        Successor(address=change.address, name=name, is_same_object=True),
        LiveDockerFiles(source),
        evidence,
        notes=_notes(source),
    )


def of_restarted(source: DockerFileSource, change: Change, container: Container) -> RescueDetails:
    return RescueDetails(
        Identity(id=container.id),
        Successor(address=change.address, name=container.name, is_same_object=True),
        LiveDockerFiles(source),
        lambda path: Evidence(),
        hand_made_hosts=partial(hand_made_hosts, container=container, host=source.reader.host),
    )


@docker_errors()
def of_volume(source: DockerFileSource, change: Change, *, survives: bool) -> RescueDetails:
    engine, name = source.reader.context.engine, change.before["name"]
    users = engine.api.containers(all=True, filters={"volume": name})
    old = Identity(
        id=name,
        created=(engine.inspect("volume", name) or {}).get("CreatedAt"),
        containers=tuple(sorted(user["Id"] for user in users)),
    )
    successor = Successor(address=change.address, name=change.after.get("name"))
    return RescueDetails(
        old,
        successor if change.creates else None,
        LiveDockerFiles(source),
        lambda path: Evidence(survives=survives),
        notes=_notes(source),
    )


def _notes(source: DockerFileSource) -> list[str]:
    return [] if source.has_all_attributes else [_NO_ATTRIBUTES]
