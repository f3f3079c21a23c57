"""How `lab bisect` judges one version: with a scenario, or with an upgrade of a root module."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from lab.acceptance.project_types import known_types
from lab.acceptance.upgrade import AcceptedFindings
from lab.core.errors import FINDING, InputError, LabError, Refused, Stopped, ToolError
from lab.report.bisect import reasons
from lab.results.documents import BisectAttempt, UpgradeDocument
from lab.results.upgrade import Adaptation, Finding, in_order
from lab.terraform.pins import TOOLS, Pin
from lab.terraform.providers import check_provider_used
from lab.toolchain.choices import newest_of_each
from lab.toolchain.programs import AvailableVersions, Toolchain
from lab.versions import modules
from lab.versions.bisect_request import BisectRequest
from lab.versions.halves import HalfResult, Side
from lab.versions.inputs import load_folder, load_seed, settings_before_upgrade
from lab.versions.upgrade import UpgradeCheck
from lab.workspace.settings import Settings


class ScenarioTrials:
    """A version is bad if a check of the scenario fails with it."""

    adaptations: tuple[Adaptation, ...] = ()

    def __init__(self, request: BisectRequest, settings: Settings, toolchain: Toolchain) -> None:
        from lab.run.preflight import prepare
        from lab.run.runner import Runner
        from lab.scenario import catalogue
        from lab.scenario.loader import load

        (self.old,) = newest_of_each([request.good or ""], toolchain, "--good")
        pins = [*newest_of_each(request.fixed, toolchain, "--provider"), self.old]
        scenario = load(catalogue.locate(request.scenario_or_folder))
        self._job = prepare(scenario, settings.pinned(*pins), toolchain)
        for name in {pin.name for pin in pins} - TOOLS.keys():
            check_provider_used(name, set(self._job.providers))
        self._toolchain = toolchain
        self._runner = Runner(toolchain, Path.cwd(), timeout=request.timeout)
        self.can_run_in_parallel = self._job.configuration.can_run_twice_at_once
        self.fetch(self.old.version)

    def resolve(self, choice: str) -> str:
        return newest_of_each([choice], self._toolchain, "--bad")[0].version

    def available(self) -> AvailableVersions:
        return self._toolchain.versions(self.old.name, self._job.settings.registry)

    def fetch(self, version: str) -> None:
        self._toolchain.program(Pin(self.old.name, version), self._job.settings.registry)

    def try_version(self, version: str) -> BisectAttempt:
        settings = self._job.settings.pinned(Pin(self.old.name, version))
        record = self._runner.run(replace(self._job, settings=settings))
        self._toolchain.stop.check()
        if record.status == "passed":
            return BisectAttempt(version=version, verdict="good")
        is_bad = record.exit_code == FINDING
        return BisectAttempt(
            version=version, verdict="bad" if is_bad else "skipped", reason=record.message
        )

    def coverage(self, *versions: str) -> dict[str, Any]:
        return {}

    def close(self) -> None:
        pass


class FolderTrials:
    """A version is bad if the upgrade to it has a finding that would fail `lab upgrade`."""

    can_run_in_parallel = False

    def __init__(self, request: BisectRequest, settings: Settings, toolchain: Toolchain) -> None:
        root, self._toolchain = Path(request.scenario_or_folder), toolchain
        self._is_module = modules.is_module(request.name)
        start = _old_module if self._is_module else _old_program
        side, self.old = start(request, settings, toolchain)
        self._side = replace(side, types=known_types(request.types, root))
        # The first bad version is the one that brought a change, accepted or not.
        is_accepting = request.newest_safe
        self._accepted = AcceptedFindings.load(request.accept, root) if is_accepting else None
        seed = load_seed(request.seed, self._side.configuration)
        self._check = UpgradeCheck(
            toolchain, root, self._side, request.timeout, request.state, request.skipped, seed
        )
        self._results: dict[str, UpgradeDocument] = {}
        self._new_sides: dict[str, Side] = {}

    @property
    def adaptations(self) -> tuple[Adaptation, ...]:
        return in_order(self._check.adaptations)

    def resolve(self, choice: str) -> str:
        if self._is_module:
            return modules.resolve_module(self._side, choice, self._toolchain).version
        return newest_of_each([choice], self._toolchain, "--bad")[0].version

    def available(self) -> AvailableVersions:
        if self._is_module:
            listed = modules.module_versions(self._side, self.old.name, self._toolchain)
            return AvailableVersions(listed, complete=True)
        return self._toolchain.versions(self.old.name, self._side.settings.registry)

    def fetch(self, version: str) -> Side:
        if version not in self._new_sides:
            self._new_sides[version] = self._new_side(Pin(self.old.name, version))
        return self._new_sides[version]

    def try_version(self, version: str) -> BisectAttempt:
        """Raises if what prevents a verdict would prevent it for any other version too."""
        try:
            result = self._check.check(self.fetch(version), is_enough=self._is_bad)
        except (Stopped, Refused):
            raise
        except LabError as error:
            if self._check.obstacle:
                raise
            return BisectAttempt(version=version, verdict="skipped", reason=str(error))
        if self._check.obstacle:
            raise ToolError(result.error or str(self._check.obstacle))
        findings = self._marked(result)
        blocking = [finding for finding in findings if finding.is_blocking]
        if result.error and not blocking:
            return BisectAttempt(version=version, verdict="skipped", reason=result.error)
        self._results[version] = result
        return BisectAttempt(
            version=version,
            verdict="bad" if blocking else "good",
            reason=reasons(blocking) or None,
            checked=result.checked,
            findings=tuple(findings),
        )

    def coverage(self, *versions: str) -> dict[str, Any]:
        """What the verdicts on these versions rest on, as fields of the JSON document."""
        results = [self._results[version] for version in versions if version in self._results]
        checked = tuple(dict.fromkeys(half for result in results for half in result.checked))
        missing = [item for result in results for item in result.not_checked.items()]
        return {
            "checked": checked,
            "not_checked": {half: why for half, why in missing if half not in checked},
            "is_refreshed": all(result.is_refreshed for result in results),
            "not_tested": tuple(dict.fromkeys(e for result in results for e in result.not_tested)),
        }

    def close(self) -> None:
        self._check.close()

    def _new_side(self, pin: Pin) -> Side:
        if self._is_module:
            new = modules.with_module(self._side, pin, self._toolchain)
            modules.check_provider_versions(self._side, new)
            return new
        self._toolchain.program(pin, self._side.settings.registry)
        return self._side.pinned(pin)

    def _marked(self, result: HalfResult | UpgradeDocument) -> list[Finding]:
        if not self._accepted:
            return list(result.findings)
        return self._accepted.apply(result.findings, result.after)[0]

    def _is_bad(self, result: HalfResult) -> bool:
        return any(finding.is_blocking for finding in self._marked(result))


def _old_module(
    request: BisectRequest, settings: Settings, toolchain: Toolchain
) -> tuple[Side, Pin]:
    fixed = newest_of_each(request.fixed, toolchain, "--provider")
    root = Path(request.scenario_or_folder)
    side = Side(*load_folder(root, settings.pinned(*fixed), fixed, toolchain))
    side = modules.as_installed(side, request.name, toolchain)
    if request.good:
        good = modules.resolve_module(side, request.good, toolchain)
        side = modules.with_module(side, good, toolchain)
    old = Pin(request.name, modules.current_version(side, request.name))
    return replace(side, modules={old.name: old.version}), old


def _old_program(
    request: BisectRequest, settings: Settings, toolchain: Toolchain
) -> tuple[Side, Pin]:
    fixed = newest_of_each(request.fixed, toolchain, "--provider")
    good = newest_of_each([request.good] if request.good else [], toolchain, "--good")
    searched = [Pin(request.name, "")]
    configuration, settings = load_folder(
        Path(request.scenario_or_folder),
        settings.pinned(*fixed, *good),
        [*fixed, *searched],
        toolchain,
    )
    try:
        settings = settings_before_upgrade(configuration, good, searched, settings)
    except InputError as error:
        raise InputError(str(error).replace("--from", "--good")) from None
    if request.name not in TOOLS:
        return Side(configuration, settings), Pin(request.name, settings.providers[request.name])
    if (tool := toolchain.tool(settings.tool).pin).name != request.name:
        raise InputError(f"this project runs with {tool}. Pass --good {request.name}@VERSION.")
    return Side(configuration, settings), tool
