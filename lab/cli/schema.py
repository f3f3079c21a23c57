import json
from typing import Annotated

from typer import Argument

from lab.cli.command import command


def schema(
    name: Annotated[
        str, Argument(help='"scenario", "accepted", "types", or a command that has --json.')
    ] = "scenario",
) -> None:
    """Print the JSON Schema of a file that you write, or of a command's --json output."""
    with command("schema"):
        from lab.scenario.schema import published_schema

        print(json.dumps(published_schema(name), indent=2))
