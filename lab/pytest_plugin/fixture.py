"""What the fixture `lab` hands to a test."""

import inspect
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import pytest
from testinfra.host import Host

from lab.core.errors import InputError, LabError, Stopped
from lab.core.signals import stopping_on_signals
from lab.core.stop import DEFAULT_TIMEOUT_SECONDS, Stop
from lab.run.preflight import check_setup, check_step
from lab.run.runner import Runner
from lab.run.step_runner import StepRunner
from lab.scenario.loader import Setup, read_step
from lab.steps.base import Preflight
from lab.toolchain.programs import Toolchain
from lab.user_files.reader import YamlFile
from lab.user_files.validation import validated
from lab.workspace.settings import Settings


@contextmanager
def under_pytest(stop: Stop) -> Iterator[None]:
    """A lab's errors fail the test, and a signal ends the session once the lab is in order."""
    try:
        with stopping_on_signals(stop):
            yield
        stop.check()
    except Stopped:
        raise KeyboardInterrupt from None
    except LabError as error:
        raise pytest.fail.Exception(str(error), pytrace=False) from None


class Lab:
    def __init__(self, test_file: Path, home: Path, settings: Settings) -> None:
        self._test_file = test_file
        self._home = home
        self._settings = settings
        self._stop = Stop()
        self._open = ExitStack()
        self._started: tuple[StepRunner, Preflight] | None = None

    def start(self, terraform: str | Path, **setup: Any) -> None:
        """Copy a configuration. `setup` takes vars, var_files, providers and groups."""
        source = self._caller()
        with under_pytest(self._stop):
            if self._started:
                raise InputError("this lab has started already.", source.location())
            fields = _plain({"terraform": terraform, **setup})
            header = validated(Setup, fields, source, [], self._test_file.parent)
            preflight = check_setup(header, source, self._settings)
            runner = Runner(Toolchain(self._stop, lambda _: None), self._home)
            opened = runner.workspace(
                self._test_file.stem, preflight.configuration, preflight.settings
            )
            workspace = self._open.enter_context(opened)
            self._started = StepRunner(workspace, header, lambda _: None), preflight

    def step(self, kind: str, /, **fields: Any) -> dict[str, Any]:
        """Take a step, with the fields that it has in a scenario file. Returns its record."""
        source = self._caller()
        with under_pytest(self._stop):
            step_runner, preflight = self._running()
            number, folder = len(step_runner.context.state.records) + 1, self._test_file.parent
            entry = read_step({kind: _plain(fields)}, number, source, [], folder)
            check_step(entry, preflight)
            step_runner.context.workspace.stop.set_timeout(DEFAULT_TIMEOUT_SECONDS)
            return step_runner.take(entry).model_dump(mode="json")

    def hosts(self, *patterns: str) -> dict[str, Host]:
        """testinfra hosts by name, as root. Ask again after a replacement or a restart."""
        with under_pytest(self._stop):
            context = self._running()[0].context
            engine = context.workspace.services.docker()
            return {
                host.name: context.connections.open(engine, host)
                for host in context.hosts(patterns)
            }

    def close(self) -> None:
        """Remove what the lab made. The fixture does this by itself."""
        with stopping_on_signals(self._stop):
            self._open.close()

    def _running(self) -> tuple[StepRunner, Preflight]:
        if not self._started:
            raise InputError('call lab.start("lab:nodes") first, or give it your own folder.')
        return self._started

    def _caller(self) -> YamlFile:
        caller = inspect.stack(0)[2]
        return YamlFile(Path(caller.filename), lines={(): caller.lineno})


def _plain(value: Any) -> Any:
    """Python's tuples and paths, as YAML would have given them."""
    if isinstance(value, dict):
        return {_plain(key): _plain(part) for key, part in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(part) for part in value]
    return str(value) if isinstance(value, Path) else value
