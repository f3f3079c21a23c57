from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from lab.cli import options
from lab.cli.command import command
from lab.core.errors import FINDING, OK
from lab.core.stop import DEFAULT_TIMEOUT_SECONDS


def bisect(
    scenario_or_folder: Annotated[
        str, Argument(metavar="SCENARIO|DIR", help="A scenario, or the folder of a root module.")
    ],
    good: Annotated[
        str | None,
        Option(
            metavar="NAME@VERSION",
            help="A version that works, such as docker@3.0.2 or module.db@1.0.0.",
        ),
    ] = None,
    bad: Annotated[
        str | None, Option(metavar="NAME@VERSION", help="A later version that does not work.")
    ] = None,
    newest_safe: Annotated[
        str | None,
        Option(
            metavar="NAME@RANGE",
            help="Instead of --bad: find the newest version in this range, or up to NAME@latest, "
            "that `lab upgrade` passes. Without --good, it starts from the version that DIR has.",
        ),
    ] = None,
    state: options.State = None,
    live: options.Live = False,
    skip: options.Skip = None,
    accept: options.Accept = None,
    types: options.Types = None,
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
    """Find the first version that breaks a scenario or your resources, or the newest safe one.

    For a SCENARIO, a version is bad if a check fails. For a DIR, a version is bad if `lab upgrade`
    from the --good version to that version has a finding that fails it. Accepted findings count
    too, except with --newest-safe.
    """
    inputs = [scenario_or_folder, state, accept, types, *(var_file or ())]
    with command("bisect", json, inputs=inputs) as running:
        from lab.planner.real_state import StateChoice
        from lab.report.bisect import for_terminal
        from lab.report.formats.progress import Progress
        from lab.results.documents import BisectDocument
        from lab.results.events import Event, Fetching
        from lab.toolchain.programs import Toolchain
        from lab.versions.bisect import Bisection
        from lab.versions.bisect_request import BisectRequest
        from lab.workspace.settings import Settings

        request = BisectRequest(
            scenario_or_folder,
            good,
            bad,
            newest_safe,
            fixed=provider or (),
            state=StateChoice(Path(state) if state else None, live),
            skipped=skip or (),
            seed=seed,
            accept=accept,
            types=types,
            timeout=timeout,
        )
        settings = Settings.from_options(
            tool=tool,
            workspace=workspace,
            var=var,
            var_file=var_file,
            allow=allow,
            allow_unconfined=allow_unconfined,
        )
        with Progress(running.console) as progress:

            def show_fetches(event: Event) -> None:
                if isinstance(event, Fetching):
                    progress(event)

            toolchain = Toolchain(running.stop, show_fetches, offline)
            Bisection(request, settings, toolchain, progress, running.result).run()
        result = BisectDocument(**running.result)
        for line in for_terminal(result):
            running.console.print(line, soft_wrap=True)
        running.exit_code = FINDING if newest_safe and not result.newest_safe else OK
