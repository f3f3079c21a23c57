import secrets
from contextlib import closing

import docker
import pytest

pytest.register_assert_rewrite("tests.live.forecast.stack")

from tests.live.forecast.stack import Stack, import_busybox  # noqa: E402


@pytest.fixture(scope="session")
def tiny_image():
    name = f"real-{secrets.token_hex(4)}-busybox"
    with closing(docker.from_env()) as client:
        yield import_busybox(client, name)
        client.api.remove_image(name)


@pytest.fixture
def stack(project, client, image, tiny_image):
    made = Stack(project, client, {"TINY": tiny_image, "NODE": client.images.get(image).id})
    yield made
    made.remove()
