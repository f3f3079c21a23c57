from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from lab.cli import options
from lab.cli.command import command
from lab.cli.files import writable
from lab.core.errors import InputError
from lab.core.stop import DEFAULT_TIMEOUT_SECONDS

_VERSIONS_AT_ONCE = 2


def atlas(
    resource: Annotated[str, Argument(metavar="RESOURCE", help="Such as docker_container.")],
    provider: options.Providers = None,
    differences: Annotated[
        bool, Option("--differences", help="Show only what differs between the versions.")
    ] = False,
    values: Annotated[
        list[str] | None,
        Option("--set", metavar="NAME=HCL", help="A value that the resource needs to be valid."),
    ] = None,
    tool: options.Tool = "terraform",
    offline: options.Offline = False,
    timeout: options.Timeout = DEFAULT_TIMEOUT_SECONDS,
    json: options.Json = None,
    markdown: options.Markdown = None,
    html: options.Html = None,
) -> None:
    """Measure which attributes replace a resource, which update it, and which never arrive."""
    with command("atlas", json, html) as running:
        from concurrent.futures import ThreadPoolExecutor

        from lab.report import atlas as report
        from lab.report.html.atlas import atlas_page
        from lab.report.progress import Progress
        from lab.results.documents import AtlasDocument
        from lab.run.runner import Runner
        from lab.terraform.pins import PROVIDERS, Pin, short_name
        from lab.toolchain.programs import Toolchain
        from lab.versions.atlas.survey import given_values, provider_of, survey
        from lab.workspace.settings import Settings

        page, console = writable(markdown, "--markdown") if markdown else None, running.console
        source, given = provider_of(resource), given_values(values or ())
        settings = Settings.from_options(tool=tool)
        with Progress(console) as progress, ThreadPoolExecutor(_VERSIONS_AT_ONCE) as pool:
            toolchain = Toolchain(running.stop, progress, offline)
            chosen = [pin for choice in provider or () for pin in toolchain.resolve(choice)]
            pins = list(dict.fromkeys(chosen)) or [Pin(source, PROVIDERS[source])]
            if any(pin.name != source for pin in pins):
                raise InputError(
                    f"{resource} is {short_name(source)}'s. Give --provider that name."
                )
            if differences and len(pins) < 2:
                raise InputError("--differences needs two versions. Repeat --provider.")
            for pin in pins:
                toolchain.program(pin, settings.registry)
            runner = Runner(toolchain, Path.cwd(), timeout=timeout)
            surveys = pool.map(lambda pin: survey(runner, settings, resource, pin, given), pins)
            found = {pin.version: measured for pin, measured in zip(pins, surveys, strict=True)}
        result = AtlasDocument(
            resource=resource,
            provider=source,
            versions={
                v: {name: m.verdict for name, m in all_.items()} for v, all_ in found.items()
            },
            reasons={
                v: {name: m.reason for name, m in all_.items() if m.reason}
                for v, all_ in found.items()
            },
        )
        running.answer(result)
        running.draw = lambda document: atlas_page(document, differences)
        for part in report.for_terminal(result, differences):
            console.print(part)
        if page:
            page.write_text(report.as_markdown(result, differences), "utf-8")
