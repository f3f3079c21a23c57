"""The options of `lab bisect`, and the combinations of them that make no sense."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from lab.core.errors import InputError
from lab.planner.real_state import StateChoice
from lab.terraform.pins import parse_choice


@dataclass(frozen=True)
class BisectRequest:
    scenario_or_folder: str
    good: str | None
    bad: str | None
    newest_safe: str | None
    # The values of --provider.
    fixed: Sequence[str]
    state: StateChoice
    skipped: Sequence[str]
    seed: str | None
    accept: str | None
    types: str | None
    timeout: float

    def __post_init__(self) -> None:
        if self.bad and self.newest_safe:
            raise InputError("--bad cannot be combined with --newest-safe. Leave one of them out.")
        if not (self.newest_safe or (self.good and self.bad)):
            raise InputError(
                "say what to search: pass both --good and --bad, or --newest-safe NAME@RANGE."
            )
        if self.accept and not self.newest_safe:
            raise InputError(
                "--accept works only with --newest-safe. Between --good and --bad, an accepted "
                "finding makes a version bad too."
            )
        if self.good and _name_in(self.good) != self.name:
            other = "--bad" if self.bad else "--newest-safe"
            raise InputError(f"--good and {other} must name the same provider, module or tool.")
        for choice in self.fixed:
            if choice.startswith("module."):
                raise InputError(f"--provider cannot name a module. Leave out {choice}.")
        if not self.is_folder:
            self._check_for_scenario()

    @property
    def is_folder(self) -> bool:
        return Path(self.scenario_or_folder).is_dir()

    @property
    def name(self) -> str:
        """The tool, the provider's source or the module's address whose versions are searched."""
        return _name_in(self.bad or self.newest_safe or "")

    def _check_for_scenario(self) -> None:
        if self.seed:
            raise InputError("--seed works only with a folder. In a scenario, use an aws step.")
        given = {
            "--state": self.state.file,
            "--live": self.state.is_live,
            "--skip": self.skipped,
            "--types": self.types,
            "--newest-safe": self.newest_safe,
            "a module's version": self.name.startswith("module."),
        }
        for option in filter(given.get, given):
            raise InputError(
                f"{option} works only with the folder of a root module, and "
                f"{self.scenario_or_folder} is not a folder."
            )


def _name_in(choice: str) -> str:
    return choice.partition("@")[0] if choice.startswith("module.") else parse_choice(choice)[0]
