"""Downloads what the tests need in advance, because the second engine has no internet access."""

import os
from unittest import mock

from lab.core.stop import Stop
from lab.drivers.docker.engine import Engine
from lab.terraform.pins import DEFAULT_TOOL, DOCKER, PROVIDERS, Pin
from lab.toolchain import node_image
from lab.toolchain.programs import Toolchain
from tests.engines.packages import busybox

PINS = (
    DEFAULT_TOOL,
    Pin("tofu", "1.11.5"),
    Pin("terraform", "1.5.7"),
    Pin("terraform", "0.12.31"),
    *(Pin(source, version) for source, version in PROVIDERS.items()),
    *(Pin(DOCKER, version) for version in ("2.5.0", "2.23.1", "3.0.2", "3.9.0", "4.0.0", "4.2.0")),
)


def fill_cache():
    toolchain = _toolchain()
    for pin in PINS:
        toolchain.program(pin)
    toolchain.program(toolchain.resolve("random@latest")[-1])
    busybox()
    # Building the node image may need a network, which only the machine's own engine has.
    node_image.store(toolchain, Engine())


def load_node_image(daemon):
    with mock.patch.dict(os.environ, daemon.environment, clear=True):
        node_image.provide(_toolchain(), Engine())


def _toolchain():
    return Toolchain(Stop(), lambda _: None)
