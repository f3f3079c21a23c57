"""The reasons why a path that the lab could read may still be forecast as `unknown`. Pure."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from lab.core.filesystem import is_within
from lab.forecast.judging import ALL_FATES, SAFE_FATES, Doubt
from lab.forecast.platforms.docker.affected_resources import AffectedResources
from lab.forecast.platforms.docker.container_filesystem import ContainerFilesystem
from lab.forecast.platforms.docker.new_containers import NewContainer
from lab.forecast.platforms.docker.startup_writes import may_write_to
from lab.forecast.platforms.docker.storage import Mount
from lab.forecast.rehearsal import RehearsalResult

_NO_IMAGE = "the new image is not on the engine yet"


@dataclass(frozen=True)
class UnknownCauses:
    affected: AffectedResources
    rehearsed: RehearsalResult[object]
    # Why another part of the plan, such as a provisioner, could change any file that survives.
    plan_wide_doubt: str | None = None

    def for_container(self, new: NewContainer) -> list[Doubt]:
        """The doubts that apply to every path of a new container."""
        found = list(new.doubts)
        if failure := self.rehearsed.failures.get(new.address):
            found.append(Doubt(failure, ALL_FATES))
        elif why := self.rehearsed.incomplete.get(new.address):
            found.append(Doubt(why))
        if names := new.spec.unknown_settings:
            why = f"the rehearsal had to guess values known only after apply: {', '.join(names)}"
            found.append(Doubt(why, frozenset({"restored"})))
        for path, why in self.affected.local_files.doubts.items():
            if any(m.storage and is_within(path, m.storage.host_path) for m in new.layout.mounts):
                found.append(Doubt(why, frozenset({"restored"})))
        return found

    def for_path(
        self, filesystem: ContainerFilesystem, new: NewContainer | None, path: str
    ) -> Iterator[Doubt]:
        """The doubts about one path. `filesystem` is what the container sees after the apply."""
        mount = filesystem.mount_of(path)
        if mount and mount.storage and mount.storage.unknown_reason:
            yield Doubt(mount.storage.unknown_reason, ALL_FATES)
        if new and not new.image:
            yield from self._for_missing_image(filesystem, mount, path)
        yield from self.for_host_path(filesystem.host_path_of(path))

    def for_host_path(self, host_path: str | None) -> Iterator[Doubt]:
        for root, doubt in self._by_host_path:
            if host_path is not None and is_within(host_path, root):
                yield doubt
        if self.plan_wide_doubt:
            yield Doubt(self.plan_wide_doubt)

    def mounts_with_unseen_writes(self, new: NewContainer) -> Iterator[tuple[Mount, str]]:
        """Each mount where the lab cannot tell what a new container writes, and the reason why."""
        name, rehearsed = new.spec.name or new.address, self.rehearsed
        problem = rehearsed.failures.get(new.address) or rehearsed.incomplete.get(new.address)
        if {"command", "entrypoint"} & {*new.spec.unknown_settings}:
            problem = problem or "its command is not known before the apply"
        # For a container on a user-defined network, trust the rehearsal only if it ran with
        # --network. Without that option, the temporary container may have waited for the other
        # containers and never written anything.
        is_rehearsed = new.address in rehearsed.addresses and (
            rehearsed.had_network or not new.spec.has_user_defined_network
        )
        old = new.predecessor.config if new.predecessor else None
        for mount in self.affected.simulation.creations[new.address].mounts:
            if not mount.storage or mount.read_only or not new.spec.starts:
                continue
            if problem:
                yield mount, f"{name} can write here, and {problem}"
            elif not is_rehearsed and (
                new.is_job or may_write_to(new.config, new.layout.uploads, old, mount.path)
            ):
                options = (
                    "--rehearse --network" if new.spec.has_user_defined_network else "--rehearse"
                )
                yield mount, f"the command of {name} may write here; {options} shows what it does"

    def _for_missing_image(
        self, filesystem: ContainerFilesystem, mount: Mount | None, path: str
    ) -> Iterator[Doubt]:
        if not mount or (mount.copies_image and self._starts_empty(mount)):
            yield Doubt(f"it is lost unless the new image has it, and {_NO_IMAGE}", ALL_FATES)
            return
        # A VOLUME can hide a folder inside a mount, but not a file at the top level of the mount.
        entry, relative = filesystem.get(path), path[len(mount.path) :]
        if relative.count("/") > 1 or (relative and entry and entry.kind == "directory"):
            yield Doubt(f"a VOLUME of the new image could hide this path, and {_NO_IMAGE}")

    def _starts_empty(self, mount: Mount) -> bool:
        storage, before = mount.storage, self.affected.before
        return bool(storage and (not storage.exists or before.is_empty(storage.host_path)))

    @cached_property
    def _by_host_path(self) -> Sequence[tuple[str, Doubt]]:
        erasures: Mapping[str, Doubt] = {
            root: Doubt(
                f"{erasure.reason}, unless a new container starts on the volume first", ALL_FATES
            )
            for root, erasure in self.affected.erasures.items()
            if not erasure.is_certain
        }
        writers = [
            (mount.storage.host_path, Doubt(why, SAFE_FATES))
            for new in self.affected.new
            for mount, why in self.mounts_with_unseen_writes(new)
            if mount.storage
        ]
        maybe_shared = [
            (path, Doubt(why, ALL_FATES)) for path, why in self.affected.local_files.doubts.items()
        ]
        return [*erasures.items(), *maybe_shared, *writers]


def doubts_for_unlisted_mount(new: NewContainer | None) -> list[Doubt]:
    if new and not new.image:
        return [Doubt(f"a VOLUME of the new image could hide part of this mount, and {_NO_IMAGE}")]
    return []
