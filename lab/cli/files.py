"""The files that a command writes its results to, and the logs that go into them."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from lab.core.errors import InputError, as_lab_error
from lab.report.markdown import escaped

# Of a long log, a page holds this much of each end.
_LOG_END_BYTES = 12_000
_TERRAFORMS_OWN = (
    *(".tf", ".tf.json", ".tofu", ".tofu.json", ".tfvars", ".tfvars.json"),
    *(".tfstate", ".tfstate.backup", ".tfplan", ".lock.hcl"),
)


def writable(name: str, option: str, inputs: Iterable[str | None] = ()) -> Path:
    """Find out before the work, not after it, that its result has nowhere to go."""
    file = Path(name)
    is_input = any(other and Path(other).resolve() == file.resolve() for other in inputs)
    if file.is_file() and (is_input or file.name.endswith(_TERRAFORMS_OWN)):
        raise InputError(
            f"{option} names a file to write, and would overwrite {name}. Name another."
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
    name: str | None, failure: str, inputs: Iterable[str | None] = ()
) -> Iterator[Path | None]:
    """Where the Markdown goes. An error is written there, lest an old summary pass for new."""
    file = writable(name, "--markdown", inputs) if name else None
    try:
        yield file
    except Exception as error:
        if file:
            file.write_text(f"### {failure}\n\n{escaped(str(as_lab_error(error)))}\n", "utf-8")
        raise


def read_logs(names: Iterable[str | None]) -> dict[str, str]:
    """By name. One that has been cleaned away is left out."""
    logs = {}
    for name in filter(None, names):
        with suppress(OSError), Path(name).open("rb") as stream:
            content = stream.read(_LOG_END_BYTES)
            if (skipped := os.fstat(stream.fileno()).st_size - 2 * _LOG_END_BYTES) > 0:
                content += f"\n\n[{skipped:,} bytes are left out here]\n\n".encode()
                stream.seek(skipped, os.SEEK_CUR)
            logs[name] = (content + stream.read()).decode(errors="replace")
    return logs
