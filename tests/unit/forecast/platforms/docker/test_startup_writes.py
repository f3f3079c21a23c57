"""Which commands may write to a mount when the container starts."""

import pytest

from lab.drivers.docker.inspection import ContainerConfig
from lab.forecast.platforms.docker.container_filesystem import Upload
from lab.forecast.platforms.docker.startup_writes import may_write_to


@pytest.mark.parametrize(
    ("command", "old_command", "expected"),
    [
        ("sh -c cp seed /data/x", "sh -c cp seed /data/x", True),
        ("/bin/bash -ec rm -r /data", None, True),
        ("sh -c cp seed /database /srv/data", None, False),
        ("redis-server --dir /data", "redis-server --dir /data", False),
        ("rm -r /data/cache", "sleep 1", True),
        ("/start.sh", "/start.sh", True),
        ("sh -c date > $CONF/x", "sh -c date > $CONF/x", True),
        ("python3 -c open('/data/f','w')", "python3 -c open('/data/f','w')", True),
    ],
)
def test_a_script_or_a_changed_command_that_mentions_a_mount_may_write_to_it(
    command, old_command, expected
):
    old = old_command and ContainerConfig(command=tuple(old_command.split()))
    uploads = [Upload("/start.sh", b"date > /data/log", 0o744)]
    config = ContainerConfig(command=tuple(command.split()), environment=("CONF=/data",))

    assert may_write_to(config, uploads, old, "/data") == expected
