"""Containers, volumes and networks that a run makes through Docker itself, all with its label."""

import io
import posixpath
import secrets
import tarfile
from collections.abc import Mapping
from typing import Any

from lab.drivers.docker.engine import Engine, docker_errors
from lab.model.hosts import RUN_LABEL


class StandIns:
    def __init__(self, engine: Engine, run_id: str) -> None:
        self._api = engine.api
        self._run_id = run_id
        self._labels = {RUN_LABEL: run_id}

    @docker_errors()
    def container(self, image: str, host: Mapping[str, Any], **settings: Any) -> str:
        """Create one, and do not start it. It has no network unless `host` names one."""
        host_config = self._api.create_host_config(**{"network_mode": "none", **host})
        made = self._api.create_container(
            image, name=self._name(), labels=self._labels, host_config=host_config, **settings
        )
        return str(made["Id"])

    def of_image(self, image: str) -> str:
        return self.container(image, {}, entrypoint=["never-started"])

    @docker_errors()
    def onto_volume(self, volume: str, path: str) -> str:
        """An empty container through which a volume can be read."""
        name = self._name()
        self._api.import_image_from_data(_tar({}), repository=name, tag="empty")
        mount = {"Type": "volume", "Source": volume, "Target": path, "ReadOnly": True}
        return self.container(f"{name}:empty", {"mounts": [mount]}, entrypoint=["never-started"])

    @docker_errors()
    def volume(self) -> str:
        return str(self._api.create_volume(self._name(), labels=self._labels)["Name"])

    @docker_errors()
    def network(self) -> str:
        return str(self._api.create_network(self._name(), labels=self._labels)["Id"])

    @docker_errors()
    def copy(self, source: str, destination: str, path: str) -> None:
        """Copy a path from one container to the same place in another."""
        chunks, _ = self._api.get_archive(source, path)
        self._api.put_archive(destination, posixpath.dirname(path), chunks)

    @docker_errors()
    def upload(self, container: str, files: Mapping[str, tuple[bytes, int]]) -> None:
        self._api.put_archive(container, "/", _tar(files))

    def _name(self) -> str:
        return f"{self._run_id}-{secrets.token_hex(4)}"


def _tar(files: Mapping[str, tuple[bytes, int]]) -> bytes:
    with tarfile.open(fileobj=(buffer := io.BytesIO()), mode="w", encoding="utf-8") as archive:
        for path, (content, mode) in files.items():
            member = tarfile.TarInfo(path.lstrip("/"))
            member.size, member.mode = len(content), mode
            archive.addfile(member, io.BytesIO(content))
    return buffer.getvalue()
