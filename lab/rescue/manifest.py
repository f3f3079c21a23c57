"""rescue.json: what a rescue folder holds, where it came from, and where it goes back to."""

import json
from datetime import datetime
from pathlib import Path
from typing import Literal

from pydantic import JsonValue

from lab.core.errors import InputError, display_path
from lab.rescue.index import Action
from lab.results.records import Record

MANIFEST = "rescue.json"
FORMAT = 1

HostKind = Literal["container", "volume", "machine"]


class Identity(Record):
    """What tells the saved object from a later one of the same name."""

    id: str | None = None
    """A container's full id, a volume's name, or a machine's id in the state."""
    created: str | None = None
    """A volume's CreatedAt. On Docker 20.10, it moves with each change to the volume's root."""
    containers: tuple[str, ...] = ()
    """The containers that mounted a volume. It cannot be replaced while one of them exists."""
    facts: dict[str, JsonValue] = {}  # noqa: RUF012
    """What only one kind of host has, such as a machine's hardware ids."""

    def is_same_object(self, other: "Identity") -> bool:
        shares_container = not set(self.containers).isdisjoint(other.containers)
        is_alike = (self.id, self.facts) == (other.id, other.facts)
        return is_alike and (self.created == other.created or shares_container)


class Successor(Record):
    """What the plan says about the object that takes the saved one's place."""

    address: str
    name: str | None = None
    """None if only the apply decides the name. The state then has it, under `address`."""
    is_same_object: bool = False
    """True if the object survives, and the apply only overwrites some of its files."""
    facts: dict[str, JsonValue] = {}  # noqa: RUF012


class Database(Record):
    """Files that are restored together, while their program is stopped, or not at all."""

    kind: str
    """SQLite, PostgreSQL, or a name in databases.yml."""
    path: str
    """The main file, or the data folder. Each of its rows in the index has this as `database`."""
    roots: tuple[str, ...]
    """A restore removes whatever is at or under these paths and is not put back."""
    action: Action = "put-back"
    """Unless this is put-back, the whole database stays as it is if `path` exists."""
    method: str = ""
    """How the copy was made."""
    problem: str | None = None
    """Why the copy cannot be restored. A restore must then fail, and say this."""


class Archive(Record):
    file: str
    sha256: str
    members: int
    kind: HostKind
    saved_from: str
    target: str | None = None
    """The successor's name, if the plan has it. For a machine, the name in the inventory."""
    is_duplicate: bool = False
    """True if a container's archive has these files too. Only a request by name restores it."""
    on_request: tuple[str, ...] = ()
    """The members that the apply is expected to write too."""

    # Only a machine's archive has these.
    counts: dict[str, int] = {}  # noqa: RUF012
    lists: dict[str, str] = {}  # noqa: RUF012
    changed: tuple[str, ...] = ()
    packages: tuple[str, ...] = ()
    account_files: tuple[str, ...] = ()
    owners: tuple[str, ...] = ()
    mount_points: tuple[str, ...] = ()

    # Rescues from before the index lack the rest.
    index: str | None = None
    index_sha256: str | None = None
    saved_at: datetime | None = None
    """When the copy began. What was written later may be missing."""
    plan: str | None = None
    root: str | None = None
    """The root module's absolute path."""
    workspace: str | None = None
    """The value of TF_WORKSPACE, if it was set."""
    address: str | None = None
    old: Identity | None = None
    successor: Successor | None = None
    """None if the apply deletes the object, and nothing takes its place."""
    inventory_hosts: tuple[str, ...] = ()
    """The names that the recorded inventory has for this host."""
    databases: tuple[Database, ...] = ()
    deleted: tuple[str, ...] = ()
    """The paths that had been deleted on the old host, and that the new one has again."""
    notes: tuple[str, ...] = ()
    """What the archive lacks, such as attributes that the engine does not give."""


class RecordedAnsible(Record):
    """The Ansible options of the forecast, without any secret. All paths are absolute."""

    folder: str
    """The folder in which the forecast ran."""
    project_folder: str
    inventories: tuple[str, ...]
    playbook: str | None = None
    settings_file: str | None = None
    tags: tuple[str, ...] = ()
    skipped_tags: tuple[str, ...] = ()
    variable_files: tuple[str, ...] = ()
    literal_variables: tuple[str, ...] = ()
    """The names of the extra variables that were on the command line. Ask for them again."""
    vault_ids: tuple[str, ...] = ()
    """Each is LABEL@FILE or FILE."""
    vault_prompts: tuple[str, ...] = ()
    """The labels of the Vault passwords that were typed. Ask for them again."""


class Unfinished(Record):
    """An object that a save has set out to copy, and has not copied yet."""

    root: str
    address: str
    old: Identity


class Manifest(Record):
    format: int = FORMAT
    archives: tuple[Archive, ...] = ()
    """Those of containers and volumes."""
    machines: tuple[Archive, ...] = ()
    engine: str | None = None
    """The address of a remote engine. None stands for a local one."""
    saved_at: datetime | None = None
    ansible: RecordedAnsible | None = None
    is_complete: bool = True
    """False while the save runs, and after it failed. The archives that are listed are whole."""
    failures: tuple[str, ...] = ()
    unfinished: tuple[Unfinished, ...] = ()
    leftovers: tuple[str, ...] = ()
    """Files in the folder that the save made, and that its next run may remove."""

    @property
    def all_archives(self) -> tuple[Archive, ...]:
        return (*self.archives, *self.machines)


def read_manifest(folder: Path) -> Manifest:
    shown = display_path(file := folder / MANIFEST)
    try:
        # Pydantic's own parser refuses the lone surrogates that stand for bytes in a file's name.
        fields = json.loads(file.read_bytes())
        if fields["format"] != FORMAT:
            raise InputError(f"{shown} is from a newer release of the lab. Upgrade the lab.")
        manifest = Manifest.model_validate(fields)
    except (FileNotFoundError, NotADirectoryError):
        raise InputError(
            f"there is no {shown}. Name a folder that `lab forecast --save` has filled."
        ) from None
    except OSError as error:
        raise InputError(f"cannot read {shown}: {error.strerror}.") from None
    except (ValueError, KeyError, TypeError):
        raise InputError(f"{shown} is damaged. Unpack the archives beside it with tar.") from None
    names = (n for a in manifest.all_archives for n in (a.file, a.index, *a.lists.values()) if n)
    if outside := [name for name in (*names, *manifest.leftovers) if Path(name).name != name]:
        raise InputError(f"{shown} is damaged: {outside[0]} is not a file in its folder.")
    return manifest
