"""Usage: python -m benchmarks.without METHODS ARGUMENT...

Runs the lab with some methods of LookAhead, separated by commas, switched off.
"""

import sys

from lab import __main__ as entry_point

if __name__ == "__main__":
    entry_point.tune_garbage_collection()
    from lab.run.look_ahead import LookAhead

    for method in filter(None, sys.argv.pop(1).split(",")):
        getattr(LookAhead, method)  # A misspelt name must not pass for a method that saves nothing.
        setattr(LookAhead, method, lambda *_: None)
    entry_point.main()
