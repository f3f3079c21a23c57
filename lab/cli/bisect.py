from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from lab.cli import options
from lab.cli.command import command
from lab.core.errors import InputError
from lab.core.stop import DEFAULT_TIMEOUT_SECONDS


def bisect(
    scenario_or_folder: Annotated[
        str, Argument(metavar="SCENARIO|DIR", help="A scenario, or the folder of a root module.")
    ],
    good: Annotated[str, Option(metavar="NAME@VERSION", help="A version that works.")],
    bad: Annotated[str, Option(metavar="NAME@VERSION", help="A later version that does not work.")],
    state: options.State = None,
    live: options.Live = False,
    skip: options.Skip = None,
    tool: options.Tool = None,
    provider: options.Providers = None,
    workspace: options.Workspace = None,
    seed: options.Seed = None,
    var: options.Variables = None,
    var_file: options.VariableFiles = None,
    allow: options.Allow = None,
    allow_unconfined: options.AllowUnconfined = False,
    offline: options.Offline = False,
    timeout: options.Timeout = DEFAULT_TIMEOUT_SECONDS,
    json: options.Json = None,
) -> None:
    """Find the first version that fails a scenario or changes your resources.

    For a SCENARIO, a version is bad if a check fails. For a DIR, a version is bad if `lab upgrade`
    from the --good version to that version would fail.
    """
    with command("bisect", json, inputs=[scenario_or_folder, *(var_file or ())]) as running:
        from packaging.version import Version

        from lab.planner.real_state import StateChoice
        from lab.report.engine_name import on_engine
        from lab.report.formats.progress import Progress
        from lab.report.upgrade import adaptation_lines
        from lab.results.documents import BisectAttempt
        from lab.results.events import Event, Fetching, StageProgress
        from lab.results.upgrade import Adaptation, in_order
        from lab.run.preflight import prepare
        from lab.run.runner import Runner
        from lab.scenario import catalogue
        from lab.scenario.loader import load
        from lab.terraform.pins import TOOLS
        from lab.terraform.providers import check_provider_used
        from lab.toolchain.choices import newest_of_each
        from lab.toolchain.programs import Toolchain
        from lab.versions.bisect import VersionSearch, scenario_test, upgrade_test
        from lab.versions.halves import Side
        from lab.versions.inputs import load_folder, load_seed
        from lab.versions.upgrade import UpgradeCheck
        from lab.workspace.settings import Settings

        with Progress(running.console) as progress, ExitStack() as on_exit:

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
                raise InputError("the --good version must be older than the --bad version.")
            fixed_pins = newest_of_each(provider or (), toolchain, "--provider")
            settings = Settings.from_options(
                tool=tool,
                workspace=workspace,
                pins=[*fixed_pins, old],
                var=var,
                var_file=var_file,
                allow=allow,
                allow_unconfined=allow_unconfined,
            )
            runner = Runner(toolchain, Path.cwd(), timeout=timeout)
            adaptations: set[Adaptation] = set()
            if Path(scenario_or_folder).is_dir():
                configuration, settings = load_folder(
                    Path(scenario_or_folder), settings, [*fixed_pins, old], toolchain
                )
                seed_module = load_seed(seed, configuration)
                check = UpgradeCheck(
                    toolchain,
                    Path(scenario_or_folder),
                    Side(configuration, settings),
                    timeout,
                    StateChoice(Path(state) if state else None, live),
                    skip or (),
                    seed_module,
                    adaptations,
                )
                on_exit.callback(check.close)
                test_version, can_run_in_parallel = upgrade_test(check, old.name), True
            elif seed:
                raise InputError("--seed works only with a folder. In a scenario, use an aws step.")
            else:
                job = prepare(load(catalogue.locate(scenario_or_folder)), settings, toolchain)
                for name in {pin.name for pin in (*fixed_pins, old)} - TOOLS.keys():
                    check_provider_used(name, set(job.providers))
                settings, test_version = job.settings, scenario_test(runner, job, old.name)
                can_run_in_parallel = job.configuration.can_run_twice_at_once
            for pin in (old, new):
                toolchain.program(pin, settings.registry)

            def test_and_report(version: str) -> BisectAttempt:
                progress(StageProgress(f"{old.short_name} {version}"))
                result = test_version(version)
                why = f" ({result.reason})" if result.verdict == "skipped" else ""
                progress(StageProgress(f"{old.short_name} {version}", result.verdict + why))
                return result

            available = toolchain.versions(old.name, settings.registry)
            search = VersionSearch(
                old.version,
                new.version,
                available.releases,
                test_and_report,
                can_run_in_parallel,
            )
            running.result |= {"name": old.name, "tried": search.tried}
            try:
                search.run()
            finally:
                running.result["engine"] = toolchain.engine_used
                running.result["adaptations"] = in_order(adaptations)
            warnings = search.warnings(available.complete)
            running.result |= {
                "last_good": search.good,
                "first_bad": search.bad,
                "warnings": warnings,
            }
            for line in adaptation_lines(in_order(adaptations)):
                running.console.print(line, soft_wrap=True)
            progress.say(f"\nLast good: {old.short_name} {search.good}")
            progress.say(
                (f"First bad: {old.short_name} {search.bad}", "bold"),
                f", after testing {len(search.tried)} versions{on_engine(toolchain.engine_used)}",
            )
            progress.say(next(t.reason or "" for t in search.tried if t.version == search.bad))
            for warning in warnings:
                progress.say((warning, "yellow"))
