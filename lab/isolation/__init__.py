"""Keeps a run from touching anything that it did not create.

The modules rewriting, ports, subnets and old_names confine the run's copy of the configuration. For
`lab upgrade` and `lab bisect`, the package adaptation also leaves out or redirects what cannot be
confined. Whatever remains is refused, unless `permissions` allows it. The two policy modules check
the source text before any tool runs, and plan_guard checks each plan before it is applied.
"""
