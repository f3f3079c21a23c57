"""Makes a configuration harmless for `lab upgrade` and `lab bisect`, and lists what that changed.

The adapter first reads a plan of the copy as the user wrote it, to learn its real values. It then
rewrites the copy, and the lab plans again. The plan guard still checks the plan that is applied.
"""
