"""Usage: python -m benchmarks.without METHODS ARGUMENT...

Runs the lab with some methods of LookAhead switched off. METHODS is a comma-separated list.
"""

import sys

from lab import __main__ as entry_point

if __name__ == "__main__":
    entry_point.tune_garbage_collection()
    from lab.run.look_ahead import LookAhead

    for method in filter(None, sys.argv.pop(1).split(",")):
        # Fail on a misspelt name, which would otherwise look like a method that saves no time.
        getattr(LookAhead, method)
        setattr(LookAhead, method, lambda *_: None)
    entry_point.main()
