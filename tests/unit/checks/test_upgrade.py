"""How an upgrade's plans become findings, and how findings are accepted and reported."""

import pytest

from lab.acceptance.upgrade import AcceptedFindings
from lab.checks.upgrade import PlanCause, PlanPair, classify, plan_causes
from lab.core.errors import InputError
from lab.report.upgrade import for_pull_request, for_terminal
from lab.results.documents import UpgradeDocument
from lab.results.upgrade import Finding
from lab.terraform.plan import Change

VERSIONS = {"terraform": "1.15.5", "kreuzwerker/docker": "3.9.0"}


def plan_pair(text):
    """`ab/b` means that the first plan replaces because of a and b, and the second because of b."""
    first, _, second = text.partition("/")
    return PlanPair(
        *({PlanCause("x.y", "replace", name): None for name in plan} for plan in (first, second))
    )


@pytest.mark.parametrize(
    ("old", "upgraded", "fresh", "expected"),
    [
        ("", "", "", []),
        ("", "a/", "", ["on-upgrade a"]),
        ("", "a/a", "a/a", ["perpetual a"]),
        ("", "", "a/a", ["perpetual a when created"]),
        ("", "", "a/", ["on-upgrade a when created"]),
        ("a/", "", "a/", []),
        ("a/a", "a/a", "a/a", ["already a"]),
        ("a/a", "", "a/a", ["already a"]),
        ("a/a", "a/", "", ["fixed a"]),
        ("", "a/b", "b/b", ["perpetual b", "on-upgrade a"]),
        ("a/a", "ab/a", "a/a", ["on-upgrade b", "already a"]),
        ("a/a", "ab/b", "b/b", ["perpetual b", "fixed a"]),
    ],
)
def test_each_attribute_is_classified_separately(old, upgraded, fresh, expected):
    findings = classify(plan_pair(old), plan_pair(upgraded), plan_pair(fresh))

    assert [
        f"{f.kind} {''.join(f.because)}" + " when created" * f.only_when_created for f in findings
    ] == expected


def test_a_value_that_is_sensitive_on_one_side_is_masked_on_both():
    change = Change(
        "x.y",
        "x",
        "update",
        ("pin",),
        before={"pin": [1]},
        after={"pin": [2]},
        after_marks={"pin": [True]},
    )

    (values,) = plan_causes([change], lambda value: value).values()

    assert (values.old, values.new) == ("(sensitive)", "(sensitive)")


def finding(**fields):
    usual = {"address": "a.b[0]", "action": "replace", "because": ["x"], "kind": "on-upgrade"}
    return Finding(**usual | fields)


def result(*findings):
    before = VERSIONS | {"kreuzwerker/docker": "3.0.2"}
    return UpgradeDocument(before=before, after=VERSIONS, findings=findings)


def test_the_printed_entry_accepts_that_finding_and_no_other(project):
    printed = list(for_terminal(result(finding()), "lab-accepted.yml"))[-1].plain
    project.write("lab-accepted.yml", printed[printed.index("format") :])
    accepted = AcceptedFindings.load(None, project.folder)

    def blocks(versions=VERSIONS, **fields):
        return accepted.apply([finding(**fields)], versions)[0][0].is_blocking

    assert not blocks()
    assert not blocks(address="a.b[1]")
    assert blocks(address="a.c")
    assert blocks(because=["x", "y"])
    assert blocks(kind="perpetual")
    assert blocks(action="update")
    assert blocks(VERSIONS | {"kreuzwerker/docker": "4.2.0"})
    assert [location.line for location in accepted.apply([], VERSIONS)[1]] == [3]


def test_an_error_cannot_be_accepted(project):
    project.write("lab-accepted.yml", "format: 1\nupgrade:\n- address: a.b\n  kind: error")

    with pytest.raises(InputError, match=r'lab-accepted.yml:4: "kind" cannot be "error"'):
        AcceptedFindings.load(None, project.folder)


def test_markdown_escapes_values_and_messages():
    values = [{"attribute": "x", "old": "a|b`c", "new": "<img>"}]
    broken = finding(kind="error", action=None, message="<b>|\n@team [x](y)")

    lines = for_pull_request(result(finding(values=values), broken), "a.yml").splitlines()

    rows = [line for line in lines if line.startswith("|")]

    assert rows[-1].endswith('| `x`: `` "a\\|b`c" `` → `"<img>"` |')
    assert "\\<b\\>\\| `@team` \\[x\\](y)" in rows[-2]


def test_the_heading_does_not_hide_an_accepted_replacement():
    heading = for_pull_request(result(finding(accepted=True)), "a.yml").splitlines()[0]

    assert heading == "### ✓ docker 3.0.2 → docker 3.9.0: 1 replaced (accepted)"
