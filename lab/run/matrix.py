"""Builds one job for each combination of scenario, tool version and provider versions."""

import itertools
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from lab.run.preflight import Job
from lab.terraform.pins import Pin
from lab.terraform.providers import check_provider_used


def jobs_for(
    prepared: Sequence[Job], tools: Sequence[Pin | Path], providers: Sequence[Pin]
) -> list[Job]:
    pins_by_provider: dict[str, list[Pin]] = {}
    for pin in dict.fromkeys(providers):
        check_provider_used(pin.name, {source for job in prepared for source in job.providers})
        pins_by_provider.setdefault(pin.name, []).append(pin)
    return [
        replace(job, settings=replace(job.settings, tool=tool).pinned(*combination))
        for job in prepared
        for tool in dict.fromkeys(tools or [job.settings.tool])
        for combination in itertools.product(
            *(pins_by_provider[name] for name in pins_by_provider if name in job.providers)
        )
    ]
