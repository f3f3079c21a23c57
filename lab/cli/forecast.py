import os
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from lab.cli import options
from lab.cli.command import command
from lab.cli.files import summary_file
from lab.core.errors import COULD_NOT_TELL, FINDING, OK, InputError
from lab.core.stop import DEFAULT_TIMEOUT_SECONDS


def forecast(
    folder: Annotated[str, Argument(metavar="DIR", help="An initialised root module.")] = ".",
    plan: Annotated[
        str | None, Option(metavar="FILE", help="The plan that you will apply, saved or as JSON.")
    ] = None,
    rehearse: Annotated[
        bool, Option("--rehearse", help="Start stand-ins, to see what their start-up writes.")
    ] = False,
    startup_time: Annotated[
        float,
        Option(metavar="SECONDS", min=0, help="Give the stand-ins at least this long to start."),
    ] = 0,
    playbook: Annotated[
        str | None, Option(metavar="FILE", help="Rehearse this, to see what it brings back.")
    ] = None,
    inventory: Annotated[
        str | None, Option("--inventory", "-i", metavar="FILE", help="The playbook's inventory.")
    ] = None,
    tags: Annotated[
        list[str] | None, Option("--tags", "-t", metavar="TAGS", help="Rehearse only these tags.")
    ] = None,
    skip_tags: Annotated[
        list[str] | None, Option(metavar="TAGS", help="Leave these tags out of the rehearsal.")
    ] = None,
    extra_vars: Annotated[
        list[str] | None,
        Option("--extra-vars", "-e", metavar="VARS", help="KEY=VALUE, YAML, JSON or @FILE."),
    ] = None,
    vault_id: Annotated[
        list[str] | None,
        Option(metavar="[LABEL@]SOURCE", help='A Vault password\'s file or script, or "prompt".'),
    ] = None,
    vault_password_file: Annotated[
        list[str] | None,
        Option(
            "--vault-password-file", "--vault-pass-file", metavar="FILE", help="A Vault password."
        ),
    ] = None,
    ask_vault_pass: Annotated[
        bool,
        Option(
            "--ask-vault-pass", "--ask-vault-password", "-J", help="Ask for the Vault password."
        ),
    ] = False,
    network: Annotated[
        bool, Option("--network", help="Give the stand-ins a network, and copies of their peers.")
    ] = False,
    save: Annotated[
        str | None, Option(metavar="DIR", help="Rescue what is at risk into this new folder.")
    ] = None,
    diff: Annotated[
        bool, Option("--diff", help="Show diffs of small text files, which may hold secrets.")
    ] = False,
    everything: Annotated[bool, Option("--all", help="List every path, safe ones too.")] = False,
    accept: options.Accept = None,
    tool: Annotated[
        str | None, Option("--tool", metavar="TOOL", help="By default, the version in your state.")
    ] = None,
    var: options.Variables = None,
    var_file: options.VariableFiles = None,
    allow_unconfined: options.AllowUnconfined = False,
    offline: options.Offline = False,
    timeout: options.Timeout = DEFAULT_TIMEOUT_SECONDS,
    json: options.Json = None,
    markdown: options.Markdown = None,
    html: options.Html = None,
) -> None:
    """Say which files the next apply will erase, and change nothing."""
    # The apply is taken to run with the user's own umask.
    os.umask(umask := os.umask(0o077))
    if diff:
        # The diffs go into the JSON and the page too.
        os.umask(0o077)
    inputs = (plan, playbook, inventory, accept)
    with (
        command("forecast", json, html, inputs) as running,
        summary_file(markdown, "No forecast could be made", inputs) as summary,
    ):
        from lab.acceptance.accepted_file import load_accepted
        from lab.cli.vault import split_vault_ids
        from lab.forecast.context import forecast_context
        from lab.forecast.forecaster import Forecaster
        from lab.forecast.own_plan import Planner
        from lab.forecast.plan_file import PlanReader
        from lab.forecast.platform import RehearsalRequest
        from lab.forecast.playbook import UserPlaybook
        from lab.forecast.project import Project
        from lab.forecast.rescue.saving import check_folder
        from lab.report import forecast as report
        from lab.report.html.forecast import forecast_page
        from lab.report.progress import Progress
        from lab.toolchain.programs import Toolchain
        from lab.workspace.settings import Settings

        if not Path(folder).is_dir():
            raise InputError(f"there is no folder {folder}. Name the folder of a root module.")
        if bool(playbook) != bool(inventory):
            raise InputError("--playbook and --inventory go together. Give both.")
        if plan and (var or var_file):
            raise InputError("a plan has its variables already. Leave out --var and --var-file.")
        vault_ids = [
            *(vault_id or ()),
            *(f"default@{file}" for file in vault_password_file or ()),
            *(["prompt"] if ask_vault_pass else ()),
        ]
        if not playbook and (tags or skip_tags or extra_vars or vault_ids):
            raise InputError("tags, extra variables and Vault are for a playbook. Add --playbook.")
        if save:
            check_folder(Path(save))
        accepted = load_accepted(accept, Path(folder))[0].forecast
        user_playbook = None
        if playbook and inventory:
            user_playbook = UserPlaybook(
                Path(playbook),
                Path(inventory),
                tags or (),
                skip_tags or (),
                extra_vars or (),
                *split_vault_ids(vault_ids),
                allow_unconfined=allow_unconfined,
            )
            user_playbook.check()
        rehearses = rehearse or playbook or startup_time
        rehearsal = RehearsalRequest(user_playbook, network, startup_time) if rehearses else None
        project, console = Project(Path(folder).resolve(), umask), running.console
        with (
            Progress(console) as progress,
            forecast_context(Toolchain(running.stop, progress, offline), timeout) as context,
        ):
            if plan:
                given = PlanReader(project, context, tool, Path(plan)).read()
            else:
                given = Planner(project, context, tool).plan(
                    Settings.from_options(var=var, var_file=var_file)
                )
            if network and not rehearsal:
                warning = "--network has no effect without --rehearse or --playbook."
                given = replace(given, warnings=[*given.warnings, warning])
            save_to = Path(save) if save else None
            result = Forecaster(context, project, accepted, rehearsal, save_to, diff).forecast(
                given
            )
        running.answer(result)
        running.draw = lambda document: forecast_page(document, everything)
        for line in report.for_terminal(result, everything):
            console.print(line, soft_wrap=True)
        if summary:
            summary.write_text(report.for_pull_request(result), "utf-8")
        running.exit_code = FINDING if any(host.blocks for host in result.hosts) else OK
        if result.error:
            running.complain(result.error, COULD_NOT_TELL)
