"""A provider regression from a public report, and how the lab's verdict on it is checked."""

from collections.abc import Callable
from dataclasses import dataclass

from tests.live.upgrades.by_hand import ByHand


@dataclass(frozen=True)
class Regression:
    report: str
    provider: str
    configuration: str
    # The version that the user is on, and the one to which they upgrade.
    good: str
    bad: str
    # The first bad version according to the report, and the nearest one that conda-forge has.
    named: str
    nearest: str
    # What the report says that the plan does: (address, action, attribute), or, for a plan that
    # fails, (address or None, "error", summary).
    symptom: tuple
    # Makes the state, in place of one apply with the good version. It is called with a ByHand that
    # is on the good version. The regression must appear only in such a state.
    history: Callable[[ByHand], None] | None = None
    needs_live: bool = False
    # The versions of the configuration's other providers, such as "tls@4.3.0".
    others: tuple = ()

    def at(self, version):
        return f"{self.provider}@{version}"

    @property
    def options(self):
        return ("--live",) if self.needs_live else ()

    def set_up(self, user):
        """Bring the user's project to the day before the upgrade."""
        user.write(self.configuration)
        user.init(self.at(self.good), *self.others)
        (self.history or ByHand.apply)(user)
        user.init(self.at(self.good))


def check_by_hand(case, user):
    """Plain Terraform shows what the report says. Returns all that the upgrade adds to the plan."""
    added = user.added_by(case.at(case.bad))
    errors = {(address, "error", summary) for address, summary in added.errors}
    assert case.symptom in added.changes | errors, added
    return added


def check_upgrade(case, user, project, added, *options):
    """`lab upgrade` finds in the state what plain Terraform does, and no more."""
    result = _ask(case, user, project, "upgrade", "--to", case.at(case.bad), *options)
    check_verdict(result, added)
    return result


def check_verdict(result, added):
    assert result.code == 1, result.out + result.err
    assert "state" in result.document["checked"]
    found = [f for f in _blocking(result) if "state" in f["seen_in"]]
    assert _changes(found) == added.changes, result.out
    errors = [f for f in found if f["kind"] == "error"]
    assert bool(errors) == bool(added.errors), result.out
    for address, summary in added.errors:
        assert any(summary in f["message"] and address in (None, f["address"]) for f in errors), (
            result.out
        )


def check_bisect(case, user, project, *options):
    ends = ("--good", case.at(case.good), "--bad", case.at(case.bad))
    result = _ask(case, user, project, "bisect", *ends, *options)
    assert result.code == 0, result.out + result.err
    assert result.document["first_bad"] == case.nearest, result.out
    return result


def check_copy_misses_it(case, user, project):
    """Without the state, the lab reaches a verdict that lacks the regression."""
    result = _ask(case, user, project, "upgrade", "--to", case.at(case.bad), "--skip", "state")
    assert result.code in (0, 1), result.out + result.err
    assert result.document["checked"] == ["copy"]
    found = _blocking(result)
    assert not [f for f in found if f["kind"] == "error"], result.out
    assert case.symptom not in _changes(found), result.out
    return result


def _ask(case, user, project, command, *arguments):
    """Run the lab, which must leave the user's folder byte for byte as it was."""
    before = user.snapshot()
    options = () if "state" in arguments else case.options
    result = project.ask(command, str(user.root), *arguments, *options, env=user.environment)
    assert user.snapshot() == before
    return result


def _blocking(result):
    return [f for f in result.document["findings"] if f["kind"] not in ("already", "fixed")]


def _changes(findings):
    return {
        (f["address"], f["action"], name)
        for f in findings
        if f["kind"] != "error"
        for name in f["because"] or [None]
    }
