"""From a plan to the fate of every path in what it replaces or deletes."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from lab.drivers.docker.archives import Unreadable
from lab.drivers.parallel import on_each
from lab.forecast import container, diffs, rescue, snapshots
from lab.forecast.blueprint import Mount
from lab.forecast.container import Doomed
from lab.forecast.rehearsal import Rehearsal
from lab.forecast.site import Site
from lab.model.errors import InputError, shown
from lab.model.events import Working
from lab.model.fates import HostForecast, PathFate
from lab.model.plan import Change, Plan
from lab.model.plural import counted

# All that these hold is in the configuration or the state.
_WITHOUT_DATA = (
    "docker_image",
    "docker_network",
    "local_*",
    "null_resource",
    "terraform_data",
    "tls_*",
)
_VOLUME_TOP = "/volume"


@dataclass
class Forecaster:
    site: Site
    root: Path
    rehearsal: Rehearsal | None = None
    save_to: Path | None = None
    with_diffs: bool = False
    warnings: list[str] = field(default_factory=list)

    def forecast(self, plan: Plan) -> list[HostForecast]:
        self.site.secrets.learn(plan.secrets)
        ending = [change for change in plan.changes if change.action in ("replace", "delete")]
        containers = [(c, self._details(c)) for c in ending if c.type == "docker_container"]
        listener, subject = (
            self.site.toolchain.listener,
            f"Reading {counted(len(containers), 'container')}",
        )
        if containers:
            listener(Working(subject))
        examined = on_each(containers, lambda found: self._examine(*found, plan))
        if containers:
            listener(Working(subject, "done"))
        replaced = [d for d in examined if isinstance(d, Doomed) and d.successor]
        if self.rehearsal and replaced:
            listener(Working(subject := f"Rehearsing {shown(self.rehearsal.playbook)}"))
            self.warnings += self.rehearsal.run(self.site, replaced)
            listener(Working(subject, "done"))
        self.warnings += [
            f"{change.address} is stopped. That alone can make Terraform replace it: "
            "start it, and forecast again."
            for change, details in containers
            if not details["State"]["Running"] and {"ports", "must_run"} & {*change.because}
        ]
        mounts = {
            mount.source: f"{doomed.name}:{mount.path}"
            for doomed in examined
            if isinstance(doomed, Doomed)
            for mount in doomed.now.mounts
            if mount.source
        }
        return [
            *(self._container(d) if isinstance(d, Doomed) else d for d in examined),
            *(self._volume(change, mounts) for change in ending if change.type == "docker_volume"),
            *(
                _host(
                    c,
                    inspected=False,
                    may_hold_data=not any(fnmatchcase(c.type, t) for t in _WITHOUT_DATA),
                )
                for c in ending
                if c.type not in ("docker_container", "docker_volume")
            ),
        ]

    def _details(self, change: Change) -> dict[str, Any]:
        if details := self.site.engine.inspect("container", change.before["id"]):
            return details
        raise InputError(
            f"{change.address} is not on the engine at {self.site.engine.address}. "
            "Either the plan is stale, or DOCKER_HOST must name the engine that it is for."
        )

    def _examine(
        self, change: Change, details: dict[str, Any], plan: Plan
    ) -> Doomed | HostForecast:
        try:
            return container.examine(self.site, change, details, plan, self.root)
        except Unreadable as error:
            return self._unreadable(change, error)

    def _unreadable(self, change: Change, error: Unreadable) -> HostForecast:
        self.warnings.append(f"{change.address} could not be read, and may have vanished: {error}")
        files = [PathFate.of("/", "unknown", f"it could not be read: {error}")]
        return _host(change, name=change.before.get("name"), inspected=False, files=files)

    def _container(self, doomed: Doomed) -> HostForecast:
        fates = doomed.fates()
        if self.with_diffs:
            diffs.add_diffs(self.site, doomed, fates)
        saved = self.save_to and rescue.save(
            self.site, doomed.now, fates, self.save_to, doomed.name
        )
        return _host(
            doomed.change,
            name=doomed.name,
            inspected=True,
            rehearsed=bool(doomed.played),
            files=fates,
            saved=saved and shown(saved),
        )

    def _volume(self, change: Change, mounts: Mapping[str, str]) -> HostForecast:
        name = change.before["name"]
        # Mounting a volume that is not there would create it.
        if not self.site.engine.inspect("volume", name):
            return self._unreadable(change, Unreadable(f"there is no volume {name}"))
        reader = self.site.stand_ins.onto_volume(name, _VOLUME_TOP)
        snapshot = snapshots.Snapshot(reader, mounts=[Mount("volume", name, _VOLUME_TOP)])
        try:
            snapshots.read_into(snapshot, self.site, _VOLUME_TOP)
        except Unreadable as error:
            return self._unreadable(change, error)
        fates = [
            PathFate.of(
                path.removeprefix(_VOLUME_TOP), "lost", "the apply destroys the volume", entry
            )
            for path, entry in sorted(snapshot.disk.items())
            if path != _VOLUME_TOP
        ]
        saved = self.save_to and rescue.save(
            self.site, snapshot, fates, self.save_to, f"volume.{name}", _VOLUME_TOP
        )
        return _host(
            change,
            name=name,
            mounted_at=mounts.get(name),
            inspected=True,
            files=fates,
            saved=saved and shown(saved),
        )


def _host(change: Change, **found: Any) -> HostForecast:
    return HostForecast(
        address=change.address,
        action=change.action,
        because=change.because,
        reason=change.reason,
        **found,
    )
