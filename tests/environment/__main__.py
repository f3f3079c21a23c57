"""Run the README's first command for each engine, Python and account, and print a table.

An ordinary user with the newest Python then runs the README's second command too.
"""

import itertools
import re
import sys
from contextlib import ExitStack

from tests import conda
from tests.engines import daemon, supplies
from tests.engines.packages import SUITES
from tests.environment.newcomer import ORDINARY_USER, PYTHONS, ROOT, arriving

ACCOUNTS = {"root": ROOT, "not root": ORDINARY_USER}


def main():
    daemon.check_machine()
    supplies.fill_cache()
    with ExitStack() as stack:
        newcomers = {}
        for version in (PYTHONS[0], PYTHONS[-1]):
            python = stack.enter_context(conda.installed(f"python={version}"))
            for account, user_id in ACCOUNTS.items():
                newcomer = stack.enter_context(arriving(user_id, python))
                newcomers[f"Python {version}, {account}"] = newcomer
        # The machine's own engine comes first, because only there can the caches be filled.
        rows = [_experiment_row(newcomers, None)]
        for major in SUITES:
            with daemon.running(major) as engine:
                supplies.load_node_image(engine)
                rows.append(_experiment_row(newcomers, engine))
        name, newcomer = list(newcomers.items())[-1]
        tests = _result(f"make test: {name}", newcomer.type("make test"))
    print(f"\n| Engine | {' | '.join(newcomers)} |\n|---|{'---|' * len(newcomers)}")
    for row in rows:
        print(f"| {' | '.join(row)} |")
    print(f"\n`make test` with {name}: {tests}")
    return "FAILED" in itertools.chain([tests], *rows)


def _experiment_row(newcomers, engine):
    """The engine's name, as the lab reports it, and each newcomer's result."""
    cells, engine_name = [], "unknown"
    for name, newcomer in newcomers.items():
        done = newcomer.type("make scenario-upload", engine)
        if found := re.search(r" on (Docker Engine [\d.]+)", done.stdout):
            engine_name = found[1]
        python = newcomer.type(".venv/bin/python --version").stdout
        assert python.startswith(f"{name.partition(',')[0]}."), f"{name} got {python}"
        cells.append(_result(f"{engine_name}, {name}", done))
    return [engine_name, *cells]


def _result(subject, done):
    word = "FAILED" if done.returncode else "passed"
    print(f"{subject}: {word}", done.stdout if done.returncode else "", flush=True)
    return word


sys.exit(main())
