"""`lab bisect`: chooses the search and what it tests, and puts the result together."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from typing import Any

from lab.core.errors import InputError, ToolError
from lab.results.documents import BisectAttempt
from lab.results.events import Listener, StageProgress
from lab.terraform.pins import short_name
from lab.toolchain.programs import Toolchain
from lab.versions.bisect_request import BisectRequest
from lab.versions.search import NewestSafeSearch, VersionSearch, in_range, version_key
from lab.versions.trials import FolderTrials, ScenarioTrials
from lab.workspace.settings import Settings


@dataclass
class Bisection:
    request: BisectRequest
    settings: Settings
    toolchain: Toolchain
    # This hears of each version's verdict.
    listener: Listener
    # The fields of the JSON document. The caller has what is known so far even after an error.
    result: dict[str, Any] = field(default_factory=dict)

    def run(self) -> None:
        with self._trials() as trials:
            self.result |= {"name": trials.old.name, "from_version": trials.old.version}
            if self.request.newest_safe:
                self._find_newest_safe(trials, self.request.newest_safe)
            elif self.request.bad:
                self._find_first_bad(trials, trials.resolve(self.request.bad))

    @contextmanager
    def _trials(self) -> Iterator[FolderTrials | ScenarioTrials]:
        kind = FolderTrials if self.request.is_folder else ScenarioTrials
        trials: FolderTrials | ScenarioTrials = kind(self.request, self.settings, self.toolchain)
        with closing(trials):
            try:
                yield trials
            finally:
                self.result["engine"] = self.toolchain.engine_used
                self.result["adaptations"] = trials.adaptations

    def _find_first_bad(self, trials: FolderTrials | ScenarioTrials, bad: str) -> None:
        if version_key(trials.old.version) >= version_key(bad):
            raise InputError("the --good version must be older than the --bad version.")
        trials.fetch(bad)
        available = trials.available()
        search = VersionSearch(
            trials.old.version,
            bad,
            available.releases,
            lambda version: self._try(trials, version),
            trials.can_run_in_parallel,
            is_good_known=self.request.is_folder,
        )
        self.result |= {"tried": search.tried, "is_list_complete": available.complete}
        search.run()
        self.result |= {
            "last_good": search.good,
            "first_bad": search.bad,
            "warnings": search.warnings(available.complete),
            **trials.coverage(search.good, search.bad),
        }

    def _find_newest_safe(self, trials: FolderTrials | ScenarioTrials, choice: str) -> None:
        available = trials.available()
        search = NewestSafeSearch(
            trials.old.version,
            in_range(choice, available.releases, trials.old.version),
            lambda version: self._try(trials, version),
        )
        self.result |= {"tried": search.tried, "is_list_complete": available.complete}
        search.run()
        deciding = [search.safe] if search.safe else [each.version for each in search.tried]
        self.result |= {
            "newest_safe": search.safe,
            "warnings": search.warnings(available.complete),
            **trials.coverage(*deciding),
        }
        if search.tried and all(each.verdict == "skipped" for each in search.tried):
            raise ToolError(f"no version of {choice} could be tested, so there is no verdict.")

    def _try(self, trials: FolderTrials | ScenarioTrials, version: str) -> BisectAttempt:
        subject, outcome = f"{short_name(trials.old.name)} {version}", "no verdict"
        self.listener(StageProgress(subject))
        try:
            attempt = trials.try_version(version)
            why = f" ({attempt.reason})" if attempt.verdict == "skipped" else ""
            outcome = attempt.verdict + why
            return attempt
        finally:
            self.listener(StageProgress(subject, outcome))
