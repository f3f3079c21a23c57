"""Guesses whether a new container's command writes to one of its mounts when it starts. Pure.

Only a rehearsal can show what a command does. Without a rehearsal, a mount that the command may
write to is `unknown`.
"""

import re
from collections.abc import Sequence

from lab.core.filesystem import is_within
from lab.drivers.docker.inspection import ContainerConfig
from lab.forecast.platforms.docker.container_filesystem import Upload

_INLINE_SCRIPT = re.compile(
    r"(^|[/ ])((ba|da|a|z|k)?sh|python[\d.]*|perl|ruby|node|php)( -\w+)* -\w*[cer]\b"
)


def may_write_to(
    config: ContainerConfig, uploads: Sequence[Upload], old: ContainerConfig | None, path: str
) -> bool:
    """Whether the container's command may write to the mount at `path`.

    True if a script or a changed command mentions `path`, or if a script's working directory is
    inside `path`.
    """
    line = " ".join(config.command_line)
    scripts = [
        (upload.content or b"").decode(errors="replace")
        for upload in uploads
        if _mentions(line, upload.path) and (upload.mode & 0o111 or upload.path.endswith(".sh"))
    ]
    is_script = bool(_INLINE_SCRIPT.search(line))
    # Search the command line only if it is an inline script, is new or has changed. Otherwise,
    # every database whose command names its data folder would match.
    texts = (
        [*scripts, line]
        if is_script or not old or old.command_line != config.command_line
        else scripts
    )
    runs_there = is_within(config.working_dir or "/", path) and (is_script or bool(scripts))
    settings = [setting.partition("=")[::2] for setting in config.environment]
    used = [value for name, value in settings if any(_uses(text, name) for text in texts)]
    return runs_there or any(_mentions(text, path) for text in (*texts, *used))


def _uses(text: str, variable: str) -> bool:
    return bool(re.search(rf"\b{re.escape(variable)}\b", text))


def _mentions(text: str, path: str) -> bool:
    return bool(re.search(rf"(?<![\w./-]){re.escape(path)}(?![\w.-])", text))
