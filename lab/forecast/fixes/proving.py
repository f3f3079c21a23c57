"""Proves a forecast's fixes in the background. Whatever goes wrong, they are only not proven."""

import json
import signal
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from lab.core.errors import InputError, Stopped, as_lab_error
from lab.core.stop import Stop
from lab.forecast.context import ForecastContext
from lab.forecast.plans.plan_file import PlanToForecast
from lab.forecast.plans.plan_sources import PlanSource
from lab.forecast.plans.replanning import Replanning
from lab.planner import state_copy
from lab.planner.fixes.fix_planner import FixPlanner
from lab.planner.fixes.proof import NotComparable, Prover
from lab.planner.project import ASK_FOR_A_PLAN
from lab.results.fixes import FixProof, FixRecord, unproven
from lab.risk.fixes.model import Fix, Matches

_SAME_INPUTS = "Plan again, or leave out --plan."


class Proving:
    def __init__(
        self,
        context: ForecastContext,
        source: PlanSource,
        to_forecast: PlanToForecast,
        matches: Matches,
    ) -> None:
        self._context, self._source = context, source
        self._to_forecast, self._matches = to_forecast, matches
        self._stop = Stop(context.stop)
        self._background = ThreadPoolExecutor(1)
        self._prover = self._background.submit(self._prepare)

    def start(self, fixes: Sequence[Fix]) -> None:
        self._background.submit(lambda: self._prover.result().plan_ahead(fixes))

    def prove(self, fixes: Sequence[Fix]) -> tuple[tuple[FixRecord, ...], FixProof]:
        with self._context.stage("Planning a private copy with the fixes"):
            try:
                return self._background.submit(lambda: self._prover.result().prove(fixes)).result()
            except Stopped:
                raise
            except Exception as error:
                return unproven(fixes, self._reason(error))

    def close(self) -> None:
        self._stop.request(signal.SIGTERM)
        self._background.shutdown(cancel_futures=True)

    def _reason(self, error: Exception) -> str:
        reason = str(as_lab_error(error)).replace(f"{ASK_FOR_A_PLAN} Or pass", "Pass")
        reason = " ".join(reason.replace(ASK_FOR_A_PLAN, "").split()).rstrip(".") + "."
        is_given = isinstance(error, NotComparable) and self._source.file
        return self._context.secrets.hide_in_message(reason) + f" {_SAME_INPUTS}" * bool(is_given)

    def _prepare(self) -> Prover:
        prepared, plan = self._replanning(), self._to_forecast.plan
        planner, code = prepared.planner, prepared.configuration
        settings, state = prepared.settings, prepared.state
        if left_out := planner.plannable(code, settings).left_out:
            raise InputError(f"only --live can plan {min(left_out)}. Pass --live.")
        if gone := self._to_forecast.deleted_by_refresh:
            state = replace(state, document=state_copy.without_containers(state.document, gone))
        if self._source.file:
            file = planner.folder.private / "plan.tfvars.json"
            file.write_text(json.dumps(plan.variables), "utf-8")
            settings = replace(settings, variable_files=(file,))
        prover = FixPlanner(planner, code, settings, state, plan, self._matches).prover(
            self._source.types
        )
        if self._source.file:
            prover.require_comparable()
        return prover

    def _replanning(self) -> Replanning:
        context, asked = self._context, self._context.options
        is_asked_to_plan = asked.is_live or asked.state_file
        if is_asked_to_plan and not self._source.file:
            prepared = context.replanning
            toolchain = context.toolchain.with_own_stop()
            toolchain.stop = self._stop
            return replace(prepared, planner=replace(prepared.planner, toolchain=toolchain))
        # A proof that nobody asked for uses only the programs that are on this machine.
        options = replace(asked, offline=asked.offline or not is_asked_to_plan)
        return replace(context, options=options, stop=self._stop, _folder=context.folder).replanning
