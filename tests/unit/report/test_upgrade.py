"""What all three reports of an upgrade say."""

import pytest

from lab.report.html.upgrade import upgrade_page
from lab.report.upgrade import for_pull_request, for_terminal, verdict, while_the_copy_runs
from lab.report.upgrade.accept_entries import acceptance_yaml
from lab.report.upgrade.groups import grouped
from lab.results.documents import UpgradeDocument
from lab.results.upgrade import Finding
from lab.risk.model import Risk

LOSS = Risk("erased", "rule", "there is no final snapshot", recovery="Nothing brings it back.")
REPORTS = {
    "terminal": lambda result: "\n".join(line.plain for line in for_terminal(result, "a.yml")),
    "markdown": lambda result: for_pull_request(result, "a.yml"),
    "html": lambda result: upgrade_page(result, {}, "a.yml").partition("<body>")[2],
}


@pytest.fixture(params=REPORTS)
def report(request):
    return lambda *findings, **fields: REPORTS[request.param](document(*findings, **fields))


def document(*findings, **fields):
    usual = {"before": {"x/aws": "5.0.0"}, "after": {"x/aws": "6.0.0"}, "checked": ["state"]}
    return UpgradeDocument(findings=findings, **usual | fields)


def finding(address, action="replace", **fields):
    usual = {"because": ["x"], "kind": "on-upgrade", "seen_in": ["state"]}
    return Finding(address=address, action=action, **usual | fields)


def test_one_changed_default_is_one_entry_after_the_loss_of_data(report):
    values = [{"attribute": "x", "old": None, "new": "newdefault"}]
    many = [finding(f"queue.q[{n}]", "update", values=values) for n in range(40)]

    text = report(*many, finding("store.main", risks=[LOSS]))

    assert text.count("newdefault") == 1
    assert text.index("queue.q[2]") < text.index("queue.q[9]")
    assert grouped(many)[0].places == [member.address for member in many]
    assert "1 replaced, 40 changed; data is erased in 1 resource" in text
    assert text.index("snapshot. Nothing brings it back.") < text.index(
        "40 resources of type queue"
    )


def test_one_error_at_several_places_is_one_entry(report):
    errors = [
        finding(f"a.b{n}", None, kind="error", message="Gone", location=f"main.tf:{n}")
        for n in range(7)
    ]

    text = report(*errors)

    assert text.count("Gone") == 1
    assert all(f"a.b{n} (main.tf:{n})" in text for n in range(7))


def test_what_follows_sits_under_its_cause_and_lifts_it(report):
    findings = [
        finding("a.other"),
        finding("z.cause"),
        finding("b.middle", caused_by="z.cause"),
        finding("c.last", caused_by="b.middle", risks=[LOSS]),
    ]

    text = report(*findings)

    assert [len(group.followers) for group in grouped(findings)] == [2, 0]
    assert text.index("z.cause") < text.index("no final snapshot") < text.index("a.other")
    assert [line.plain for line in while_the_copy_runs(findings)][1] == (
        "  z.cause: replace, because of x (and 2 more as a result); "
        "erased: there is no final snapshot"
    )


def test_resources_that_seem_to_cause_each_other_are_both_listed():
    groups = grouped([finding("a.a", caused_by="b.b"), finding("b.b", caused_by="a.a")])

    assert [group.title for group in groups] == ["a.a", "b.b"]


def test_each_finding_says_which_half_it_is_true_of(report):
    text = report(finding("a.a", action_in_copy="update"), finding("b.b", seen_in=["copy"]))

    assert "true of your real state. A new copy only gets an update in place." in text
    assert "Seen only in the copy." in text


def test_warnings_pending_changes_and_gaps_are_listed_once_for_each_cause(report):
    text = report(
        deprecations=[{"address": f"a.a{n}", "message": "Outdated"} for n in range(2)],
        pending=[{"address": "b.b", "action": "create", "after_upgrade": "none"}],
        not_tested=[{"address": f"c.c{n}", "half": "state", "reason": "too far"} for n in range(2)],
    )

    assert text.count("Outdated") == text.count("In your real state: too far") == 1
    assert "create; after the upgrade: no change" in text
    assert "nothing new; 2 not fully tested" in text


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({}, "nothing changes in your real state"),
        ({"checked": ["copy"], "not_checked": {"state": "none."}}, "state was not tested: none."),
        ({"not_checked": {"copy": "it broke"}}, "come back on every apply: it broke."),
        ({"is_refreshed": False}, "planned as it is stored"),
        ({"from_ref": "main"}, "The old code is that of main."),
    ],
)
def test_the_verdict_says_what_it_rests_on(report, fields, expected):
    text = report(**fields)

    assert expected in text
    assert ("real state was not tested" in text) == ("checked" in fields)


def test_there_is_no_tick_without_a_verdict(report):
    text = report(finding("a.a", accepted=True), error="it broke")

    assert "no verdict" in text
    assert "✓" not in text


def test_modules_are_named_and_a_branch_is_no_version_to_accept():
    result = document(finding("a.a"), before={"module.db": "5.0.0"}, after={"module.db": "next"})

    assert verdict(result) == "module.db 5.0.0 → module.db next: 1 replaced"
    assert "to:" not in acceptance_yaml(result)


def test_a_change_deep_in_a_block_is_shown_at_its_path(report):
    old, new = (
        [{"long": "unchanged" * 50, "job": [inner]}] for inner in ({}, {"space": "default"})
    )
    values = [
        {"attribute": "spec", "old": old, "new": new},
        {"attribute": "disk", "old": [{"size": "unchanged"}], "new": [{"size": "unchanged"}]},
        {"attribute": "key", "old": "(sensitive)", "new": "(sensitive)"},
    ]

    text = report(finding("a.a", values=values))

    assert "spec[0].job[0].space" in text
    assert "In disk, only empty values change" in text
    assert "(sensitive)" in text
    assert "unchanged" not in text


def test_a_replacement_shows_only_the_values_that_force_it(report):
    old, new = {"size": "small", "size_hint": "first"}, {"size": "large", "size_hint": "second"}
    values = [{"attribute": "x", "old": [old], "new": [new]}]

    text = report(finding("a.a", values=values, forced_by=["x[0].size"]))

    assert "large" in text
    assert "second" not in text


def test_the_verdict_counts_new_resources_as_created(report):
    assert "1 deleted, 1 created" in report(finding("a.old", "delete"), finding("a.new", "create"))
