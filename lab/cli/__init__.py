"""The `lab` command line: one file for each command, registered in COMMANDS below.

A command parses its options, calls the other packages and sets the exit code. It imports heavy
libraries inside its function, so that `lab --help` starts quickly.
"""

import io
import sys
from collections.abc import Callable
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from lab import __version__
from lab.cli import (
    atlas,
    bisect,
    clean,
    doctor,
    fetch,
    forecast,
    list_,
    new,
    restore,
    run,
    schema,
    shell,
    upgrade,
    workshop,
)

# `lab --help` lists the commands under these headings.
COMMANDS: dict[str, dict[str, Any]] = {
    "Run and write experiments": {
        "run": run.run,
        "list": list_.list_scenarios,
        "workshop": workshop.workshop,
        "new": new.new,
        "shell": shell.shell,
        "clean": clean.clean,
    },
    "Keep your own files through an apply": {
        "forecast": forecast.forecast,
        "restore": restore.restore,
    },
    "Compare versions of Terraform and of providers": {
        "upgrade": upgrade.upgrade,
        "bisect": bisect.bisect,
        "atlas": atlas.atlas,
    },
    "Set up a machine or an editor": {
        "doctor": doctor.doctor,
        "fetch": fetch.fetch,
        "schema": schema.schema,
    },
}


class _GroupedCommands(TyperGroup):
    """Lists the commands under headings in `lab --help`.

    typer can do this itself only by loading rich, which would make the help slow.
    """

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, self.commands))
        for heading, commands in COMMANDS.items():
            with formatter.section(heading):
                formatter.write_dl(
                    [(name.ljust(width), _summary(function)) for name, function in commands.items()]
                )


def _summary(function: Callable[..., None]) -> str:
    return " ".join((function.__doc__ or "").partition("\n\n")[0].split())


app = typer.Typer(
    cls=_GroupedCommands,
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for commands in COMMANDS.values():
    for name, function in commands.items():
        app.command(name)(function)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"lifecycle-lab {__version__}")
        raise typer.Exit


@app.callback()
def _lab(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the lab's version.")
    ] = False,
) -> None:
    """Find out what `terraform apply` does to the files that Ansible wrote.

    Try: lab run upload
    """


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    # Skip typer for a plain `lab list`: typer loads pydantic, which takes longer than the command.
    if sys.argv[1:] == ["list"]:
        list_.list_scenarios()
    # typer would work out the options of every command, and not only of the one that is named.
    if named := [command for command in app.registered_commands if [command.name] == sys.argv[1:2]]:
        app.registered_commands = named
    app(prog_name="lab")
