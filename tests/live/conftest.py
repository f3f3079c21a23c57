import docker
import pytest

from lab.core.stop import Stop
from lab.drivers.docker.engine import Engine
from lab.toolchain import node_image
from lab.toolchain.programs import Toolchain


@pytest.fixture(scope="session", autouse=True)
def image():
    """The node image's name. With no Docker engine this raises, so these tests fail."""
    return node_image.provide(Toolchain(Stop(), lambda _: None), Engine())


@pytest.fixture
def client():
    made = docker.from_env()
    yield made
    made.close()
