"""A forecast step's check of one path on one host."""

import pytest

from lab.checks.forecast import found_fates, judge, judge_rehearsal
from lab.checks.plan import ExpectedFailure
from lab.results.forecast import HostForecast, PathFate


def resource(*files, inspected=True):
    return HostForecast(
        address="docker_container.web",
        action="replace",
        because=("env",),
        inspected=inspected,
        files=list(files),
    )


WEB = resource(
    PathFate("/etc/app.conf", "lost", "it is on the container's own disk", "file"),
    PathFate("/opt", "lost", "it is on the container's own disk", "directory"),
    PathFate("/srv", "kept", "it is in a volume"),
    PathFate("/srv/seed", "differs", "the apply changes its content", "file"),
)


@pytest.mark.parametrize(
    ("path", "fate"),
    [
        ("/etc/app.conf", "lost"),
        ("/opt/", "lost"),
        ("/opt/missing", "not-listed"),
        ("/srv/orders/1", "kept"),
        ("/srv/seed", "differs"),
        ("/srv2", "not-listed"),
    ],
)
def test_a_path_has_the_fate_of_its_own_row_or_of_a_whole_mount(path, fate):
    assert judge("web", path, fate, [WEB]).passed


def test_a_wrong_fate_fails_with_the_forecasts_reason():
    check = judge("web", "/etc/app.conf", "restored", [WEB])

    assert (check.passed, check.subject, check.expected, check.found) == (
        False,
        "web: /etc/app.conf",
        "restored",
        "lost (it is on the container's own disk)",
    )
    assert found_fates([check], "/etc/app.conf") == ["lost"]
    assert found_fates([check], "/app.conf") == []


def test_a_host_that_the_apply_leaves_alone_loses_nothing():
    assert not judge("web", "/etc/app.conf", "lost", []).passed
    assert judge("web", "/etc/app.conf", "not-listed", []).passed


def test_a_host_that_was_not_inspected_is_never_safe():
    check = judge("web", "/etc/app.conf", "not-listed", [resource(inspected=False)])

    assert (check.passed, check.found) == (
        False,
        "unknown (docker_container.web was not inspected)",
    )


def test_the_worst_fate_counts_if_two_resources_affect_a_path():
    writer = resource(PathFate("/srv/motd", "differs", "the apply changes its content", "file"))

    assert judge("web", "/srv/motd", "differs", [WEB, writer]).passed


@pytest.mark.parametrize(
    ("outcome", "passed", "found"),
    [
        ({"rehearsal_error": "chown: no such user"}, True, 'fails with "no such user"'),
        ({"rehearsal_error": "the disk is full"}, False, "the disk is full"),
        ({"rehearsed": True}, False, "it succeeded"),
        ({}, False, "this host was not rehearsed"),
    ],
)
def test_a_rehearsal_must_fail_with_the_expected_error(outcome, passed, found):
    expected = ExpectedFailure(matching="no such user")

    check = judge_rehearsal("web", expected, [WEB.model_copy(update=outcome)])

    assert (check.passed, check.found) == (passed, found)
