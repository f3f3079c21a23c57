import os
import shlex
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from lab.cli import options
from lab.cli.command import Command, command
from lab.cli.fix_file import FixFile
from lab.core.stop import DEFAULT_TIMEOUT_SECONDS

if TYPE_CHECKING:
    from lab.results.documents import ForecastDocument


def forecast(
    paths: Annotated[
        list[str] | None,
        Argument(
            metavar="DIR|PLAN",
            help="Root modules where `terraform init` has run, or plans that are in their root "
            "modules. By default, the current folder.",
        ),
    ] = None,
    plan: Annotated[
        list[str] | None,
        Option(
            metavar="FILE",
            help="Use this saved plan of DIR, or its JSON, instead of making a new plan. "
            "Use - for standard input. Can be repeated.",
        ),
    ] = None,
    state: options.State = None,
    live: options.Live = False,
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
        list[str] | None,
        Option(
            "--inventory",
            "-i",
            metavar="FILE",
            help="The inventory for --playbook or --connect. By default, the one that "
            "ANSIBLE_INVENTORY or ansible.cfg names.",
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
    vault_id: options.VaultIds = None,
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
    pause: Annotated[
        bool,
        Option(
            "--pause",
            help="With --save, pause a container or a machine's program while its database is "
            "copied, if there is no other way to a consistent copy.",
        ),
    ] = False,
    fix: options.Fix = None,
    diff: options.Diff = False,
    everything: Annotated[
        bool, Option("--all", help="List every path, including safe ones.")
    ] = False,
    accept: options.Accept = None,
    types: options.Types = None,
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
    inputs = (
        *(paths or ()),
        *(plan or ()),
        state,
        playbook,
        *(inventory or ()),
        accept,
        types,
        *(var_file or ()),
    )
    # Diffs may contain secrets, and they go into the reports too.
    with command(
        "forecast", json, html, inputs, markdown=markdown, private_reports=diff
    ) as running:
        from lab.forecast.forecasting import forecast_plans
        from lab.forecast.options import ForecastOptions, RehearsalRequest
        from lab.forecast.plans.plan_sources import plan_sources

        sources = plan_sources(paths or (), plan or (), accept, types)
        if fix_file := FixFile(fix) if fix else None:
            fix_file.check((json, markdown, html), (source.root for source in sources))
        vault_ids = [
            *(vault_id or ()),
            *(f"default@{file}" for file in vault_password_file or ()),
            *(["prompt"] if ask_vault_pass else ()),
        ]
        user_inventory = user_playbook = None
        if any((playbook, inventory, connect, tags, skip_tags, extra_vars, vault_ids)):
            from lab.cli.ansible_options import inventory_from, playbook_from

            user_inventory = inventory_from(
                inventory or (), playbook, connect, extra_vars or (), vault_ids
            )
            user_playbook = playbook_from(
                playbook, user_inventory, tags or (), skip_tags or (), allow_unconfined
            )
        rehearses = rehearse or playbook or startup_time
        asked = ForecastOptions(
            umask=umask,
            tool=tool,
            variables=var or (),
            variable_files=var_file or (),
            state_file=Path(state) if state else None,
            is_live=live,
            rehearsal=RehearsalRequest(user_playbook, network, startup_time) if rehearses else None,
            connect_through=user_inventory if connect else None,
            save_to=Path(save) if save else None,
            may_pause=pause,
            command_line=None if var or extra_vars else shlex.join(["lab", *sys.argv[1:]]),
            with_diffs=diff,
            proves_fixes=True,
            offline=offline,
            timeout=timeout,
        )
        with running.progress() as listener:
            batch = forecast_plans(sources, asked, running.stop, listener)
        if network and not rehearses:
            batch.warnings.append("--network has no effect without --rehearse or --playbook.")
        _report(running, result := batch.document(), batch.exit_code, everything)
        if fix_file:
            from lab.report.formats.lines import Line

            said = f"{fix} was not written, because a plan has no forecast."
            if not any(record.error for record in result.plans):
                said = fix_file.write(result.fixes, sources[0].root)
            running.print_lines([Line.of(said)])


def _report(running: Command, result: "ForecastDocument", exit_code: int, everything: bool) -> None:
    from lab.report.forecast.wording import for_terminal

    def page(document: "ForecastDocument") -> str:
        from lab.report.forecast.page import forecast_page

        return forecast_page(document, everything)

    def markdown(document: "ForecastDocument") -> str:
        from lab.report.forecast.markdown import for_pull_request

        return for_pull_request(document)

    running.set_result(result)
    running.render_page, running.render_markdown, running.exit_code = page, markdown, exit_code
    try:
        running.print_lines(for_terminal(result, everything))
    finally:
        if result.error:
            running.report_error(result.error, exit_code)
