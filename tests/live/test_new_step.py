"""A new kind of step takes one class and one registration."""

import subprocess
import sys

WITH_A_NEW_STEP = """
from lab import cli, steps
from lab.results.records import StepOutcome
from lab.steps.base import Step
from lab.user_files.translations import Translations

class GreetStep(Step):
    "Greet someone."

    default_lesson = Translations(en="We say hello.", ja="挨拶します。")

    name: str

    def run(self, context, log):
        return StepOutcome(summary=f"greeted {self.name}")

    def shell_commands(self, context):
        return [("echo", "hello", self.name)]

steps.KINDS["greet"] = GreetStep
cli.main()
"""


def test_it_runs_is_taught_and_is_in_the_schema(project):
    steps = "- apply:\n- greet: {name: world}\n- plan:"
    scenario = project.scenario(steps, main_tf='resource "terraform_data" "a" {}')

    def lab(*arguments):
        command = [sys.executable, "-c", WITH_A_NEW_STEP, *arguments]
        return subprocess.check_output(
            command, cwd=project.folder, stdin=subprocess.DEVNULL, encoding="utf-8"
        )

    assert "greeted world" in lab("run", scenario, "--html", "page.html")
    assert "greeted world" in (project.folder / "page.html").read_text("utf-8")
    lesson = lab("workshop", scenario, "--lang", "ja")
    assert "挨拶します。" in lesson
    assert "$ echo hello world" in lesson
    assert "Greet someone." in lab("schema")
