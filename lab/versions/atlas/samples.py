"""The values that `lab atlas` tries for each attribute.

A provider's schema gives types but not formats, so some attributes need an example value here.
The examples are only inputs: every verdict is measured.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Expression:
    """An HCL expression, written to the configuration without quoting."""

    text: str


# A value that is unknown until the apply. Providers cannot validate it, but do plan it as a change.
UNKNOWN = Expression("jsondecode(timestamp())")

_BY_TYPE: dict[str, list[Any]] = {
    "string": ["lab-a", "lab-b"],
    "number": [2, 3],
    "bool": [True, False],
}
_ONE_OF = re.compile(r"expected (?:\S*\.)?(\w+)(?:\.\d+)? to be one of \[(.*?)\]", re.IGNORECASE)
_FRAMEWORK_ONE_OF = re.compile(
    r"Attribute (?:\S*\.)?(\w+)\S* value must be one of: \[(.*?)\]", re.IGNORECASE
)
_DEVICE_LIMITS = [f"device_{way}_{unit}" for way in ("read", "write") for unit in ("bps", "iops")]
_DURATIONS = ["7s", "9s"]
_ADDRESSES = ["192.0.2.7", "192.0.2.9"]

# Attribute values without which a plan fails, in addition to those that the schema requires.
BASE_VALUES: dict[str, dict[str, Any]] = {
    "aws_instance": {"ami": "ami-760aaa0f", "instance_type": "t3.micro"},
    "docker_container": {"name": "lab", "image": "lab"},
}

_EXAMPLES: dict[str, dict[str, list[Any]]] = {
    "aws_instance": {
        "ami": ["ami-760aaa0f", "ami-1e749f67"],
        "instance_type": ["t3.micro", "t3.small"],
    },
    "docker_container": {
        "cgroupns_mode": ["private", "host"],
        "cpu_period": [50000],
        "cpu_quota": [50000],
        "cpu_set": ["0"],
        "cpu_shares": [512],
        "cpus": ["0.5"],
        "devices.host_path": ["/dev/null", "/dev/zero"],
        "devices.container_path": ["/dev/lab"],
        "devices.permissions": ["r"],
        "dns": _ADDRESSES,
        "gpus": ["all"],
        "healthcheck.interval": _DURATIONS,
        "healthcheck.start_interval": _DURATIONS,
        "healthcheck.start_period": _DURATIONS,
        "healthcheck.timeout": _DURATIONS,
        "healthcheck.test": [["CMD", "true"], ["CMD", "echo"]],
        "host.ip": _ADDRESSES,
        "memory": [256],
        "memory_reservation": [128],
        "memory_swap": [1024],
        "mounts.target": ["/lab-a", "/lab-b"],
        "mounts.type": ["volume", "tmpfs"],
        "platform": ["linux/amd64"],
        "mounts.bind_options.propagation": ["rprivate"],
        "restart": ["always"],
        "tmpfs": [{"/lab": "rw"}],
        **{f"{limit}.path": ["/dev/null", "/dev/zero"] for limit in _DEVICE_LIMITS},
        "stop_signal": ["SIGINT"],
        "upload.file": ["/lab-a", "/lab-b"],
        "upload.permissions": ["0600"],
        "volumes.host_path": ["/lab"],
    },
}

# For each attribute, the other attributes to set when trying it. Without those, Docker rejects the
# container or the apply never ends.
PREREQUISITES: dict[str, dict[str, dict[str, Any]]] = {
    "docker_container": {
        "attach": {"command": ["true"], "must_run": False},
        "max_retry_count": {"restart": "on-failure"},
        "memory": {"memory": 128, "memory_swap": 512},
        "memory_swap": {"memory": 128, "memory_swap": 512},
        "mounts.bind_options": {"type": "bind", "source": Expression("abspath(path.module)")},
        "mounts.read_only": {"source": "lab"},
        # Do not start a container that has a device limit: Docker would need a real block device.
        **{limit: {"start": False, "must_run": False} for limit in _DEVICE_LIMITS},
        "start": {"must_run": False},
        "wait": {"healthcheck": [{"test": ["CMD", "true"], "interval": "1s"}]},
    }
}


@dataclass
class SampleValues:
    resource: str
    # The valid values that the provider has listed in its error messages, by attribute name.
    _valid_values: dict[str, list[str]] = field(default_factory=dict)

    def learn(self, error_message: str) -> bool:
        """Remember the valid values that an error message lists. Return whether they are new."""
        found = _ONE_OF.search(error_message) or _FRAMEWORK_ONE_OF.search(error_message)
        choices = re.findall(r'[^\s",]+', found[2]) if found else []
        if not (found and choices) or found[1] in self._valid_values:
            return False
        self._valid_values[found[1]] = choices[:3]
        return True

    def values(self, path: str, attribute: Mapping[str, Any]) -> list[Any]:
        if "type" not in attribute:
            return []
        examples = _EXAMPLES.get(self.resource, {}).get(path) or self._valid_values.get(
            path.rpartition(".")[2]
        )
        return _of_type(attribute["type"], examples)


def _of_type(kind: Any, examples: list[Any] | None) -> list[Any]:
    if examples and isinstance(examples[0], list | dict):
        return examples
    if isinstance(kind, str):
        return examples or _BY_TYPE.get(kind, _BY_TYPE["string"])
    if kind[0] in ("list", "set"):
        return [[value] for value in _of_type(kind[1], examples)]
    if kind[0] == "map":
        return [{"lab": value} for value in _of_type(kind[1], examples)]
    return []
