"""Runs the recorded playbook on the replaced hosts, with the user's inventory and settings."""

import os
import re
import shlex
import time
from collections.abc import Mapping, Sequence
from contextlib import closing
from functools import cached_property
from pathlib import Path
from typing import Any

from lab.core.errors import InputError, LabError, ToolError, display_path
from lab.core.messages import shortened
from lab.drivers import ssh
from lab.drivers.ansible.playbook import PlaybookCommand, PlaybookProcess
from lab.drivers.ansible.project import read_inventory
from lab.forecast.user_ansible.inventory import UserInventory, configured_inventories
from lab.forecast.user_ansible.playbook import UserPlaybook
from lab.rescue.manifest import Manifest, RecordedAnsible
from lab.restore.context import RestoreContext, RestoreOptions
from lab.restore.docker.inventory import inventory_names
from lab.restore.host_restore import HostRestore
from lab.results.playbook import HostResult, PlaybookResult
from lab.workspace.tools.environment import real_machine_environment

_NOT_UP_YET = re.compile(r"Connection (refused|reset|closed|timed out)|No route to host")
_HOST_KEY = re.compile(r"Host key verification failed|HOST IDENTIFICATION HAS CHANGED")
_AGAIN = "No file was put back. Run this command again, or add --no-playbook."


def recorded_ansible(
    manifest: Manifest, options: RestoreOptions
) -> tuple[UserInventory | None, UserPlaybook | None]:
    recorded = manifest.ansible or RecordedAnsible(folder=".", project_folder=".", inventories=())
    file = options.playbook or (Path(recorded.playbook) if recorded.playbook else None)
    file = file if options.runs_playbook else None
    if not (file or manifest.machines):
        return None, None
    if file and not file.is_file():
        raise InputError(
            f"there is no playbook {display_path(file)}. Name it with --playbook, "
            "or add --no-playbook."
        )
    folder = file.parent if file and options.playbook else Path(recorded.project_folder)
    sources = (
        options.inventories or [*map(Path, recorded.inventories)] or configured_inventories(folder)
    )
    if not sources:
        raise InputError("this rescue does not say which inventory to use. Add --inventory.")
    settings = recorded.settings_file
    inventory = UserInventory(
        [source.absolute() for source in sources],
        folder,
        [*(f"@{name}" for name in recorded.variable_files), *options.extra_variables],
        options.vault_ids or (() if options.vault_passwords else recorded.vault_ids),
        options.vault_passwords,
        {**({"ANSIBLE_CONFIG": settings} if settings else {}), **os.environ},
    )
    inventory.check()
    if not file:
        return inventory, None
    return inventory, UserPlaybook(file, inventory, recorded.tags, recorded.skipped_tags)


class Configuring:
    def __init__(self, context: RestoreContext, playbook: UserPlaybook) -> None:
        self._context, self._playbook, self._inventory = context, playbook, playbook.inventory
        self._tools = context.tools
        recorded = context.rescue.manifest.ansible
        is_recorded = recorded and not context.options.playbook and Path(recorded.folder).is_dir()
        self._folder = Path(recorded.folder) if recorded and is_recorded else Path.cwd()

    def choose_hosts(self, host: HostRestore) -> None:
        archive, progress = host.archive, host.progress
        is_replaced = not (archive.successor and archive.successor.is_same_object)
        if archive.kind == "volume" or not is_replaced or progress.is_configured:
            return
        if progress.begun or progress.finished or progress.torn:
            host.notes.append("The playbook is not run, because it could overwrite restored files.")
        elif archive.kind == "machine":
            host.playbook_hosts = [host.target.name]
        else:
            engine, identity = self._tools.engine, host.target.identity
            host.playbook_hosts = inventory_names(engine, identity, archive, self._variables)
            if not host.playbook_hosts:
                host.notes.append("The playbook is not run, because the inventory lacks this host.")

    def run(self, hosts: Sequence[HostRestore]) -> bool:
        """Returns whether there was a host to run it on."""
        chosen = [host for host in hosts if host.playbook_hosts and not host.problem]
        if not chosen:
            return False
        self._context.has_run_playbook = True
        try:
            results = self._play_when_up([name for host in chosen for name in host.playbook_hosts])
        except LabError as error:
            self._tools.stop.check()
            for host in chosen:
                host.problem = f"the playbook did not run: {error} {_AGAIN}"
        else:
            for host in chosen:
                with host.noting_failure():
                    self._note_results(host, results)
        if any(host.problem for host in chosen):
            # The playbook may yet write into a volume, and would then overwrite restored files.
            for host in hosts:
                if host.archive.kind == "volume" and host.successor:
                    host.problem = host.problem or f"the playbook has not finished. {_AGAIN}"
        return True

    def _note_results(self, host: HostRestore, results: Mapping[str, HostResult]) -> None:
        own = {name: results.get(name, HostResult()) for name in host.playbook_hosts}
        host.changed_tasks = [task for result in own.values() for task in result.changed]
        for name, result in own.items():
            if name not in results:
                host.notes.append(f"No play of the playbook has a task for {name}.")
            elif cause := result.unreachable or result.failure:
                said = shortened(" ".join(self._tools.secrets.hide(cause).split())).rstrip(".")
                advice = self._key_advice(name) if _HOST_KEY.search(cause) else f"{said}."
                raise ToolError(f"the playbook failed on {name}: {advice} {_AGAIN}")
        host.progress.is_configured = True
        host.journal.save()

    def _play_when_up(self, names: list[str]) -> dict[str, HostResult]:
        """A new host may not listen yet."""
        results: dict[str, HostResult] = {}
        deadline = time.monotonic() + self._context.options.wait_seconds
        shown = self._tools.secrets.hide(", ".join(names))
        with self._tools.stage(f"Running {self._playbook.file.name} on {shown}"):
            while names:
                played = self._play(names)
                failed = {n for n, r in played.hosts.items() if r.failure or r.unreachable}
                late = [n for n in failed if _NOT_UP_YET.search(played.hosts[n].unreachable or "")]
                for name in names:
                    result = played.hosts.get(name)
                    if played.ended_early and name not in failed:
                        result = HostResult(failure="the failure of another host ended it")
                        late += [name] if late else []
                    if result:
                        result.changed[:0] = results.get(name, HostResult()).changed
                        results[name] = result
                names = late if time.monotonic() < deadline else []
        return results

    def _play(self, names: Sequence[str]) -> PlaybookResult:
        playbook, tools = self._playbook, self._tools
        skipped = [f"--skip-tags={tags}" for tags in playbook.skipped_tags]
        command = PlaybookCommand(
            file=playbook.file.absolute(),
            environment=self._environment,
            inventories=self._inventory.sources,
            tags=playbook.tags,
            options=[*skipped, *self._inventory.variable_options],
            folder=self._folder,
            channel=self._inventory.channel(tools),
        )
        try:
            with closing(PlaybookProcess(command, tools.stop)) as process:
                return process.run({"all": {"hosts": {}}}, names)
        finally:
            ssh.close_shared_connections(tools.folder.scratch / "ssh")

    def _key_advice(self, name: str) -> str:
        variables = self._variables.get(name, {})
        address, port = str(variables.get("ansible_host", name)), variables.get("ansible_port", 22)
        known_as = address if str(port) == "22" else f"[{address}]:{port}"
        return (
            "SSH does not trust the new host's key. Remove the old key with "
            f"`ssh-keygen -R {shlex.quote(known_as)}`. Then connect once with "
            f"`ssh -p {shlex.quote(str(port))} {shlex.quote(address)}`, and accept the new key if "
            "its fingerprint is one that `ssh-keygen -lf` shows for /etc/ssh/*.pub on the host."
        )

    @cached_property
    def _environment(self) -> dict[str, str]:
        environment = real_machine_environment(self._tools.folder, self._inventory.settings_file)
        return environment | {"ANSIBLE_INVENTORY_ANY_UNPARSED_IS_FAILED": "true"}

    @cached_property
    def _variables(self) -> dict[str, Mapping[str, Any]]:
        """The variables of each host in the inventory, as it is after the apply."""
        inventory, tools = self._inventory, self._tools
        playbook_folder = f"--playbook-dir={self._playbook.file.absolute().parent}"
        hosts = read_inventory(
            inventory.sources,
            [*inventory.variable_options, playbook_folder],
            self._environment,
            self._folder,
            tools.stop,
            inventory.channel(tools),
            confined=False,
        )
        return {name: host.variables for name, host in hosts.items()}
