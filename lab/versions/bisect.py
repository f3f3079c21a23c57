"""`lab bisect`: a binary search for the first bad version."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace

from packaging.version import Version

from lab.core.errors import FINDING, InputError, LabError, Refused, Stopped, ToolError
from lab.results.documents import BisectAttempt
from lab.run.preflight import Job
from lab.run.runner import Runner
from lab.terraform.pins import Pin
from lab.terraform.plan import describe
from lab.versions.upgrade import UpgradeCheck

VersionTest = Callable[[str], BisectAttempt]


@dataclass
class VersionSearch:
    """Narrows `good` and `bad` until there is no version left to test between them."""

    good: str
    bad: str
    available: Sequence[str]
    try_version: VersionTest
    can_run_in_parallel: bool = True
    tried: list[BisectAttempt] = field(default_factory=list)

    def run(self) -> None:
        self._verify_good_and_bad()
        while untried := [v for v in self._between(self.available) if v not in self._skipped]:
            self.tried.append(result := self.try_version(untried[len(untried) // 2]))
            if result.verdict == "good":
                self.good = result.version
            elif result.verdict == "bad":
                self.bad = result.version

    def warnings(self, list_is_complete: bool) -> list[str]:
        found = []
        if skipped := self._between(sorted(self._skipped, key=Version)):
            found.append(
                f"The first bad version may be one that could not run: {', '.join(skipped)}."
            )
        major, minor, patch = Version(self.good).release
        if not list_is_complete and Version(self.bad).release != (major, minor, patch + 1):
            found.append(
                f"Only some versions could be listed. There may be others between {self.good} "
                f"and {self.bad}, and one of them may be the first bad one."
            )
        return found

    @property
    def _skipped(self) -> set[str]:
        return {result.version for result in self.tried if result.verdict == "skipped"}

    def _between(self, versions: Sequence[str]) -> list[str]:
        return [v for v in versions if Version(self.good) < Version(v) < Version(self.bad)]

    def _verify_good_and_bad(self) -> None:
        with ThreadPoolExecutor(2 if self.can_run_in_parallel else 1) as pool:
            self.tried += pool.map(self.try_version, (self.good, self.bad))
        for result, claimed in zip(self.tried, ("good", "bad"), strict=True):
            if result.verdict == "skipped":
                raise ToolError(f"--{claimed} {result.version} cannot run: {result.reason}")
            if result.verdict != claimed:
                fix = "an older" if claimed == "good" else "a newer"
                why = f"\n{result.reason}" if result.reason else ""
                raise InputError(
                    f"--{claimed} {result.version} is {result.verdict}, so there is nothing to "
                    f"find. Try {fix} version.{why}"
                )


def scenario_test(runner: Runner, job: Job, name: str) -> VersionTest:
    """Return a test that runs the scenario with a version. The version is bad if a check fails."""

    def try_version(version: str) -> BisectAttempt:
        record = runner.run(replace(job, settings=job.settings.pinned(Pin(name, version))))
        runner.toolchain.stop.check()
        if record.status == "passed":
            return BisectAttempt(version=version, verdict="good")
        is_bad = record.exit_code == FINDING
        return BisectAttempt(
            version=version, verdict="bad" if is_bad else "skipped", reason=record.message
        )

    return try_version


def upgrade_test(check: UpgradeCheck, name: str) -> VersionTest:
    """Return a test that upgrades from the good version to another, as `lab upgrade` does.

    The other version is bad if the upgrade has a finding that would fail `lab upgrade`.
    """

    def try_version(version: str) -> BisectAttempt:
        try:
            result = check.check(check.old.pinned(Pin(name, version)))
        except (Stopped, Refused):
            raise
        except LabError as error:
            return BisectAttempt(version=version, verdict="skipped", reason=str(error))
        reasons = [
            f"{f.kind}: {f.address}: {describe(f.action, f.because) if f.action else f.message}"
            for f in result.findings
            if f.is_blocking
        ]
        if result.error and not reasons:
            return BisectAttempt(version=version, verdict="skipped", reason=result.error)
        return BisectAttempt(
            version=version, verdict="bad" if reasons else "good", reason="\n".join(reasons) or None
        )

    return try_version
