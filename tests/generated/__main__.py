"""Compare `lab forecast` with real applies of generated pairs of configurations."""

import argparse
import os
import signal
import sys

from tests.generated import report, runner


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.generated", description=__doc__)
    defaults = runner.Options()
    add = parser.add_argument
    add("--pairs", type=int, default=300, help="how many pairs to run, numbered from 1")
    add("--seed", type=int, default=1)
    add("--only", type=_numbers, metavar="N,M", help="run only the pairs with these numbers")
    add("--lab", type=os.path.abspath, metavar="PATH", help="the lab executable to test instead")
    add("--restore", action="store_true", help="also save the files, and run lab restore")
    add("--keep", action="store_true", help="keep the folders and the Docker objects")
    add("--all", action="store_true", help="also list unknown paths and rows on unchanged paths")
    add("--batch-size", type=int, default=defaults.batch_size, help="pairs in one root module")
    add("--jobs", type=int, default=defaults.jobs, help="how many batches to run in parallel")
    given = parser.parse_args()
    # Treat SIGTERM like Ctrl-C, so that the running batches remove their Docker objects.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    lab = (given.lab,) if given.lab else defaults.lab
    options = runner.Options(lab, given.keep, given.batch_size, given.jobs, given.restore)
    results = runner.run(given.seed, given.only or range(1, given.pairs + 1), options)
    print(report.text(results, given.all))
    exceeded = report.exceeded_limits(results)
    for limit in exceeded:
        print(f"Over the limit: {limit}")
    return 1 if exceeded else 0


def _numbers(text):
    return sorted({int(number) for number in text.split(",")})


if __name__ == "__main__":
    sys.exit(main())
