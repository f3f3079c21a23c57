"""Where ssh may connect when a playbook uses an inventory that the lab did not write.

The lab fills in `Destinations`, and connection_guard.py applies it inside Ansible.
"""

import getopt
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from lab.drivers.loopback import LOOPBACK

# The environment variable that gives Ansible's process the guard's settings.
GUARD_VARIABLE = "LAB_CONNECTION_GUARD"

_THIS_MACHINE = (LOOPBACK, "localhost")
_SSH_PORT = "22"
# The flags and options that cannot choose another machine, forward a port or run a program.
_HARMLESS_FLAGS = "4CTaqtvx"
_FLAGS_FOR_OPTIONS = {"-i": "IdentityFile", "-l": "User", "-p": "Port"}
_HARMLESS_OPTIONS = frozenset(
    (
        *("port", "user", "identityfile", "identitiesonly", "certificatefile", "batchmode"),
        *("stricthostkeychecking", "userknownhostsfile", "globalknownhostsfile", "checkhostip"),
        *("controlmaster", "controlpersist", "controlpath", "loglevel", "compression"),
        *("connecttimeout", "connectionattempts", "serveraliveinterval", "serveralivecountmax"),
        *("preferredauthentications", "pubkeyauthentication", "passwordauthentication"),
        *("kbdinteractiveauthentication", "gssapiauthentication", "numberofpasswordprompts"),
        *("kexalgorithms", "ciphers", "macs", "hostkeyalgorithms", "pubkeyacceptedalgorithms"),
        *("pubkeyacceptedkeytypes", "tcpkeepalive", "requesttty"),
    )
)


class OutsideTheRun(Exception):
    """The message completes a sentence that begins with the name of a host."""

    def __init__(self, message: str, culprit: str = "") -> None:
        super().__init__(message)
        # The text at fault, by which the setting that has it can be found.
        self.culprit = culprit


@dataclass(frozen=True)
class Destinations:
    # The ports on loopback that the run's containers publish.
    ports: Sequence[int] = ()
    # The ports that they used to publish. The lab holds these, so that nothing answers there.
    closed_ports: Sequence[int] = ()
    # The containers' own addresses, where this machine can reach them.
    addresses: Sequence[str] = ()

    def checked_port(self, address: str, arguments: Sequence[str]) -> int:
        """The port that ssh would connect to. Raise OutsideTheRun unless it is the run's."""
        ports = [value for name, value in ssh_options(arguments) if name == "port"] or [_SSH_PORT]
        own = [str(port) for port in (*self.ports, *self.closed_ports)]
        for port in ports:
            is_published = address in _THIS_MACHINE and port in own
            if not (is_published or (address in self.addresses and port.isdecimal())):
                host = "" if address in _THIS_MACHINE else f"ansible_host to {LOOPBACK}, and "
                raise OutsideTheRun(
                    f"is at {address}, port {port}, which is not one of the run's hosts. Set "
                    f"{host}ansible_port to the port that the container publishes.",
                    port if address in _THIS_MACHINE else address,
                )
        return int(ports[0])


def ssh_options(arguments: Sequence[str]) -> Iterator[tuple[str, str]]:
    """The options in ssh's arguments, by their names in lower case. Only harmless ones may pass."""
    try:
        flags, others = getopt.getopt(list(arguments), f"{_HARMLESS_FLAGS}F:O:i:l:o:p:")
    except getopt.GetoptError as error:
        raise _not_allowed(f"-{error.opt}") from None
    if others or "--" in arguments:
        raise _not_allowed(others[0] if others else "--")
    for flag, value in flags:
        if flag == "-o":
            name, value = [*re.split(r"\s*=\s*|\s+", value.strip(), maxsplit=1), ""][:2]
            if name.lower() not in _HARMLESS_OPTIONS:
                raise _not_allowed(name)
            yield name.lower(), value
        elif flag in _FLAGS_FOR_OPTIONS:
            yield _FLAGS_FOR_OPTIONS[flag].lower(), value
        elif (flag, value) not in (("-F", "/dev/null"), ("-O", "check"), ("-O", "stop")) and value:
            raise _not_allowed(f"{flag} {value}")


def _not_allowed(argument: str) -> OutsideTheRun:
    return OutsideTheRun(
        f'has the ssh argument "{argument}", which could lead outside the run. Remove it.',
        argument,
    )
