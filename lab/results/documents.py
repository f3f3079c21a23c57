"""The JSON documents that commands write. Later releases may add fields, but never remove any."""

import json
from typing import Any, Literal, TextIO

from pydantic import Field

from lab import __version__
from lab.results.fixes import FixProof, FixRecord
from lab.results.forecast import HostForecast, PlanRecord
from lab.results.records import EngineRecord, Record, RunRecord
from lab.results.restore import RestoredHost
from lab.results.upgrade import Adaptation, Finding, Half, NotTested, PendingChange, ToolMessage


class Document(Record):
    format: Literal[1] = 1
    document: str
    lab_version: str = __version__
    error: str | None = None
    """The error message, if the command ended with an exit code above 1."""

    def write_json(self, stream: TextIO) -> None:
        stream.write(self.model_dump_json(indent=2, exclude=None if self.error else {"error"}))
        stream.write("\n")


class RunDocument(Document):
    document: Literal["run"] = "run"
    runs: tuple[RunRecord, ...] = ()
    grid: dict[str, dict[str, str]] = Field(default={})
    """For a version matrix: the status of each scenario, by combination of versions."""


class UpgradeDocument(Document):
    document: Literal["upgrade"] = "upgrade"
    engine: EngineRecord | None = None
    """Null if the command did not use Docker."""
    before: dict[str, str] = Field(default={})
    """The version of the tool, of each provider and of each upgraded module, before the upgrade."""
    after: dict[str, str] = Field(default={})
    """The same versions after the upgrade."""
    from_ref: str | None = None
    """The git commit that has the old code, as --from-ref names it."""
    checked: tuple[Half, ...] = ()
    """The halves that the verdict rests on: the real state, an applied copy, or both."""
    not_checked: dict[Half, str] = Field(default={})
    """For each other half, why it has no result."""
    is_refreshed: bool = True
    """False if the real state was planned as it is stored, without a refresh."""
    findings: tuple[Finding, ...] = ()
    fixes: tuple[FixRecord, ...] = ()
    fix_proofs: tuple[FixProof, ...] = ()
    changed_outputs: tuple[str, ...] = ()
    """The root module's outputs that the upgrade removes or gives another value."""
    pending: tuple[PendingChange, ...] = ()
    deprecations: tuple[ToolMessage, ...] = ()
    """The warnings that only the new versions give."""
    not_tested: tuple[NotTested, ...] = ()
    adaptations: tuple[Adaptation, ...] = ()
    allowed: tuple[str, ...] = ()
    """The options that let the copy keep what the lab would otherwise adapt or refuse."""
    warnings: tuple[str, ...] = ()
    logs: tuple[str, ...] = ()
    """The folders that contain the logs."""


class ForecastDocument(Document):
    document: Literal["forecast"] = "forecast"
    engine: EngineRecord | None = None
    """Null if the command did not use Docker."""
    plans: tuple[PlanRecord, ...] = ()
    hosts: tuple[HostForecast, ...] = ()
    fixes: tuple[FixRecord, ...] = ()
    fix_proofs: tuple[FixProof, ...] = ()
    unexamined_updates: dict[str, int] = Field(default={})
    """How many updates there are of each type that the lab does not know."""
    warnings: tuple[str, ...] = ()
    restore_command: str | None = None
    """The command that restores the saved files without the lab. None if the save failed."""
    rescue_folder: str | None = None
    """The folder to give to `lab restore`."""
    saved_at: str | None = None
    """When the save began, in ISO 8601. What was written later may not be in the rescue."""

    def write_json(self, stream: TextIO) -> None:
        """Write the JSON piece by piece, so that a large forecast is never in memory as text."""
        fields = {name: value for name, value in self if name != "error" or value}
        json.dump(fields, stream, indent=2, ensure_ascii=False, default=_fields_of)
        stream.write("\n")


def _fields_of(value: Any) -> dict[str, object]:
    if isinstance(value, FixRecord):
        return value.model_dump()
    if isinstance(value, Record):
        return dict(value)
    return {name: getattr(value, name) for name in value.__dataclass_fields__}


class RestoreDocument(Document):
    document: Literal["restore"] = "restore"
    is_dry_run: bool = False
    is_complete: bool = False
    """Whether every saved path is back, or would be, or was left out on purpose."""
    playbook: str | None = None
    hosts: tuple[RestoredHost, ...] = ()
    not_saved: tuple[str, ...] = ()
    """What the save failed to copy."""


class BisectAttempt(Record):
    version: str
    verdict: Literal["good", "bad", "skipped"]
    reason: str | None = None
    checked: tuple[Half, ...] = ()
    """For a folder: the halves that this verdict rests on."""
    findings: tuple[Finding, ...] = ()
    """For a folder: the findings of the upgrade to this version."""


class BisectDocument(Document):
    document: Literal["bisect"] = "bisect"
    engine: EngineRecord | None = None
    """Null if the command did not use Docker."""
    name: str | None = None
    """The name of the tool, the source of the provider or the address of the module."""
    from_version: str | None = None
    """The version that the search started from: --good, or else the project's own."""
    last_good: str | None = None
    first_bad: str | None = None
    newest_safe: str | None = None
    """With --newest-safe: the newest version in the range that passes, or null if none does."""
    tried: tuple[BisectAttempt, ...] = ()
    is_list_complete: bool | None = None
    """False if the registry did not answer, so that the search knew only some of the versions."""
    checked: tuple[Half, ...] = ()
    """For a folder: the halves that the answer rests on."""
    not_checked: dict[Half, str] = Field(default={})
    """For each other half, why it has no result."""
    is_refreshed: bool = True
    """False if the real state was planned as it is stored, without a refresh."""
    not_tested: tuple[NotTested, ...] = ()
    adaptations: tuple[Adaptation, ...] = ()
    warnings: tuple[str, ...] = ()


AttributeVerdict = Literal["replace", "update", "silent", "unknown"]


class AtlasDocument(Document):
    document: Literal["atlas"] = "atlas"
    engine: EngineRecord | None = None
    """Null if the command did not use Docker."""
    resource: str | None = None
    provider: str | None = None
    versions: dict[str, dict[str, AttributeVerdict]] = Field(default={})
    """The verdict for each version and attribute. A field of a block is written block.field."""
    reasons: dict[str, dict[str, str]] = Field(default={})
    """Why a verdict is `unknown` or `silent`, by version and attribute."""


class ListedScenario(Record):
    name: str
    title: str


class ListDocument(Document):
    document: Literal["list"] = "list"
    scenarios: tuple[ListedScenario, ...] = ()


class DoctorCheck(Record):
    subject: str
    status: Literal["ok", "later", "missing"]
    """`later` means missing but not a problem: it is fetched on demand, or rarely needed."""
    found: str
    fix: str | None = None


class DoctorDocument(Document):
    document: Literal["doctor"] = "doctor"
    checks: tuple[DoctorCheck, ...] = ()


class FetchDocument(Document):
    document: Literal["fetch"] = "fetch"
    cache: str | None = None
    holds: tuple[str, ...] = ()
    """The cached programs and image that the scenarios need."""


class CleanDocument(Document):
    document: Literal["clean"] = "clean"
    removed: tuple[str, ...] = ()
    """The ids of the runs that were removed."""
    running: tuple[str, ...] = ()
    """The ids of the runs that were left alone because they are still in progress."""


DOCUMENTS: dict[str, type[Document]] = {
    str(kind.model_fields["document"].default): kind for kind in Document.__subclasses__()
}
