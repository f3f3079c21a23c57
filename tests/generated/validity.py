"""Corrects a random pair so that Docker and Terraform can apply it."""

from tests.generated.images import IMAGES


def correct(configuration):
    source_containers = {
        mount.source
        for container in configuration.containers.values()
        for mount in container.mounts
        if mount.kind == "from_container"
    }
    for key, container in configuration.containers.items():
        image = IMAGES[container.image]
        # Docker refuses two mounts at one path, and two uploads to one path have no order.
        container.mounts = list({image.resolve(m.target): m for m in container.mounts}.values())
        container.uploads = list({image.resolve(u.path): u for u in container.uploads}.values())
        if _mounts_through_absolute_link(configuration, container, image):
            container.uploads = []
        if container.uploads:
            container.settings.pop("read_only", None)
        if container.settings.get("rm"):
            container.settings.pop("restart", None)
        for mount in container.mounts:
            if key in source_containers or _is_written_at_start(container, mount):
                mount.read_only = False
            # from_container fails with "no such volume" on a tmpfs that is a `mounts` block.
            if key in source_containers and mount.kind == "tmpfs":
                mount.block = "volumes"


def _mounts_through_absolute_link(configuration, container, image):
    """Engine 28 runs such a container, but refuses to copy any file into it."""
    uses_from_container = any(mount.kind == "from_container" for mount in container.mounts)
    owners = configuration.containers.values() if uses_from_container else [container]
    links = tuple(f"{link}/" for link, target in image.links.items() if target.startswith("/"))
    return any(f"{mount.target}/".startswith(links) for owner in owners for mount in owner.mounts)


def _is_written_at_start(container, mount):
    """Docker cannot upload, or make a mount point or a working folder, in a read-only mount."""
    image = IMAGES[container.image]
    paths = [
        *image.volumes,
        image.workdir or "",
        container.settings.get("working_dir", ""),
        *(upload.path for upload in container.uploads),
        *(other.target for other in container.mounts),
    ]
    inside = f"{image.resolve(mount.target)}/"
    uses_from_container = any(other.kind == "from_container" for other in container.mounts)
    return uses_from_container or any(image.resolve(path).startswith(inside) for path in paths)


def destroyed_volumes(pair):
    return {k for k, volume in pair.first.volumes.items() if pair.second.volumes.get(k) != volume}


def release_destroyed_volumes(pair):
    """Docker cannot remove a volume that is in use, so replace every container that uses it."""
    in_use = destroyed_volumes(pair)
    for key, container in pair.first.containers.items():
        if any(mount.source in in_use for mount in container.mounts):
            # A later container may mount the volume through this one, with from_container.
            in_use.add(key)
            if key in pair.second.containers:
                pair.second.containers[key].revision += 1


def can_create_before_destroy(pair):
    """create_before_destroy spreads to dependencies, whose old and new names would collide."""
    only_web = list(pair.first.containers) == list(pair.second.containers) == ["web"]
    others = destroyed_volumes(pair) or pair.first.gate or pair.first.local_files
    return only_web and not others


def can_stop(pair, key):
    """Stopping removes a container that has `rm`, and empties a tmpfs before any apply does."""
    containers = pair.first.containers
    has_tmpfs = any(volume.kind == "tmpfs" for volume in pair.first.volumes.values()) or any(
        mount.kind == "tmpfs" for container in containers.values() for mount in container.mounts
    )
    # Providers before version 4 delete a stopped container when they plan.
    survives_plan = pair.tools.provider.startswith("4.")
    return survives_plan and not has_tmpfs and not containers[key].settings.get("rm")
