"""Everything that changes during a run. Pausing a lesson saves this one object."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from ipaddress import IPv4Network
from pathlib import Path
from typing import Any

from lab.core.secrets import Secrets
from lab.hosts.host import Host
from lab.isolation.network.memory import CutOffMemory
from lab.isolation.old_names import OldNames
from lab.results.records import StepRecord
from lab.terraform.configuration import Configuration
from lab.terraform.plan import Plan
from lab.terraform.state import State
from lab.workspace.configuration.copy import WorkingCopy
from lab.workspace.folder import RunFolder


@dataclass(frozen=True)
class SavedPlan:
    plan: Plan
    file: Path
    # What `terraform plan` printed.
    text: str = field(default="", repr=False)


@dataclass(frozen=True)
class Checkpoint:
    """Terraform's state and the hosts, as they were after a step that has an id."""

    state: State
    hosts: Mapping[str, Host]


@dataclass
class RunState:
    """The data of a run that changes from step to step.

    It is saved as JSON when a lesson is paused, so no field may hold a process, socket or client.
    """

    # The user's code with the edits so far. The rewritten code that Terraform runs is in `copy`.
    configuration: Configuration
    copy: WorkingCopy
    # The version in use, by provider source.
    provider_versions: dict[str, str] = field(default_factory=dict)
    variables: dict[str, Any] = field(default_factory=dict, repr=False)
    # Each fixed host port in the configuration, and the free port that replaces it.
    moved_ports: dict[int, int] = field(default_factory=dict)
    # The subnet assigned to each docker_network resource, by resource name.
    subnets: dict[str, IPv4Network] = field(default_factory=dict)
    # The original names that must keep working after the lab renames the Docker objects. None if an
    # older version of the lab started the run.
    old_names: OldNames | None = None
    cut_off: CutOffMemory = field(default_factory=CutOffMemory)
    # Whether the run's containers were created with a network. None if an older version of the lab
    # started the run.
    has_network: bool | None = None
    secrets: Secrets = field(default_factory=Secrets)
    records: list[StepRecord] = field(default_factory=list)
    # Checkpoints and saved plans are both stored by step id.
    checkpoints: dict[str, Checkpoint] = field(default_factory=dict)
    saved_plans: dict[str, SavedPlan] = field(default_factory=dict)
    # The ids of the containers that a `docker` step has acted on, and may have stopped.
    acted_on: set[str] = field(default_factory=set)

    @classmethod
    def initial(
        cls, configuration: Configuration, folder: RunFolder, later: Configuration | None = None
    ) -> "RunState":
        """`later` is code to which the run is going to switch."""
        copy = WorkingCopy.for_configuration(configuration, folder.copy, later=later)
        return cls(configuration, copy, old_names=OldNames())
