"""Rewrites a configuration so that a plan of its private copy equals a plan of the original."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from lab.isolation import provider_blocks
from lab.isolation.expressions import wrap_if_set
from lab.isolation.own_paths import OwnPaths
from lab.terraform import hcl, providers
from lab.terraform.configuration import OVERRIDE_FILE, Configuration
from lab.terraform.hcl import Splice, quoted, spliced
from lab.terraform.json_syntax import in_file_syntax
from lab.workspace.configuration.copy import WorkingCopy


@dataclass(frozen=True)
class PlanningCode:
    copy: WorkingCopy
    # The folder in which the user runs Terraform.
    real_root: Path
    own_paths: OwnPaths
    versions: provider_blocks.Versions
    # Whether the provider blocks stay as the user wrote them.
    is_live: bool
    moto: str | None

    def files(self, configuration: Configuration) -> dict[Path, bytes]:
        texts = {
            f: spliced(text, self._real_paths(text)) for f, text in configuration.files.items()
        }
        code = Configuration(configuration.root, texts)
        splices: dict[Path, list[Splice]] = {file: [] for file in texts}
        for block in code.blocks("terraform"):
            splices[block.location.file] += provider_blocks.with_local_state(block, self.versions)
        for use in providers.uses(code):
            splices[use.block.location.file] += self._for_use(use)
        files = {file: spliced(text, splices[file]) for file, text in texts.items()}
        if not self.is_live:
            files |= provider_blocks.default_aws_provider(code, self.versions, self.moto)
        if override := provider_blocks.pre_release_override(code, self.versions):
            files[code.root / OVERRIDE_FILE] = override.encode()
        return {file: in_file_syntax(text, file) for file, text in files.items()}

    def _for_use(self, use: providers.ProviderUse) -> Iterator[Splice]:
        if use.block.name == "provider" and not self.is_live:
            yield from provider_blocks.confined(use, self.versions, self.moto)
        elif use.block.name == "provider" and (version := use.block.attribute("version")):
            yield version.removal()
        elif use.block.name == "data" and use.source == "hashicorp/archive":
            # This data source writes its archive during the plan.
            path = use.block.attribute("output_path")
            yield from wrap_if_set(path, self.own_paths.redirection("v"))

    def _real_paths(self, text: bytes) -> Iterator[Splice]:
        """The state has the original's absolute paths, so the copy's own would plan as changes."""
        depth = len(self.copy.root.relative_to(self.copy.image).parts)
        real_top = [self.real_root, *self.real_root.parents][
            min(depth, len(self.real_root.parents))
        ]
        arguments = f"{quoted(str(self.copy.image))}, {quoted(str(real_top).rstrip('/'))}"
        for start, end in hcl.calls(text, "abspath"):
            yield from (Splice(start, start, "replace("), Splice(end, end, f", {arguments})"))
        for start, end in hcl.references(text) if b"path.cwd" in text else ():
            if text[start:end] == b"path.cwd":
                yield Splice(start, end, quoted(str(self.real_root)))
