"""Forecasts one or more plans. The command and the scenario step both start here."""

from collections.abc import Sequence
from contextlib import AbstractContextManager, closing, nullcontext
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
    from lab.forecast.rescue.saving import Saver
    from lab.results.events import Listener


def forecast_plans(
    sources: Sequence[PlanSource], options: ForecastOptions, stop: Stop, listener: "Listener"
) -> ForecastBatch:
    """This may run in any thread. It has cleaned up by the time it returns or raises."""
    _check(sources, options)
    batch = ForecastBatch(sources, stop)
    # A killed save may have left a container paused, or a helper that keeps a volume in use.
    if options.save_to or any(options.home.glob(".lab/runs/*/paused-*")):
        from lab.workspace.cleanup import tear_down_killed_forecasts

        batch.warnings += tear_down_killed_forecasts(options.home)
    with _saver(options) as saver:
        for source in sources:
            project = UserProject(source.root.resolve(), options.umask, options.environment)
            context = ForecastContext(options, project, Stop(stop, options.timeout), listener)
            with batch.noting_errors(source), closing(context):
                to_forecast = _plan_of(source, context)
                forecast = Forecaster(context, source, to_forecast, saver).forecast()
                batch.add(source, to_forecast.plan, forecast)
        if saver:
            batch.rescue = saver.finish(batch.failed_plans)
    return batch


def _saver(options: ForecastOptions) -> AbstractContextManager["Saver | None"]:
    if not options.save_to:
        return nullcontext()
    from lab.forecast.rescue.saving import Saver

    return closing(Saver(options, options.save_to))


def _check(sources: Sequence[PlanSource], options: ForecastOptions) -> None:
    if (options.variables or options.variable_files) and any(source.file for source in sources):
        raise InputError("a plan already contains its variables. Leave out --var and --var-file.")
    if options.state_file and len({source.root for source in sources}) > 1:
        raise InputError("--state is the state of one root module. Name only that one.")
    if options.may_pause and not options.save_to:
        raise InputError("--pause has no effect by itself. Add --save.")


def _plan_of(source: PlanSource, context: ForecastContext) -> PlanToForecast:
    if source.file:
        return PlanReader(context, source.file).read()
    from lab.forecast.plans.local_state_planner import LocalStatePlanner

    return LocalStatePlanner(context).plan()
