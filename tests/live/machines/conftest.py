import pytest

from tests.live.machines.ssh_hosts import SshHosts


@pytest.fixture
def hosts(project, client, image):
    made = SshHosts(project, client, image)
    yield made
    made.remove()
