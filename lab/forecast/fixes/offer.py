"""Finds the causes and the fixes for one plan, and has the fixes proven where the lab may plan."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from lab.core.errors import LabError
from lab.forecast.context import ForecastContext
from lab.forecast.plans.plan_file import PlanToForecast
from lab.forecast.plans.plan_sources import PlanSource
from lab.results.fixes import FixProof, FixRecord, unproven
from lab.risk.causes.tracing import causes_of
from lab.risk.fixes.matching import match_objects
from lab.risk.fixes.model import Fix
from lab.risk.fixes.moves import move_fixes
from lab.risk.fixes.remedies import remedies
from lab.terraform.pins import HARMLESS_PROVIDERS

if TYPE_CHECKING:
    from lab.forecast.fixes.proving import Proving
    from lab.terraform.configuration import Configuration

_PASS_LIVE = "Pass --live, to prove this with your own backend and credentials."


class FixOffer:
    """Call `close` afterwards."""

    def __init__(
        self, context: ForecastContext, source: PlanSource, to_forecast: PlanToForecast
    ) -> None:
        self._context, self._source, self._to_forecast = context, source, to_forecast
        self._plan = plan = to_forecast.plan
        self._proving: Proving | None = None
        self._matches = match_objects(plan, source.types)
        self._moves = move_fixes(plan, self._matches)
        self.causes = causes_of(plan, self._matches, context.secrets.hide)
        if any(cause.needs_code for cause in self.causes.values()) and self._configuration:
            self.causes = causes_of(plan, self._matches, context.secrets.hide, self._configuration)

    def start_proof(self, probably_at_risk: Collection[str]) -> None:
        """Start the plan that `fixes` will probably need."""
        if not self._obstacle and (fixes := self._fixes(probably_at_risk)):
            self._prover().start(fixes)

    def fixes(self, at_risk: Collection[str]) -> tuple[tuple[FixRecord, ...], tuple[FixProof, ...]]:
        if not (fixes := self._fixes(at_risk)):
            return (), ()
        records, proof = (
            unproven(fixes, self._obstacle) if self._obstacle else self._prover().prove(fixes)
        )
        return records, (proof,)

    def close(self) -> None:
        if self._proving:
            self._proving.close()

    def _fixes(self, at_risk: Collection[str]) -> Sequence[Fix]:
        optional = self._disposable.difference(at_risk)
        wanted = {*at_risk, *optional}
        hide, code = self._context.secrets.hide, self._configuration if wanted else None
        found = remedies(self._plan, self._matches, self.causes, wanted, hide, code)
        return [
            *self._moves,
            *(replace(fix, is_optional=optional.issuperset(fix.keeps)) for fix in found),
        ]

    @cached_property
    def _disposable(self) -> set[str]:
        """What is made again, as a password is, stops no apply, but people may want to keep it."""
        return {
            change.address
            for change in self._plan.changes
            if change.destroys and (known := self._source.types.get(change.type))
            if known.category == "disposable"
        }

    def _prover(self) -> "Proving":
        from lab.forecast.fixes.proving import Proving

        if not self._proving:
            self._proving = Proving(self._context, self._source, self._to_forecast, self._matches)
        return self._proving

    @cached_property
    def _configuration(self) -> "Configuration | None":
        """Code that is not initialised is probably not what a given plan was made from."""
        project = self._context.project
        if project.has_code and (not self._source.file or project.data_folder.is_dir()):
            with suppress(LabError, OSError):
                return project.configuration()
        return None

    @cached_property
    def _obstacle(self) -> str | None:
        """Why the lab may not plan, as far as that is known without loading the planner."""
        asked, project = self._context.options, self._context.project
        if not asked.proves_fixes:
            return "this forecast makes no plans of its own."
        if not self._source.file:
            return None
        if not project.has_code:
            return "the plan's code is not here. Name its folder, as in `DIR --plan FILE`."
        if asked.is_live:
            return None
        named = (block.get("full_name") for block in self._plan.provider_configs.values())
        sources = {"/".join(name.split("/")[-2:]) for name in named if isinstance(name, str)}
        if others := sources - HARMLESS_PROVIDERS - {"builtin/terraform"}:
            return f"a plan with {min(others)} could reach real infrastructure. {_PASS_LIVE}"
        if not (asked.state_file or ((file := project.state_file()) and file.exists())):
            return "the plan's state is not here. Pass --state FILE, or --live."
        return None
