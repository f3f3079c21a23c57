"""The kinds of host that the forecast supports, one package each. Register a new one here."""

from collections.abc import Sequence

from lab.forecast.platform import Platform
from lab.forecast.platforms.docker import DockerPlatform

PLATFORMS: Sequence[Platform] = (DockerPlatform(),)
