"""Downloads remote modules into the cache, where any number of versions can be in use at once."""

import hashlib
import json
import os
import re
import shutil
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from lab.core.errors import Unavailable
from lab.core.files import write_atomically
from lab.drivers import process
from lab.drivers.terraform import first_error
from lab.terraform.modules import Download, ModuleCall, installed_modules, without_credentials
from lab.terraform.pins import Pin
from lab.toolchain.cache import sha256
from lab.toolchain.programs import Toolchain


@dataclass(frozen=True)
class ModuleCache:
    """Each download has a folder named after its content, so none changes while it is in use."""

    toolchain: Toolchain
    # Chooses Terraform or OpenTofu, whose public registries differ.
    tool: Pin | Path

    def find(self, call: ModuleCall) -> Download | None:
        """The last download for this source and constraint, unless it is missing or damaged."""
        entry = self._entry(call)
        with suppress(OSError, ValueError, KeyError, TypeError):
            last = json.loads((entry / "last.json").read_bytes())
            if call.source and _digest(stored := entry / last["digest"]) == stored.name:
                inside = Path(last["subfolder"])
                return Download(call.key, call.source, last["version"], stored, inside, stored)
        return None

    def download(self, call: ModuleCall) -> Download:
        def write_caller(scratch: Path) -> Path:
            block = {"source": call.source} | (
                {"version": call.constraint} if call.constraint else {}
            )
            (scratch / "main.tf.json").write_text(json.dumps({"module": {name: block}}), "utf-8")
            return scratch

        name = call.key.rpartition(".")[2]
        return self._get(call, name, write_caller, {})

    def download_for(self, call: ModuleCall, root: Path, variables: Mapping[str, str]) -> Download:
        """Only the tool can evaluate a source that is an expression, and only in its own root."""
        return self._get(call, call.key, lambda _: root, variables)

    def _get(
        self,
        call: ModuleCall,
        key: str,
        root_in: Callable[[Path], Path],
        variables: Mapping[str, str],
    ) -> Download:
        """Run `terraform get`, which starts no provider and writes only to its data folder."""
        program, entry = self.toolchain.tool(self.tool), self._entry(call)
        self.toolchain.watcher(call.address)
        entry.parent.mkdir(parents=True, exist_ok=True)
        # Keep the folder private, because the module may come from a private repository.
        entry.mkdir(mode=0o700, exist_ok=True)
        with TemporaryDirectory(dir=entry) as scratch:
            root, data = root_in(Path(scratch)), Path(scratch, "data")
            environment = download_environment() | {"TF_DATA_DIR": str(data)}
            environment |= {f"TF_VAR_{name}": value for name, value in variables.items()}
            command = [str(program.path), "get", "-no-color"]
            result = process.run(command, root, environment, self.toolchain.stop)
            found = installed_modules(root, data).get(key) or _reported(result.stdout, key, data)
            if not found:
                reason = without_credentials(first_error(result))[:600]
                raise Unavailable(
                    f"could not download {call.address}: {reason} "
                    "Check the module's source and the network.",
                    call.location,
                )
            stored = _store(found.package, Path(scratch, "package"), entry)
        last = {"digest": stored.name, "version": found.version, "subfolder": str(found.subfolder)}
        write_atomically(entry / "last.json", json.dumps(last))
        self.toolchain.fetched(call.address)
        return replace(found, key=call.key, source=call.source or found.source, stored=stored)

    def _entry(self, call: ModuleCall) -> Path:
        tool = self.tool.name if isinstance(self.tool, Pin) else str(self.tool)
        name = hashlib.sha256(json.dumps([tool, call.source, call.constraint]).encode())
        return self.toolchain.cache.root / "modules" / name.hexdigest()[:24]


def download_environment() -> dict[str, str]:
    """The user's environment, which has their credentials for git and for private registries."""
    # A git hook that runs the lab sets these, and they would send git to the user's repository.
    dropped = ("TF_CLI_ARGS", "GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")
    own = {name: text for name, text in os.environ.items() if not name.startswith(dropped)}
    return own | {"CHECKPOINT_DISABLE": "1", "GIT_TERMINAL_PROMPT": "0"}


def _reported(output: str, key: str, data: Path) -> Download | None:
    """A call without the module's required arguments fails after the download, with no manifest.

    So do mistakes in the module's code, which a plan reports better.
    """
    package, name = data / "modules" / key, re.escape(key)
    started = re.search(rf"(?m)^Downloading (.*?)(?: (v?\d+\.\d+\S*))? for {name}\.\.\.$", output)
    ended = re.search(rf"(?m)^- {name} in {re.escape(str(package))}/?(.*)$", output)
    if not (started and ended):
        return None
    return Download(key, started[1], started[2], package, Path(ended[1]), package)


def _store(package: Path, staged: Path, entry: Path) -> Path:
    # Copy rather than move: Terraform only links to a folder on this machine, and .git may have
    # credentials.
    shutil.copytree(package, staged, symlinks=True, ignore=shutil.ignore_patterns(".git"))
    stored = entry / _digest(staged)
    if stored.exists() and _digest(stored) != stored.name:
        shutil.rmtree(stored, ignore_errors=True)
    try:
        staged.rename(stored)
    except OSError:
        if not stored.exists():
            raise
    return stored


def _digest(folder: Path) -> str:
    files = [
        (str(path.relative_to(folder)), str(path.readlink()) if path.is_symlink() else sha256(path))
        for path in sorted(folder.rglob("*"))
        if path.is_symlink() or path.is_file()
    ]
    return hashlib.sha256(json.dumps(files).encode()).hexdigest()[:24]
