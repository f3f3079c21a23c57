"""Checking and writing a command's output files, and reading the logs that reports include."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from lab.core.errors import InputError, as_lab_error
from lab.report.markdown import clipped, fenced

# An HTML page includes this many bytes from the start and from the end of a long log.
_LOG_END_BYTES = 12_000
_MAX_ERROR_CHARACTERS = 5000
_PROTECTED_SUFFIXES = (
    *(".tf", ".tf.json", ".tofu", ".tofu.json", ".tfvars", ".tfvars.json"),
    *(".tfstate", ".tfstate.backup", ".tfplan", ".lock.hcl"),
    *("lab-accepted.yml", "scenario.yml"),
)


def writable(name: str, option: str, inputs: Iterable[str | None] = ()) -> Path:
    """Check an output file before the command does its work, and create its folder."""
    file = Path(name)
    is_input = any(other and Path(other).resolve() == file.resolve() for other in inputs)
    if file.is_file() and (is_input or file.name.endswith(_PROTECTED_SUFFIXES)):
        raise InputError(
            f"{option} would overwrite {name}, which looks like an input file. "
            "Choose another file for the output."
        )
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot write {name}: {error.strerror}. Check {option}.") from None
    if file.is_dir() or not os.access(file if file.exists() else file.parent, os.W_OK):
        raise InputError(f"cannot write {name}. Give {option} the path of a file.")
    return file


@contextmanager
def summary_file(
    name: str | None, error_heading: str, inputs: Iterable[str | None] = ()
) -> Iterator[Path | None]:
    """Yield the path of the --markdown file, or None without that option.

    If the block fails, write the error to the file, so that no old summary is left there.
    """
    file = writable(name, "--markdown", inputs) if name else None
    try:
        yield file
    except BrokenPipeError:
        raise  # The reader of the terminal output has gone, but the summary is complete.
    except Exception as error:
        if file:
            message = fenced(clipped(str(as_lab_error(error)), _MAX_ERROR_CHARACTERS))
            file.write_text(f"### ✗ {error_heading}\n\n{message}", "utf-8")
        raise


def read_logs(names: Iterable[str | None]) -> dict[str, str]:
    """Read the logs and return their text by file name. Unreadable logs are left out."""
    logs = {}
    for name in filter(None, names):
        with suppress(OSError), Path(name).open("rb") as stream:
            content = stream.read(_LOG_END_BYTES)
            if (skipped := os.fstat(stream.fileno()).st_size - 2 * _LOG_END_BYTES) > 0:
                content += f"\n\n[{skipped:,} bytes are left out here]\n\n".encode()
                stream.seek(skipped, os.SEEK_CUR)
            logs[name] = (content + stream.read()).decode(errors="replace")
    return logs
