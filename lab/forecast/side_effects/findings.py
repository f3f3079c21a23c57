"""Decides which side effects of an apply, such as provisioners, are findings."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from lab.acceptance.forecast import trusted_by
from lab.forecast.examination import host_forecast
from lab.forecast.side_effects.detection import UNKNOWN_TYPE, SideEffect, SideEffectFinder
from lab.planner.project import UserProject
from lab.results.forecast import MAY_CHANGE, AcceptedBy, HostForecast
from lab.risk.assess import Assessor
from lab.risk.model import Risk

if TYPE_CHECKING:
    from lab.acceptance.accepted_file import AcceptedLoss


@dataclass(frozen=True)
class SideEffects:
    # Each side effect, with the entries of lab-accepted.yml that trust it.
    found: Sequence[tuple[SideEffect, Sequence[AcceptedBy]]]
    # The side effects that can reach any machine or data store, and not only files on this machine.
    reach_other_machines: Sequence[SideEffect]

    @classmethod
    def of(
        cls, assessor: Assessor, project: UserProject, entries: Sequence["AcceptedLoss"]
    ) -> "SideEffects":
        def trusting(effect: SideEffect) -> Sequence[AcceptedBy]:
            change = host_forecast(effect.change, inspected=False)
            return trusted_by(change, effect.is_provisioner, entries)

        finder = SideEffectFinder(assessor.plan, project, assessor.types)
        general, local = list(finder.find()), finder.find_local()
        commands = [effect for effect in general if effect.description != UNKNOWN_TYPE]
        return cls(
            [(effect, trusting(effect)) for effect in (*general, *local)],
            commands if commands and _leaves_data_in_place(assessor) else (),
        )

    @property
    def doubt(self) -> str | None:
        """Why a file that survives the apply may still change."""
        effect = next((effect for effect, trusting in self.found if not trusting), None)
        return f"{MAY_CHANGE}: {effect.change.address} {effect.description}" if effect else None

    def added_to(self, hosts: Sequence[HostForecast], files_survive: bool) -> list[HostForecast]:
        """List each side effect that could harm data which survives the apply."""
        far_reaching = set(map(id, self.reach_other_machines))
        by_address = {
            effect.change.address: (effect, trusting)
            for effect, trusting in self.found
            if files_survive or id(effect) in far_reaching
        }
        listed = {host.address for host in hosts}
        return [
            *(
                _with_effect(host, *by_address[host.address])
                if host.address in by_address
                else host
                for host in hosts
            ),
            *(
                _as_own_row(effect, trusting)
                for address, (effect, trusting) in by_address.items()
                if address not in listed
            ),
        ]


def _leaves_data_in_place(assessor: Assessor) -> bool:
    """Whether any machine, volume or other resource that may hold data survives the apply."""
    return any(
        change.before and not change.destroys and assessor.may_hold_data(change)
        for change in (*assessor.plan.changes, *assessor.plan.left_out)
        if change.action != "read" and not change.type.startswith("docker_")
    )


def _with_effect(
    host: HostForecast,
    effect: SideEffect,
    trusting: Sequence[AcceptedBy],
    is_accepted: bool = False,
) -> HostForecast:
    if trusting:
        used = {found.entry: found for found in (*trusting, *host.accepted_by)}
        return host.model_copy(update={"accepted_by": tuple(used.values())})
    doubt = f"this resource {effect.description}, so data that survives the apply may change"
    return host.model_copy(
        update={
            "doubt": host.doubt or doubt,
            "doubt_is_provisioner": effect.is_provisioner and not host.doubt,
            "may_hold_data": True,
            "risks": (*host.risks, Risk("unknown", "side-effect", doubt, accepted=is_accepted)),
            "accepted": is_accepted,
        }
    )


def _as_own_row(effect: SideEffect, trusting: Sequence[AcceptedBy]) -> HostForecast:
    host = host_forecast(effect.change, inspected=False, accepted_by=tuple(trusting))
    return _with_effect(host, effect, (), is_accepted=bool(trusting))
