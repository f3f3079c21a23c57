"""Decides which of a machine's services must be stopped or restarted for a restore. Pure."""

import posixpath
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from lab.core.errors import ToolError
from lab.restore.target import Program

# Stopping one of these could cut off the machine, or would end the jobs of other programs.
_NEVER_STOPPED = re.compile(
    r"(sshd?|dbus.*|systemd-.*|cloud-.*|network(ing)?|NetworkManager|ifup|user|(serial-)?getty"
    r"|crond?|atd|docker|containerd|kubelet|tailscaled|wg-quick|openvpn.*|.*ssm-agent.*)(@.*)?"
    r"\.service"
)
# These notice a changed file by themselves.
_REREADING = ("cron.service", "crond.service")
_CONFIGURATION_OF = re.compile(r"/etc/(?:default/|sysconfig/)?([^/.]+)")
_UNIT_FILE = re.compile(r"/(?:etc|usr/lib)/systemd/system/[^/]+\.wants/([^/]+)")
_UNIT_FILE_PROPERTIES = ("FragmentPath", "DropInPaths", "EnvironmentFiles")
_STOPPED_WITH_IT = ("RequiredBy", "BoundBy", "ConsistsOf")

_Fields = Mapping[str, Any]
_Handling = Literal["stop", "restart"]


@dataclass
class Users:
    """The guest scripts describe the processes and the active units."""

    processes: Sequence[_Fields]
    units: Mapping[str, _Fields]
    # The paths to restore, without folders.
    paths: Collection[str]
    databases: Collection[str]
    notes: list[str] = field(default_factory=list)

    def programs(self) -> list[Program]:
        """Raises an error that says what to stop, if the lab cannot stop it."""
        needs: dict[str, _Handling] = {}
        obstacles = []
        for process in self.processes:
            if not (use := self._use_by(process)):
                continue
            (handling, path), unit = use, process["unit"]
            if unit and not _NEVER_STOPPED.fullmatch(unit):
                needs[unit] = "stop" if needs.get(unit) == "stop" else handling
            elif handling == "stop" or not (unit or process["has_terminal"]):
                obstacles.append(f"{process['name']} (process {process['pid']}) uses {path}")
            elif unit not in _REREADING:
                self._ask_to_restart(unit or f"{process['name']} (process {process['pid']})", path)
        if obstacles:
            raise ToolError(
                f"{'; '.join(obstacles[:5])}. That is no service that the lab can stop and start. "
                "Stop it, restore again, and start it afterwards."
            )
        for unit, path in self._configured_units():
            if not _NEVER_STOPPED.fullmatch(unit):
                needs.setdefault(unit, "restart")
            elif unit not in _REREADING:
                self._ask_to_restart(unit, path)
        enabled = {found[1] for path in self.paths if (found := _UNIT_FILE.fullmatch(path))}
        if idle := sorted(enabled - self.units.keys()):
            self.notes.append(f"These units start at the next boot: {', '.join(idle)}.")
        return [
            Program(unit, " ".join(self._group_of(unit)), handling)
            for unit, handling in sorted(needs.items())
        ]

    def _use_by(self, process: _Fields) -> tuple[_Handling, str] | None:
        if used := process["databases"] or process["writes"]:
            return "stop", used[0]
        # A service may open its database only for the length of a request.
        for path in self.databases if process["unit"] else ():
            is_beside = process["folder"] == posixpath.dirname(path) != "/"
            if path in process["mentions"] or is_beside:
                return "stop", path
        used = process["reads"] or process["mentions"]
        return ("restart", used[0]) if used else None

    def _configured_units(self) -> Iterator[tuple[str, str]]:
        """The running services that a restored file defines, or is named after in /etc."""
        named = {found[1]: p for p in self.paths if (found := _CONFIGURATION_OF.match(p))}
        for name, unit in self.units.items():
            if not name.endswith(".service") or unit.get("SubState") != "running":
                continue
            files = (word for key in _UNIT_FILE_PROPERTIES for word in unit.get(key, "").split())
            own = next((path for path in files if path in self.paths), None)
            if path := own or named.get(name.removesuffix(".service").partition("@")[0]):
                yield name, path

    def _group_of(self, service: str) -> list[str]:
        """With the units that would start it again, and those that systemd stops along with it."""
        group = [service]
        # The list grows during the loop.
        for name in group:
            unit = self.units.get(name, {})
            for key in ("TriggeredBy", *_STOPPED_WITH_IT):
                others = unit.get(key, "").split()
                group += [one for one in others if one in self.units and one not in group]
        if kept := next(filter(_NEVER_STOPPED.fullmatch, group), None):
            raise ToolError(
                f"{service} uses restored files, but {kept} would stop with it. "
                "Stop it yourself, restore again, and start it afterwards."
            )
        return group

    def _ask_to_restart(self, name: str, path: str) -> None:
        self.notes.append(f"The lab does not restart {name}. Do that if it must reread {path}.")
