import os
import shlex
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from lab.cli import options
from lab.cli.command import command
from lab.core.errors import CheckFailed, InputError, Stopped, ToolError
from lab.core.stop import DEFAULT_TIMEOUT_SECONDS


class Language(StrEnum):
    en = "en"
    ja = "ja"


class CourseName(StrEnum):
    lifecycle = "lifecycle"
    handoff = "handoff"


def workshop(
    scenario: Annotated[
        str | None,
        Argument(help="A name from `lab list`, or a scenario file. By default, a whole course."),
    ] = None,
    course: Annotated[
        CourseName | None,
        Option(
            help="The course to take: lifecycle (the default) is about what an apply erases, "
            "and handoff about passing new hosts to Ansible."
        ),
    ] = None,
    lang: Annotated[
        Language | None, Option(help="The language of the lessons. By default, taken from LANG.")
    ] = None,
    first: Annotated[
        str | None,
        Option(
            "--from",
            metavar="STEP",
            help="Discard saved progress and start at the step with this id or number.",
        ),
    ] = None,
    tool: options.Tool = None,
    provider: options.Providers = None,
    var: options.Variables = None,
    var_file: options.VariableFiles = None,
    allow: options.Allow = None,
    allow_unconfined: options.AllowUnconfined = False,
    offline: options.Offline = False,
    timeout: options.Timeout = DEFAULT_TIMEOUT_SECONDS,
) -> None:
    """Work through a scenario step by step: predict each result, then inspect the hosts."""
    with command("workshop") as running:
        from lab.run.preflight import prepare
        from lab.run.run import Skipped
        from lab.run.runner import Runner
        from lab.scenario import catalogue
        from lab.scenario.loader import Scenario, load
        from lab.terraform.providers import check_provider_used
        from lab.toolchain.choices import newest_of_each
        from lab.toolchain.programs import Toolchain
        from lab.workshop.course import COURSES, take_course
        from lab.workshop.display import Display
        from lab.workshop.keyboard import Keyboard
        from lab.workshop.lesson import InteractiveLesson
        from lab.workshop.pauses import Quit
        from lab.workspace.settings import Settings

        if first and not scenario:
            raise InputError("--from needs a scenario. Name the scenario that the step belongs to.")
        if course and scenario:
            raise InputError("give a scenario or --course, not both. A lesson needs only its name.")
        is_japanese = (lang or os.environ.get("LANG", "")).startswith("ja")
        display = Display(running.console, "ja" if is_japanese else "en")
        running.stop_notice = display.phrase("say.stopping")
        keyboard = Keyboard(display, running.stop)
        toolchain = Toolchain(running.stop, display.on_event, offline)
        runner = Runner(toolchain, Path.cwd(), timeout=timeout)
        pins = newest_of_each(provider or (), toolchain, "--provider")
        settings = Settings.from_options(
            tool=tool,
            pins=pins,
            var=var,
            var_file=var_file,
            allow=allow,
            allow_unconfined=allow_unconfined,
        )

        def teach(chosen: Scenario) -> None:
            job = prepare(chosen, settings, toolchain)
            for pin in pins:
                check_provider_used(pin.name, job.providers)
            lesson = InteractiveLesson(job, runner, display, keyboard)
            lesson.teach(chosen.number_of(first) if first else None)

        try:
            if scenario:
                teach(load(catalogue.locate(scenario)))
            else:
                take_course(
                    COURSES[course or CourseName.lifecycle], teach, runner.home, display, keyboard
                )
        except Skipped as reason:
            raise ToolError(f"{reason}. Choose other versions.") from None
        except CheckFailed as error:
            raise CheckFailed(display.message(error)) from None
        except (Quit, Stopped):
            if not keyboard.is_interactive:
                raise
            display.say("say.resume-with")
            display.commands([shlex.join(["lab", *_without_from(sys.argv[1:])])])


def _without_from(words: list[str]) -> list[str]:
    pairs = zip(["", *words], words, strict=False)
    return [word for before, word in pairs if before != "--from" and not word.startswith("--from")]
