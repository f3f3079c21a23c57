from typing import Annotated

from typer import Argument

from lab.cli import options
from lab.cli.command import command


def fetch(
    scenarios: Annotated[
        list[str] | None,
        Argument(
            metavar="SCENARIO...",
            help="The scenarios to prepare for. By default, all bundled ones and both courses.",
        ),
    ] = None,
    tool: options.Tools = None,
    provider: options.Providers = None,
    var: options.Variables = None,
    var_file: options.VariableFiles = None,
    allow: options.Allow = None,
    allow_unconfined: options.AllowUnconfined = False,
    json: options.Json = None,
) -> None:
    """Cache Terraform, the providers and the hosts' image, so that --offline works."""
    with command("fetch", json, inputs=[*(scenarios or ()), *(var_file or ())]) as running:
        from rich.filesize import decimal

        from lab.report.formats.progress import Progress
        from lab.run import prefetch
        from lab.run.matrix import jobs_for
        from lab.run.preflight import prepare
        from lab.scenario import catalogue
        from lab.scenario.loader import load
        from lab.toolchain.choices import providers_for, tools_for
        from lab.toolchain.programs import Toolchain
        from lab.workspace.settings import Settings

        names = scenarios or list(catalogue.with_course())
        with Progress(running.console) as progress:
            toolchain = Toolchain(running.stop, progress)
            settings = Settings.from_options(
                var=var, var_file=var_file, allow=allow, allow_unconfined=allow_unconfined
            )
            loaded = [load(catalogue.locate(name)) for name in names]
            jobs = jobs_for(
                [prepare(each, settings, toolchain, loads_playbooks=False) for each in loaded],
                tools_for(tool or (), toolchain),
                providers_for(provider or (), toolchain),
            )
            cached, cache = prefetch.fetch(jobs, toolchain), toolchain.cache.root
            running.result |= {"cache": str(cache), "holds": cached}
            size = sum(file.stat().st_size for file in cache.rglob("*") if file.is_file())
            progress.say(f"Ready for --offline: {', '.join(cached)}")
            progress.say(f"The cache is {cache} ({decimal(size)}).")
            progress.say(
                "To use it on another machine with the same OS and architecture, "
                "copy it there and set LAB_CACHE."
            )
