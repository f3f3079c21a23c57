"""The questions that ask a learner to predict a step's result.

The right answer comes from what happens in the run, never from the scenario's expectations.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from lab.checks.forecast import found_fates
from lab.checks.host_contents import FileRules
from lab.checks.values import as_json
from lab.core.errors import InputError, suggestion
from lab.results.records import StepRecord
from lab.scenario.loader import StepEntry
from lab.steps.context import StepContext
from lab.steps.forecast import ForecastStep
from lab.steps.inspect import InspectStep
from lab.steps.local import LocalStep
from lab.steps.planning import PlanningStep
from lab.steps.playbook import NO_HOSTS_MATCHED, PlaybookStep
from lab.steps.probe import ProbeStep
from lab.terraform.address import matches, value_at

# Ordered from the least to the most destructive.
_ACTIONS = ("none", "update", "create", "replace", "delete")
_FATES = ("kept", "restored", "differs", "lost", "not-listed")


@dataclass(frozen=True)
class Question:
    """A multiple-choice question about a step's result.

    `kind` is a key in the [question] table of phrases.toml, and each choice is a key in [choice].
    """

    kind: str
    choices: Sequence[str]
    # Called after the step has run, and returns the right choice. Returns None if no choice is
    # right, or if the hosts have different results.
    answer: Callable[[StepRecord, StepContext], str | None]
    about: Mapping[str, str] = field(default_factory=dict)


def questions(entries: Sequence[StepEntry]) -> dict[int, Question]:
    """The questions by step number. If no step has `predict`, ask at each step that has checks."""
    marked = [entry for entry in entries if entry.step.predict]
    found = {}
    for entry in marked or entries:
        try:
            question = _question(entry)
        except InputError as error:
            raise InputError(f"predict: {error}", entry.location) from None
        if question:
            found[entry.number] = question
        elif marked:
            raise InputError(
                "predict: there is nothing to ask about here. You can use predict on a plan, "
                "apply, destroy, playbook or forecast step; on a probe or local step that checks "
                "files; or on an inspect step that uses same_as, differs_from or absent.",
                entry.location,
            )
    return found


def _question(entry: StepEntry) -> Question | None:
    step = entry.step
    named = step.predict if isinstance(step.predict, str) else None
    match step:
        case PlanningStep() if step.predict or step.expectations:
            listed = (address for e in step.expectations for address in e.resources or ())
            return _about_plan(named or next(listed, None))
        case PlaybookStep() if step.predict or step.expectations:
            return _about_playbook(step)
        case ProbeStep() | LocalStep() if step.files:
            return _about_file(step, _chosen(named, step.files))
        case ForecastStep():
            return _about_fate(step, _chosen(named, step.files))
        case InspectStep():
            fields = [
                k for k, v in step.fields.items() if v.earlier_step_ids or v.absent is not None
            ]
            return _about_field(step, _chosen(named, fields)) if fields else None
    return None


def _chosen(named: str | None, known: Iterable[str]) -> str:
    if named and named not in known:
        raise InputError(f'the step cannot ask about "{named}". {suggestion(named, known)}')
    return named or next(iter(known))


def _about_plan(address: str | None) -> Question:
    def answer(record: StepRecord, context: StepContext) -> str | None:
        if record.effect:
            return record.effect
        seen = {c.action for c in record.changes if not address or matches(address, c.address)}
        in_state = not address or context.workspace.terraform.read_state().matching(address)
        return next((a for a in reversed(_ACTIONS) if a in seen), "none" if in_state else None)

    kind = "resource" if address else "plan"
    return Question(kind, (*_ACTIONS, "failed"), answer, {"subject": address or ""})


def _about_playbook(step: PlaybookStep) -> Question:
    def answer(record: StepRecord, _: StepContext) -> str | None:
        if record.summary.startswith(NO_HOSTS_MATCHED):
            return "no-hosts"
        return "task-failed" if record.effect == "failed" else record.effect

    if isinstance(step.predict, str):
        raise InputError("a playbook step asks its own question. Write predict: true.")
    choices = ["unchanged", "changed", "task-failed", "unreachable"]
    if step.generated_inventory or any(e.no_hosts_matched for e in step.expectations):
        choices.append("no-hosts")
    return Question("playbook", choices, answer)


def _about_fate(step: ForecastStep, path: str) -> Question:
    def answer(record: StepRecord, _: StepContext) -> str | None:
        return _common_answer(found_fates(record.checks, path))

    # The rare fates are choices only in a step that expects them.
    rare = [fate for fate in ("unknown", "noise") if fate in step.files.values()]
    return Question("fate", (*_FATES, *rare), answer, {"subject": path})


def _about_file(step: ProbeStep | LocalStep, path: str) -> Question:
    rules: FileRules = step.files[path]
    words = rules.content or next(iter(rules.contains or rules.lacks or ()), "")

    def verdict(content: str | None) -> str:
        if content is None or not words:
            return "missing" if content is None else "there"
        return "holds" if (words == content if rules.content else words in content) else "other"

    def answer(_: StepRecord, context: StepContext) -> str | None:
        return _common_answer(map(verdict, _contents(step, path, context)))

    quoted = as_json(words)[1:-1]
    choices = ("holds", "other", "missing") if words else ("there", "missing")
    kind = "file" if not words else "content" if rules.content else "text"
    return Question(kind, choices, answer, {"subject": path, "text": quoted})


def _contents(step: ProbeStep | LocalStep, path: str, context: StepContext) -> Iterable[str | None]:
    if isinstance(step, LocalStep):
        yield _content(step.file(path, context))
        return
    for host in context.hosts(step.hosts):
        with context.connect(host) as connection:
            yield _content(connection.file(path))


def _content(file: Any) -> str | None:
    if not file.exists:
        return None
    return str(file.content.decode(errors="replace")) if file.is_file else ""


def _about_field(step: InspectStep, path: str) -> Question:
    earlier = next(iter(step.fields[path].earlier_step_ids), None)

    def answer(_: StepRecord, context: StepContext) -> str | None:
        now = {host.name: value_at(host.details, path) for host in context.hosts(step.hosts)}
        if not earlier:
            return _common_answer("shown" if value else "not-shown" for value in now.values())
        then = {
            name: value_at(h.details, path)
            for name, h in context.state.checkpoints[earlier].hosts.items()
        }
        return _common_answer(
            "same" if now[name] == then.get(name) else "different" for name in now
        )

    if not earlier:
        return Question("field", ("shown", "not-shown"), answer, {"subject": path})
    kind = "container" if path == "Id" else "sameness"
    return Question(kind, ("same", "different"), answer, {"subject": path})


def _common_answer(answers: Iterable[str]) -> str | None:
    first, *others = set(answers)
    return None if others else first
