"""Diffs of small text files. They may contain secrets, so they are made only with --diff."""

import difflib
from contextlib import suppress
from dataclasses import replace

from lab.core.errors import ToolError
from lab.forecast.platform import ExaminedResource
from lab.results.forecast import PathFate

MAX_BYTES = 64 << 10
MAX_FILES = 50


def with_diffs(examination: ExaminedResource) -> list[PathFate]:
    files = examination.forecast.files
    small = [
        file
        for file in files
        if file.fate in ("differs", "lost") and file.type == "file" and file.size <= MAX_BYTES
    ]
    chosen = sorted(small, key=lambda file: file.fate != "differs")[:MAX_FILES]
    diffs = {file.path: _diff(examination, file.exact_path) for file in chosen}
    return [replace(file, diff=diffs[file.path]) if file.path in diffs else file for file in files]


def _diff(examination: ExaminedResource, path: str) -> str | None:
    # There is no diff for a binary file, or for a file that was deleted after it was listed.
    with suppress(UnicodeDecodeError, ToolError):
        future = examination.future_content(path, MAX_BYTES)
        if future is None or not examination.files:
            return None
        current = examination.files.read(path)
        if b"\0" not in current + future:
            texts = (current.decode().splitlines(), future.decode().splitlines())
            return "\n".join(difflib.unified_diff(*texts, "now", "afterwards", lineterm="")) or None
    return None
