"""The kinds of host that the forecast supports, one package each. Register a new one here."""

from collections.abc import Sequence

from lab.forecast.platform import Platform
from lab.forecast.platforms.docker import DockerPlatform
from lab.forecast.platforms.machine import MachinePlatform

PLATFORMS: Sequence[Platform] = (DockerPlatform(), MachinePlatform())
