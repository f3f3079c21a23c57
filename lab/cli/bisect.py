from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from lab.cli import options
from lab.cli.command import command
from lab.core.errors import InputError
from lab.core.stop import DEFAULT_TIMEOUT_SECONDS


def bisect(
    subject: Annotated[
        str, Argument(metavar="SCENARIO|DIR", help="A scenario, or the folder of a root module.")
    ],
    good: Annotated[str, Option(metavar="NAME@VERSION", help="A version with which all is well.")],
    bad: Annotated[str, Option(metavar="NAME@VERSION", help="A later one with which it is not.")],
    tool: options.Tool = "terraform",
    provider: options.Providers = None,
    var: options.Variables = None,
    var_file: options.VariableFiles = None,
    allow_unconfined: options.AllowUnconfined = False,
    offline: options.Offline = False,
    timeout: options.Timeout = DEFAULT_TIMEOUT_SECONDS,
    json: options.Json = None,
) -> None:
    """Find the first version with which a scenario fails, or an upgrade changes something."""
    with command("bisect", json) as running:
        from packaging.version import Version

        from lab.report.progress import Progress
        from lab.results.documents import BisectAttempt
        from lab.results.events import Event, Fetching, Working
        from lab.run.preflight import check_used, prepare
        from lab.run.runner import Runner
        from lab.scenario import catalogue
        from lab.scenario.loader import load
        from lab.terraform.pins import TOOLS
        from lab.toolchain.choices import newest_of_each
        from lab.toolchain.programs import Toolchain
        from lab.versions.bisect import Search, folder_trier, scenario_trier
        from lab.versions.inputs import load_folder
        from lab.workspace.settings import Settings

        with Progress(running.console) as progress:

            def show_fetches(event: Event) -> None:
                if isinstance(event, Fetching):
                    progress(event)

            toolchain = Toolchain(running.stop, show_fetches, offline)
            (old,), (new,) = (
                newest_of_each([good], toolchain, "--good"),
                newest_of_each([bad], toolchain, "--bad"),
            )
            if old.name != new.name:
                raise InputError("--good and --bad must name the same provider or tool.")
            if Version(old.version) >= Version(new.version):
                raise InputError(
                    "bisect looks for the first bad version. Give the older as --good."
                )
            held = newest_of_each(provider or (), toolchain, "--provider")
            settings = Settings.from_options(
                tool=tool,
                pins=[*held, old],
                var=var,
                var_file=var_file,
                allow_unconfined=allow_unconfined,
            )
            runner = Runner(toolchain, Path.cwd(), timeout=timeout)
            if Path(subject).is_dir():
                configuration = load_folder(Path(subject), settings, [*held, old])
                trier = folder_trier(runner, configuration, settings, old.name)
            else:
                job = prepare(load(catalogue.locate(subject)), settings)
                for name in {pin.name for pin in (*held, old)} - TOOLS.keys():
                    check_used(name, set(job.providers))
                configuration, trier = job.configuration, scenario_trier(runner, job, old.name)
            for end in (old, new):
                toolchain.program(end, settings.registry)

            def try_aloud(version: str) -> BisectAttempt:
                progress(Working(f"{old.short_name} {version}"))
                result = trier(version)
                why = f" ({result.reason})" if result.verdict == "skipped" else ""
                progress(Working(f"{old.short_name} {version}", result.verdict + why))
                return result

            offer = toolchain.versions(old.name, settings.registry)
            search = Search(
                old.version,
                new.version,
                offer.releases,
                try_aloud,
                configuration.can_run_twice_at_once,
            )
            running.result |= {"name": old.name, "tried": search.tried}
            search.run()
            warnings = search.warnings(offer.complete)
            running.result |= {
                "last_good": search.good,
                "first_bad": search.bad,
                "warnings": warnings,
            }
            progress.say(f"\nLast good: {old.short_name} {search.good}")
            progress.say(
                (f"First bad: {old.short_name} {search.bad}", "bold"),
                f", after {len(search.tried)} tries",
            )
            progress.say(next(t.reason or "" for t in search.tried if t.version == search.bad))
            for warning in warnings:
                progress.say((warning, "yellow"))
