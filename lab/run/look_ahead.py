"""Saves time by starting the plans and playbooks of later steps while earlier steps run.

The steps need no code for this, and their results are the same. A later plan starts early only if
all the steps before it are of a kind in _KEEP_PLANS_VALID. Any other step may change what Terraform
reads.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from lab.core.errors import LabError
from lab.run.early_plans import EarlyPlans
from lab.steps.apply import ApplyStep
from lab.steps.base import Step
from lab.steps.context import StepContext
from lab.steps.destroy import DestroyStep
from lab.steps.edit import EditStep
from lab.steps.exec import ExecStep
from lab.steps.inspect import InspectStep
from lab.steps.local import LocalStep
from lab.steps.plan import PlanStep
from lab.steps.planning import PlanningStep
from lab.steps.playbook import PlaybookStep
from lab.steps.probe import ProbeStep
from lab.steps.state import StateStep
from lab.workspace.tools.terraform_session import FinishedPlan, PlanRequest, SessionHooks

_STEPS_AHEAD = 10
_PLAYBOOKS_AHEAD = 2
# The kinds of step that change nothing that a later plan reads. An edit does change the code, but
# it is listed because the edited code can be computed in advance.
_KEEP_PLANS_VALID = (
    EditStep,
    ExecStep,
    InspectStep,
    LocalStep,
    PlanStep,
    PlaybookStep,
    ProbeStep,
    StateStep,
)


class LookAhead(SessionHooks):
    """Starts the plans and playbooks of later steps early.

    Errors are ignored here, because the later step hits the same error and reports it.
    """

    def __init__(self, context: StepContext) -> None:
        self._context = context
        self._plans = EarlyPlans(context.workspace)
        self._steps: Sequence[Step] = ()
        context.workspace.terraform.set_hooks(self)

    def before_step(self, remaining: Sequence[Step]) -> None:
        """Start the plans of later steps. Call this just before `remaining[0]` runs."""
        self._steps = remaining[:_STEPS_AHEAD]
        with suppress(LabError, OSError):
            self.start_plans()
            if isinstance(remaining[0], PlaybookStep):
                self._plans.wait_until_started()

    def before_apply(self) -> None:
        """Start Ansible for the next playbooks. An apply mostly waits, so the CPU is free."""
        with suppress(LabError, OSError):
            self.start_playbooks()

    def early_plan(self, request: PlanRequest) -> FinishedPlan | None:
        return self._plans.take(request)

    def start_plans(self) -> None:
        # Start no plans while the state is locked. The step's plan must fail on the lock, but an
        # early plan would succeed because it runs in a duplicate folder.
        if not self._context.state_lock:
            for request in self._later_plans():
                self._plans.start(request)

    def start_playbooks(self) -> None:
        steps = [s for s in self._steps if isinstance(s, PlaybookStep) and not s.hands_off]
        commands = [step.ansible_command(self._context) for step in steps[:_PLAYBOOKS_AHEAD]]
        self._context.playbooks.start_early(commands)

    def _later_plans(self) -> Iterator[PlanRequest]:
        configuration, variables = self._context.state.configuration, self._context.state.variables
        for index, step in enumerate(self._steps):
            if isinstance(step, EditStep):
                configuration = step.applied_to(configuration)
            if isinstance(step, PlanningStep):
                variables = variables | step.vars
            # Skip the first step: it is about to run, and makes its own plan.
            match step if index else None:
                case PlanStep(replace=addresses) | ApplyStep(replace=addresses, plan=None):
                    yield PlanRequest(configuration, variables, tuple(addresses or ()))
                case DestroyStep():
                    yield PlanRequest(configuration, variables, destroy=True)
            if not isinstance(step, _KEEP_PLANS_VALID):
                return
