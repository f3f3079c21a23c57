"""Makes a configuration harmless for `lab upgrade` and `lab bisect`, and lists what that changed.

The adapter works on the run's copy of the configuration. It first reads a plan of the unadapted
code, to learn the real values. It then rewrites the copy, and the lab plans again. plan_guard still
checks the plan that is applied.
"""
