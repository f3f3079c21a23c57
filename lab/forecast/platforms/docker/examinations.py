"""The verdicts, as the forecast's other stages take them: with the files, and the way back."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial

from lab.drivers.docker.stand_ins import StandIns
from lab.forecast.platform import ExaminedResource, RescueTarget, host_forecast
from lab.forecast.platforms.docker.disks import ContainerDisk
from lab.forecast.platforms.docker.files import ContentSource, DockerFiles, future_content
from lab.forecast.platforms.docker.old_containers import OldContainer
from lab.forecast.platforms.docker.reader import Reader
from lab.forecast.platforms.docker.rehearsal import DockerRehearsal
from lab.forecast.platforms.docker.shared_verdicts import Overwriting, SharedVerdicts
from lab.forecast.platforms.docker.storage import Contents, Storage
from lab.forecast.platforms.docker.verdicts import ContainerVerdict, Evidence, restart_fates
from lab.results.forecast import AT_RISK, PathFate
from lab.terraform.plan import Change, Plan


class Examiner:
    def __init__(
        self,
        plan: Plan,
        evidence: Evidence,
        reader: Reader,
        stand_ins: StandIns,
        rehearsal: DockerRehearsal | None,
    ) -> None:
        self._changes = {c.address: c for c in sorted(plan.changes, key=lambda c: not c.is_deposed)}
        self._evidence = evidence
        self._survey = evidence.survey
        self._reader = reader
        self._rehearsal = rehearsal
        self._container_of_image = cache(stand_ins.container)
        self._containers = [ContainerVerdict(evidence, old) for old in evidence.survey.ending]
        self._shared = SharedVerdicts(evidence, self._containers)

    def examinations(self) -> Iterator[ExaminedResource]:
        yield from map(self._container, self._containers)
        for change, storage in self._survey.volumes:
            yield self._volume(change, storage)
        yield from filter(None, map(self._restarting, self._survey.restarting))
        yield from map(self._overwriting, self._shared.overwritings())
        for change, why in self._survey.unreadable:
            files = [PathFate.of("/", "unknown", f"it could not be read: {why}")]
            name = change.before.get("name")
            yield ExaminedResource(host_forecast(change, name=name, inspected=False, files=files))

    def warnings(self) -> Iterator[str]:
        for old in self._survey.ending:
            if not old.container.is_running and "ports" in old.change.because:
                yield (
                    f"{old.change.address} is stopped. That alone can make Terraform replace it: "
                    "start it, and forecast again."
                )
        for new in self._survey.new:
            if new.predecessor and not new.image and not new.doubts:
                yield (
                    f"The new image of {new.address} is not on the engine yet, or only the apply "
                    "can name it. For a definite answer, pull or build the image first."
                )

    def _container(self, verdict: ContainerVerdict) -> ExaminedResource:
        old, new = verdict.old, verdict.new
        forecast = host_forecast(
            old.change,
            name=old.container.name,
            inspected=True,
            rehearsed=bool(new and new.address in self._evidence.rehearsed.addresses),
            files=verdict.fates(),
        )
        return ExaminedResource(
            forecast,
            DockerFiles(self._reader, verdict.now, old.container, old.own),
            partial(future_content, verdict.stages[-1].lookup, self._content_sources(verdict)),
            RescueTarget("container", new.spec.name if new else None, verdict.is_probably_lost),
        )

    def _restarting(self, old: OldContainer) -> ExaminedResource | None:
        if not (fates := restart_fates(old)):
            return None
        return ExaminedResource(
            host_forecast(old.change, name=old.container.name, inspected=True, files=fates),
            DockerFiles(self._reader, ContainerDisk(old.own.get, (), Contents()), old.container),
            rescue_target=RescueTarget("container", old.container.name, _never),
        )

    def _volume(self, change: Change, storage: Storage) -> ExaminedResource:
        fates = self._shared.of_volume(storage)
        forecast = host_forecast(
            change,
            name=change.before["name"],
            mounted_at=self._shared.mounted_at(storage),
            inspected=True,
            files=fates,
        )
        is_duplicate = all(
            self._shared.is_in_replaced_container(storage.location + fate.exact_path)
            for fate in fates
            if fate.fate in AT_RISK
        )
        return ExaminedResource(
            forecast,
            DockerFiles(self._reader, self._shared.volume_disk(storage)),
            rescue_target=RescueTarget("volume", change.after.get("name"), _never, is_duplicate),
        )

    def _overwriting(self, found: Overwriting) -> ExaminedResource:
        viewer, change = found.viewer, self._changes[found.address]
        after = replace(viewer.now, contents=self._survey.applied.contents)
        sources: list[ContentSource] = [
            self._planned_contents,
            partial(self._in_stand_in, found.address),
        ]
        return ExaminedResource(
            host_forecast(change, name=viewer.name, inspected=True, files=list(found.fates)),
            DockerFiles(self._reader, viewer.now),
            partial(future_content, self._evidence.stages(after)[-1].lookup, sources),
            RescueTarget("container", viewer.name, _never),
        )

    def _content_sources(self, verdict: ContainerVerdict) -> list[ContentSource]:
        """Where the future content of a container's file may be found."""
        new = verdict.new

        def in_image(path: str) -> Iterator[bytes]:
            if new and new.image:
                yield self._reader.small_file(self._container_of_image(new.image), path).content

        def in_mount(path: str) -> Iterator[bytes]:
            mount = verdict.after.mount_of(path)
            if mount and mount.storage and mount.storage.location in self._survey.before.listings:
                yield DockerFiles(self._reader, verdict.after).read(path)

        in_stand_in = partial(self._in_stand_in, new.address if new else "")
        return [self._planned_contents, in_stand_in, in_image, in_mount]

    def _planned_contents(self, path: str) -> Iterator[bytes]:
        yield from (one.content or b"" for new in self._survey.new for one in new.layout.uploads)
        yield from (file.content or b"" for file in self._survey.local_files.written)

    def _in_stand_in(self, address: str, path: str) -> Iterator[bytes]:
        if self._rehearsal and (container := self._rehearsal.container_of(address)):
            yield self._reader.small_file(container, path).content


def _never(path: str) -> bool:
    return False
