"""Gives Terraform's errors and warnings their full addresses, and the user's files and lines."""

import re
from collections.abc import Iterable, Iterator

from lab.core.errors import Location
from lab.core.secrets import Secrets
from lab.drivers.terraform import Diagnostic
from lab.results.upgrade import ToolMessage
from lab.terraform.address import segments, without_keys
from lab.terraform.configuration import Configuration
from lab.workspace.configuration.copy import WorkingCopy

_ADDRESS = re.compile(r"(?m)^  with (\S.*),$")
_SOURCE = re.compile(r"(?m)^  on (.+?) line (\d+)(, in .*)?:$")
# If a provider's result is invalid, Terraform names the resource only in the text.
_INVALID_RESULT = re.compile(r"(?:invalid value for|applying changes to|the plan for) ([^\s,:]+)")


def printed_errors(output: str) -> list[Diagnostic]:
    """Read the errors in a command's text. An apply cannot be repeated to get them as JSON."""
    found = []
    for text in re.split(r"(?m)^Error: ", output)[1:]:
        summary, _, detail = re.split(r"(?m)^Warning: ", text)[0].partition("\n\n")
        context, _, rest = detail.partition("\n\n")
        address, source = _ADDRESS.match(context), _SOURCE.search(context)
        message = f"{summary.strip()}. {rest if address or source else detail}"
        file, line = (source[1], int(source[2])) if source else (None, None)
        found.append(
            Diagnostic(" ".join(message.split()), file, line, address[1] if address else None)
        )
    # Terraform adds this notice to the errors that a crash has caused.
    return [error for error in found if " plugin crashed!" not in error.message] or found


def located(
    diagnostics: Iterable[Diagnostic],
    copy: WorkingCopy,
    configuration: Configuration,
    secrets: Secrets,
) -> tuple[ToolMessage, ...]:
    """`configuration` is the code as the user wrote it, and `copy` is where Terraform ran."""

    def messages(diagnostic: Diagnostic) -> Iterator[ToolMessage]:
        file = diagnostic.file
        location = copy.origin(configuration, file, diagnostic.line) if file else None
        text, named = secrets.hide(diagnostic.message), diagnostic.address
        if not (named or location) and (found := _INVALID_RESULT.search(diagnostic.message)):
            named, location = _resource_with(found[1], configuration)
        place = str(location) if location else None
        for address in [named] if named else _addresses_at(configuration, location):
            yield ToolMessage(address=address, location=place, message=text)

    return tuple(dict.fromkeys(message for each in diagnostics for message in messages(each)))


def _resource_with(path: str, configuration: Configuration) -> tuple[str | None, Location | None]:
    """Find the resource in a path such as module.a.time_rotating.token.rotation_days."""
    parts = segments(path)
    for address in (".".join(parts[:length]) for length in range(len(parts), 1, -1)):
        for block in configuration.find(without_keys(address)):
            return address, block.location
    return None, None


def _addresses_at(configuration: Configuration, location: Location | None) -> list[str]:
    """Terraform names no address for a mistake that it finds before it evaluates a block."""
    if location and location.line and location.file in configuration.files:
        blocks = configuration.parsed(location.file).blocks
        if above := [block for block in blocks if (block.location.line or 0) <= location.line]:
            return configuration.addresses_of(above[-1])
    return ["the configuration"]
