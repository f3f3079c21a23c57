from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from lab.cli import options
from lab.cli.command import Command, command
from lab.cli.fix_file import FixFile
from lab.cli.logs import read_logs
from lab.core.errors import FINDING, OK, ToolError, display_path
from lab.core.stop import DEFAULT_TIMEOUT_SECONDS

if TYPE_CHECKING:
    from lab.results.documents import UpgradeDocument

_NO_VERSION_CHANGED = "Both lock files have the same provider versions, so nothing was run."
_NO_CODE_CHANGED = "The code and the lock file are the same as at that commit, so nothing was run."


def upgrade(
    folder: Annotated[str, Argument(metavar="DIR", help="The folder of a root module.")] = ".",
    old: Annotated[
        list[str] | None,
        Option(
            "--from",
            metavar="NAME@VERSION",
            help="The version to upgrade from. By default, the one in the lock file.",
        ),
    ] = None,
    new: Annotated[
        list[str] | None,
        Option(
            "--to",
            metavar="NAME@VERSION",
            help="The version to upgrade to, such as docker@4.2.0, docker@latest, "
            "module.db@6.0.0 or tofu.",
        ),
    ] = None,
    old_lock: Annotated[
        str | None,
        Option(
            "--from-lock",
            metavar="FILE",
            help="Upgrade from the versions in this lock file to those in DIR's lock file.",
        ),
    ] = None,
    old_ref: Annotated[
        str | None,
        Option(
            "--from-ref",
            metavar="REF",
            help="Upgrade from the code and the lock file at this git commit to those in DIR.",
        ),
    ] = None,
    state: options.State = None,
    live: options.Live = False,
    skip: options.Skip = None,
    fix: options.Fix = None,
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
    markdown: options.Markdown = None,
    html: options.Html = None,
) -> None:
    """Find out what a new version of a provider, of a module or of Terraform will change.

    The lab plans your real state with the old and the new version, and applies copies of the
    configuration. Your files, state and containers are not changed.
    """
    inputs = [old_lock, accept, types, state, *(var_file or ())]
    with command("upgrade", json, html, inputs, markdown=markdown) as running:
        from lab.acceptance.project_types import known_types
        from lab.acceptance.upgrade import AcceptedFindings
        from lab.planner.real_state import StateChoice
        from lab.report import upgrade as report
        from lab.report.formats.lines import Line
        from lab.report.formats.progress import Progress
        from lab.results.upgrade import Finding, in_order
        from lab.toolchain.programs import Toolchain
        from lab.versions.inputs import load_seed
        from lab.versions.sides import UpgradeRequest, sides
        from lab.versions.upgrade import UpgradeCheck
        from lab.workspace.settings import Settings

        root = Path(folder)
        if fix_file := FixFile(fix) if fix else None:
            fix_file.check((json, markdown, html))
        request = UpgradeRequest(root, old or (), new or (), provider or (), old_lock, old_ref)
        settings = Settings.from_options(
            tool=tool,
            workspace=workspace,
            var=var,
            var_file=var_file,
            allow=allow,
            allow_unconfined=allow_unconfined,
        )
        with Progress(running.console) as progress, ExitStack() as on_exit:
            toolchain = Toolchain(running.stop, progress, offline)
            both = on_exit.enter_context(
                sides(request, settings, toolchain, lambda text: progress.say((text, "yellow")))
            )
            if not both:
                _report_no_change(running, _NO_CODE_CHANGED if old_ref else _NO_VERSION_CHANGED)
                if fix_file:
                    running.print_lines([Line.of(fix_file.write((), root))])
                return
            before, after = both[0], replace(both[1], types=known_types(types, root))
            accepted = AcceptedFindings.load(accept, root)
            check = UpgradeCheck(
                toolchain,
                root,
                before,
                timeout,
                StateChoice(Path(state) if state else None, live),
                skip or (),
                load_seed(seed, after.configuration),
                offers_fixes=True,
            )

            def show_early(findings: tuple[Finding, ...]) -> None:
                for line in report.while_the_copy_runs(findings):
                    running.console.print(line, soft_wrap=True)

            try:
                result = on_exit.enter_context(closing(check)).check(after, show_early)
            finally:
                running.result["adaptations"] = in_order(check.adaptations)
        findings, unused = accepted.apply(result.findings, result.after)
        warnings = tuple(f"{location}: this entry matches no finding." for location in unused)
        is_blocked = any(finding.is_blocking for finding in findings)
        # A finding is a verdict even if a part of the check has no result.
        error = None if is_blocked else result.error
        update = {"findings": tuple(findings), "warnings": warnings, "error": error}
        _report(running, result.model_copy(update=update), display_path(accepted.file))
        if fix_file:
            running.print_lines([Line.of(fix_file.write(result.fixes, root))])
        running.exit_code = FINDING if is_blocked else OK
        if error:
            raise ToolError(error)


def _report(running: Command, result: "UpgradeDocument", accept_file: str) -> None:
    from lab.report import upgrade as report
    from lab.report.formats.console import text

    def page(document: "UpgradeDocument") -> str:
        from lab.report.html.upgrade import upgrade_page

        return upgrade_page(document, read_logs([f.log for f in result.findings]), accept_file)

    running.set_result(result)
    running.render_page = page
    running.render_markdown = lambda document: report.for_pull_request(document, accept_file)
    for line in report.for_terminal(result, accept_file):
        running.console.print(line, soft_wrap=True)
    for warning in result.warnings:
        running.console.print(text((warning, "yellow")))


def _report_no_change(running: Command, message: str) -> None:
    from lab.report.html.page import notice

    running.console.print(message)
    running.render_page = lambda document: notice("upgrade", message, document.error)
    running.render_markdown = lambda _: f"### ✓ {message}\n"
