"""The kinds of step that a scenario can use, one module for each.

A step class defines the step's YAML fields, what it does and what it checks. To add a kind,
subclass `Step` in a new module and list it in `KINDS`. The docstrings of the classes and their
fields become docs/steps.md and the JSON Schema, so write them for users.
"""

from lab.steps.apply import ApplyStep
from lab.steps.aws import AwsStep
from lab.steps.base import Step
from lab.steps.destroy import DestroyStep
from lab.steps.docker import DockerStep
from lab.steps.edit import EditStep
from lab.steps.exec import ExecStep
from lab.steps.exercise import ExerciseStep
from lab.steps.forecast import ForecastStep
from lab.steps.inspect import InspectStep
from lab.steps.invoke import InvokeStep
from lab.steps.local import LocalStep
from lab.steps.lock import LockStep
from lab.steps.plan import PlanStep
from lab.steps.playbook import PlaybookStep
from lab.steps.probe import ProbeStep
from lab.steps.restore import RestoreStep
from lab.steps.state import StateStep
from lab.steps.upgrade import UpgradeStep
from lab.steps.write import WriteStep

KINDS: dict[str, type[Step]] = {
    "apply": ApplyStep,
    "plan": PlanStep,
    "forecast": ForecastStep,
    "restore": RestoreStep,
    "destroy": DestroyStep,
    "invoke": InvokeStep,
    "upgrade": UpgradeStep,
    "lock": LockStep,
    "edit": EditStep,
    "write": WriteStep,
    "playbook": PlaybookStep,
    "exec": ExecStep,
    "docker": DockerStep,
    "aws": AwsStep,
    "probe": ProbeStep,
    "inspect": InspectStep,
    "state": StateStep,
    "local": LocalStep,
    "exercise": ExerciseStep,
}
