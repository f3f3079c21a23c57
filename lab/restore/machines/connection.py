"""Connects to a saved machine's successor, and waits for it. Each attempt rereads the inventory."""

import time
from contextlib import ExitStack, closing, suppress
from typing import Any

from lab.core.errors import ToolError
from lab.core.stop import Stop
from lab.drivers.ansible.machine_agent import MachineAgent
from lab.drivers.ansible.machine_sessions import HostKeyRefused, MachineSession
from lab.forecast.context import ForecastContext
from lab.forecast.machines import identity
from lab.forecast.machines.guest import describe, services
from lab.forecast.machines.identity import Candidates, OtherMachine
from lab.forecast.machines.observations import Description
from lab.forecast.machines.succession import hardware_of
from lab.forecast.user_ansible.inventory import UserInventory
from lab.restore.machines.host_keys import how_to_trust
from lab.restore.machines.successor import WantedMachine
from lab.restore.target import NoSuccessor

_SECONDS_BETWEEN_ATTEMPTS = 3
# After a reboot, the old connection may stay silent for good.
_SECONDS_FOR_AN_ANSWER = 60


class MachineConnection:
    def __init__(
        self, tools: ForecastContext, inventory: UserInventory, wanted: WantedMachine
    ) -> None:
        self._tools, self._inventory, self._wanted = tools, inventory, wanted
        self._open = ExitStack()
        self._agent: MachineAgent | None = None
        # The machine that was confirmed. A later connection must lead to the same one.
        self.host = ""
        self.description: Description | None = None

    @property
    def agent(self) -> MachineAgent:
        """After a lost connection this tries once more, so that programs can be started again."""
        return self._agent if self._agent and not self._agent.is_closed else self._connect()

    def wait(self, seconds: float) -> None:
        """Wait until the machine answers and has finished booting."""
        stop, deadline = self._tools.stop, time.monotonic() + seconds
        while True:
            was_connected = bool(self._agent and not self._agent.is_closed)
            try:
                if not self._is_booting():
                    self.description = Description.parse(self.agent.call(describe.run))
                    return
                why = "it is still booting. `systemctl list-jobs` shows what it waits for"
            except NoSuccessor:
                raise
            except ToolError as error:
                stop.check()
                self.close()
                if was_connected:
                    continue
                why = str(error).rstrip(".")
            if time.monotonic() >= deadline:
                raise NoSuccessor(
                    f"the new machine was not ready within {seconds:g} s, which --wait sets: {why}."
                )
            next_attempt = time.monotonic() + _SECONDS_BETWEEN_ATTEMPTS
            while time.monotonic() < next_attempt:
                stop.pause()

    def close(self) -> None:
        self._agent = None
        self._open.close()

    def _is_booting(self) -> Any:
        agent = self.agent
        agent.use_stop(Stop(self._tools.stop, _SECONDS_FOR_AN_ANSWER))
        try:
            return agent.call(services.is_booting)
        finally:
            agent.use_stop(self._tools.stop)

    def _connect(self) -> MachineAgent:
        self.close()
        sessions = self._open.enter_context(self._inventory.sessions(self._tools, self.host))
        candidates, waiting, errors = None, set[str](), list[ToolError]()
        for session in sessions:
            if not candidates:
                candidates = self._candidates(session)
                waiting = set(candidates.hosts)
            if session.host in waiting:
                waiting.remove(session.host)
                try:
                    self._agent = self._confirmed(session, candidates)
                    return self._open.enter_context(closing(self._agent))
                except ToolError as error:
                    self._tools.stop.check()
                    errors.append(error)
            session.close()
            if not waiting:
                break
        if not errors:
            output = " ".join(sessions.output.split())
            raise NoSuccessor(f"Ansible could not use the inventory: {output}")
        # A host that did not answer may yet turn out to be the successor.
        raise min(errors, key=lambda error: isinstance(error, NoSuccessor))

    def _candidates(self, session: MachineSession) -> Candidates:
        if self.host:
            return Candidates([self.host], is_certain=True)
        with ExitStack() as on_failure:
            on_failure.callback(session.close)
            found = self._wanted.candidates(session.inventory(identity.VARIABLES))
            on_failure.pop_all()
        return found

    def _confirmed(self, session: MachineSession, candidates: Candidates) -> MachineAgent:
        host, agent = session.host, None
        try:
            agent = MachineAgent(session, self._tools.stop)
            found = Description.parse(agent.call(describe.run))
            if not self.description:
                self._wanted.confirm(found, is_certain=candidates.is_certain)
            elif hardware_of(found) != hardware_of(self.description):
                raise OtherMachine("another machine answers now. Restore again")
        except HostKeyRefused as error:
            raise NoSuccessor(how_to_trust(host, error)) from None
        except OtherMachine as error:
            assert agent
            is_booting = False
            # Until cloud-init has run, a new machine may have the id and the mounts of its image.
            with closing(agent), suppress(ToolError):
                is_booting = agent.call(services.is_booting)
            kind = ToolError if is_booting else NoSuccessor
            raise kind(f"{host} is not the successor: {error}.") from None
        self.host, self.description = host, found
        return agent
