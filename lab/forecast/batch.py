"""Gathers the forecasts of one or more plans into one document, with one exit code."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from lab.acceptance.unused_entries import unused_entry_warnings
from lab.core.errors import FINDING, NO_RESULT, OK, LabError, as_lab_error, worst
from lab.core.plural import counted
from lab.core.stop import Stop
from lab.forecast.plans.plan_sources import PlanSource
from lab.forecast.rescue import RescueSummary
from lab.results.documents import ForecastDocument
from lab.results.forecast import PlanRecord
from lab.terraform.plan import Plan


@dataclass
class ForecastBatch:
    sources: Sequence[PlanSource]
    stop: Stop
    warnings: list[str] = field(default_factory=list)
    rescue: RescueSummary = field(default_factory=RescueSummary)
    # These have the plans' names as keys.
    _forecasts: dict[str, ForecastDocument] = field(default_factory=dict)
    _addresses: dict[str, list[str]] = field(default_factory=dict)
    _errors: dict[str, LabError] = field(default_factory=dict)

    @contextmanager
    def noting_errors(self, source: PlanSource) -> Iterator[None]:
        """With several plans, one that fails must not hide what the others erase."""
        try:
            yield
        except Exception as error:
            if len(self.sources) == 1:
                raise
            self.stop.check()
            self._errors[source.name] = as_lab_error(error)

    def add(self, source: PlanSource, plan: Plan, forecast: ForecastDocument) -> None:
        self._addresses[source.name] = [
            *(change.address for change in (*plan.changes, *plan.left_out)),
            *(action.address for action in plan.actions),
        ]
        self._forecasts[source.name] = forecast

    @property
    def failed_plans(self) -> list[str]:
        return list(self._errors)

    @property
    def exit_code(self) -> int:
        forecasts = self._forecasts.values()
        return worst(
            [
                *(error.exit_code for error in self._errors.values()),
                *(NO_RESULT for forecast in forecasts if forecast.error),
                NO_RESULT if self.rescue.failures else OK,
                *(FINDING if host.is_blocking else OK for f in forecasts for host in f.hosts),
            ]
        )

    def document(self) -> ForecastDocument:
        forecasts, has_several = self._forecasts.items(), len(self.sources) > 1
        errors = {name: self._naming(name, str(error)) for name, error in self._errors.items()}
        failures = [*errors.values(), *(f.error for _, f in forecasts if f.error)]
        failures += self.rescue.failures
        return ForecastDocument(
            engine=next((f.engine for _, f in forecasts if f.engine), None),
            plans=tuple(
                PlanRecord(
                    name=source.name,
                    accept_file=source.accept_file,
                    shares_accept_file=self._shares_accept_file(source),
                    error=errors.get(source.name),
                )
                for source in self.sources
            ),
            hosts=tuple(
                host.model_copy(update={"plan": name}) if has_several else host
                for name, forecast in forecasts
                for host in forecast.hosts
            ),
            fixes=tuple(
                fix.model_copy(update={"plan": name}) if has_several else fix
                for name, forecast in forecasts
                for fix in forecast.fixes
            ),
            fix_proofs=tuple(
                proof.model_copy(update={"plan": name}) if has_several else proof
                for name, forecast in forecasts
                for proof in forecast.fix_proofs
            ),
            unexamined_updates=sum(
                (Counter(f.unexamined_updates) for _, f in forecasts), Counter[str]()
            ),
            warnings=(
                *self._plan_warnings(),
                *self.warnings,
                *self._accept_file_warnings(),
            ),
            restore_command=self.rescue.restore_command,
            rescue_folder=self.rescue.folder,
            saved_at=self.rescue.saved_at,
            error="\n".join(failures) or None,
        )

    def _shares_accept_file(self, source: PlanSource) -> bool:
        is_outside = Path(source.accept_file).parent.resolve() != source.root.resolve()
        return is_outside or sum(s.accept_file == source.accept_file for s in self.sources) > 1

    def _naming(self, name: str, message: str) -> str:
        is_clear = len(self.sources) == 1 or message.startswith(f"{name}:")
        return message if is_clear else f"{name}: {message}"

    def _plan_warnings(self) -> Iterator[str]:
        """A warning that holds for several plans is given once."""
        plans_by_warning = defaultdict(list)
        for name, forecast in self._forecasts.items():
            for warning in forecast.warnings:
                plans_by_warning[warning].append(name)
        for warning, names in plans_by_warning.items():
            others = f" and {counted(len(names) - 1, 'other plan')}" if names[1:] else ""
            yield self._naming(names[0] + others, warning)

    def _accept_file_warnings(self) -> Iterator[str]:
        by_file = defaultdict(list)
        for source in self.sources:
            by_file[source.accept_file].append(source)
        for sources in by_file.values():
            # An entry needs to match in only one of the plans that share the file.
            names = [source.name for source in sources]
            if not any(name in self._errors for name in names):
                yield from unused_entry_warnings(
                    sources[0].accepted,
                    {name: self._forecasts[name].hosts for name in names},
                    [address for name in names for address in self._addresses[name]],
                )
