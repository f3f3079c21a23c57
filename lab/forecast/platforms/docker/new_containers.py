"""The containers that the apply creates, as the engine would lay them out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from lab.core.errors import ToolError
from lab.core.filesystem import Listing
from lab.drivers.docker.images import Images
from lab.drivers.docker.inspection import Container, Inspector, MountPoint, Program
from lab.drivers.docker.stand_ins import NEVER_STARTED, StandIns
from lab.forecast.judging import ALL_FATES, Doubt
from lab.forecast.platforms.docker.attributes import not_understood
from lab.forecast.platforms.docker.disks import Layout
from lab.forecast.platforms.docker.local_files import LocalFiles
from lab.forecast.platforms.docker.new_image import new_image
from lab.forecast.platforms.docker.reader import Reader
from lab.forecast.platforms.docker.specs import ContainerSpec, DeclaredMount
from lab.forecast.platforms.docker.storage import Mount
from lab.forecast.platforms.docker.volumes import Volumes, anonymous
from lab.terraform.plan import Change


@dataclass(frozen=True)
class NewContainer:
    spec: ContainerSpec
    layout: Layout
    # The image's id. None if it is not on this engine, or is not known yet.
    image: str | None = None
    # With the image's entrypoint, command and folder filled in.
    program: Program = field(default_factory=Program)
    doubts: Sequence[Doubt] = ()
    # The container that it replaces.
    predecessor: Container | None = None

    @property
    def address(self) -> str:
        return self.spec.change.address

    @property
    def is_job(self) -> bool:
        """Whether its command is meant to end. Some set must_run to false for a service too."""
        return self.spec.is_job and not (self.predecessor and self.predecessor.is_running)


class NewContainerReader:
    def __init__(
        self,
        reader: Reader,
        stand_ins: StandIns,
        volumes: Volumes,
        local_files: LocalFiles,
        root: Path,
    ) -> None:
        self._reader = reader
        self._stand_ins = stand_ins
        self._volumes = volumes
        self._local_files = local_files
        self._root = root
        self._inspector = Inspector(reader.context.engine)

    def read(
        self, spec: ContainerSpec, predecessor: Container | None, earlier: Sequence[NewContainer]
    ) -> NewContainer:
        """`earlier` has the new containers whose mounts this one may take over."""
        uploads = spec.uploads(
            lambda upload: self._local_files.content_after(self._root / upload["source"])
        )
        doubts, planned = _doubts(spec, self._reader.context.engine.architecture), spec.program
        try:
            wanted = new_image(spec.change, spec.plan)
            image = (
                Images(self._reader.context.engine).identify(wanted.name) if wanted.name else None
            )
            if image and not wanted.is_sure:
                doubts.append(
                    Doubt(f"the plan does not say for sure that the image is {wanted.name}")
                )
            declared = [_chosen_source(mount, predecessor) for mount in spec.mounts]
            own = [self._volumes.mount_after(mount, spec.change.address) for mount in declared]
            taken = {m.path: m for donor in spec.donors for m in self._mounts_of(donor, earlier)}
            # An anonymous volume gives way to a mount at the same path, and the others win.
            given = [m for m, d in zip(own, declared, strict=True) if not _is_anonymous(d)]
            mounts = list((taken | {mount.path: mount for mount in given}).values())
            unnamed = [mount.target for mount in declared if _is_anonymous(mount)]
            preview, mounts = self._preview(spec, image, mounts, unnamed)
            listing = (self._reader.image(image) if image else None) or Listing()
        except ToolError as error:
            why = self._reader.context.describe_failure(error)
            doubts = [Doubt(f"Docker cannot lay out the new container: {why}", ALL_FATES)]
            return NewContainer(spec, Layout(uploads=uploads), None, planned, doubts, predecessor)
        layout = Layout(listing, mounts, uploads, preview.program.working_dir, planned.init)
        program = replace(
            preview.program, environment=preview.program.environment + planned.environment
        )
        return NewContainer(spec, layout, image, program, doubts, predecessor)

    def _preview(
        self,
        spec: ContainerSpec,
        image: str | None,
        mounts: Sequence[Mount],
        unnamed: Sequence[str],
    ) -> tuple[Container, list[Mount]]:
        """Create the container on substitutes for its storage, and see what it mounts."""
        substitutes = {self._stand_ins.new_name(): mount for mount in mounts}
        points = [
            MountPoint("volume" if mount.storage else "tmpfs", name, mount.path)
            for name, mount in substitutes.items()
        ]
        planned = spec.program
        program = Program(planned.entrypoint, planned.command, working_dir=planned.working_dir)
        if not (image or program.words):
            program = replace(program, entrypoint=NEVER_STARTED.entrypoint)
        made = self._stand_ins.container(
            image or self._stand_ins.empty_image(), program, points, unnamed
        )
        if not (preview := self._inspector.container(made)):
            raise ToolError("its preview has vanished")

        def real(point: MountPoint) -> Mount:
            if point.type == "tmpfs":
                return Mount(point.target, None)
            if point.source in substitutes:
                return replace(substitutes[point.source], path=point.target)
            storage = anonymous(f"{spec.change.address}:{point.target}")
            return Mount(point.target, storage, copies_image=True)

        return preview, [real(point) for point in preview.mounts]

    def _mounts_of(
        self, donor: str | Change | None, earlier: Sequence[NewContainer]
    ) -> list[Mount]:
        name, _, mode = donor.partition(":") if isinstance(donor, str) else ("", "", "")
        new = next((n for n in earlier if is_donor(n.spec, donor)), None)
        if new:
            mounts = new.layout.mounts
        elif name and (existing := self._inspector.container(name)):
            mounts = [self._volumes.mount_now(point) for point in existing.mounts]
        elif name:
            raise ToolError(f"there is no container {name} to take volumes from")
        else:
            mounts = []
        return [
            replace(mount, copies_image=False, read_only=mount.read_only or mode == "ro")
            for mount in mounts
            if mount.storage
        ]


def is_donor(spec: ContainerSpec, donor: str | Change | None) -> bool:
    return donor is spec.change or (isinstance(donor, str) and donor.partition(":")[0] == spec.name)


def _is_anonymous(mount: DeclaredMount) -> bool:
    """One that Docker fills from the image, as it does those that the image itself declares."""
    return mount.source == "" and mount.copies_image and not mount.driver_options


def _chosen_source(mount: DeclaredMount, predecessor: Container | None) -> DeclaredMount:
    """Of a volume and a folder in one block, the provider chooses as it did for the old one."""
    if not mount.other_source:
        return mount
    old: Mapping[str, str] = {p.target: p.type for p in (predecessor.mounts if predecessor else ())}
    if old.get(mount.target) == "bind":
        return replace(mount, type="bind", source=mount.other_source, copies_image=False)
    return mount if mount.target in old else replace(mount, source=None)


def _doubts(spec: ContainerSpec, architecture: str) -> list[Doubt]:
    unclear = not_understood(spec.change)
    platform = (spec.change.after.get("platform") or "").split("/")
    if platform[1:2] not in ([], [architecture]):
        unclear.append("platform")
    found = [Doubt(spec.unknown_placement, ALL_FATES)] if spec.unknown_placement else []
    if unclear:
        found.append(
            Doubt(f"the lab does not know what {', '.join(unclear)} does to files", ALL_FATES)
        )
    return found
