"""Runs a rehearsal: a trial of the start-up and the playbook on temporary copies of the new hosts.

The copies are called stand-ins. Their files are read after the start-up, and again after the
playbook.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Protocol, TypeVar

from lab.core.errors import InputError, ToolError, display_path
from lab.core.messages import shortened
from lab.forecast.context import ForecastContext
from lab.forecast.files.judging import PLAYBOOK, STARTUP
from lab.forecast.options import RehearsalRequest
from lab.forecast.user_ansible.playbook import UserPlaybook

Observation_co = TypeVar("Observation_co", covariant=True)

_FAILED = "the rehearsal failed"
_ENDED_EARLY = "a failure on another host ended the playbook early"


class Rehearsal(Protocol[Observation_co]):
    """Runs a stand-in (a temporary copy) of each host that the apply will create.

    A stand-in is identified by the address of its Terraform resource.
    """

    @property
    def hosts(self) -> Mapping[str, str]:
        """The name of each host, by its address."""

    def start(self) -> Mapping[str, str]:
        """Start the stand-ins and wait for their start-up. Returns the failures, by address."""

    @property
    def unfinished(self) -> Mapping[str, str]:
        """Why a stand-in that started may write more after the real apply, by address."""

    def match(self, name: str, variables: Mapping[str, Any]) -> tuple[str, dict[str, str]] | None:
        """Find the stand-in for an inventory host. Returns None if there is none.

        The result is the resource address, and the Ansible variables that connect to the stand-in.
        """

    def observe(self) -> Observation_co:
        """Read the files that the stand-ins have at this moment."""


@dataclass(frozen=True)
class RehearsalResult(Generic[Observation_co]):
    # The name of each stage, and the stand-ins' files after that stage.
    stages: Sequence[tuple[str, Observation_co]] = ()
    # The addresses of the hosts whose rehearsal did not fail.
    addresses: Collection[str] = ()
    # Why a host's rehearsal failed or was cut short, by address.
    failures: Mapping[str, str] = field(default_factory=dict)
    incomplete: Mapping[str, str] = field(default_factory=dict)
    warnings: Sequence[str] = ()
    is_default: bool = True
    # The error that each failed rehearsal ended with, by address.
    errors: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class _PlaybookOutcome:
    # The error messages, by resource address.
    failures: Mapping[str, str] = field(default_factory=dict)
    warnings: Sequence[str] = ()
    ran: bool = False
    ended_early: bool = False


def rehearse(
    context: ForecastContext, rehearsal: Rehearsal[Observation_co], request: RehearsalRequest
) -> RehearsalResult[Observation_co]:
    names, stages, play = rehearsal.hosts, [], _PlaybookOutcome()
    failures: dict[str, str] = {}
    hide = context.secrets.hide
    try:
        with context.stage("Rehearsing the start-up"):
            failures |= rehearsal.start()
            stages.append((STARTUP, rehearsal.observe()))
        if request.playbook and (started := names.keys() - failures.keys()):
            with context.stage(f"Rehearsing {display_path(request.playbook.file)}"):
                play = _run_playbook(context, rehearsal, request.playbook, started)
                stages += [(PLAYBOOK, rehearsal.observe())] if play.ran else []
    except InputError as error:
        raise InputError(context.secrets.hide_in_message(str(error))) from None
    except ToolError as error:
        failures = dict.fromkeys(names, context.describe_failure(error)) | failures
    failures |= play.failures
    warnings = [
        f"The rehearsal failed on {hide(names.get(address, address))}: {_indented(why)}"
        for address, why in failures.items()
    ]
    if failures and not request.with_network:
        warnings[-1] += (
            "\n  The rehearsal ran without a network. If it needs one, pass --rehearse --network."
        )
    finished = names.keys() - failures.keys()
    return RehearsalResult(
        stages,
        finished,
        dict.fromkeys(failures, _FAILED),
        {
            **rehearsal.unfinished,
            **dict.fromkeys(finished if play.ended_early else (), _ENDED_EARLY),
        },
        [*play.warnings, *warnings],
        request.is_default,
        failures,
    )


def _run_playbook(
    context: ForecastContext,
    rehearsal: Rehearsal[object],
    playbook: UserPlaybook,
    started: Collection[str],
) -> _PlaybookOutcome:
    matched = {
        name: found
        for name, variables in playbook.inventory_hosts(context).items()
        if (found := rehearsal.match(name, variables))
    }
    addresses = {name: address for name, (address, _) in matched.items()}
    warnings = [
        f"The playbook was not rehearsed on {context.secrets.hide(name)}, "
        "which is not in the inventory."
        for address, name in rehearsal.hosts.items()
        if address in started and address not in addresses.values()
    ]
    if not {*addresses.values()} & {*started}:
        return _PlaybookOutcome(warnings=warnings)
    played = playbook.play(context, {name: variables for name, (_, variables) in matched.items()})
    log = context.log("rehearsal")
    failures = {
        addresses.get(
            name, name
        ): f"{shortened(context.secrets.hide(why))}\nAnsible's output: {display_path(log.file)}"
        for name, result in played.hosts.items()
        if (why := result.failure or result.unreachable)
    }
    if failures:
        log.write(f"ansible-playbook {display_path(playbook.file)}", played.output)
    reached = {addresses.get(name) for name in played.hosts}
    warnings += [
        f"{display_path(playbook.file)} ran no task on {context.secrets.hide(name)}. "
        "Check the playbook's `hosts:` lines, and any --tags or --skip-tags."
        for address, name in rehearsal.hosts.items()
        if address in addresses.values() and address not in reached and not played.ended_early
    ]
    return _PlaybookOutcome(failures, warnings, ran=True, ended_early=played.ended_early)


def _indented(text: str) -> str:
    return "\n  ".join(text.splitlines())
