import os
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from lab.cli import options
from lab.cli.command import command
from lab.cli.files import summary_file
from lab.core.errors import FINDING, NO_RESULT, OK, InputError
from lab.core.stop import DEFAULT_TIMEOUT_SECONDS


def forecast(
    folder: Annotated[
        str, Argument(metavar="DIR", help="A root module where `terraform init` has run.")
    ] = ".",
    plan: Annotated[
        str | None,
        Option(
            metavar="FILE", help="Use this saved plan, or its JSON, instead of making a new plan."
        ),
    ] = None,
    rehearse: Annotated[
        bool,
        Option(
            "--rehearse",
            help="Start temporary copies (stand-ins) of the new containers, to see what they "
            "write at start-up.",
        ),
    ] = False,
    startup_time: Annotated[
        float,
        Option(
            metavar="SECONDS",
            min=0,
            help="Give the temporary containers at least this long to start. Implies --rehearse.",
        ),
    ] = 0,
    playbook: Annotated[
        str | None,
        Option(
            metavar="FILE",
            help="See which files this playbook restores. It runs on temporary copies of the new "
            "containers and, with --connect, in check mode on the real machines.",
        ),
    ] = None,
    inventory: Annotated[
        str | None,
        Option(
            "--inventory", "-i", metavar="FILE", help="The inventory for --playbook or --connect."
        ),
    ] = None,
    connect: Annotated[
        bool,
        Option(
            "--connect",
            help="Read the files of the affected virtual machines, through the inventory. "
            "Without this option, no machine is contacted.",
        ),
    ] = False,
    tags: Annotated[
        list[str] | None,
        Option("--tags", "-t", metavar="TAGS", help="Run only the tasks with these tags."),
    ] = None,
    skip_tags: Annotated[
        list[str] | None, Option(metavar="TAGS", help="Skip the tasks with these tags.")
    ] = None,
    extra_vars: Annotated[
        list[str] | None,
        Option(
            "--extra-vars",
            "-e",
            metavar="VARS",
            help="Extra variables for Ansible: KEY=VALUE, YAML, JSON or @FILE.",
        ),
    ] = None,
    vault_id: Annotated[
        list[str] | None,
        Option(
            metavar="[LABEL@]SOURCE", help='Get a Vault password from a file, a script or "prompt".'
        ),
    ] = None,
    vault_password_file: Annotated[
        list[str] | None,
        Option(
            "--vault-password-file",
            "--vault-pass-file",
            metavar="FILE",
            help="Read the Vault password from this file.",
        ),
    ] = None,
    ask_vault_pass: Annotated[
        bool,
        Option(
            "--ask-vault-pass", "--ask-vault-password", "-J", help="Ask for the Vault password."
        ),
    ] = False,
    network: Annotated[
        bool,
        Option(
            "--network",
            help="Give the temporary containers of --rehearse network access. Also start copies "
            "of the other containers on their networks.",
        ),
    ] = False,
    save: Annotated[
        str | None,
        Option(metavar="DIR", help="Copy the files that are at risk into this new folder."),
    ] = None,
    diff: Annotated[
        bool, Option("--diff", help="Show diffs of small text files, which may contain secrets.")
    ] = False,
    everything: Annotated[
        bool, Option("--all", help="List every path, including safe ones.")
    ] = False,
    accept: options.Accept = None,
    tool: Annotated[
        str | None,
        Option(
            "--tool",
            metavar="TOOL",
            help="terraform@1.9.8, tofu@1.11.5 or a path. By default, the version in your state.",
        ),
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
    """List the files that the next apply will erase, without changing anything."""
    # Read the current umask. The forecast assumes that the apply will run with the same one.
    os.umask(umask := os.umask(0o077))
    if diff:
        # Diffs may contain secrets and go into the output files too, so make those files private.
        os.umask(0o077)
    inputs = (plan, playbook, inventory, accept, *(var_file or ()))
    with (
        command("forecast", json, html, inputs) as running,
        summary_file(markdown, "No forecast could be made", inputs) as summary,
    ):
        from lab.acceptance.accepted_file import load_accepted
        from lab.cli.vault import split_vault_ids
        from lab.forecast.context import forecast_context
        from lab.forecast.forecaster import Forecaster
        from lab.forecast.inventory import UserInventory
        from lab.forecast.local_state_planner import LocalStatePlanner
        from lab.forecast.plan_file import PlanReader
        from lab.forecast.platform import RehearsalRequest
        from lab.forecast.playbook import UserPlaybook
        from lab.forecast.project import UserProject
        from lab.forecast.rescue.saving import check_folder
        from lab.report import forecast as report
        from lab.report.html.forecast import forecast_page
        from lab.report.progress import Progress
        from lab.toolchain.programs import Toolchain
        from lab.workspace.settings import Settings

        if not Path(folder).is_dir():
            raise InputError(f"there is no folder {folder}. Name the folder of a root module.")
        if plan and (var or var_file):
            raise InputError(
                "a plan already contains its variables. Leave out --var and --var-file."
            )
        vault_ids = [
            *(vault_id or ()),
            *(f"default@{file}" for file in vault_password_file or ()),
            *(["prompt"] if ask_vault_pass else ()),
        ]
        _check_ansible_options(
            playbook, inventory, connect, bool(tags or skip_tags), bool(extra_vars or vault_ids)
        )
        if save:
            check_folder(Path(save))
        accepted = load_accepted(accept, Path(folder))[0].forecast
        user_inventory = user_playbook = None
        if inventory:
            user_inventory = UserInventory(
                Path(inventory),
                Path(playbook).parent if playbook else Path(),
                extra_vars or (),
                *split_vault_ids(vault_ids),
            )
            user_inventory.check()
        if playbook and user_inventory:
            user_playbook = UserPlaybook(
                Path(playbook), user_inventory, tags or (), skip_tags or (), allow_unconfined
            )
            user_playbook.check()
        rehearses = rehearse or playbook or startup_time
        rehearsal = RehearsalRequest(user_playbook, network, startup_time) if rehearses else None
        project, console = UserProject(Path(folder).resolve(), umask), running.console
        with (
            Progress(console) as progress,
            forecast_context(Toolchain(running.stop, progress, offline), timeout) as context,
        ):
            if plan:
                to_forecast = PlanReader(project, context, tool, Path(plan)).read()
            else:
                to_forecast = LocalStatePlanner(project, context, tool).plan(
                    Settings.from_options(var=var, var_file=var_file)
                )
            if network and not rehearsal:
                warning = "--network has no effect without --rehearse or --playbook."
                to_forecast = replace(to_forecast, warnings=[*to_forecast.warnings, warning])
            save_to = Path(save) if save else None
            connect_through = user_inventory if connect else None
            result = Forecaster(
                context, project, accepted, rehearsal, save_to, diff, connect_through
            ).forecast(to_forecast)
        running.set_result(result)
        running.render_page = lambda document: forecast_page(document, everything)
        for line in report.for_terminal(result, everything):
            console.print(line, soft_wrap=True)
        if summary:
            summary.write_text(report.for_pull_request(result), "utf-8")
        running.exit_code = FINDING if any(host.is_blocking for host in result.hosts) else OK
        if result.error:
            running.report_error(result.error, NO_RESULT)


def _check_ansible_options(
    playbook: str | None, inventory: str | None, connect: bool, has_tags: bool, has_variables: bool
) -> None:
    if playbook and not inventory:
        raise InputError("--playbook and --inventory go together. Give both.")
    if connect and not inventory:
        raise InputError("--connect needs an inventory that has the machines. Add --inventory.")
    if inventory and not (playbook or connect):
        raise InputError("--inventory has no effect by itself. Add --connect or --playbook.")
    if has_tags and not playbook:
        raise InputError("tags need a playbook. Add --playbook.")
    if has_variables and not inventory:
        raise InputError("extra variables and Vault options need --playbook or --connect.")
