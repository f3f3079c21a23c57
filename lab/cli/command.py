"""How every verb ends: signals, errors, the JSON document, the page and the exit code."""

import select
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lab.cli.files import writable
from lab.core.errors import COULD_NOT_TELL, FINDING, OK, InputError, as_lab_error, worst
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
    # The fields of the verb's JSON document.
    result: dict[str, Any] = field(default_factory=dict)
    exit_code: int = OK
    errors: list[str] = field(default_factory=list)
    html_file: Path | None = None
    # Makes the page from the verb's document. Until it is set, the page holds only the error.
    draw: Callable[[Any], str] | None = None
    stop_notice: str = "Stopping. The lab cleans up first, which can take a few seconds."

    @property
    def console(self) -> "Console":
        """For people. It is standard error when the JSON has standard output."""
        from lab.report.console import console

        return console(stderr=self.json_file == "-")

    def announce_stop(self) -> None:
        # On a terminal, "^C" has just been echoed on the current line.
        start = "\n" if sys.stderr.isatty() else ""
        print(f"{start}{self.stop_notice}", file=sys.stderr, flush=True)

    def answer(self, document: "Document") -> None:
        self.result |= {name: value for name, value in document if name != "error"}

    def complain(self, message: str, exit_code: int) -> None:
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
    verb: str,
    json_file: str | None = None,
    html: str | None = None,
    inputs: Sequence[str | None] = (),
) -> Iterator[Command]:
    """`inputs` are files that the verb reads, which no result may overwrite."""
    running = Command("-" if json_file == "-" else None)
    with stopping_on_signals(running.stop, running.announce_stop):
        with _reported(running):
            running.html_file = _claim_page(verb, html, inputs) if html else None
        with _reported(running):
            if json_file and json_file != "-":
                running.json_file = str(writable(json_file, "--json", inputs))
        if not running.errors:
            with _reported(running):
                yield running
                running.stop.check()
        with _reported(running):
            _write_page(verb, running)
        with _reported(running):
            _write_json(verb, running)
    sys.exit(running.exit_code)


@contextmanager
def _reported(running: Command) -> Iterator[None]:
    try:
        yield
        sys.stdout.flush()
    except BrokenPipeError as raised:
        if _reader_has_gone():
            discard_output(sys.stdout)
        else:
            running.complain(str(raised), COULD_NOT_TELL)
    except Exception as raised:
        error = as_lab_error(raised)
        running.complain(str(error), error.exit_code)


def _reader_has_gone() -> bool:
    """Another broken pipe, such as one to Docker, must not pass for a success."""
    poll = select.poll()
    poll.register(sys.stdout, select.POLLERR | select.POLLHUP)
    return bool(poll.poll(0))


def _document(verb: str, running: Command) -> "Document":
    from lab.results.documents import DOCUMENTS

    return DOCUMENTS[verb](**running.result, error=running.error)


def _write_json(verb: str, running: Command) -> None:
    if running.json_file is None:
        return
    document = _document(verb, running)
    if running.json_file == "-":
        document.write_json(sys.stdout)
    else:
        with Path(running.json_file).open("w", encoding="utf-8", errors="backslashreplace") as file:
            document.write_json(file)


def _claim_page(verb: str, name: str, inputs: Sequence[str | None]) -> Path:
    """An old report goes at once, lest it pass for new after the command is killed."""
    from lab.report.html.page import notice

    if name == "-":
        raise InputError("a page cannot go to standard output. Give --html the path of a file.")
    file = writable(name, "--html", inputs)
    if file.is_file() or not file.exists():
        try:
            file.write_text(notice(verb, "This command has not finished"), "utf-8")
        except OSError as error:
            raise InputError(f"cannot write {name}: {error.strerror}. Check --html.") from None
    return file


def _write_page(verb: str, running: Command) -> None:
    if running.html_file is None:
        return
    from lab.report.html.page import notice

    page = None
    if running.draw:
        with _reported(running):
            page = running.draw(_document(verb, running))
    running.html_file.write_text(page or notice(verb, "There is no result", running.error), "utf-8")
