"""What a playbook did on each host."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from lab.core.errors import Location


@dataclass
class HostResult:
    changed: list[str] = field(default_factory=list)
    # The tasks in `changed` that have no_log, so that `diff` lacks what they changed.
    hidden_changes: list[str] = field(default_factory=list)
    diff: str = ""
    failure: str | None = None
    # The part of `failure` that is Ansible's own text.
    failure_cause: str | None = None
    failed_task: str | None = None
    # The tasks whose failure the playbook ignored or rescued.
    handled_failures: list[str] = field(default_factory=list)
    unreachable: str | None = None
    # The first task for which Ansible could not reach the host.
    unreached_task: str | None = None


@dataclass(frozen=True)
class PlaybookResult:
    hosts: Mapping[str, HostResult]
    # The host patterns of the plays for which the inventory has no host.
    unmatched: Sequence[str]
    output: str
    # Whether a failure ended the playbook for all hosts.
    ended_early: bool = False
    # What each blocked task would have done outside the run's hosts, and where the task is.
    blocked: Sequence[tuple[str, Location]] = ()
    # None unless the lab has waited for Ansible to exit, which takes longer than its recap.
    exit_code: int | None = None
    # The host patterns of the plays that Ansible skipped only because of --limit.
    limited_out: Sequence[str] = ()

    @property
    def skipped_plays(self) -> list[str]:
        return [*self.unmatched, *self.limited_out]
