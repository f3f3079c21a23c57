"""The two searches of `lab bisect`: for the first bad version, and for the newest safe one."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from packaging.version import InvalidVersion, Version

from lab.core.errors import InputError, ToolError, Unavailable
from lab.results.documents import BisectAttempt
from lab.terraform.pins import parse_range

VersionTest = Callable[[str], BisectAttempt]


@dataclass
class VersionSearch:
    """Narrows `good` and `bad` until there is no version left to test between them."""

    good: str
    bad: str
    available: Sequence[str]
    try_version: VersionTest
    can_run_in_parallel: bool = True
    # Whether the other versions are compared with `good`, which then needs no test itself.
    is_good_known: bool = False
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
        bad = [result for result in self.tried if result.verdict == "bad"]
        named, first = bad[0], bad[-1]
        if _symptoms(named) and not _symptoms(named) & _symptoms(first):
            found.append(
                f"{first.version} is bad in another way than {named.version}, which has:\n"
                f"{named.reason}"
            )
        good = Version(self.good)
        next_patch = (good.major, good.minor, good.micro + 1)
        if not list_is_complete and Version(self.bad).release != next_patch:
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
        ends = {self.bad: "bad"} if self.is_good_known else {self.good: "good", self.bad: "bad"}
        with ThreadPoolExecutor(2 if self.can_run_in_parallel else 1) as pool:
            self.tried += pool.map(self.try_version, ends)
        for result, claimed in zip(self.tried, ends.values(), strict=True):
            if result.verdict == "skipped":
                raise ToolError(f"--{claimed} {result.version} cannot run: {result.reason}")
            if result.verdict != claimed:
                fix = "an older" if claimed == "good" else "a newer"
                why = f"\n{result.reason}" if result.reason else ""
                raise InputError(
                    f"--{claimed} {result.version} is {result.verdict}, so there is nothing to "
                    f"find. Try {fix} version.{why}"
                )


@dataclass
class NewestSafeSearch:
    """Tests one version after another, newest first.

    A regression is often mended in a later release, so no verdict says anything about another
    version, and a binary search would not do.
    """

    current: str
    # Oldest first, and none older than `current`.
    candidates: Sequence[str]
    try_version: VersionTest
    tried: list[BisectAttempt] = field(default_factory=list)
    safe: str | None = None

    def run(self) -> None:
        if not (newer := [version for version in self.candidates if version != self.current]):
            self.safe = self.current
        for version in reversed(newer):
            self.tried.append(result := self.try_version(version))
            if result.verdict == "good":
                self.safe = version
                return

    def warnings(self, list_is_complete: bool) -> list[str]:
        found = []
        if skipped := [result.version for result in self.tried if result.verdict == "skipped"]:
            found.append(f"These versions could not run, and may be safe: {', '.join(skipped)}.")
        if not list_is_complete:
            found.append(
                "Only some versions could be listed. There may be others that are newer than "
                f"{self.safe or self.current}, and one of them may be safe."
            )
        return found


def _symptoms(attempt: BisectAttempt) -> set[tuple[str, str | None]]:
    return {(f.address, f.action) for f in attempt.findings if f.is_blocking}


def in_range(choice: str, releases: Sequence[str], current: str) -> list[str]:
    """The versions from `current` on that match NAME@RANGE. NAME@latest matches all of them."""
    name, _, wanted = choice.partition("@")
    if not wanted:
        raise InputError(f'"{choice}" names no range. Write {name}@latest, or "{name}@>=3, <4".')
    if not releases:
        raise Unavailable(f"could not list the versions of {name}. Check its name and the network.")
    oldest = version_key(current)
    allowed = parse_range(">=0" if wanted == "latest" else wanted)
    matching = [v for v in releases if v in allowed and Version(v) >= oldest]
    if not matching:
        raise InputError(
            f"no available version from your {current} on matches {choice}. "
            f"The newest are {', '.join(releases[-8:])}."
        )
    return matching


def version_key(version: str) -> Version:
    try:
        return Version(version)
    except InvalidVersion:
        raise InputError(
            f'"{version}" is not a version number, so it has no place among the releases. '
            "Name a release, such as 1.2.0, with --good or --bad."
        ) from None
