"""Path types for scenario fields. A path is relative to the scenario file.

A bundled configuration or playbook is written as `lab:NAME`.
"""

from functools import partial
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, ValidationInfo, WithJsonSchema

from lab import bundled
from lab.core.errors import display_path, suggestion
from lab.user_files.fields import Text, invalid


def _resolve(
    given: Any, info: ValidationInfo, *, what: str, bundled_folder: Path | None = None
) -> Path:
    if not isinstance(given, str) or not given or "\0" in given:
        raise invalid(f"this must be the path of a {what}.")
    if bundled_folder and given.startswith("lab:"):
        names = sorted(f"lab:{path.name}" for path in bundled_folder.iterdir())
        if given not in names:
            raise invalid(f'there is no bundled {what} "{given}". {suggestion(given, names)}')
        return bundled_folder / given.removeprefix("lab:")
    path = Path((info.context or {})["folder"], given).resolve()
    is_folder, is_file = "folder" in what and path.is_dir(), what != "folder" and path.is_file()
    if not (is_folder or is_file):
        raise invalid(
            f"there is no {what} {display_path(path)}. Paths are relative to the scenario file."
        )
    return path


def _require_inside_root(path: str) -> str:
    if Path(path).is_absolute() or ".." in Path(path).parts:
        raise invalid('this must be a path inside the root module, with no "..".')
    return path


def _require_absolute(path: str) -> str:
    if not path.startswith("/") or "\0" in path:
        raise invalid('a path on a host must begin with "/".')
    return path


_AS_TEXT = WithJsonSchema({"type": "string"})

File = Annotated[Path, BeforeValidator(partial(_resolve, what="file")), _AS_TEXT]
Folder = Annotated[Path, BeforeValidator(partial(_resolve, what="folder")), _AS_TEXT]
FileOrFolder = Annotated[Path, BeforeValidator(partial(_resolve, what="file or folder")), _AS_TEXT]
PlaybookFile = Annotated[
    Path,
    BeforeValidator(partial(_resolve, what="playbook", bundled_folder=bundled.PLAYBOOKS)),
    _AS_TEXT,
]
RootModule = Annotated[
    Path,
    BeforeValidator(partial(_resolve, what="folder", bundled_folder=bundled.CONFIGURATIONS)),
    _AS_TEXT,
]
PathInCopy = Annotated[Text, AfterValidator(_require_inside_root)]
HostPath = Annotated[str, AfterValidator(_require_absolute)]
