"""Forecasts one or more plans. The command and the scenario step both start here."""

from collections.abc import Sequence
from contextlib import closing
from typing import TYPE_CHECKING

from lab.core.errors import InputError
from lab.core.stop import Stop
from lab.forecast.batch import ForecastBatch
from lab.forecast.context import ForecastContext
from lab.forecast.forecaster import Forecaster
from lab.forecast.options import ForecastOptions
from lab.forecast.plans.plan_file import PlanReader, PlanToForecast
from lab.forecast.plans.plan_sources import PlanSource
from lab.planner.project import UserProject

if TYPE_CHECKING:
    from lab.results.events import Listener


def forecast_plans(
    sources: Sequence[PlanSource], options: ForecastOptions, stop: Stop, listener: "Listener"
) -> ForecastBatch:
    """This may run in any thread. It has cleaned up by the time it returns or raises."""
    _check(sources, options)
    batch = ForecastBatch(sources, stop)
    for source in sources:
        project = UserProject(source.root.resolve(), options.umask, options.environment)
        context = ForecastContext(options, project, Stop(stop, options.timeout), listener)
        with batch.noting_errors(source), closing(context):
            to_forecast = _plan_of(source, context)
            batch.add(source, to_forecast.plan, Forecaster(context, source, to_forecast).forecast())
    return batch


def _check(sources: Sequence[PlanSource], options: ForecastOptions) -> None:
    if (options.variables or options.variable_files) and any(source.file for source in sources):
        raise InputError("a plan already contains its variables. Leave out --var and --var-file.")
    if options.state_file and len({source.root for source in sources}) > 1:
        raise InputError("--state is the state of one root module. Name only that one.")
    if options.save_to:
        from lab.forecast.rescue.saving import check_folder

        if len(sources) > 1:
            raise InputError("--save works with one plan. Run it for each plan, before its apply.")
        check_folder(options.save_to)


def _plan_of(source: PlanSource, context: ForecastContext) -> PlanToForecast:
    if source.file:
        return PlanReader(context, source.file).read()
    from lab.forecast.plans.local_state_planner import LocalStatePlanner

    return LocalStatePlanner(context).plan()
