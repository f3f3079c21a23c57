"""Reporting `lab run` in the terminal: one run in detail, or many runs with one line each."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from rich.console import Console
from rich.text import Text

from lab.report.engine_name import on_engine
from lab.report.formats.console import MARKS, text
from lab.report.formats.progress import Progress
from lab.report.run.actions import action_lines
from lab.report.run.hosts import hosts_over_time
from lab.results.events import Event, RunFinished, RunStarted, StepFinished, StepStarted
from lab.results.records import RunRecord, StepRecord
from lab.terraform.pins import short_name
from lab.terraform.plan import describe

INDENT = " " * 6
_MAX_CHANGES = 20
_SYMBOLS = {
    "create": ("+", "green"),
    "update": ("~", "yellow"),
    "replace": ("-/+", "red"),
    "delete": ("-", "red"),
    "forget": (".", "yellow"),
    "read": ("<=", "cyan"),
}
_DIFF_STYLES = {"+": "green", "-": "red", "@": "cyan"}


def diff_lines(diff: str) -> Iterator[Text]:
    for line in diff.splitlines():
        if not line.startswith("--- "):
            yield text(INDENT, (line, _DIFF_STYLES.get(line[:1], "dim")))


def change_lines(step: StepRecord, translate: Callable[[str], str] = str) -> Iterator[Text]:
    # Do not list a plan that only creates resources, as a first apply does.
    if any(change.action != "create" for change in step.changes):
        for change in step.changes[:_MAX_CHANGES]:
            symbol, style = _SYMBOLS[change.action]
            symbol = "+/-" if change.order == "create-first" else symbol
            why = translate(describe(change.action, change.because, change.reason))
            yield text(INDENT, (f"{symbol:>3} ", style), change.address, (f"  {why}", style))
        if len(step.changes) > _MAX_CHANGES:
            yield text(INDENT, translate(f"and {len(step.changes) - _MAX_CHANGES} more"))


class OneRun(Progress):
    """Prints each step as it finishes, with its diff or its plan."""

    def show(self, event: Event) -> None:
        match event:
            case RunStarted():
                self.say((f"{event.scenario}: {event.title}", "bold"))
                pins = ", ".join(f"{pin.short_name} {pin.version}" for pin in event.pins)
                self.say((pins + on_engine(event.engine), "dim"))
                self.say()
            case StepStarted():
                self.begin("step", f"{event.number:>2}  {event.kind:<9}{event.title or ''}")
            case StepFinished():
                self.end("step")
                self._step(event.step)
            case RunFinished():
                self._summary(event.run)

    def _step(self, step: StepRecord) -> None:
        title = step.title or step.summary
        heading = (f" {step.number:>2}  {step.kind:<9}", "bold")
        self.say(MARKS[step.status], heading, title, (f"  {step.seconds:.1f} s", "dim"))
        for line in (*diff_lines(step.diff), *change_lines(step), *action_lines(step, INDENT)):
            self._console.print(line, soft_wrap=True)
        if step.title and step.summary and step.kind != "edit":
            self.say(INDENT, step.summary)

    def _summary(self, run: RunRecord) -> None:
        for grid in hosts_over_time(run.steps, self._console):
            self.say()
            self._console.print(grid)
        if all(step.status == "not-run" for step in run.steps) and run.status == "error":
            return
        self.say()
        checks = [check.passed for step in run.steps for check in step.checks]
        mark, style = MARKS[run.status_word]
        self.say(
            (f"{mark} {run.scenario}: {run.status_word}", f"bold {style}"),
            f". {sum(checks)} of {len(checks)} checks passed, in {run.seconds:.1f} s. ",
            (f"Logs: {run.folder}", "dim"),
        )
        if run.status == "passed" and not checks:
            note = "No step checked anything, so this shows only that the steps can run."
            self.say((note, "yellow"))
        left = sum(step.status == "not-run" for step in run.steps)
        if run.status == "passed" and left:
            self.say(
                (f"The run ended after step {len(run.steps) - left} of {len(run.steps)}.", "yellow")
            )
        if run.kept:
            self.say(
                "The run is kept. `lab shell` opens a shell in a host, `lab shell --workspace` "
                "opens one in the run's copy of the configuration, and `lab clean` removes the run."
            )


class ManyRuns(Progress):
    """Prints a line for each finished run, above the runs that are still in progress."""

    def __init__(self, console: Console, names: Sequence[str]) -> None:
        super().__init__(console)
        self._width = max(map(len, names))
        self._total = len(names)
        self._started: dict[str, RunStarted] = {}
        self._ended: Counter[str] = Counter()
        self.begin("all", f"0 of {self._total} done")

    def show(self, event: Event) -> None:
        match event:
            case RunStarted():
                self._started[event.run_id] = event
            case StepStarted():
                run = self._started[event.run_id]
                step = f"step {event.number} of {run.step_count}: {event.kind}"
                self.begin(event.run_id, f"{run.scenario:<{self._width}}  {step}")
            case RunFinished():
                self._run(event.run)

    def _run(self, run: RunRecord) -> None:
        self.end(run.id)
        self._ended[run.status_word] += 1
        name = f" {run.scenario:<{self._width}}  {run.status_word:<7} {run.seconds:5.1f} s  "
        self.say(MARKS[run.status_word], name, (versions(run) + on_engine(run.engine), "dim"))
        self.begin("all", f"{self._ended.total()} of {self._total} done")
        if self._ended.total() == self._total:
            tally = ", ".join(f"{self._ended[s]} {s}" for s in MARKS if self._ended[s])
            self.say("\n", (tally, "bold"), f" in {self.end('all'):.1f} s")


def versions(run: RunRecord) -> str:
    providers = (f"{short_name(source)} {version}" for source, version in run.providers.items())
    return ", ".join([f"{run.tool.name} {run.tool.version}", *providers])
