"""The parts of a generated configuration. The generator edits these objects in place."""

from dataclasses import dataclass, field

# Each pair has a folder on the host, which starts with these files.
HOST_FILES = (
    "site/index.html",
    "site/page.html",
    "site/app.conf",
    "site/docs/notes.txt",
    "site/sub/seed.txt",
    "store/seed.txt",
    "store/docs/notes.txt",
    "backing/seed.txt",
    "conf/single.conf",
)
SINGLE_FILE = "conf/single.conf"
# A volume that exists before the first apply has these files, so that a subpath can be mounted.
EXISTING_VOLUME_FILES = ("one/seed.txt", "one/docs/notes.txt", "two/seed.txt")


@dataclass
class Volume:
    # "named", "unnamed", "tmpfs" and "bind" are resources; "literal" and "existing" are not.
    kind: str
    name: str
    revision: int = 1

    @property
    def declared(self):
        return self.kind not in ("literal", "existing")


@dataclass
class Mount:
    # "volume", "anonymous", "bind", "file", "tmpfs" or "from_container".
    kind: str
    target: str = ""
    # The key of a volume or a container, or a path in the pair's folder on the host.
    source: str = ""
    # "volumes" or "mounts". A tmpfs that is not a `mounts` block goes in the `tmpfs` map.
    block: str = "volumes"
    read_only: bool = False
    source_slash: bool = False
    target_slash: bool = False
    no_copy: bool = False
    subpath: str | None = None


@dataclass
class Upload:
    path: str
    text: str
    # "content", "content_base64", "source", "hashed_source", "computed" or "computed_path".
    form: str = "content"
    executable: bool = False


@dataclass
class Container:
    label: str
    name: str
    image: str
    # "id", "name", "resource" or "data".
    image_form: str
    # Whether the container has its own image tag, which can be moved to another image.
    own_tag: bool = False
    mounts: list[Mount] = field(default_factory=list)
    uploads: list[Upload] = field(default_factory=list)
    settings: dict = field(default_factory=dict)
    revision: int = 1
    counted: bool = False
    create_before_destroy: bool = False
    moved_from: str | None = None


@dataclass
class Configuration:
    containers: dict[str, Container] = field(default_factory=dict)
    volumes: dict[str, Volume] = field(default_factory=dict)
    # The text of each local_file, by its path in the pair's folder on the host.
    local_files: dict[str, str] = field(default_factory=dict)
    # The input of a terraform_data that does nothing.
    note: str | None = None
    # The file on the host that a local-exec provisioner writes.
    provisioned: str | None = None
    # If set, the containers depend on a terraform_data that is replaced when this changes.
    gate: int | None = None


@dataclass(frozen=True)
class Tools:
    """Pairs can share a root module only if these settings are the same."""

    provider: str
    saved_plan: bool


@dataclass
class Pair:
    seed: int
    number: int
    tools: Tools
    in_module: bool
    first: Configuration
    second: Configuration
    # A description of each difference between the two configurations.
    changes: list[str] = field(default_factory=list)
    # The keys of the containers that are stopped before the plan.
    stopped: list[str] = field(default_factory=list)

    @property
    def label(self):
        return f"p{self.number}"

    @property
    def needs_own_batch(self):
        """A provisioner or an unknown upload path makes the whole plan's forecast uncertain."""
        forms = [upload.form for c in self.second.containers.values() for upload in c.uploads]
        return bool(self.second.provisioned) or "computed_path" in forms
