import shlex
from collections.abc import Iterator
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from lab.checks.host_contents import (
    CommandResult,
    ExpectedFile,
    ExpectedPackage,
    ExpectedUser,
    path_exists,
)
from lab.checks.values import compare
from lab.core.plural import counted
from lab.drivers.parallel import on_each
from lab.hosts.host import Host
from lab.results.records import Check, ProbedHost, StepOutcome
from lab.steps.base import ShellWords, Step, ad_hoc_command
from lab.steps.context import StepContext
from lab.user_files.fields import Texts, invalid
from lab.user_files.paths import HostPath
from lab.user_files.translations import Translations
from lab.workspace.log import Log


def _is_socket(address: str) -> str:
    scheme, _, rest = address.partition("://")
    if not (scheme == "unix" or (scheme in ("tcp", "udp") and rest.rpartition(":")[2].isdigit())):
        raise invalid("write a socket like tcp://22, udp://127.0.0.1:53 or unix:///run/app.sock.")
    return address


class ProbeStep(Step):
    """Check files, packages, users, sockets, processes and commands inside the hosts.

    The checks run as root, through testinfra.
    """

    default_lesson = Translations(
        en="We look inside the hosts.",
        ja="ホストの中を確認します。",
    )
    lists_checks = True

    hosts: Texts | None = None
    """Host names, glob patterns or group names. The default is all hosts."""
    files: dict[HostPath, ExpectedFile] = Field(default={})
    """The files and folders to check, by absolute path."""
    packages: dict[str, ExpectedPackage] = Field(default={})
    """The packages to check, by name."""
    users: dict[str, ExpectedUser] = Field(default={})
    """The user accounts to check, by name."""
    sockets: dict[Annotated[str, AfterValidator(_is_socket)], Literal["listening", "closed"]] = (
        Field(default={})
    )
    """The sockets to check, by address, such as tcp://0.0.0.0:22."""
    processes: dict[str, Literal["running", "absent"]] = Field(default={})
    """The processes to check, by program name."""
    commands: dict[str, CommandResult] = Field(default={})
    """Shell commands and their expected results. Each must exit with 0, unless exit: is set."""

    @model_validator(mode="after")
    def _has_checks(self) -> Self:
        self.require_any("files", "packages", "users", "sockets", "processes", "commands")
        return self

    def run(self, context: StepContext, log: Log) -> StepOutcome:
        hosts = context.hosts(self.hosts)
        results = on_each(hosts, lambda host: self._probe(host, context))
        checks = tuple(check for _, found in results for check in found)
        passed = sum(check.passed for check in checks)
        return StepOutcome(
            summary=f"{passed} of {counted(len(checks), 'check')} on {counted(len(hosts), 'host')}",
            checks=checks,
            hosts=tuple(probed for probed, _ in results),
        )

    def shell_commands(self, context: StepContext) -> list[ShellWords]:
        lines = [
            shlex.join(["cat", path] if rules.reads_content else ["ls", "-l", path])
            for path, rules in self.files.items()
        ]
        lines += [shlex.join(["dpkg", "-s", name]) for name in self.packages]
        lines += [shlex.join(["id", name]) for name in self.users]
        lines += ["ss -ltunx"] if self.sockets else []
        lines += [shlex.join(["pgrep", "-a", name]) for name in self.processes]
        return [ad_hoc_command(self.hosts, line) for line in (*lines, *self.commands)]

    def _probe(self, host: Host, context: StepContext) -> tuple[ProbedHost, list[Check]]:
        with context.connect(host) as connection:
            files = {path: path_exists(connection.file(path)) for path in self.files}
            checks = list(self._checks(f"{host.name}:", connection, files))
        probed = ProbedHost(
            host=host.name, container=host.container, address=host.address, files=files
        )
        return probed, checks

    def _checks(self, prefix: str, connection: Any, files: dict[str, bool]) -> Iterator[Check]:
        for path, file in self.files.items():
            yield file.judge(f"{prefix} {path}", files[path], connection.file(path))
        for name, package in self.packages.items():
            found = connection.package(name)
            yield package.judge(f"{prefix} package {name}", found.is_installed, found)
        for name, user in self.users.items():
            found = connection.user(name)
            yield user.judge(f"{prefix} user {name}", found.exists, found)
        for address, state in self.sockets.items():
            listening = connection.socket(address).is_listening
            yield compare(f"{prefix} {address}", state, "listening" if listening else "closed")
        for name, wanted in self.processes.items():
            # Linux truncates a process name to 15 characters.
            running = connection.process.filter(comm=name[:15])
            yield compare(f"{prefix} process {name}", wanted, "running" if running else "absent")
        for command, result in self.commands.items():
            yield from result.judge(f"{prefix} {command}", connection.run(command))
