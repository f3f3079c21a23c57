"""Detects edits to /etc/hosts, hostname and resolv.conf, which Docker writes in every container.

The forecast ignores what Docker itself wrote to these files.
"""

import re
from collections.abc import Collection

from lab.core.filesystem import file_entry
from lab.drivers.docker.compatibility import ENGINE_RESOLVER_VALUE, NETWORK_DELAY_SECONDS
from lab.drivers.docker.host_files import HostFiles
from lab.drivers.docker.inspection import Container

# The placeholder entry for an /etc/hosts, hostname or resolv.conf that has not been edited.
UNEDITED_ETC_FILE = file_entry(b"", 0o644)

_DEFAULT_HOST_NAMES = {
    "localhost",
    *(
        f"ip6-{name}"
        for name in ("localhost", "loopback", "localnet", "mcastprefix", "allnodes", "allrouters")
    ),
}
_LOCALHOST_LINE = "127.0.0.1\tlocalhost"
_RESOLVER_LINE = re.compile(r"(#|;|(nameserver|search|domain|options|sortlist)\s|$)")


def is_unedited(
    path: str, content: bytes, modified: float, container: Container, host: HostFiles
) -> bool:
    lines = content.decode(errors="replace").splitlines()
    if path == "/etc/resolv.conf":
        return _is_unedited_resolv_conf(lines, modified, container, host)
    if path == "/etc/hostname":
        return len(lines) == 1 and lines[0] in _own_names(container)
    if not container.has_predictable_hosts_file:
        return modified <= (container.started or 0)
    extra = {_hosts_line(entry) for entry in container.config.extra_hosts}
    if container.network_mode == "host":
        return set(lines) - extra == set(host.lines("/etc/hosts")) - extra
    return _LOCALHOST_LINE in lines and not _added_lines(lines, container)


def hand_made_hosts(content: bytes, container: Container, host: HostFiles) -> list[str]:
    """The entries of /etc/hosts that Docker did not write."""
    lines = content.decode(errors="replace").splitlines()
    inherited = host.lines("/etc/hosts") if container.network_mode == "host" else []
    entries = [line for line in lines if line.partition("#")[0].strip() and line not in inherited]
    return _added_lines(entries, container)


def _added_lines(lines: Collection[str], container: Container) -> list[str]:
    extra = {_hosts_line(entry) for entry in container.config.extra_hosts}
    # Docker replaces "host-gateway" with an address, so match these lines by host name alone.
    gateways = {line.split()[1] for line in extra if line.startswith("host-gateway\t")}
    known = _DEFAULT_HOST_NAMES | _own_names(container) | gateways
    return [
        line
        for line in lines
        if not (line in extra or ("\t" in line and set(line.split()[1:]) <= known))
    ]


def _own_names(container: Container) -> set[str]:
    name, domain = container.config.hostname, container.config.domainname
    return {name, name.partition(".")[0], f"{name}.{domain}"}


def _hosts_line(extra_host: str) -> str:
    name, _, address = extra_host.partition(":")
    return f"{address}\t{name}"


def _is_unedited_resolv_conf(
    lines: Collection[str], modified: float, container: Container, host: HostFiles
) -> bool:
    """Whether Docker wrote this resolv.conf, judged mainly by when the file was last modified.

    The content depends on the Docker host, so there is no fixed text to compare it with. A file
    that was modified just after the container started must also contain only known values.
    """
    if not all(map(_RESOLVER_LINE.match, lines)):
        return False
    if modified <= (started := container.started or 0):
        return True
    host_lines = host.lines("/etc/resolv.conf") + host.lines("/run/systemd/resolve/resolv.conf")
    known = {*container.resolver_settings, *_values(host_lines)}
    return modified <= started + NETWORK_DELAY_SECONDS and all(
        value in known or ENGINE_RESOLVER_VALUE.fullmatch(value) for value in _values(lines)
    )


def _values(lines: Collection[str]) -> list[str]:
    return [word for line in lines if not line.startswith(("#", ";")) for word in line.split()[1:]]
