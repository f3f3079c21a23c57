"""Filling the cache with all that some runs will ask for."""

from collections.abc import Sequence
from contextlib import closing

from lab.drivers.docker.engine import Engine
from lab.model.pins import Pin, parse_provider
from lab.run.preflight import Job
from lab.steps.upgrade import Upgrade
from lab.toolchain import node_image, payloads
from lab.toolchain.programs import Toolchain
from lab.workspace import providers


def fetch(jobs: Sequence[Job], toolchain: Toolchain) -> list[str]:
    """Returns the names of what the cache now holds for them."""
    pins: dict[Pin, None] = {}
    for job in jobs:
        tool = toolchain.tool(job.settings.tool).pin
        pins[tool] = None
        for configuration in job.configurations:
            for source in providers.needed(configuration):
                chosen = providers.choose(source, configuration, job.settings, toolchain, tool.name)
                pins[chosen.pin] = None
        for entry in job.scenario.entries:
            if isinstance(entry.step, Upgrade):
                pins[toolchain.program(parse_provider(entry.step.provider), tool.name).pin] = None
    payloads.provide(toolchain)
    names = list(map(str, pins))
    if any("lab_node_image" in c.variables for job in jobs for c in job.configurations):
        with closing(Engine()) as engine:
            node_image.store(toolchain, engine)
        names.append(node_image.image_name())
    return names
