"""Keeps a run from touching anything that it did not create.

The modules rewriting, ports and subnets confine the run's copy of the configuration. Anything that
they cannot confine is refused. The two policy modules check the source text before any tool runs,
and plan_guard checks each plan before it is applied.
"""
