"""Start a newer Docker engine or Podman, run a command against it, and remove the engine."""

import argparse
import signal
import subprocess
import sys

from lab.core.errors import LabError
from tests.engines import daemon, supplies
from tests.engines.packages import SUITES, EngineError

_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.engines", description=__doc__)
    parser.add_argument("engine", choices=[*SUITES, "podman"], help="a Docker Engine, or Podman")
    parser.add_argument("command", nargs="+", help="the command and its arguments, after --")
    arguments = parser.parse_args()
    for stop_signal in _STOP_SIGNALS:
        signal.signal(stop_signal, _exit_on_signal)
    try:
        daemon.check_machine()
        supplies.fill_cache()
        with daemon.running(arguments.engine) as engine:
            supplies.load_node_image(engine)
            return _run(engine, arguments.command)
    except (EngineError, LabError) as error:
        print(error, file=sys.stderr)
        return 3


def _run(engine, command):
    process = subprocess.Popen(engine.in_network(command), env=engine.environment)
    try:
        code = process.wait()
    finally:
        _ignore_signals()
        process.terminate()
        try:
            process.wait(30)
        except subprocess.TimeoutExpired:
            process.kill()
    return code if code >= 0 else 128 - code


def _exit_on_signal(number, _frame):
    _ignore_signals()
    sys.exit(128 + number)


def _ignore_signals():
    """A second signal would interrupt the clean-up and leave the engine running."""
    for stop_signal in _STOP_SIGNALS:
        signal.signal(stop_signal, signal.SIG_IGN)


if __name__ == "__main__":
    sys.exit(main())
