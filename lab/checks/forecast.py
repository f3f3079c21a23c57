"""Expectations about a forecast's result on each host, and how they are checked."""

from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath
from typing import Literal, get_args

from lab.checks.plan import ExpectedFailure
from lab.checks.values import failed
from lab.results.forecast import Fate, HostForecast
from lab.results.records import Check

ExpectedFate = Literal[Fate, "not-listed"]

_WORST_FIRST: Sequence[ExpectedFate] = get_args(ExpectedFate)


def judge(host: str, path: str, expected: ExpectedFate, forecasts: Sequence[HostForecast]) -> Check:
    """Check a path's fate. `forecasts` are the resources that can affect the host's files."""
    fate, reason = min(
        _fates(PurePosixPath(path), forecasts),
        key=lambda found: _WORST_FIRST.index(found[0]),
        default=("not-listed", "the forecast does not mention this path"),
    )
    return Check(
        subject=f"{host}: {path}",
        expected=expected,
        found=fate if fate == expected else f"{fate} ({reason})",
        passed=fate == expected,
    )


def judge_rehearsal(
    host: str, expected: ExpectedFailure, forecasts: Sequence[HostForecast]
) -> Check:
    """Check that the host's rehearsal failed with the expected error."""
    subject = f"{host}: the rehearsal"
    error = next((each.rehearsal_error for each in forecasts if each.rehearsal_error), None)
    if error or any(each.rehearsed for each in forecasts):
        return expected.judge(subject, error)
    return failed(subject, str(expected), "this host was not rehearsed")


def found_fates(checks: Sequence[Check], path: str) -> list[str]:
    """The fate that each host's check found for the path."""
    return [c.found.partition(" ")[0] for c in checks if c.subject.endswith(f": {path}")]


def _fates(
    path: PurePosixPath, forecasts: Sequence[HostForecast]
) -> Iterator[tuple[ExpectedFate, str]]:
    for forecast in forecasts:
        # A row without a type can stand for a whole mount, whose paths are not listed one by one.
        rows = [
            row
            for row in forecast.files
            if row.path == str(path) or (row.type is None and path.is_relative_to(row.path))
        ]
        if rows:
            nearest = max(rows, key=lambda row: len(row.path))
            yield nearest.fate, nearest.reason
        elif not forecast.inspected:
            yield "unknown", forecast.doubt or f"{forecast.address} was not inspected"
