"""Marks the findings of an upgrade check that lab-accepted.yml accepts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from lab.acceptance.accepted_file import AcceptedFinding, load_accepted
from lab.core.errors import InputError, Location
from lab.results.upgrade import Finding, worst_first
from lab.terraform.pins import Pin
from lab.user_files.version_conditions import unmet_conditions


@dataclass(frozen=True)
class AcceptedFindings:
    file: Path
    entries: Sequence[tuple[AcceptedFinding, Location]]

    @classmethod
    def load(cls, named: str | None, folder: Path) -> "AcceptedFindings":
        accepted, source = load_accepted(named, folder)
        locations = (source.location(["upgrade", n]) for n in range(len(accepted.upgrade)))
        return cls(source.file, list(zip(accepted.upgrade, locations, strict=True)))

    def apply(
        self, findings: Sequence[Finding], versions: Mapping[str, str]
    ) -> tuple[list[Finding], list[Location]]:
        """Return the findings with the accepted ones marked, and the locations of unused entries.

        An entry is unused if it applies to these versions but matches no finding.
        """
        pins = [Pin(name, version) for name, version in versions.items()]
        relevant = []
        for entry, location in self.entries:
            # Only the modules that this upgrade changes have a version.
            if any(n.startswith("module.") and n not in versions for n in entry.to or ()):
                continue
            try:
                relevant += [] if unmet_conditions(entry.to or {}, pins) else [(entry, location)]
            except InputError as error:
                raise InputError(str(error), location) from None
        marked = []
        for finding in findings:
            found = next((entry for entry, _ in relevant if entry.covers(finding)), None)
            accepted = {"accepted": bool(found), "why": found.why if found else None}
            marked.append(finding.model_copy(update=accepted))
        unused = [location for entry, location in relevant if not any(map(entry.covers, findings))]
        return worst_first(marked), unused
