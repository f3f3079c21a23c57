"""Says how to trust a new machine's host key. The lab never trusts one itself."""

import re
import shlex
from collections.abc import Iterator, Sequence

from lab.drivers.ansible.machine_sessions import HostKeyRefused

_CHANGED = re.compile(r"[Hh]ost key for (\S+) has changed")
_KNOWN_HOSTS_FILE = re.compile(r"Offending \S+ key in (.+):\d+")
_FINGERPRINT = re.compile(r"SHA256:[\w+/]+")
# Ansible's own additions, which a single login does not need.
_NOT_NEEDED = re.compile(
    r"Control(Master|Persist|Path)|ConnectTimeout|NumberOfPasswordPrompts"
    r"|(KbdInteractive|Password)Authentication|PreferredAuthentications"
)


def how_to_trust(host: str, error: HostKeyRefused) -> str:
    name, file = _CHANGED.search(error.output), _KNOWN_HOSTS_FILE.search(error.output)
    commands = [["ssh-keygen", "-f", file[1], "-R", name[1]]] if name and file else []
    # ssh uses the first value that it gets for an option.
    asking = ["-o", "StrictHostKeyChecking=ask", "-o", "BatchMode=no"]
    program, *options = error.login if error.login[:1] not in ([], ["sshpass"]) else ["ssh", host]
    commands.append([program, *asking, *_needed(options), "true"])
    shown = _FINGERPRINT.search(error.output)
    state = "has changed, as it does on a new machine" if name else "is not known yet"
    return "\n".join(
        [
            f"the host key of {host} {state}. Run this, and answer yes if the fingerprint"
            f"{f' {shown[0]}' if shown else ''} is the one in the machine's console log. "
            "Then restore again.",
            *(f"  {shlex.join(command)}" for command in commands),
        ]
    )


def _needed(options: Sequence[str]) -> Iterator[str]:
    words = iter(options)
    for word in words:
        if word != "-o":
            yield word
        elif not _NOT_NEEDED.match(value := next(words, "")):
            yield from (word, value)
