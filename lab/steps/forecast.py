import shlex
import shutil
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Self

from pydantic import Field, model_validator

from lab import bundled
from lab.checks.forecast import ExpectedFate, found_fates, judge, judge_rehearsal
from lab.checks.plan import ExpectedFailure
from lab.core.errors import InputError, ToolError, display_path
from lab.core.plural import counted
from lab.forecast.options import ForecastOptions, RehearsalRequest
from lab.forecast.user_ansible.inventory import UserInventory
from lab.forecast.user_ansible.playbook import UserPlaybook
from lab.hosts.host import Host
from lab.hosts.inventory import group_members
from lab.isolation.playbook_policy import check_playbook
from lab.report.forecast.wording import for_terminal
from lab.results.documents import ForecastDocument
from lab.results.forecast import HostForecast
from lab.results.records import StepOutcome
from lab.steps.base import Preflight, ShellWords, Step
from lab.steps.context import StepContext
from lab.steps.planning import check_replaceable, replace_options
from lab.terraform.address import without_keys
from lab.terraform.state import State
from lab.user_files.fields import Texts, invalid
from lab.user_files.paths import HostPath, PlaybookFile
from lab.user_files.translations import Translations
from lab.workspace.log import Log
from lab.workspace.tools.ansible_project import AnsibleProject
from lab.workspace.tools.environment import harmless_variables

# The heading above the forecast's output in the step's log.
LOG_HEADING = "lab forecast"
# The name that the saved files' folder has in the workspace's shell.
RESCUE = "rescue"

_PLAN_FILE = "next.tfplan"
_INVENTORY_FILE = "lab-inventory.ini"


class ForecastStep(Step):
    """Make a plan, run `lab forecast` on it, and check what the apply would do to files.

    Nothing is applied. Only the paths in `files` are checked, so other paths may be at risk.
    """

    default_lesson = Translations(
        en="The lab lists the files that the next apply would erase, without changing anything.",
        ja="次の apply で消えるファイルを調べます。ホストには何も変更を加えません。",
    )
    lists_checks = True
    logged_tool = "The forecast"

    files: Annotated[dict[HostPath, ExpectedFate], Field(min_length=1)]
    """Each absolute path's fate on every host, or not-listed if the forecast must omit the path."""
    hosts: Texts | None = None
    """The hosts to check: host names, glob patterns or group names. The default is all hosts."""
    replace: Texts | None = None
    """The addresses of resource instances to replace, as with -replace."""
    playbook: PlaybookFile | None = None
    """A playbook to rehearse, as with --playbook. Its inventory has the run's hosts and groups."""
    fails: ExpectedFailure | None = None
    """The rehearsal of the playbook must fail with this error on every host that is checked."""
    save: bool = False
    """Save the files at risk, as with --save, for a later `restore` step."""

    @model_validator(mode="after")
    def _only_a_rehearsal_can_fail(self) -> Self:
        if self.fails and not self.playbook:
            raise invalid('"fails" checks the rehearsal of a playbook. Add "playbook".', "fails")
        return self

    def preflight(self, preflight: Preflight) -> None:
        preflight.has_saved |= self.save
        if self.playbook and (project := self._project):
            check_playbook(self.playbook, project.role_folders, (), for_rehearsal=True)

    def run(self, context: StepContext, log: Log) -> StepOutcome:
        terraform, hosts = context.workspace.terraform, context.hosts(self.hosts)
        check_replaceable(self.replace or [], context)
        saved = terraform.plan(log, self.replace or ())
        forecast, state = self._forecast(saved.file, context, log), terraform.read_state()
        checks = tuple(
            judge(host.name, path, expected, _affecting(host, forecast, state))
            for host in hosts
            for path, expected in self.files.items()
        )
        fates = Counter(fate for path in self.files for fate in found_fates(checks, path))
        words = ", ".join(f"{count} {fate}" for fate, count in fates.items())
        summary = f"{words} on {counted(len(hosts), 'host')}"
        if self.fails:
            rehearsals = tuple(
                judge_rehearsal(host.name, self.fails, _affecting(host, forecast, state))
                for host in hosts
            )
            checks += rehearsals
            if all(check.passed for check in rehearsals):
                summary += f"; the rehearsal failed as expected: {self.fails.matching}"
        return StepOutcome(summary=summary, checks=checks)

    def shell_commands(self, context: StepContext) -> list[ShellWords]:
        tool = context.workspace.tools.tool
        words = ["lab", "forecast", "--plan", _PLAN_FILE]
        if file := self.playbook:
            name = file.name if bundled.contains(file) else str(file)
            words += ["--playbook", name, "--inventory", _INVENTORY_FILE]
        if self.save:
            words += ["--save", RESCUE]
        # The forecast finds a cached tool by itself, but not one that the user named by its path.
        if isinstance(context.workspace.settings.tool, Path):
            words += ["--tool", str(tool.path)]
        return [
            (tool.pin.name, "plan", *replace_options(self.replace), f"-out={_PLAN_FILE}"),
            words,
        ]

    @staticmethod
    def write_inventory(folder: Path, hosts: Sequence[Host]) -> Path:
        """Write the playbook's inventory into `folder`, and return its path.

        It has no connection settings, so it cannot lead Ansible to a real host. The forecast finds
        each host's temporary copy by the container's name.
        """
        lines = []
        for host in hosts:
            user = [f"ansible_user={host.ssh.user}"] if host.ssh else []
            lines.append(shlex.join([host.name, f"ansible_host={host.container_name}", *user]))
        for group, names in group_members(hosts).items():
            lines += [f"\n[{group}]", *names]
        (file := folder / _INVENTORY_FILE).write_text("\n".join(lines) + "\n", "utf-8")
        return file

    @property
    def _project(self) -> AnsibleProject | None:
        if not self.playbook or bundled.contains(self.playbook):
            return None
        return AnsibleProject.of(self.playbook, (), None)

    def _forecast(self, plan: Path, context: StepContext, log: Log) -> ForecastDocument:
        # Every run loads this module, and few of them make a forecast.
        from lab.forecast.forecasting import forecast_plans
        from lab.forecast.plans.plan_sources import plan_sources

        workspace = context.workspace
        if self.save:
            shutil.rmtree(rescue_folder(context), ignore_errors=True)
        with TemporaryDirectory(dir=workspace.folder.private) as scratch:
            try:
                sources = plan_sources([str(workspace.state.copy.root)], [str(plan)], accept=None)
                options = self._options(context, Path(scratch))
                batch = forecast_plans(sources, options, workspace.stop, lambda event: None)
            except (InputError, ToolError) as error:
                raise type(error)(f"lab forecast: {error}") from error
        document = batch.document()
        report = for_terminal(document, everything=False)
        text = "\n".join(line.plain for line in report)
        log.write(LOG_HEADING, text.replace(display_path(rescue_folder(context)), RESCUE))
        if self.save and document.error:
            raise ToolError(f"lab forecast: {document.error}")
        return document

    def _options(self, context: StepContext, scratch: Path) -> ForecastOptions:
        workspace, rehearsal = context.workspace, None
        environment = harmless_variables() | workspace.terraform.environment
        if project := self._project:
            environment = project.environment(environment)
        if self.playbook:
            sources = [self.write_inventory(scratch, context.hosts())]
            inventory = UserInventory(sources, self.playbook.parent, environment=environment)
            (playbook := UserPlaybook(self.playbook, inventory)).check()
            rehearsal = RehearsalRequest(playbook)
        # os.umask can be read only by setting it, which would affect the runs in other threads.
        (probe := scratch / "umask").mkdir()
        return ForecastOptions(
            umask=0o777 & ~probe.stat().st_mode,
            environment=environment,
            # The forecast's own run folder is then next to this run's, where `lab clean` finds it.
            home=workspace.folder.path.parents[2],
            tool=str(workspace.tools.tool.path),
            rehearsal=rehearsal,
            save_to=rescue_folder(context) if self.save else None,
            offline=True,
        )


def rescue_folder(context: StepContext) -> Path:
    """It is outside the copy, where a scenario could write a manifest that names any container."""
    return context.workspace.folder.private / RESCUE


def _affecting(host: Host, forecast: ForecastDocument, state: State) -> list[HostForecast]:
    """The forecasts for the host's container, and for resources that overwrite files in it."""
    addresses = {i.address for i in state.instances if i.attributes.get("id") == host.container}
    return [
        each
        for each in forecast.hosts
        if each.address in addresses
        # A volume may have the same name as a container, but its paths are not the container's.
        or (
            each.name == host.container_name
            and without_keys(each.address).split(".")[-2] != "docker_volume"
        )
    ]
