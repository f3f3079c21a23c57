"""Check the fixes of `lab forecast` on generated refactors, with plain Terraform as the judge."""

import argparse
import sys
import tempfile
from pathlib import Path

from tests.refactors import report, runner


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.refactors", description=__doc__)
    add = parser.add_argument
    add("--cases", type=int, default=300, help="how many cases to run, numbered from 1")
    add("--seed", type=int, default=1)
    add("--only", type=_numbers, metavar="N,M", help="run only the cases with these numbers")
    add("--batch-size", type=int, default=runner.BATCH_SIZE, help="cases in one root module")
    add("--jobs", type=int, default=1, help="how many batches to run in parallel")
    given = parser.parse_args()
    folder = Path(tempfile.mkdtemp(prefix=f"refactors-seed-{given.seed}-"))
    numbers, results = given.only or range(1, given.cases + 1), []
    for result in runner.run(given.seed, numbers, folder, given.batch_size, given.jobs):
        results.append(result)
        print(report.faults(result), end="", flush=True)
        if len(results) % given.batch_size == 0:
            print(f"{len(results)} of {len(numbers)} cases", file=sys.stderr)
    if not any(folder.iterdir()):
        folder.rmdir()
    print(report.figures(results))
    exceeded = report.exceeded_limits(results)
    for limit in exceeded:
        print(f"Over the limit: {limit}")
    return 1 if exceeded else 0


def _numbers(text):
    return sorted({int(number) for number in text.split(",")})


if __name__ == "__main__":
    sys.exit(main())
