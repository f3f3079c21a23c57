"""Whether a restore has put everything back."""

from lab.checks.values import failed
from lab.results.documents import RestoreDocument
from lab.results.records import Check


def judge_restore(restore: RestoreDocument) -> Check:
    subject, expected = "the saved files", "back"
    if restore.is_complete:
        return Check(subject=subject, expected=expected, found=expected, passed=True)
    problems = (host.problem for host in restore.hosts if host.problem)
    paths = (p.path for host in restore.hosts for p in host.paths if p.outcome == "not-back")
    cause = next(iter((*restore.not_saved, *problems, *paths)), "")
    return failed(subject, expected, f"not back ({cause})")
