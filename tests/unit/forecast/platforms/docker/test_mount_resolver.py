"""Which storage a volume has, given its driver and options."""

import pytest

from lab.drivers.docker.host_files import ThisMachine
from lab.drivers.docker.inspection import Volume
from lab.forecast.platforms.docker.mount_resolver import volume_storage


@pytest.mark.parametrize(
    ("driver", "options", "host_path", "is_tmpfs", "is_unknown"),
    [
        ("local", {}, "/v", False, False),
        ("local", {"type": "none", "o": "rw,bind", "device": "/srv/x/"}, "/srv/x", False, False),
        ("local", {"type": "tmpfs", "device": "tmpfs", "o": "size=1m,uid=7"}, "/v", True, False),
        (
            "local",
            {"type": "cifs", "device": "//nas/x", "o": "password=hunter2"},
            "/v",
            False,
            True,
        ),
        ("local", {"type": "none", "o": "bind", "device": "/srv", "new": "1"}, "/v", False, True),
        ("rclone", {}, "/v", False, True),
    ],
)
def test_a_volumes_driver_and_options_decide_its_storage_or_make_it_unknown(
    driver, options, host_path, is_tmpfs, is_unknown
):
    storage = volume_storage(Volume("data", driver, options, "/v"), ThisMachine())

    assert (storage.host_path, bool(storage.tmpfs_root)) == (host_path, is_tmpfs)
    assert bool(storage.unknown_reason) == is_unknown
    assert "hunter2" not in repr(storage)
