"""One package for each kind of host. A new one is registered here."""

from collections.abc import Sequence

from lab.forecast.platform import Platform
from lab.forecast.platforms.docker import DockerPlatform

PLATFORMS: Sequence[Platform] = (DockerPlatform(),)
