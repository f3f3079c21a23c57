"""Docker images: pull, build, save, load, and remove the ones that a run built."""

import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import requests
from docker import auth
from docker.credentials import StoreError
from docker.errors import APIError, DockerException, NotFound

from lab.core.errors import ToolError, Unavailable
from lab.drivers.docker import compatibility
from lab.drivers.docker.engine import Engine, docker_errors

# A callback that is called frequently with a short progress message. It may raise an exception to
# stop the work.
Watcher = Callable[[str], None]

_REGISTRY_TIMEOUT_SECONDS = 6
_BUILD_STEP = re.compile(r"step (\d+)/(\d+)", re.IGNORECASE)
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")


class Images:
    def __init__(self, engine: Engine) -> None:
        self._api = engine.api
        self._engine = engine

    @docker_errors()
    def identify(self, name: str) -> str | None:
        """Return the image's id, or None if the engine does not have the image."""
        try:
            return str(self._api.inspect_image(name)["Id"])
        except NotFound:
            return None

    def has(self, name: str) -> bool:
        return self.identify(name) is not None

    @docker_errors()
    def pull(self, name: str, watch: Watcher) -> None:
        login = _login(name)
        try:
            # First check that the registry answers. If a firewall drops the packets, a pull takes
            # minutes to fail.
            if compatibility.can_ask_registry(self._engine.identity):
                with self._engine.short_lived_client(_REGISTRY_TIMEOUT_SECONDS) as client:
                    client.inspect_distribution(name, auth_config=login)
            _follow(
                self._api.pull(name, stream=True, decode=True, auth_config=login),
                f"pulling {name}",
                watch,
            )
        except (DockerException, requests.RequestException, _StreamFailed) as error:
            raise Unavailable(f"Docker could not pull {name}") from error

    @docker_errors()
    def build(self, context: Path, tag: str, arguments: Mapping[str, str], watch: Watcher) -> None:
        # Set a dummy registry login, because the SDK runs every credential helper if it has no
        # login. The build needs no real one: the base image is already local.
        self._api._auth_configs = auth.AuthConfig({"auths": {"none.invalid": {}}})
        messages = self._api.build(
            str(context), tag=tag, buildargs=dict(arguments), rm=True, forcerm=True, decode=True
        )
        _follow(messages, "building", watch)

    @docker_errors()
    def tag(self, image: str, name: str) -> None:
        repository, _, tag = name.rpartition(":")
        self._api.tag(image, repository, tag)

    @docker_errors()
    def untag(self, name: str) -> None:
        with suppress(NotFound):
            self._api.remove_image(name)

    @docker_errors()
    def save(self, name: str, file: Path, watch: Watcher) -> None:
        with file.open("wb") as archive:
            for chunk in self._api.get_image(name):
                archive.write(chunk)
                watch(f"saving, {archive.tell() >> 20} MB")

    @docker_errors()
    def load(self, file: Path, watch: Watcher) -> None:
        with file.open("rb") as archive:
            _follow(self._api.load_image(archive), "loading it from the cache", watch)

    @docker_errors()
    def remove_built(self, run_id: str, since: float) -> None:
        """Remove the images that a run built, with the layers that did not exist before it."""
        for image in self._api.images(all=True):
            tags = [tag for tag in image.get("RepoTags") or [] if tag.startswith(f"{run_id}-")]
            for tag in tags:
                self._api.remove_image(tag, noprune=True)
            if tags:
                self._remove_layers(image.get("ParentId", ""), since)

    def _remove_layers(self, layer: str, since: float) -> None:
        # Stop at the first layer that another image uses, which Docker refuses to remove.
        with suppress(APIError):
            while layer:
                details = self._api.inspect_image(layer)
                if details.get("RepoTags") or compatibility.image_creation_time(details) < since:
                    return
                self._api.remove_image(layer, noprune=True)
                layer = details.get("Parent", "")


class _StreamFailed(ToolError):
    """A pull, build or load failed. Docker reports this in the response body, after HTTP 200."""


def _login(image: str) -> dict[str, Any]:
    """Return the user's login for the image's registry, or {} if there is none.

    Errors are ignored, because uninstalling Docker Desktop leaves a broken credential helper.
    """
    with suppress(DockerException, StoreError):
        return auth.load_config().resolve_authconfig(auth.resolve_repository_name(image)[0]) or {}
    return {}


def _follow(messages: Iterable[dict[str, Any]], activity: str, watch: Watcher) -> None:
    """Read Docker's response stream to its end, and report the progress to `watch`.

    If the stream reports an error, raise it together with Docker's last lines of output.
    """
    lines: list[str] = []
    step = ""
    for message in messages:
        if error := message.get("errorDetail", {}).get("message") or message.get("error"):
            raise _StreamFailed("\n  ".join([f"Docker failed: {error}", *lines[-5:]]))
        output = _COLOUR_CODE.sub("", message.get("stream") or message.get("status") or "")
        lines += output.strip().splitlines()
        if found := _BUILD_STEP.match(output):
            step = f", step {found[1]} of {found[2]}"
        watch(activity + step)
