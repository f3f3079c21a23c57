"""An archive's index: a line of JSON for each saved path, in the archive's order.

A line has the fields of `SavedPath`, without those that have their default value.
"""

import base64
import json
import tarfile
from dataclasses import MISSING, dataclass, field, fields
from typing import Literal, NamedTuple

# put-back: the saved version replaces whatever the new host has.
# keep-both: if the new host has another version, that stays, and the difference is shown.
#   If it has none, the saved version is put back.
# put-back-if-missing: the same, but the difference is of no interest and may be secret.
# leave-out: the path is never restored.
Action = Literal["put-back", "keep-both", "put-back-if-missing", "leave-out"]
PathType = Literal["file", "directory", "link", "fifo", "character-device", "block-device"]

ATTRIBUTE_PREFIX = "SCHILY.xattr."
_TYPES: dict[bytes, PathType] = {
    tarfile.DIRTYPE: "directory",
    tarfile.SYMTYPE: "link",
    tarfile.FIFOTYPE: "fifo",
    tarfile.CHRTYPE: "character-device",
    tarfile.BLKTYPE: "block-device",
}


class Decision(NamedTuple):
    action: Action
    reason: str


@dataclass(slots=True, kw_only=True)
class SavedPath:
    # Absolute, and in a volume from the volume's root, which is "/". Bytes that are not UTF-8 are
    # surrogates, as in os.fsdecode.
    path: str
    # The name in the archive.
    member: str
    type: PathType
    mode: int
    uid: int
    gid: int
    # Only a machine's paths have their owner's names, which then go before the numbers.
    user: str = ""
    group: str = ""
    mtime: int = 0
    size: int = 0
    sha256: str = ""
    # The target of a symbolic link.
    target: str = ""
    # For a hard link: the earlier path whose member has the content. Size and hash are the file's.
    same_file_as: str = ""
    # The extended attributes, which include ACLs and capabilities. The values are in Base64.
    attributes: dict[str, str] = field(default_factory=dict)
    # The `path` of the database that this belongs to.
    database: str = ""
    action: Action
    reason: str
    # For a container's /etc/hosts: the lines that Docker did not write.
    lines: list[str] = field(default_factory=list)
    # For a path that is left out: what the user can do instead. It may have several lines.
    advice: str = ""

    @classmethod
    def of(cls, path: str, member: tarfile.TarInfo, sha256: str, decision: Decision) -> "SavedPath":
        return cls(
            path=path,
            member=member.name,
            type=_TYPES.get(member.type, "file"),
            mode=member.mode & 0o7777,
            uid=member.uid,
            gid=member.gid,
            user=member.uname,
            group=member.gname,
            mtime=int(member.mtime),
            size=member.size,
            sha256=sha256 if member.isreg() else "",
            target=member.linkname if member.issym() else "",
            same_file_as=f"/{member.linkname}" if member.islnk() else "",
            attributes=attributes_of(member),
            action=decision.action,
            reason=decision.reason,
        )

    @classmethod
    def parse(cls, line: bytes) -> "SavedPath":
        return cls(**{name: value for name, value in json.loads(line).items() if name in _FIELDS})

    def as_line(self) -> bytes:
        given = {
            name: value
            for name, is_required in _FIELDS.items()
            if (value := getattr(self, name)) or is_required
        }
        return json.dumps(given).encode() + b"\n"


_FIELDS = {f.name: f.default is MISSING and f.default_factory is MISSING for f in fields(SavedPath)}


def attributes_of(member: tarfile.TarInfo) -> dict[str, str]:
    """A member's extended attributes, in the form of `SavedPath.attributes`."""
    return {
        key.removeprefix(ATTRIBUTE_PREFIX): base64.b64encode(
            value.encode(errors="surrogateescape")
        ).decode()
        for key, value in member.pax_headers.items()
        if key.startswith(ATTRIBUTE_PREFIX)
    }
