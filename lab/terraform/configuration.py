"""A Terraform configuration in memory: the text of its root module and of the modules it calls."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from lab.core.errors import InputError, Location, display_path
from lab.terraform import hcl, json_syntax
from lab.terraform.hcl import Block
from lab.terraform.merged import is_override
from lab.terraform.modules import Download, ModuleCall, installed_modules

SUFFIXES = (".tf", ".tofu")
MAX_FILE_BYTES = 2 << 20
_MAX_MODULE_DEPTH = 16
# The files that lab.isolation.rewriting adds to the run's copy of the configuration.
PROVIDER_FILE = "lifecycle-lab.tf"
OVERRIDE_FILE = "lifecycle-lab_override.tf"
# How the name of lab.isolation.network's file in each module ends, before .tf or .tofu.
CUT_OFF_SUFFIX = "lifecycle-lab-network_override"


@dataclass(frozen=True)
class Configuration:
    """The source code of a configuration. Edits happen in memory, never in the user's files.

    `files` maps each file's original path to its text. The text is always HCL: a .tf.json file is
    converted when it is read. A remote module's files have the paths that `terraform init` would
    give them, and its call is rewritten to that folder.
    """

    root: Path
    files: Mapping[Path, bytes]
    downloads: tuple[Download, ...] = ()

    @classmethod
    def load(cls, root: Path, data_folder: Path = Path(".terraform")) -> "Configuration":
        """Load the code that Terraform would run in this folder, with the installed modules."""
        local = cls.load_local(root)
        installed = installed_modules(local.root, local.root / data_folder)
        return local.with_downloads(lambda call: installed.get(call.key))

    @classmethod
    def load_local(cls, root: Path) -> "Configuration":
        root = root.resolve()
        if not (files := read_module(root)):
            raise InputError(
                f"{display_path(root)} has no .tf file. Name the folder of a root module."
            )
        return cls(root, files).with_modules()

    @classmethod
    def in_memory(cls, files: Mapping[str, str]) -> "Configuration":
        """A configuration that the lab generates. It has no folder on disk to copy."""
        root = Path(os.devnull, "lab")
        return cls(root, {root / name: text.encode() for name, text in files.items()})

    def with_file(self, file: Path, text: bytes) -> "Configuration":
        return replace(self, files={**self.files, file: text}).with_modules()

    def with_blocks_edited(self, edit: Callable[[Block], Iterable[hcl.Splice]]) -> "Configuration":
        """Apply the splices that `edit` returns for each top-level block."""
        files = {
            file: hcl.spliced(text, [s for block in self.parsed(file).blocks for s in edit(block)])
            for file, text in self.files.items()
        }
        return replace(self, files=files)

    def without_confinement_files(self) -> "Configuration":
        """Drop the files that the lab added. Use this after loading a run's copy from disk."""
        added = (self.root / PROVIDER_FILE, self.root / OVERRIDE_FILE)
        own = (f for f in self.files if f not in added and not f.stem.endswith(CUT_OFF_SUFFIX))
        return replace(self, files={file: self.files[file] for file in own})

    def with_modules(self) -> "Configuration":
        """Read the local modules that are called but not loaded yet."""
        for call in self.blocks("module"):
            folder = local_source(call)
            if folder and folder not in self.folders:
                if not (files := read_module(folder, self.stored_at(folder))):
                    raise InputError(
                        f"there is no module in {display_path(folder)}.", call.location
                    )
                return replace(self, files={**files, **self.files}).with_modules()
        return self

    def with_downloads(self, find: Callable[[ModuleCall], Download | None]) -> "Configuration":
        """Read the remote modules that `find` has, and rewrite their calls to local ones."""
        return self._with_downloads(self.root, "", find)

    def _with_downloads(
        self, folder: Path, prefix: str, find: Callable[[ModuleCall], Download | None]
    ) -> "Configuration":
        result = self
        names = dict.fromkeys(call.labels[0] for call in self.blocks("module", folder))
        for name in names if prefix.count(".") < _MAX_MODULE_DEPTH else ():
            calls = [call for call in result.blocks("module", folder) if call.labels[0] == name]
            calls.sort(key=lambda call: is_override(call.location.file))
            if not (sourced := [call for call in calls if call.attribute("source")]):
                continue
            called = local_source(sourced[-1])
            if not called and (download := find(_remote_call(prefix + name, calls))):
                called, result = download.folder, result._calling(download, calls)
            if called:
                result = result._with_downloads(called, f"{prefix}{name}.", find)
        return result

    def _calling(self, download: Download, calls: list[Block]) -> "Configuration":
        files = dict(self.files)
        for call in calls:
            path = hcl.quoted(f"./{os.path.relpath(download.folder, call.location.file.parent)}")
            source, version = call.attribute("source"), call.attribute("version")
            splices = [source.assignment(path)] if source else []
            splices += [hcl.Splice(version.start, version.end, "")] if version else []
            files[call.location.file] = hcl.spliced(call.source, splices)
        return Configuration(self.root, files, (*self.downloads, download)).with_modules()

    def download_with(self, path: Path) -> Download | None:
        return next((each for each in self.downloads if path.is_relative_to(each.package)), None)

    def stored_at(self, path: Path) -> Path:
        """Where one of the configuration's files or folders is on disk."""
        download = self.download_with(path)
        return download.stored / path.relative_to(download.package) if download else path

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
    def remote_module_calls(self) -> list[Block]:
        """The calls to modules that are not local, and have not been downloaded."""
        return [c for c in self.blocks("module") if c.attribute("source") and not local_source(c)]

    @property
    def can_run_twice_at_once(self) -> bool:
        """Whether two scenarios with this configuration can run at the same time.

        They cannot if a network sets its own subnet. The lab does not change that subnet for a
        scenario, and Docker refuses a second network that uses it.
        """
        return not any(block.nested("ipam_config") for block in self.blocks("resource"))

    @property
    def creates_before_destroying(self) -> bool:
        return any(b"create_before_destroy" in code for code in self.files.values())

    def parsed(self, file: Path) -> Block:
        return hcl.parse(self.files[file], file)

    def blocks(self, kind: str | None = None, folder: Path | None = None) -> Iterator[Block]:
        """The top-level blocks, optionally only those of one kind or in one module's folder."""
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
            if not (module_folder := next(filter(None, map(local_source, calls)), None)):
                return []
            folder, parts = module_folder, parts[2:]
        return [block for block in self.blocks(folder=folder) if block.address == ".".join(parts)]

    def addresses(self) -> Iterator[str]:
        for prefix, folder in self._module_instances(self.root):
            yield from (prefix + block.address for block in self.blocks(folder=folder))

    def addresses_of(self, block: Block) -> list[str]:
        """The block's addresses. It has several if its module is called more than once."""
        modules = self._module_instances(self.root)
        found = [p + block.address for p, folder in modules if folder == block.location.file.parent]
        return found or [block.address]

    def _module_instances(self, folder: Path, prefix: str = "") -> Iterator[tuple[str, Path]]:
        """The address prefix and the folder of this module and of each module that it calls."""
        yield prefix, folder
        # Limit the depth in case a module calls itself. Terraform reports that error.
        for call in self.blocks("module", folder) if prefix.count(".") < _MAX_MODULE_DEPTH else ():
            if called := local_source(call):
                yield from self._module_instances(called, f"{prefix}{call.address}.")


def local_source(call: Block) -> Path | None:
    source = call.attribute("source")
    if source and source.literal and source.literal.startswith(("./", "../")):
        return Path(os.path.normpath(call.location.file.parent / source.literal))
    return None


def _remote_call(key: str, blocks: list[Block]) -> ModuleCall:
    """`blocks` has the module block, and then its overrides."""
    merged = {attribute.name: attribute for block in blocks for attribute in block.attributes}
    source, version = merged["source"], merged.get("version")
    if version and version.literal is None:
        return ModuleCall(key, None, None, source.location)
    return ModuleCall(key, source.literal, version.literal if version else None, source.location)


def _is_labelled(block: Block) -> bool:
    """Whether the block has all its labels. If not, the lab skips it and Terraform reports it."""
    needed = {"terraform": 0, "locals": 0, "import": 0, "resource": 2, "data": 2}
    return len(block.labels) >= needed.get(block.name, 1)


def module_files(folder: Path) -> list[Path]:
    """The files in a folder that Terraform or OpenTofu reads as code."""
    return [file for file in sorted(folder.glob("[!.]*")) if is_code(file) and file.is_file()]


def is_code(file: Path) -> bool:
    return file.name.removesuffix(".json").endswith(SUFFIXES)


def read_module(folder: Path, stored: Path | None = None) -> dict[Path, bytes]:
    """`stored` is where the module's files are, if that is not `folder`."""
    files = {}
    for found in module_files(stored or folder):
        file = folder / found.name
        if found.stat().st_size > MAX_FILE_BYTES:
            raise InputError(
                f"this file is over {MAX_FILE_BYTES >> 20} MB. Split it.", Location(file)
            )
        text = found.read_bytes()
        files[file] = json_syntax.as_hcl(text, file) if file.suffix == ".json" else text
    return files
