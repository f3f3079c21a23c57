import pytest

from lab.acceptance.accepted_file import AcceptedLoss
from lab.acceptance.forecast import (
    addresses_in,
    is_trusted,
    unmatched_address_warnings,
    with_accepted,
)
from lab.results.forecast import HostForecast, PathFate
from lab.terraform.plan import Change, Plan


def host(address, mounted_at=None):
    files = [PathFate("/data/rows", "lost", "why", "file")]
    return HostForecast(
        address=address,
        action="delete",
        because=(),
        inspected=True,
        files=files,
        mounted_at=mounted_at,
    )


CONTAINER = host('docker_container.web["a"]')
MOUNTED, UNMOUNTED = host("docker_volume.db", "web:/var/lib/db"), host("docker_volume.db")


@pytest.mark.parametrize(
    ("forecast", "entry", "is_accepted"),
    [
        (CONTAINER, {"path": "/data"}, True),
        (CONTAINER, {"path": "/data/"}, True),
        (CONTAINER, {"path": "/d*/ro?s"}, True),
        (CONTAINER, {"path": "/dat"}, False),
        (CONTAINER, {"path": "/data/rows/below"}, False),
        (CONTAINER, {"address": 'docker_container.web["b"]'}, False),
        (CONTAINER, {"address": "docker_container.web"}, True),
        (CONTAINER, {"address": "docker_container.db", "path": "/data"}, False),
        (CONTAINER, {"address": "docker_container.web", "only": "provisioners"}, False),
        (MOUNTED, {"path": "/data"}, False),
        (MOUNTED, {"path": "/var/lib/db"}, True),
        (MOUNTED, {"path": "/data", "address": "docker_volume.db"}, True),
        (UNMOUNTED, {"path": "/data"}, False),
    ],
)
def test_an_entry_accepts_only_what_it_names(forecast, entry, is_accepted):
    assert with_accepted(forecast, [AcceptedLoss(**entry)]).is_blocking != is_accepted
    assert forecast.is_blocking


@pytest.mark.parametrize(
    ("entry", "is_provisioner", "expected"),
    [
        ({"address": "null_resource.a"}, False, True),
        ({"address": "null_resource.a", "only": "provisioners"}, True, True),
        ({"address": "null_resource.a", "only": "provisioners"}, False, False),
        ({"address": "null_resource.a", "path": "/"}, True, False),
        ({"address": "null_resource.b"}, True, False),
    ],
)
def test_a_side_effect_is_trusted_by_its_address(entry, is_provisioner, expected):
    assert is_trusted("null_resource.a", is_provisioner, [AcceptedLoss(**entry)]) == expected


def test_an_address_that_is_not_in_the_plan_draws_a_warning():
    plan = Plan((Change('docker_container.web["a"]', "docker_container", "none"),))
    entries = [AcceptedLoss(address=f"docker_container.{name}") for name in ("web", "wbe")]

    (warning,) = unmatched_address_warnings(entries, addresses_in(plan))

    assert '"docker_container.wbe"' in warning
    assert 'Did you mean "docker_container.web"?' in warning


def test_a_group_accepts_only_the_files_of_that_kind():
    files = [PathFate("/a", "lost", "", group=group) for group in ("packages", "data")]
    machine = HostForecast(address="a.b", action="replace", because=(), inspected=True, files=files)

    found = with_accepted(machine, [AcceptedLoss(group="packages", address="a.b")])

    assert [found.accepted, *(file.accepted for file in found.files)] == [False, True, False]
