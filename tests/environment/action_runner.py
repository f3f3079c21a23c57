"""Runs the steps of action.yml as GitHub's runner does. Other actions are only recorded."""

import json
import os
import re
import subprocess
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import mkdtemp

from ruamel.yaml import YAML

_TOKEN = re.compile(r"'[^']*'|&&|\|\||[A-Za-z_][\w.-]*(?!\w*\()")
_FUNCTIONS = {
    "hashFiles": lambda pattern: "hash",
    "toJSON": json.dumps,
    "contains": str.__contains__,
}


@dataclass
class Job:
    has_failed: bool = False
    log: str = ""
    summary: str = ""
    outputs: dict = field(default_factory=dict)
    # The inputs of each other action that ran, by its name.
    used: dict = field(default_factory=dict)

    @property
    def commands(self):
        """The lines of the log that the runner would obey."""
        obeyed = re.sub(r"(?ms)^::stop-commands::(\w+)$.*?^::\1::$", "", self.log)
        return [line for line in obeyed.splitlines() if line.lstrip().startswith("::")]


@dataclass(frozen=True)
class ActionRunner:
    checkout: Path
    temporary: Path

    def run(self, workspace, inputs, *, base="", can_comment=True):
        action, job = YAML(typ="safe").load(self.checkout / "action.yml"), Job()
        context = {
            "github.event.pull_request.number": 7,
            "github.event.pull_request.base.sha": base,
            "github.event.pull_request.head.sha": "c0ffee",
        }
        assert inputs.keys() <= action["inputs"].keys()
        for name, declared in action["inputs"].items():
            context[f"inputs.{name}"] = inputs.get(name, _filled(declared["default"], context))
        for step in action["runs"]["steps"]:
            if job.has_failed or not _value(step.get("if", "'always'"), context):
                continue
            if "uses" in step:
                name = step["uses"].partition("@")[0]
                job.used[name] = {k: _filled(str(v), context) for k, v in step["with"].items()}
                has_passed = can_comment or "comment" not in name
            else:
                has_passed = self._run_script(step, context, workspace, job)
            context[f"steps.{step.get('id')}.outcome"] = "success" if has_passed else "failure"
            job.has_failed = not (has_passed or step.get("continue-on-error"))
        job.outputs = {k: _filled(v["value"], context) for k, v in action["outputs"].items()}
        return job

    def _run_script(self, step, context, workspace, job):
        folder = Path(mkdtemp(dir=self.temporary))
        script, output, summary = folder / "step.sh", folder / "output", folder / "summary"
        script.write_text(_filled(step["run"], context))
        output.touch()
        summary.touch()
        inherited = {k: v for k, v in os.environ.items() if k not in ("VIRTUAL_ENV", "PYTHONPATH")}
        done = subprocess.run(
            [step["shell"], "--noprofile", "--norc", "-eo", "pipefail", script],
            cwd=workspace,
            env=inherited
            | {name: _filled(value, context) for name, value in step.get("env", {}).items()}
            | {
                "GITHUB_ACTION_PATH": str(self.checkout),
                "GITHUB_OUTPUT": str(output),
                "GITHUB_STEP_SUMMARY": str(summary),
                "RUNNER_TEMP": str(self.temporary),
            },
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        job.log += done.stdout
        job.summary += summary.read_text("utf-8")
        for line in output.read_text("utf-8").splitlines():
            name, value = line.split("=", 1)
            context[f"steps.{step['id']}.outputs.{name}"] = value
        return done.returncode == 0


def _filled(text, context):
    return re.sub(r"\$\{\{(.*?)\}\}", lambda found: str(_value(found[1], context)), text)


def _value(expression, context):
    def as_python(token):
        if token[0].startswith("'"):
            return token[0]
        return {"&&": "and", "||": "or"}.get(token[0]) or repr(context.get(token[0], ""))

    return eval(_TOKEN.sub(as_python, expression).strip(), dict(_FUNCTIONS))
