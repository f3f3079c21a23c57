"""The paths of the configurations, playbooks, scenarios and course that ship with the lab."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent

# In a wheel, these folders are inside the package. In a checkout, they are next to it.
ROOT = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent
CONFIGURATIONS = ROOT / "terraform"
PLAYBOOKS = ROOT / "playbooks"
SCENARIOS = ROOT / "scenarios"
COURSE = ROOT / "course"


def contains(path: Path) -> bool:
    """Whether the path belongs to a bundled configuration, playbook or scenario."""
    return any(map(path.resolve().is_relative_to, (CONFIGURATIONS, PLAYBOOKS, SCENARIOS)))
