"""Runs `terraform state pull` in a private root module, in such a way that a backend is only read.

Terraform creates a missing workspace as soon as it reads it, so a workspace is looked up first.
"""

import json
import re
import shlex
import shutil
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from fnmatch import fnmatch
from pathlib import Path

from lab.core.errors import InputError, Refused, ToolError
from lab.core.secrets import Secrets
from lab.drivers import process
from lab.drivers.process import ProcessResult
from lab.drivers.terraform import first_error
from lab.planner.backend import Backend
from lab.terraform.configuration import Configuration, is_code
from lab.terraform.json_syntax import in_file_syntax
from lab.terraform.project import DEFAULT_WORKSPACE
from lab.toolchain.programs import Toolchain
from lab.workspace.folder import RunFolder
from lab.workspace.settings import Settings

# Other backends, such as gcs, azurerm and kubernetes, write an empty default state if there is
# none. The user's own `init` has already done that, if it has run.
_READ_WITHOUT_CREATING = ("http", "s3", "pg", "consul")
# pg would create its schema, table and index, and consul would lock a workspace to read it.
_READ_ONLY_SETTINGS = {
    "pg": {f"skip_{part}_creation": True for part in ("schema", "table", "index")},
    "consul": {"lock": False},
}
_DROPPED_VARIABLES = ("TF_CLI_ARGS", "TF_LOG", "TF_TEMP_LOG", "TF_WORKSPACE", "TF_PLUGIN_CACHE")
# `init` would migrate a local state to the backend, and install what test files need.
_NOT_LINKED = (".terraform", ".terraform.lock.hcl", ".lab", "*.tfstate*", "tests", "*.t*test.*")
_SECRET_NAME = re.compile(
    r"passw|passphrase|secret(?!_suffix)|token|credentials|conn_str|encryption"
    r"|(access|private|client|customer)_key",
    re.IGNORECASE,
)
_PASSWORD_IN_TEXT = re.compile(r"(?:://[^/:@\s]*:|(?:password|token|sig)=)([^@&\s]+)")
_QUOTED_CODE = re.compile(r"(?m)^\s+(on .* line \d+.*|\d+: .*|[│├].*)$")


@dataclass(frozen=True)
class StatePull:
    backend: Backend
    settings: Settings
    folder: RunFolder
    toolchain: Toolchain

    def from_backend(self) -> str:
        """The state of the selected workspace, or an empty text if there is none."""
        backend, workspace = self.backend, self.backend.project.workspace
        if not backend.is_initialised and backend.type not in _READ_WITHOUT_CREATING:
            raise Refused(
                f"Terraform creates a missing state in the {backend.type} backend when it reads "
                "one, and the lab writes nothing there. Run `terraform init` in this folder "
                "first, or pass --state FILE.",
                backend.block.location if backend.block else None,
            )
        with self._private_root(backend.minimal_code(with_backend=True)) as root:
            self._initialise(root)
            if workspace != DEFAULT_WORKSPACE:
                listed = self._output(root.run("workspace", "list", *root.variables))
                if workspace not in listed.split():
                    raise self._no_workspace()
                (root.data / "environment").write_text(workspace)
            return self._output(root.run("state", "pull", *root.variables))

    def decrypted(self, state: Mapping[str, object]) -> str:
        with self._private_root(self.backend.minimal_code(with_backend=False)) as root:
            (root.path / "terraform.tfstate").write_text(json.dumps(state))
            return self._output(root.run("state", "pull", *root.variables))

    def _initialise(self, root: "_PrivateRoot") -> None:
        backend = self.backend
        # Unlike TF_WORKSPACE, this file does not make `init` create a missing workspace.
        (root.data / "environment").write_text(backend.project.workspace)
        (no_providers := root.data / "no-providers").mkdir()
        options = ["-input=false", "-lock=false", "-get=false", f"-plugin-dir={no_providers}"]
        if not backend.is_initialised:
            options += _backend_options(backend.project.environment)
        given = backend.stored_settings | _READ_ONLY_SETTINGS.get(backend.type, {})
        if given and backend.type != "cloud":
            (file := root.data / "backend.json").write_text(json.dumps(given))
            options.append(f"-backend-config={file}")
        result = root.run("init", "-no-color", *options, *root.variables)
        # `init` fails if the state needs a provider, but by then it has stored the backend.
        stored = root.data / "terraform.tfstate"
        own = json.loads(stored.read_bytes() or "{}").get("backend") if stored.exists() else None
        if not own:
            is_missing = "Currently selected workspace" in result.stderr
            raise self._no_workspace() if is_missing else self._failure(result)
        # A setting that differs from the code comes from -backend-config, unless the hash of the
        # block has changed too.
        differs = any(
            isinstance(value := backend.stored_settings.get(name, ""), str) and value != written
            for name, written in backend.written_settings.items()
        )
        is_edited = own.get("hash") != backend.project.stored_backend.get("hash")
        if backend.is_initialised and differs and is_edited:
            raise backend.changed()

    @contextmanager
    def _private_root(self, code: Configuration) -> Iterator["_PrivateRoot"]:
        user = self.backend.project.environment
        program = self.toolchain.tool(self.settings.tool).path
        top = Path(tempfile.mkdtemp(dir=self.folder.private)).resolve()
        try:
            texts = [*map(bytes.decode, code.files.values()), *user.values()]
            texts.append(json.dumps(self.backend.stored_settings))
            levels = max(map(len, re.findall(r"(?:\.\./)+", " ".join(texts))), default=0) // 3
            path = _link_surroundings(code.root, top / "files", levels)
            for file, text in code.files.items():
                (path / file.name).write_bytes(in_file_syntax(text, file))
            (data := top / "data").mkdir()
            environment = {n: v for n, v in user.items() if not n.startswith(_DROPPED_VARIABLES)}
            environment |= {
                "TF_DATA_DIR": str(data),
                "TF_CLI_ARGS": "-no-color",
                "TF_INPUT": "0",
                "CHECKPOINT_DISABLE": "1",
                "TMPDIR": str(self.folder.scratch),
                process.RUN_ID_VARIABLE: self.folder.id,
            }
            variables = self._variable_options(code)
            yield _PrivateRoot(program, path, data, environment, variables, self.toolchain)
        finally:
            shutil.rmtree(top, ignore_errors=True)

    def _variable_options(self, code: Configuration) -> list[str]:
        if not code.variables:
            return []
        assignments = self.settings.assignments
        return [
            *(f"-var-file={file.absolute()}" for file in self.settings.variable_files),
            *(f"-var={text}" for text in assignments if text.partition("=")[0] in code.variables),
        ]

    def _output(self, result: ProcessResult) -> str:
        if result.code != 0:
            raise self._failure(result)
        return result.stdout

    def _no_workspace(self) -> InputError:
        return InputError(
            f'the {self.backend.type} backend has no workspace "{self.backend.project.workspace}". '
            "Choose one from `terraform workspace list`."
        )

    def _failure(self, result: ProcessResult) -> ToolError:
        """Standard output may have a part of the state, and quoted code may have credentials."""
        backend, secrets = self.backend, Secrets()
        given = (option.split("=", 2) for option in _backend_options(backend.project.environment))
        named = [
            *backend.project.environment.items(),
            *backend.written_settings.items(),
            *backend.stored_settings.items(),
            *((parts[1], parts[2]) for parts in given if len(parts) == 3),
        ]
        secrets.add(value for name, value in named if _SECRET_NAME.search(name))
        secrets.add(
            _PASSWORD_IN_TEXT.findall(" ".join([*(str(v) for _, v in named), result.stderr]))
        )
        secrets.add(self.settings.sensitive_values(backend.code, {}))
        said = first_error(replace(result, stdout="", stderr=_QUOTED_CODE.sub("", result.stderr)))
        return ToolError(
            f"the state could not be read from the {backend.type} backend: "
            f"{secrets.hide(said)[:600]}\n"
            "Check that `terraform state pull` works in this folder, or pass --state FILE."
        )


@dataclass(frozen=True, repr=False)
class _PrivateRoot:
    program: Path
    path: Path
    data: Path
    environment: Mapping[str, str]
    variables: list[str]
    toolchain: Toolchain

    def run(self, *arguments: str) -> ProcessResult:
        command = [str(self.program), *arguments]
        return process.run(command, self.path, self.environment, self.toolchain.stop)


def _backend_options(environment: Mapping[str, str]) -> list[str]:
    """The -backend-config options in TF_CLI_ARGS_init."""
    try:
        words = iter(shlex.split(environment.get("TF_CLI_ARGS_init", "")))
    except ValueError as error:
        raise InputError(f"TF_CLI_ARGS_init cannot be split into options: {error}.") from None
    return [
        word if "=" in word else f"{word}={next(words, '')}"
        for word in words
        if word.lstrip("-").partition("=")[0] == "backend-config"
    ]


def _link_surroundings(root: Path, top: Path, levels: int) -> Path:
    """Make a folder under `top` from which relative paths lead where they do from `root`."""
    folders = [root, *root.parents][: levels + 1]
    private_root = top / root.relative_to(folders[-1])
    private_root.mkdir(parents=True)
    for folder, image in zip(folders, [private_root, *private_root.parents], strict=False):
        with suppress(PermissionError):
            for entry in folder.iterdir():
                is_own = is_code(entry) or any(fnmatch(entry.name, name) for name in _NOT_LINKED)
                if entry not in folders and not (folder == root and is_own):
                    (image / entry.name).symlink_to(entry)
    return private_root
