"""Works out where a root module keeps its state, from its code and from what `init` has stored."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from lab.core.errors import InputError
from lab.planner.project import UserProject
from lab.terraform import hcl, json_syntax
from lab.terraform.configuration import Configuration, module_files
from lab.terraform.hcl import Block
from lab.terraform.merged import is_override

_BACKEND_BLOCKS = ("backend", "cloud", "state_store")
_REFERENCE = re.compile(r"\b(?:var|local)\.[\w-]+")


@dataclass(frozen=True)
class Backend:
    project: UserProject
    # The root module as it is on disk, without the modules that it calls.
    code: Configuration = field(repr=False)

    @classmethod
    def of(cls, project: UserProject) -> "Backend":
        texts = {file: file.read_bytes() for file in module_files(project.root)}
        files = {
            file: json_syntax.as_hcl(text, file) if file.suffix == ".json" else text
            for file, text in texts.items()
        }
        return cls(project, Configuration(project.root, files))

    @property
    def block(self) -> Block | None:
        """The block that counts: an override file replaces the backend whole."""
        found = [block for block in self.nested_blocks() if block.name in _BACKEND_BLOCKS]
        found.sort(key=lambda block: is_override(block.location.file))
        return found[-1] if found else None

    @property
    def type(self) -> str:
        if not (block := self.block):
            return self.project.backend
        return block.labels[0] if block.name == "backend" and block.labels else block.name

    @property
    def is_initialised(self) -> bool:
        return self.project.stored_backend.get("type") == self.type

    @property
    def stored_settings(self) -> dict[str, Any]:
        """The block's settings at the time of `init`, with those of -backend-config."""
        stored = self.project.stored_backend.get("config") if self.is_initialised else None
        return dict(_without_nulls(stored or {}))

    @property
    def written_settings(self) -> dict[str, str]:
        attributes = self.block.attributes if self.block else ()
        return {item.name: item.literal for item in attributes if item.literal is not None}

    def require_unchanged_type(self) -> None:
        """Between a change of backend and the next `init`, the state may be in either place."""
        stored = self.project.stored_backend.get("type")
        if stored and stored != (self.type if self.block else "local"):
            raise self.changed()

    def changed(self) -> InputError:
        return InputError(
            "the backend in the code is not the one that this folder was initialised with. "
            "Run `terraform init`, or pass --state FILE.",
            self.block.location if self.block else None,
        )

    def local_file(self) -> Path | None:
        """The selected workspace's state file, or None if the backend is not local."""
        if self.type != "local":
            return None
        if self.is_initialised or not self.block:
            return self.project.state_file()
        for item in self.block.attributes:
            if item.literal is None:
                raise InputError(
                    "the lab cannot tell where this puts the state. Run `terraform init`.",
                    item.location,
                )
        return self.project.local_state_file(self.project.workspace, self.written_settings)

    def key_providers(self) -> set[str]:
        """The kinds of key provider that OpenTofu's state encryption uses."""
        texts = [block.text for block in self.nested_blocks() if block.name == "encryption"]
        texts.append(self.project.environment.get("TF_ENCRYPTION", ""))
        return set(re.findall(r'\bkey_provider(?:"\s*:\s*\{\s*|\s+)"?(\w+)', "\n".join(texts)))

    def minimal_code(self, *, with_backend: bool) -> Configuration:
        """Only the backend and encryption blocks, and the variables and locals that they need."""
        names = ("encryption", *(_BACKEND_BLOCKS if with_backend else ()))
        texts = [block.text for block in self.nested_blocks() if block.name in names]
        texts.append(self.project.environment.get("TF_ENCRYPTION", ""))
        local_values = [item for block in self.code.blocks("locals") for item in block.attributes]
        needed: set[str] = set()
        while found := set(_REFERENCE.findall("\n".join(texts))) - needed:
            needed |= found
            texts += [item.value for item in local_values if f"local.{item.name}" in found]

        def unneeded(block: Block) -> list[hcl.Item]:
            if block.name == "terraform":
                return [*block.attributes, *(b for b in block.blocks if b.name not in names)]
            if block.name == "locals":
                return [item for item in block.attributes if f"local.{item.name}" not in needed]
            if block.name == "variable" and f"var.{''.join(block.labels)}" in needed:
                return [*block.nested("validation")]
            return [block]

        return self.code.with_blocks_edited(lambda block: [i.removal() for i in unneeded(block)])

    def nested_blocks(self) -> Iterator[Block]:
        for terraform in self.code.blocks("terraform"):
            yield from terraform.blocks


def _without_nulls(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {name: _without_nulls(part) for name, part in value.items() if part is not None}
    return list(map(_without_nulls, value)) if isinstance(value, list) else value
