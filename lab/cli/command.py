"""What all commands share: handling signals and errors, writing --json and --html, and exiting."""

import select
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lab.cli.files import writable
from lab.core.errors import FINDING, NO_RESULT, OK, InputError, as_lab_error, worst
from lab.core.signals import stopping_on_signals
from lab.core.stop import Stop
from lab.report.text import discard_output, printable

if TYPE_CHECKING:
    from rich.console import Console

    from lab.results.documents import Document


@dataclass
class Command:
    json_file: str | None
    stop: Stop = field(default_factory=Stop)
    # The fields of the command's JSON document.
    result: dict[str, Any] = field(default_factory=dict)
    exit_code: int = OK
    errors: list[str] = field(default_factory=list)
    html_file: Path | None = None
    # Renders the HTML page from the JSON document. With no renderer, the page shows only the error.
    render_page: Callable[[Any], str] | None = None
    stop_notice: str = "Stopping. The lab cleans up first, which can take a few seconds."

    @property
    def console(self) -> "Console":
        """Where text for people goes: standard output, or standard error with `--json -`."""
        from lab.report.console import console

        return console(stderr=self.json_file == "-")

    def announce_stop(self) -> None:
        # Start a new line on a terminal, which has just echoed "^C" on the current one.
        start = "\n" if sys.stderr.isatty() else ""
        print(f"{start}{self.stop_notice}", file=sys.stderr, flush=True)

    def set_result(self, document: "Document") -> None:
        self.result |= {name: value for name, value in document if name != "error"}

    def report_error(self, message: str, exit_code: int) -> None:
        if message not in self.errors:
            print(printable(message), file=sys.stderr)
        if exit_code > FINDING:
            self.errors.append(message)
        self.exit_code = worst([self.exit_code, exit_code])

    @property
    def error(self) -> str | None:
        return "\n".join(dict.fromkeys(self.errors)) or None


@contextmanager
def command(
    command_name: str,
    json_file: str | None = None,
    html: str | None = None,
    inputs: Sequence[str | None] = (),
) -> Iterator[Command]:
    """Run the `with` block as a command: report its errors, write --json and --html, and exit.

    `inputs` are the files that the command reads. --json and --html may not overwrite them.
    """
    running = Command("-" if json_file == "-" else None)
    with stopping_on_signals(running.stop, running.announce_stop):
        with _reporting_errors(running):
            running.html_file = (
                _write_placeholder_page(command_name, html, inputs) if html else None
            )
        with _reporting_errors(running):
            if json_file and json_file != "-":
                running.json_file = str(writable(json_file, "--json", inputs))
        if not running.errors:
            with _reporting_errors(running):
                yield running
                running.stop.check()
        with _reporting_errors(running):
            _write_page(command_name, running)
        with _reporting_errors(running):
            _write_json(command_name, running)
    sys.exit(running.exit_code)


@contextmanager
def _reporting_errors(running: Command) -> Iterator[None]:
    try:
        yield
        sys.stdout.flush()
    except BrokenPipeError as raised:
        if _is_stdout_closed():
            discard_output(sys.stdout)
        else:
            running.report_error(str(raised), NO_RESULT)
    except Exception as raised:
        error = as_lab_error(raised)
        running.report_error(str(error), error.exit_code)


def _is_stdout_closed() -> bool:
    """Whether the program that reads standard output has closed it, as `| head` does."""
    poll = select.poll()
    poll.register(sys.stdout, select.POLLERR | select.POLLHUP)
    return bool(poll.poll(0))


def _document(command_name: str, running: Command) -> "Document":
    from lab.results.documents import DOCUMENTS

    return DOCUMENTS[command_name](**running.result, error=running.error)


def _write_json(command_name: str, running: Command) -> None:
    if running.json_file is None:
        return
    document = _document(command_name, running)
    if running.json_file == "-":
        document.write_json(sys.stdout)
    else:
        with Path(running.json_file).open("w", encoding="utf-8", errors="backslashreplace") as file:
            document.write_json(file)


def _write_placeholder_page(command_name: str, name: str, inputs: Sequence[str | None]) -> Path:
    """Write a "not finished" page to the --html file before the command starts its work.

    Otherwise, a killed command would leave an old report that could be mistaken for its result.
    """
    from lab.report.html.page import notice

    if name == "-":
        raise InputError("--html cannot write to standard output. Give it the path of a file.")
    file = writable(name, "--html", inputs)
    if file.is_file() or not file.exists():
        try:
            file.write_text(notice(command_name, "This command has not finished"), "utf-8")
        except OSError as error:
            raise InputError(f"cannot write {name}: {error.strerror}. Check --html.") from None
    return file


def _write_page(command_name: str, running: Command) -> None:
    if running.html_file is None:
        return
    from lab.report.html.page import notice

    page = None
    if running.render_page:
        with _reporting_errors(running):
            page = running.render_page(_document(command_name, running))
    running.html_file.write_text(
        page or notice(command_name, "There is no result", running.error), "utf-8"
    )
