"""The verdict of an upgrade check, and what it rests on."""

from collections import Counter
from collections.abc import Iterator, Sequence

from lab.core.plural import counted
from lab.report.engine_name import on_engine
from lab.results.documents import UpgradeDocument
from lab.results.upgrade import Finding, Half
from lab.terraform.pins import short_name

_VERBS = {"replace": "replaced", "delete": "deleted", "create": "created"}
_LOSSES = {
    "erased": "data is erased in {}",
    "recoverable": "data is erased but recoverable in {}",
    "left-behind": "data is left behind in {}",
}
_SUBJECTS: dict[tuple[Half, ...], str] = {
    ("state",): "your real state",
    ("copy",): "a new copy",
    ("copy", "state"): "your real state or in a new copy",
}


def has_passed(result: UpgradeDocument) -> bool:
    return not result.error and not any(finding.is_blocking for finding in result.findings)


def marked_verdict(result: UpgradeDocument) -> str:
    return f"{'✓' if has_passed(result) else '✗'} {verdict(result)}"


def verdict(result: UpgradeDocument) -> str:
    return f"{_versions(result)}: {_outcome(result)}"


def conditions(result: UpgradeDocument) -> str:
    return " ".join(_conditions(result))


def _versions(result: UpgradeDocument) -> str:
    def side(these: dict[str, str], those: dict[str, str]) -> str:
        changed = {name: version for name, version in these.items() if those.get(name) != version}
        return ", ".join(f"{short_name(name)} {version}" for name, version in changed.items())

    old, new = side(result.before, result.after), side(result.after, result.before)
    if old and new:
        return f"{old} → {new}"
    if old or new:
        return f"Without {old}" if old else f"With {new}"
    return f"Since {result.from_ref}" if result.from_ref else "With no version changed"


def _outcome(result: UpgradeDocument) -> str:
    blocking = [finding for finding in result.findings if finding.is_blocking]
    if any(finding.kind == "error" for finding in blocking):
        return "the new version fails"
    if result.error and not blocking:
        return "no verdict"
    counts = [
        *_counts(blocking, ""),
        *_counts([f for f in result.findings if f.accepted], " (accepted)"),
    ]
    subject = _SUBJECTS.get(tuple(sorted(result.checked)), "a new copy")
    is_quiet = not (result.findings or result.pending or result.changed_outputs)
    parts = [", ".join(counts) or (f"nothing changes in {subject}" if is_quiet else "nothing new")]
    for outcome, words in _LOSSES.items():
        if losing := {f.address for f in blocking for r in f.risks if r.outcome == outcome}:
            parts.append(words.format(counted(len(losing), "resource")))
    if once_more := {f.address for f in result.findings if f.first_apply == "replace"}:
        parts.append(f"the first apply replaces {len(once_more)} once more")
    if result.changed_outputs:
        parts.append(f"{counted(len(result.changed_outputs), 'output')} changed")
    if untested := {entry.address for entry in result.not_tested}:
        parts.append(f"{len(untested):,} not fully tested")
    return "; ".join(parts)


def _counts(findings: Sequence[Finding], note: str) -> list[str]:
    """Each resource counts once, with the worst that happens to it."""
    verbs = dict.fromkeys((finding.address for finding in findings), "changed")
    for action, verb in reversed(_VERBS.items()):
        verbs |= {finding.address: verb for finding in findings if finding.action == action}
    counts = Counter(verbs.values())
    return [f"{counts[v]} {v}{note}" for v in (*_VERBS.values(), "changed") if counts[v]]


def _conditions(result: UpgradeDocument) -> Iterator[str]:
    if result.from_ref:
        yield f"The old code is that of {result.from_ref}."
    if "state" not in result.checked:
        yield _because("Your real state was not tested", result.not_checked.get("state"))
    elif result.is_refreshed:
        yield "Your real state was planned with both versions."
    else:
        yield "Your real state was planned as it is stored. To refresh it first, pass --live."
    if "copy" in result.checked:
        has_failed = any(f.kind == "error" and "copy" in f.seen_in for f in result.findings)
        yield f"A new copy was {'tried' if has_failed else 'applied'} with both versions."
    elif why := result.not_checked.get("copy"):
        yield _because("No copy was tested for changes that come back on every apply", why)
    allowed = f" with {' '.join(result.allowed)}" if result.allowed else ""
    if result.engine or allowed:
        yield f"Tested{on_engine(result.engine)}{allowed}."
    is_let_out = any("network" in option or "unconfined" in option for option in result.allowed)
    if result.engine and not is_let_out and "copy" not in result.not_checked:
        yield "The copy was cut off from the network."


def _because(statement: str, why: str | None) -> str:
    return f"{statement}: {' '.join(why.split()).rstrip('.')}." if why else f"{statement}."
