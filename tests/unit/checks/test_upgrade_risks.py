import pytest

from lab.acceptance.project_types import known_types
from lab.checks.state_upgrade import added_by_upgrade
from lab.checks.upgrade_risks import with_risks
from lab.risk.known_types import KnownTypes
from tests.unit.checks.upgrade_plans import change, plan

DATABASE = {"id": "db", "identifier": "db", "skip_final_snapshot": True, "x": 1, "y": 1}
MACHINE = {"instance_type": "t3.micro", "root_block_device": [{"delete_on_termination": True}]}


def replaced(address, before=None, causes="x", **detail):
    before = before or {"x": 1}
    return change("replace", before, before | dict.fromkeys(causes, 2), causes, address, **detail)


def assessed(new, old=None, types=None):
    found = added_by_upgrade(old := old or plan(), new, lambda value: value)
    return with_risks(found, [new], types or KnownTypes(), str, old)


def test_the_worst_loss_comes_first():
    found = assessed(
        plan(
            change("update", {"x": 1}, {"x": 2}, address="aws_sqs_queue.a"),
            replaced("aws_iam_role.b"),
            replaced("docker_container.c"),
            replaced("aws_db_instance.d", DATABASE),
            replaced("docker_volume.e"),
            replaced("aws_instance.f", MACHINE),
        )
    )

    assert [(f.type, [risk.outcome for risk in f.risks]) for f in found] == [
        ("aws_db_instance", ["erased"]),
        ("aws_instance", ["erased"]),
        ("docker_volume", ["erased"]),
        ("docker_container", ["unknown"]),
        ("aws_iam_role", []),
        ("aws_sqs_queue", ["unknown"]),
    ]
    assert "snapshot" in found[0].risks[0].reason
    assert [finding.action for finding in found[-2:]] == ["replace", "update"]


@pytest.mark.parametrize(
    ("address", "values"),
    [("aws_db_instance.a", DATABASE), ("aws_instance.a", MACHINE), ("docker_volume.a", {"x": 1})],
)
def test_a_loss_that_was_pending_is_not_the_upgrades(address, values):
    (finding,) = assessed(plan(replaced(address, values, "xy")), plan(replaced(address, values)))

    assert (finding.because, finding.pending_action, finding.risks) == (("y",), "replace", ())


def test_the_projects_types_apply(tmp_path):
    (tmp_path / "lab-types.yml").write_text("format: 1\nholds_data:\n  acme_box: {kind: box}\n")
    new = plan(replaced("acme_box.a"))

    assert assessed(new)[0].risks[0].rule == "type-not-known"
    assert assessed(new, types=known_types(None, tmp_path))[0].risks[0].outcome == "erased"


@pytest.mark.parametrize(("causes", "expected"), [("r", "acme_box.a"), ("rx", None)])
def test_a_resource_follows_another_only_if_it_has_no_cause_of_its_own(causes, expected):
    new = plan(
        replaced("acme_box.a"),
        change(
            "replace",
            {"r": [{"id": 1}]},
            {"r": [{}]},
            causes,
            "acme_box.b",
            after_unknown={"r": [{"id": True}]},
        ),
        expressions={"acme_box.b": {"r": [{"id": {"references": ["acme_box.a.id"]}}]}},
    )

    assert [finding.caused_by for finding in assessed(new)] == [None, expected]
