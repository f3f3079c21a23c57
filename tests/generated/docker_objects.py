"""The Docker objects of one batch: finding them, reading their storage, and removing them."""

from contextlib import contextmanager, suppress

from docker.errors import NotFound
from docker.types import Mount

from tests.generated import images
from tests.generated.configuration import EXISTING_VOLUME_FILES
from tests.generated.observing import observe

# The key for the batch's folder on the host, in dictionaries that are keyed by volume name.
HOST = "host"


class BatchObjects:
    def __init__(self, api, names):
        self._api, self._names = api, names
        self._label = f"{images.LABEL}={names.batch}"
        # Anonymous and undeclared volumes have no label, so their names are noted when seen.
        self._volumes = set()
        self._tags = set()

    def containers(self):
        """The `docker inspect` data of each container, by name."""
        listed = self._api.containers(all=True, filters={"label": self._label})
        found = [self._api.inspect_container(container["Id"]) for container in listed]
        for container in found:
            container["Mounts"].sort(key=lambda mount: mount["Destination"])
            self._volumes |= volumes_of(container)
        return {container["Name"].lstrip("/"): container for container in found}

    def volumes(self):
        """Docker's details of each volume, by name."""
        return {
            volume["Name"]: volume
            for volume in self._api.volumes()["Volumes"] or []
            if volume["Name"] in self._volumes
            or volume["Name"].startswith(f"{self._names.batch}-")
            or (volume["Labels"] or {}).get(images.LABEL) == self._names.batch
        }

    def tag(self, variant, name):
        self._tags.add(name)
        self._api.tag(self._names.image_ids[variant], *name.split(":"), force=True)

    def create_filled_volumes(self, volumes):
        files = {
            f"/storage/{volume}/{path}": f"{path}\n".encode()
            for volume in volumes
            for path in EXISTING_VOLUME_FILES
        }
        if files:
            with self._reader(volumes) as reader:
                self._api.put_archive(reader, "/", images.archive(files))

    @contextmanager
    def storage_reader(self, volumes):
        """A running container that has the volumes and the host's folder under /storage."""
        with self._reader(volumes) as reader:
            self._api.start(reader)
            yield reader

    def read_storage(self, reader):
        view = observe(self._api, reader)
        points = [point for point in view.mounts if point.startswith("/storage/")]
        return {point.removeprefix("/storage/"): view.below(point) for point in points}

    @contextmanager
    def _reader(self, volumes):
        mounts = [Mount(f"/storage/{name}", name, no_copy=True) for name in volumes]
        mounts.append(Mount(f"/storage/{HOST}", str(self._names.folder / "host"), type="bind"))
        reader = self._api.create_container(
            self._names.image_ids["plain"],
            host_config=self._api.create_host_config(mounts=mounts, network_mode="none"),
        )["Id"]
        try:
            yield reader
        finally:
            self._api.remove_container(reader, force=True)

    def remove(self):
        for container in self.containers().values():
            with suppress(NotFound):
                self._api.remove_container(container["Id"], force=True)
        for name in self.volumes():
            with suppress(NotFound):
                self._api.remove_volume(name)
        for name in self._tags:
            self._api.remove_image(name)


def volumes_of(container):
    return {mount["Name"] for mount in container["Mounts"] if mount["Type"] == "volume"}


def all_objects(api):
    """Each object on the engine, by kind and id, with its entry in Docker's listing."""
    return {
        **{("container", found["Id"]): found for found in api.containers(all=True)},
        **{("volume", found["Name"]): found for found in api.volumes()["Volumes"] or []},
        **{("network", found["Id"]): found for found in api.networks()},
        **{("image", found["Id"]): found for found in _images(api)},
    }


def _images(api):
    # With the containerd store, listing fails if another program removes an image meanwhile.
    for _ in range(5):
        with suppress(NotFound):
            return api.images()
    return api.images()
