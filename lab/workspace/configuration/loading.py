"""Loads a user's configuration with its remote modules, and downloads those that are missing."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from lab.core.errors import Unavailable
from lab.terraform import project
from lab.terraform.configuration import Configuration
from lab.terraform.modules import Download, ModuleCall, installed_modules
from lab.toolchain.modules import ModuleCache
from lab.toolchain.programs import Toolchain
from lab.workspace.settings import Settings


@dataclass(frozen=True)
class ModuleChoice:
    """Where the remote modules come from. Each mapping is by key, such as `app.database`."""

    # Downloads to use if the call accepts them. By default, those in the root's .terraform.
    known: Mapping[str, Download] | None = None
    # A registry version or a git ref to use in place of the one in the code.
    revisions: Mapping[str, str] = field(default_factory=dict)
    # Downloads to use whatever the code says.
    kept: Mapping[str, Download] = field(default_factory=dict)


def load_configuration(
    root: Path, settings: Settings, toolchain: Toolchain, choice: ModuleChoice | None = None
) -> Configuration:
    local, choice = Configuration.load_local(root), choice or ModuleChoice()
    if not local.remote_module_calls:
        return local
    known = installed_in(local.root) if choice.known is None else choice.known
    cache = ModuleCache(toolchain, settings.for_project(local).tool)
    # A copy cannot imitate a data folder that has an absolute path.
    data = project.data_folder(Path())
    modules = os.path.normpath(
        local.root / (".terraform" if data.is_absolute() else data) / "modules"
    )

    def find(call: ModuleCall) -> Download:
        if call.key in choice.revisions:
            call = call.at(choice.revisions[call.key])
        if kept := choice.kept.get(call.key):
            return kept
        candidate = known.get(call.key)
        # Without the network, nothing else can say what an expression in a source stands for.
        is_trusted = toolchain.offline and not call.source and choice.known is None
        if candidate and (is_trusted or call.accepts(candidate)):
            return candidate
        if (call.is_fixed or toolchain.offline) and (cached := cache.find(call)):
            return cached
        if toolchain.offline:
            raise Unavailable(
                f"this version of {call.address} has not been downloaded. "
                "Leave out --offline, or run `terraform get` in the configuration's folder.",
                call.location,
            )
        if call.source:
            return cache.download(call)
        variables = dict(assignment.partition("=")[::2] for assignment in settings.assignments)
        return cache.download_for(call, local.root, variables)

    return local.with_downloads(lambda call: replace(find(call), package=Path(modules, call.key)))


def installed_in(root: Path) -> dict[str, Download]:
    """The modules that the user's last `terraform init` installed, and that are still there."""
    installed = installed_modules(root, project.data_folder(root))
    return {key: each for key, each in installed.items() if any(each.folder.glob("*.t[fo]*"))}
