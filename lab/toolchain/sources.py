"""The download sources. Each lists a program's versions, and gives a package's URL and hash."""

import os
from collections.abc import Awaitable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Protocol, TypeVar
from urllib.parse import urljoin

from lab.core.errors import Unavailable
from lab.core.stop import POLL_SECONDS, Stop
from lab.terraform.pins import REGISTRIES, TOOLS, Pin, short_name
from lab.toolchain.download import PLATFORM, Package, http_get

RELEASES = {
    "terraform": "https://releases.hashicorp.com/terraform/{version}/",
    "tofu": "https://github.com/opentofu/opentofu/releases/download/v{version}/",
}

_INDEX_TIMEOUT_SECONDS = 120

Result = TypeVar("Result")


class PackageSource(Protocol):
    def versions(self, name: str) -> set[str]: ...

    def package(self, pin: Pin) -> Package: ...


class Registry:
    """Providers, through Terraform's provider registry protocol."""

    def __init__(self, tool: str) -> None:
        self._base_url = os.environ.get("LAB_REGISTRY") or f"https://{REGISTRIES[tool]}"
        self._api: str | Unavailable | None = None

    def versions(self, name: str) -> set[str]:
        with self._rejecting_malformed_responses():
            return {
                entry["version"]
                for entry in http_get(self._url(f"{name}/versions")).json()["versions"]
                if PLATFORM in (f"{p['os']}_{p['arch']}" for p in entry["platforms"])
            }

    def package(self, pin: Pin) -> Package:
        with self._rejecting_malformed_responses():
            url = self._url(f"{pin.name}/{pin.version}/download/{PLATFORM.replace('_', '/')}")
            answer = http_get(url).json()
            return Package(urljoin(url, answer["download_url"]), answer["shasum"])

    def _url(self, path: str) -> str:
        if self._api is None:
            discovery = urljoin(self._base_url, "/.well-known/terraform.json")
            try:
                self._api = urljoin(discovery, http_get(discovery).json()["providers.v1"])
            except Unavailable as error:
                # Remember the failure, so that each further provider does not wait for a timeout.
                self._api = error
        if isinstance(self._api, Unavailable):
            raise self._api
        return f"{self._api.rstrip('/')}/{path}"

    @contextmanager
    def _rejecting_malformed_responses(self) -> Iterator[None]:
        try:
            yield
        except (ValueError, KeyError, TypeError) as error:
            raise Unavailable(
                f"{self._base_url} sent a response that is not valid for a provider registry"
            ) from error


class OfficialReleases:
    """Terraform and OpenTofu, from their official release sites."""

    def versions(self, name: str) -> set[str]:
        raise Unavailable(f"the releases of {name} cannot be listed")

    def package(self, pin: Pin) -> Package:
        stem = RELEASES[pin.name].format(version=pin.version) + f"{pin.name}_{pin.version}"
        url = f"{stem}_{PLATFORM}.zip"
        for line in http_get(f"{stem}_SHA256SUMS").text.splitlines():
            digest, _, file = line.partition("  ")
            if url.endswith(f"/{file}"):
                return Package(url, digest)
        raise Unavailable(f"{pin} has no release for {PLATFORM}")


class CondaForge:
    """conda-forge's own builds of the tools and the common providers."""

    def __init__(self, index_cache: Path, stop: Stop) -> None:
        self._index_cache = index_cache
        self._stop = stop

    def versions(self, name: str) -> set[str]:
        return set(self._packages(name))

    def package(self, pin: Pin) -> Package:
        if found := self._packages(pin.name).get(pin.version):
            return found
        raise Unavailable(f"conda-forge has no {pin} for {PLATFORM}")

    def _packages(self, name: str) -> dict[str, Package]:
        import asyncio

        from rattler import Gateway, Subdir
        from rattler.exceptions import GatewayError

        tool = "opentofu" if name == "tofu" else name
        package = tool if name in TOOLS else f"terraform-provider-{short_name(name)}"
        query = Gateway(self._index_cache).query(
            ["conda-forge"], [Subdir.current()], [package], recursive=False
        )
        try:
            records = [
                record
                for found in asyncio.run(self._wait_unless_stopped(query))
                for record in found
            ]
        except (GatewayError, TimeoutError) as error:
            raise Unavailable("conda-forge does not answer") from error
        return {
            str(record.version): Package(record.url, record.sha256.hex())
            for record in sorted(records, key=lambda record: record.build_number)
            if record.sha256
        }

    async def _wait_unless_stopped(self, query: Awaitable[Result]) -> Result:
        import asyncio

        task = asyncio.ensure_future(asyncio.wait_for(query, _INDEX_TIMEOUT_SECONDS))
        while not task.done():
            self._stop.check()
            await asyncio.wait([task], timeout=POLL_SECONDS)
        return task.result()
