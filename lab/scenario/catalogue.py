"""The bundled scenarios. `lab list` runs on this alone, so it imports nothing heavy."""

import re
from pathlib import Path

from lab import bundled
from lab.core.errors import InputError, suggestion

# The scenario that a folder stands for.
IN_A_FOLDER = "scenario.yml"


def files() -> dict[str, Path]:
    """By name, the main experiment first."""
    found = sorted(bundled.SCENARIOS.glob("*.yml"), key=lambda f: (f.stem != "upload", f.stem))
    return {file.stem: file for file in found}


def with_course() -> dict[str, Path]:
    """Also the lessons and exercises that only the course has."""
    return files() | {file.stem: file for file in sorted(bundled.COURSE.glob("*.yml"))}


def titles() -> dict[str, str]:
    return {
        name: re.findall(r'(?m)^title: "?(.*?)"?$', file.read_text("utf-8"))[0]
        for name, file in files().items()
    }


def locate(name: str) -> Path:
    """The file that a catalogue name or a path stands for."""
    known = with_course()
    if name in known:
        return known[name]
    if Path(name).is_file():
        return Path(name)
    if Path(name, IN_A_FOLDER).is_file():
        return Path(name, IN_A_FOLDER)
    if Path(name).is_dir():
        raise InputError(f"{name} is a folder. Name a scenario file in it.")
    if "/" in name or name.endswith((".yml", ".yaml")):
        raise InputError(f"there is no file {name}. `lab new` writes one to start from.")
    raise InputError(f'unknown scenario "{name}". {suggestion(name, known)} See: lab list')
