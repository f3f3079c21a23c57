"""Delivers the file of a new or changed `upload` block to containers without replacing them."""

import json
import posixpath
import re
import shlex
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from lab.risk.fixes.ignored_paths import at, is_sensitive_at
from lab.risk.fixes.model import Fix
from lab.risk.wording import listed
from lab.terraform.plan import Change, Plan, has_unknown
from lab.terraform.references import expressions_of

# A report reaches more people than the code does, and a comment outlives a rewritten commit. So
# even a literal is shown only if it is short and nothing about it suggests a credential.
_LONGEST_CONTENT = 120
_MAY_BE_SECRET = re.compile(
    r"pass|pwd|secret|token|key|cred|auth|private|shadow|\.env|\.pem|netrc|://\S*@|[\w+/]{20}", re.I
)


@dataclass(frozen=True)
class _File:
    path: str
    mode: str
    # Either the text itself, or the local file that has it.
    content: str | None
    source: str
    # True if the user has to save the content in `source` first.
    is_withheld: bool = False


def delivery(
    plan: Plan, containers: Sequence[Change], ignoring: Fix, hide: Callable[[str], str]
) -> Fix | None:
    """Extend the fix that ignores `upload`. None if that is not all, or the files are not known."""
    if tuple(ignoring.ignored) != ("upload",):
        return None
    names_by_files: dict[tuple[_File, ...], list[str]] = defaultdict(list)
    for container in containers:
        name = container.before.get("name")
        if container.type != "docker_container" or not name or hide(name) != name:
            return None
        if not (files := _new_files(plan, container, hide)):
            return None
        names_by_files[files].append(name)
    sections = [f"# 1. In {ignoring.block}, keep the upload block and set:\n{ignoring.text}"]
    if len(names_by_files) == 1:
        tasks = "".join(task for file in next(iter(names_by_files)) for task in _tasks(file))
        sections.append(f"# 2. Deliver it with Ansible:\n{tasks}")
    commands = "".join(_commands(files, names) for files, names in names_by_files.items())
    lead = "Or" if len(names_by_files) == 1 else "2. Deliver it"
    sections.append(f"# {lead} with Docker, from the root module's folder:\n{commands}")
    note = _note([file for files in names_by_files for file in files])
    return replace(ignoring, kind="deliver-file", text="\n".join(sections), note=note)


def _note(files: Sequence[_File]) -> str:
    sentences = [
        "The running containers stay, and a new one still gets every upload. Keep what "
        "ignore_changes already lists. From then on, plans show no change to any upload block of "
        "the resource, and do not show whether a file was delivered."
    ]
    if withheld := sorted({file.source for file in files if file.is_withheld}):
        sentences.append(
            f"The content may be secret, so it is not shown: save it as {listed(withheld)} first."
        )
    if any(file.content is None for file in files):
        sentences.append("Ansible looks for a relative src beside the playbook.")
    return " ".join(sentences)


def _new_files(plan: Plan, container: Change, hide: Callable[[str], str]) -> tuple[_File, ...]:
    if has_unknown(container.unknown.get("upload")):
        return ()
    present = [_settings(upload) for upload in container.before.get("upload") or ()]
    files = []
    for index, upload in enumerate(container.after.get("upload") or ()):
        if _settings(upload) in present:
            continue
        path = posixpath.normpath("/" + upload["file"].lstrip("/"))
        mode = upload.get("permissions") or ("0744" if upload.get("executable") else "0644")
        names = (path, upload.get("source") or "")
        if any(hide(name) != name or not name.isprintable() for name in names):
            return ()
        if not re.fullmatch("[0-7]{3,4}", mode):
            return ()
        is_marked = is_sensitive_at(container, ("upload", index, "content"))
        if upload.get("source"):
            files.append(_File(path, mode, None, upload["source"]))
        elif not is_marked and _can_show(plan, container, upload, hide):
            files.append(_File(path, mode, upload["content"], ""))
        else:
            # Content that the code computes may differ between the containers.
            is_shared = _is_literal(plan, container, upload)
            folder = "uploads" if is_shared else f"uploads/{container.before['name']}"
            files.append(_File(path, mode, None, folder + path, is_withheld=True))
    return tuple(files)


def _settings(upload: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in upload.items() if value}


def _is_literal(plan: Plan, container: Change, upload: Mapping[str, Any]) -> bool:
    blocks = expressions_of(plan, container.address).get("upload")
    return isinstance(blocks, list) and any(
        at(block, (name, "constant_value")) == upload[name]
        for block in blocks
        for name in ("content", "content_base64")
        if upload.get(name)
    )


def _can_show(
    plan: Plan, container: Change, upload: Mapping[str, Any], hide: Callable[[str], str]
) -> bool:
    content = upload.get("content") or ""
    return (
        0 < len(content) <= _LONGEST_CONTENT
        and content.replace("\n", "").isprintable()
        and _is_literal(plan, container, upload)
        and hide(content) == content
        and not _MAY_BE_SECRET.search(f"{upload['file'].replace('/', ' ')} {content}")
    )


def _tasks(file: _File) -> Iterator[str]:
    if (folder := posixpath.dirname(file.path)) not in ("/", "/etc"):
        yield _task("file", {"path": folder, "state": "directory"})
    origin = {"src": file.source} if file.content is None else {"content": file.content}
    owner = {"owner": "root", "group": "root", "mode": file.mode}
    yield _task("copy", {"dest": file.path, **origin, **owner})


def _task(module: str, arguments: Mapping[str, str]) -> str:
    def scalar(text: str) -> str:
        if re.fullmatch(r"root|directory|/[\w./-]*", text):
            return text
        # Ansible would read {{, {% and {# as a template.
        return "!unsafe " * ("{" in text) + json.dumps(text, ensure_ascii=False)

    lines = "".join(f"    {name}: {scalar(value)}\n" for name, value in arguments.items())
    return f"- ansible.builtin.{module}:\n{lines}  become: true\n"


def _commands(files: Sequence[_File], names: Sequence[str]) -> str:
    """An archive sets the owner and creates missing folders, with no program in the container."""
    steps, members = ["d=$(mktemp -d)"], []
    for file in files:
        members.append(shlex.quote(f".{file.path}"))
        staged = f'"$d"{shlex.quote(file.path)}'
        steps.append(f'mkdir -p "$d"{shlex.quote(posixpath.dirname(file.path))}')
        if file.content is None:
            steps.append(f"cat < {shlex.quote(file.source)} > {staged}")
        else:
            pattern = file.content.replace("\\", "\\\\").replace("%", "%%").replace("\n", "\\n")
            steps.append(f"printf -- {shlex.quote(pattern)} > {staged}")
        steps.append(f"chmod {file.mode} {staged}")
    archive = f'tar -C "$d" --owner=0 --group=0 -cf - {" ".join(members)}'
    steps.append(f'for c in {shlex.join(names)}; do\n  {archive} | docker cp - "$c":/\ndone')
    return " &&\n".join(steps) + '\nrm -r "$d"\n'
