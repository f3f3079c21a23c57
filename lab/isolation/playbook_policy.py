"""Refuses a playbook that would act on this machine, based only on its source text."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap
from ruamel.yaml.error import YAMLError

from lab.core.errors import InputError, Location
from lab.isolation.configuration_policy import cannot_confine

_THIS_MACHINE = re.compile(r"\b(localhost|127\.0\.0\.1)\b")
_UNSAFE_LOOKUPS = "pipe|lines|url|password"
_LOOKUP = re.compile(
    rf"""\b(?:lookup|query|q)\(\s*['"](?:ansible\.builtin\.)?({_UNSAFE_LOOKUPS})['"]"""
    rf"""(?!\s*,\s*['"]/dev/null)|\bwith_({_UNSAFE_LOOKUPS})\s*:"""
)
_TASK_LISTS = ("tasks", "pre_tasks", "post_tasks", "handlers", "block", "rescue", "always")
_INCLUDES = ("import_playbook", "import_tasks", "include_tasks")


def check_playbook(
    playbook: Path,
    role_folders: Sequence[Path],
    var_files: Sequence[Path],
    *,
    any_delegation: bool = False,
) -> None:
    """Refuse the playbook if it, its roles or its variables would act on this machine.

    With `any_delegation`, refuse every delegate_to, not only those that name this machine.
    """
    var_folders = [
        playbook.parent / name for name in ("group_vars", "host_vars", "vars", "templates")
    ]
    scanner = _PlaybookScanner(
        [playbook.parent / "roles", *role_folders, playbook.parent], any_delegation
    )
    scanner.scan_tasks(playbook)
    for path in (*var_folders, *var_files):
        scanner.scan_lookups(path)


class _PlaybookScanner:
    def __init__(self, role_folders: list[Path], any_delegation: bool) -> None:
        self._any_delegation = any_delegation
        self._role_folders = role_folders
        self._seen: set[Path] = set()

    def scan_tasks(self, file: Path) -> None:
        if file.resolve() in self._seen or not file.is_file():
            return
        self._seen.add(file.resolve())
        self.scan_lookups(file)
        reader = YAML()
        reader.allow_duplicate_keys = True
        try:
            document = reader.load(file.read_bytes())
        except YAMLError as error:
            mark = getattr(error, "problem_mark", None)
            problem = getattr(error, "problem", None) or error
            raise InputError(
                f"this is not valid YAML: {problem}.", Location(file, mark and mark.line + 1)
            ) from None
        for entry in _plays_and_tasks(document if isinstance(document, list) else [document]):
            self._scan_entry(entry, file)

    def scan_lookups(self, path: Path) -> None:
        for file in filter(Path.is_file, [path, *path.rglob("*")]):
            for number, line in enumerate(file.read_text("utf-8", "replace").splitlines(), 1):
                if not line.lstrip().startswith("#") and (found := _LOOKUP.search(line)):
                    what = f"the {found[1] or found[2]} lookup acts on this machine"
                    raise cannot_confine(what, Location(file, number))

    def _scan_entry(self, entry: CommentedMap, file: Path) -> None:
        for full_key, value in entry.items():
            key = str(full_key).removeprefix("ansible.builtin.")
            if _acts_on_this_machine(key, value) or (self._any_delegation and key == "delegate_to"):
                # A key that was merged in from an anchor has no line of its own.
                line = (entry.lc.data or {}).get(full_key, [entry.lc.line])[0] + 1
                raise cannot_confine(f'"{key}" acts outside the lab\'s hosts', Location(file, line))
            if key in _INCLUDES:
                self.scan_tasks(file.parent / _argument(value, "file"))
            elif key in ("import_role", "include_role"):
                self._scan_role(_argument(value, "name"))
            elif key in ("roles", "dependencies") and isinstance(value, list):
                for role in value:
                    self._scan_role(_argument(role, "role") or _argument(role, "name"))

    def _scan_role(self, name: str) -> None:
        for role in [folder / name for folder in self._role_folders if name]:
            for part in ("tasks", "handlers", "meta"):
                for file in sorted((role / part).rglob("*.y*ml")):
                    self.scan_tasks(file)
            for part in ("defaults", "vars", "templates"):
                self.scan_lookups(role / part)


def _plays_and_tasks(items: Any) -> Iterator[CommentedMap]:
    """All plays and tasks, including those nested in blocks."""
    for item in items if isinstance(items, list) else []:
        if isinstance(item, CommentedMap):
            yield item
            for key in _TASK_LISTS:
                yield from _plays_and_tasks(item.get(key))


def _acts_on_this_machine(key: str, value: Any) -> bool:
    if key in ("hosts", "delegate_to"):
        return bool(_THIS_MACHINE.search(str(value)))
    if key == "connection":
        return str(value).rpartition(".")[2] == "local"
    return key in ("local_action", "fetch")


def _argument(value: Any, name: str) -> str:
    return str(value.get(name, "") if isinstance(value, dict) else value).removeprefix(f"{name}=")
