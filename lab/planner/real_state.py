"""Reads the user's state: from its local file, from a pulled copy, or from its backend."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from lab.core.errors import InputError, Location, ToolError, display_path, suggestion
from lab.planner.backend import Backend
from lab.planner.project import UserProject
from lab.planner.state_pull import StatePull
from lab.terraform import providers
from lab.terraform.address import instance_address, without_keys
from lab.terraform.configuration import Configuration
from lab.terraform.project import DEFAULT_WORKSPACE
from lab.toolchain.programs import Toolchain
from lab.workspace.folder import RunFolder
from lab.workspace.settings import Settings

# A state names a provider as provider["registry.terraform.io/hashicorp/null"].alias
_PROVIDER_IN_STATE = re.compile(r'provider\["([^"]+)"\]')
# Older versions of Terraform do not mark what a provider's schema calls sensitive.
_SECRET_ATTRIBUTE = re.compile(r"(^|_)(password|secret|secret_key|token|private_key(_\w+)?)$")
_WRITE_ONE = "Write one with `terraform state pull > FILE`."


class NoRealState(InputError):
    """There is no state, or none that the lab may plan with the options that it was given."""


@dataclass(frozen=True)
class StateChoice:
    # The values of --state and --live.
    file: Path | None = None
    is_live: bool = False

    @property
    def is_explicit(self) -> bool:
        return self.is_live or self.file is not None


@dataclass(frozen=True)
class RealState:
    document: Mapping[str, Any] = field(repr=False)
    # Where the state comes from, for error messages.
    origin: Path

    @property
    def resources(self) -> list[dict[str, Any]]:
        return list(self.document.get("resources", []))

    @property
    def has_resources(self) -> bool:
        return any(resource["mode"] == "managed" for resource in self.resources)

    @property
    def secrets(self) -> list[Any]:
        outputs = (self.document.get("outputs") or {}).values()
        found = [output.get("value") for output in outputs if output.get("sensitive")]
        for resource in self.resources:
            for instance in resource["instances"]:
                values = instance.get("attributes") or {}
                found += [_at(values, path) for path in instance.get("sensitive_attributes") or ()]
                found += _named_as_secrets(values)
                if resource["type"] == "random_password":
                    found += [values.get("result"), values.get("bcrypt_hash")]
        return found

    def only(self, is_kept: Callable[[Mapping[str, Any]], bool]) -> "RealState":
        resources = list(filter(is_kept, self.resources))
        return RealState({**self.document, "resources": resources}, self.origin)


def provider_of(resource: Mapping[str, Any]) -> str:
    named = _PROVIDER_IN_STATE.search(resource.get("provider", ""))
    return providers.plain_source(named[1]) if named else ""


def block_address(resource: Mapping[str, Any]) -> str:
    return without_keys(instance_address(resource, None))


def read_state(
    choice: StateChoice,
    project: UserProject,
    configuration: Configuration,
    settings: Settings,
    folder: RunFolder,
    toolchain: Toolchain,
) -> RealState:
    """`project.environment` selects the workspace."""
    backend = Backend.of(project)
    pull = StatePull(backend, settings, folder, toolchain)
    if choice.file:
        return _from_file(choice.file, pull, choice.is_live)
    if file := backend.local_file():
        backend.require_unchanged_type()
        if message := project.lock_message(file):
            raise ToolError(message)
        has_state = file.exists() and file.stat().st_size
        if has_state and (state := _from_file(file, pull, choice.is_live)).resources:
            return state
        _check_workspace(project)
        raise NoRealState("there is no local state.")
    if not choice.is_live:
        raise NoRealState(
            f"the state is in the {backend.type} backend. Pass --live, or --state FILE."
        )
    backend.require_unchanged_type()
    origin = backend.block.location.file if backend.block else project.root
    text = pull.from_backend()
    if text.strip() and (state := _checked(_parsed(text, origin), origin)).resources:
        return state
    raise NoRealState(
        f'the {backend.type} backend has no state for the workspace "{project.workspace}".'
    )


def _check_workspace(project: UserProject) -> None:
    """In a project without any state, the workspace is only a value for the code."""
    known = project.local_workspaces()
    if known and project.workspace not in (*known, DEFAULT_WORKSPACE):
        raise InputError(
            f'there is no workspace "{project.workspace}". {suggestion(project.workspace, known)}'
        )


def _from_file(file: Path, pull: StatePull, is_live: bool) -> RealState:
    try:
        data = file.read_bytes()
    except FileNotFoundError:
        raise InputError(f"there is no file {display_path(file)}. Check --state.") from None
    except OSError as error:
        raise InputError(f"this cannot be read: {error.strerror}.", Location(file)) from None
    document = _parsed(data, file)
    if "encrypted_data" in document:
        if not (kinds := pull.backend.key_providers()):
            raise InputError(
                "this state is encrypted, and the configuration has no key for it. Set "
                "TF_ENCRYPTION, or pass the output of `tofu state pull` with --state.",
                Location(file),
            )
        if (remote := kinds - {"pbkdf2"}) and not is_live:
            raise NoRealState(
                f"the state is encrypted with a key from {min(remote)}. Pass --live, or pass the "
                "output of `tofu state pull` with --state."
            )
        document = _parsed(pull.decrypted(document), file)
    return _checked(document, file)


def _parsed(data: bytes | str, origin: Path) -> dict[str, Any]:
    """`json.loads` recognises a byte order mark and UTF-16 by itself."""
    if isinstance(data, bytes) and not data.strip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n"):
        raise InputError(f"this file is empty, so it is no state. {_WRITE_ONE}", Location(origin))
    try:
        document = json.loads(data)
    except (ValueError, RecursionError):
        document = None
    if not isinstance(document, dict):
        raise InputError(f"this is not a state, or it is damaged. {_WRITE_ONE}", Location(origin))
    return document


def _checked(document: dict[str, Any], origin: Path) -> RealState:
    version, resources = document.get("version"), document.get("resources", [])
    if "format_version" in document:
        problem = "this is the output of `terraform show -json`, which Terraform cannot plan from"
    elif "backend" in document:
        problem = "this file has the settings of a backend, and not its state"
    elif version in (1, 2, 3):
        problem = "this state has the format of Terraform 0.11 or older, which a newer one converts"
    elif version != 4 or not isinstance(resources, list) or not all(map(_is_resource, resources)):
        problem = "this is not a state in a format that the lab knows"
    elif not all(map(provider_of, resources)):
        problem = "this state names its providers as Terraform 0.12 did. Apply once with 0.13"
    else:
        return RealState(document, origin)
    raise InputError(f"{problem}. {_WRITE_ONE}", Location(origin))


def _is_resource(entry: Any) -> bool:
    return (
        isinstance(entry, dict)
        and all(isinstance(entry.get(key), str) for key in ("mode", "type", "name", "provider"))
        and isinstance(entry.get("instances"), list)
        and all(isinstance(instance, dict) for instance in entry["instances"])
    )


def _at(value: Any, path: list[dict[str, Any]]) -> Any:
    """Follow a path of `sensitive_attributes`. A path into a set gives the whole set."""
    for step in path:
        if isinstance(value, dict) and value.keys() == {"value", "type"}:
            # The state stores a value of a dynamic type together with that type.
            value = value["value"]
        key = step["value"]["value"] if isinstance(step["value"], dict) else step["value"]
        try:
            value = value[key]
        except LookupError:
            return None
        except TypeError:
            break
    is_dynamic = isinstance(value, dict) and value.keys() == {"value", "type"}
    return value["value"] if is_dynamic else value


def _named_as_secrets(value: Any) -> Iterator[str]:
    if isinstance(value, list):
        for part in value:
            yield from _named_as_secrets(part)
    elif isinstance(value, dict):
        for name, part in value.items():
            if isinstance(part, str) and _SECRET_ATTRIBUTE.search(name):
                yield part
            elif name != "type":
                yield from _named_as_secrets(part)
