"""Refuses a playbook that would act on this machine, based only on its source text.

This scan only reports refusals early. The same features are blocked while the playbook runs, so the
scan skips tasks that have a condition.
"""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap
from ruamel.yaml.error import YAMLError

from lab.core.errors import InputError, Location
from lab.isolation.permissions import Refusal, needs_permission, refuse

_THIS_MACHINE = re.compile(r"(?<![!\w.-])(localhost|127\.0\.0\.1)(?![\w.-])")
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
    for_rehearsal: bool = False,
) -> None:
    """Refuse the playbook if it, its roles or its variables would act on this machine.

    Set `for_rehearsal` when `lab forecast` will run the playbook on temporary containers. Then
    every delegate_to is refused too, and tasks that have a `when` condition are checked like any
    other.
    """
    var_folders = [
        playbook.parent / name for name in ("group_vars", "host_vars", "vars", "templates")
    ]
    scanner = _PlaybookScanner(
        [playbook.parent / "roles", *role_folders, playbook.parent], for_rehearsal
    )
    scanner.scan_tasks(playbook)
    for path in (*var_folders, *var_files):
        scanner.scan_lookups(path)
    refuse(scanner.refusals)


def local_task_refusal(what: str, location: Location) -> Refusal:
    return needs_permission(what, location, "local-tasks")


class _PlaybookScanner:
    def __init__(self, role_folders: list[Path], for_rehearsal: bool) -> None:
        self._for_rehearsal = for_rehearsal
        self._role_folders = role_folders
        self._seen: set[Path] = set()
        self.refusals: list[Refusal] = []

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
        self._scan_entries(document if isinstance(document, list) else [document], file)

    def scan_lookups(self, path: Path) -> None:
        for file in filter(Path.is_file, [path, *path.rglob("*")]):
            text = re.sub(r"(?m)^[ \t]*#.*", "", file.read_text("utf-8", "replace"))
            for found in _LOOKUP.finditer(text):
                location = Location(file, text.count("\n", 0, found.start()) + 1)
                self._refuse(f"the {found[1] or found[2]} lookup acts on this machine", location)

    def _scan_entries(self, items: Any, file: Path, may_be_skipped: bool = False) -> None:
        """Scan plays or tasks, including those nested in blocks."""
        for entry in items if isinstance(items, list) else []:
            if isinstance(entry, CommentedMap):
                is_optional = may_be_skipped or ("when" in entry and not self._for_rehearsal)
                self._scan_entry(entry, file, is_optional)
                for key in _TASK_LISTS:
                    self._scan_entries(entry.get(key), file, is_optional)

    def _scan_entry(self, entry: CommentedMap, file: Path, may_be_skipped: bool) -> None:
        for full_key, value in entry.items():
            key = _short_name(full_key)
            is_delegation = self._for_rehearsal and key == "delegate_to"
            # Refuse `connection: local` even in a task that may be skipped. At run time the lab
            # overrides the task's connection, so it would not notice the setting then.
            is_left_to_run_time = may_be_skipped and key != "connection"
            if (_acts_on_this_machine(key, value) or is_delegation) and not is_left_to_run_time:
                # A key that was merged in from an anchor has no line of its own.
                line = (entry.lc.data or {}).get(full_key, [entry.lc.line])[0] + 1
                self._refuse(f'"{key}" acts outside the lab\'s hosts', Location(file, line))
            if key in _INCLUDES:
                self.scan_tasks(file.parent / _argument(value, "file"))
            elif key in ("import_role", "include_role"):
                self._scan_role(_argument(value, "name"))
            elif key in ("roles", "dependencies") and isinstance(value, list):
                for role in value:
                    self._scan_role(_argument(role, "role") or _argument(role, "name"))
            elif key == "vars_files":
                for name in value if isinstance(value, list) else [value]:
                    if (variables := file.parent / str(name)).is_file():
                        self.scan_lookups(variables)

    def _refuse(self, what: str, location: Location) -> None:
        self.refusals.append(
            needs_permission(what, location)
            if self._for_rehearsal
            else local_task_refusal(what, location)
        )

    def _scan_role(self, name: str) -> None:
        for role in [folder / name for folder in self._role_folders if name]:
            for part in ("tasks", "handlers", "meta"):
                for file in sorted((role / part).rglob("*.y*ml")):
                    self.scan_tasks(file)
            # A role's defaults are checked only at run time, because a project often overrides
            # them.
            for part in ("vars", "templates"):
                self.scan_lookups(role / part)


def _short_name(name: object) -> str:
    return re.sub(r"^ansible\.(builtin|legacy)\.", "", str(name))


def _acts_on_this_machine(key: str, value: Any) -> bool:
    if key in ("hosts", "delegate_to"):
        return "{{" not in str(value) and bool(_THIS_MACHINE.search(str(value)))
    if key == "action":
        return _short_name(_argument(value, "module")).partition(" ")[0] == "fetch"
    if key == "connection":
        return str(value).rpartition(".")[2] == "local"
    return key in ("local_action", "fetch")


def _argument(value: Any, name: str) -> str:
    return str(value.get(name, "") if isinstance(value, dict) else value).removeprefix(f"{name}=")
