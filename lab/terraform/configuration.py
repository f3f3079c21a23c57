"""A Terraform configuration in memory: the text of its root module and of its local modules."""

import json
import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from lab.core.errors import InputError, Location, display_path
from lab.terraform import hcl, json_syntax
from lab.terraform.hcl import Block

SUFFIXES = (".tf", ".tofu")
MOST_FILE_BYTES = 2 << 20
# What confinement adds to a copy.
PROVIDER_FILE = "lifecycle-lab.tf"
SUBNET_FILE = "lifecycle-lab_override.tf"


@dataclass(frozen=True)
class Configuration:
    """Paths are those of the user's own files, which are only ever read. All text is HCL."""

    root: Path
    files: Mapping[Path, bytes]

    @classmethod
    def load(cls, root: Path, data_folder: Path = Path(".terraform")) -> "Configuration":
        root = root.resolve()
        if not (files := _read_module(root)):
            raise InputError(
                f"{display_path(root)} has no .tf file. Name the folder of a root module."
            )
        downloads = _downloads(root, root / data_folder)
        return cls(root, files).with_modules()._with_downloads(root, "", downloads)

    @classmethod
    def in_memory(cls, files: Mapping[str, str]) -> "Configuration":
        """One that the lab writes itself, and so has no folder to copy."""
        root = Path(os.devnull, "lab")
        return cls(root, {root / name: text.encode() for name, text in files.items()})

    def with_file(self, file: Path, text: bytes) -> "Configuration":
        return Configuration(self.root, {**self.files, file: text}).with_modules()

    def without_additions(self) -> "Configuration":
        """Of one that was read from a copy."""
        added = (self.root / PROVIDER_FILE, self.root / SUBNET_FILE)
        return Configuration(self.root, {f: t for f, t in self.files.items() if f not in added})

    def with_modules(self) -> "Configuration":
        """Read the local modules that are called and not yet here."""
        for call in self.blocks("module"):
            folder = local_source(call)
            if folder and folder not in self.folders:
                if not (files := _read_module(folder)):
                    raise InputError(
                        f"there is no module in {display_path(folder)}.", call.location
                    )
                return Configuration(self.root, {**files, **self.files}).with_modules()
        return self

    def _with_downloads(
        self, folder: Path, prefix: str, downloads: Mapping[str, Path]
    ) -> "Configuration":
        """Call the remote modules that `terraform init` has downloaded as if they were local."""
        result = self
        for name in [call.labels[0] for call in self.blocks("module", folder)]:
            if not (inner := downloads.get(prefix + name)):
                continue
            call = next(c for c in result.blocks("module", folder) if c.labels[0] == name)
            if (source := call.attribute("source")) and not local_source(call):
                path = hcl.quoted(f"./{os.path.relpath(inner, folder)}")
                version = call.attribute("version")
                blanked = [hcl.Splice(version.start, version.end, "")] if version else []
                text = hcl.spliced(call.source, [source.assignment(path), *blanked])
                result = result.with_file(call.location.file, text)
            result = result._with_downloads(inner, f"{prefix}{name}.", downloads)
        return result

    @property
    def folders(self) -> set[Path]:
        return {file.parent for file in self.files}

    @property
    def variables(self) -> dict[str, Block]:
        return {block.labels[0]: block for block in self.blocks("variable", self.root)}

    @property
    def module_calls(self) -> list[tuple[str, str]]:
        sources = ((call.address, call.attribute("source")) for call in self.blocks("module"))
        return sorted((address, source.value) for address, source in sources if source)

    @property
    def can_run_twice_at_once(self) -> bool:
        """Confinement does not move a fixed subnet, and Docker gives it out only once."""
        return not any(block.nested("ipam_config") for block in self.blocks("resource"))

    def parsed(self, file: Path) -> Block:
        return hcl.parse(self.files[file], file)

    def blocks(self, kind: str | None = None, folder: Path | None = None) -> Iterator[Block]:
        """Top-level blocks: of one kind or all, in one module or all."""
        for file in sorted(self.files):
            if folder in (None, file.parent):
                for block in self.parsed(file).blocks:
                    if kind is None or (block.name == kind and _is_labelled(block)):
                        yield block

    def find(self, address: str) -> list[Block]:
        """The blocks at an address such as `module.web.docker_container.this`."""
        folder, parts = self.root, address.split(".")
        while parts[0] == "module" and len(parts) > 2:
            calls = [call for call in self.blocks("module", folder) if call.labels[0] == parts[1]]
            if not (inner := next(filter(None, map(local_source, calls)), None)):
                return []
            folder, parts = inner, parts[2:]
        return [block for block in self.blocks(folder=folder) if block.address == ".".join(parts)]

    def addresses(self, folder: Path | None = None, depth: int = 0) -> Iterator[str]:
        for block in self.blocks(folder=folder or self.root):
            yield block.address
            # A module that calls itself is for Terraform to refuse.
            if block.name == "module" and (inner := local_source(block)) and depth < 4:
                yield from (f"{block.address}.{rest}" for rest in self.addresses(inner, depth + 1))


def local_source(call: Block) -> Path | None:
    source = call.attribute("source")
    if source and source.literal and source.literal.startswith(("./", "../")):
        return Path(os.path.normpath(call.location.file.parent / source.literal))
    return None


def _downloads(root: Path, data_folder: Path) -> dict[str, Path]:
    """Each module's folder, by a key such as `app.database`."""
    manifest = data_folder / "modules/modules.json"
    modules = json.loads(manifest.read_bytes())["Modules"] if manifest.exists() else []
    return {module["Key"]: Path(os.path.normpath(root / module["Dir"])) for module in modules}


def _is_labelled(block: Block) -> bool:
    """Blocks that lack their labels are left for Terraform to complain about."""
    needed = {"terraform": 0, "locals": 0, "import": 0, "resource": 2, "data": 2}
    return len(block.labels) >= needed.get(block.name, 1)


def module_files(folder: Path) -> list[Path]:
    """The files in a folder that Terraform or OpenTofu reads as code."""
    return [file for file in sorted(folder.glob("[!.]*")) if is_code(file) and file.is_file()]


def is_code(file: Path) -> bool:
    return file.name.removesuffix(".json").endswith(SUFFIXES)


def _read_module(folder: Path) -> dict[Path, bytes]:
    files = {}
    for file in module_files(folder):
        if file.stat().st_size > MOST_FILE_BYTES:
            raise InputError(f"this is over {MOST_FILE_BYTES >> 20} MB. Split it.", Location(file))
        text = file.read_bytes()
        files[file] = json_syntax.as_hcl(text, file) if file.suffix == ".json" else text
    return files
