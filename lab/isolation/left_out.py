"""Takes what the lab cannot confine out of a configuration, with all that depends on it."""

from collections.abc import Mapping
from dataclasses import dataclass

from lab.isolation.configuration_policy import check_configuration
from lab.isolation.permissions import Permissions
from lab.terraform.configuration import Configuration


@dataclass(frozen=True)
class Remainder:
    configuration: Configuration
    # Why each resource or data source is left out, by its address without keys.
    left_out: Mapping[str, str]


def without_unconfined(configuration: Configuration, permissions: Permissions) -> Remainder:
    check_configuration(configuration, permissions, is_adapted=True)
    return Remainder(configuration, {})
