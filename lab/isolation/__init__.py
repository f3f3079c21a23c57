"""Keeps a run from touching anything that it did not create.

The run's copy is confined where possible (rewriting, ports, subnets). What cannot be confined is
refused: by the policies before any tool runs, or by the plan guard before an apply.
"""
