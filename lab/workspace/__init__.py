"""The place where a run works: its folder, its copy of the configuration, and its tools.

This package copies the configuration, confines the copy (rewrites it to touch only the run's own
objects), runs Terraform in it, and removes everything that the run created. It knows nothing about
scenarios or steps. Start with `Workspace` in workspace.py, which connects the other modules.
"""
