"""The place where a run works: its folder, its copy of the configuration, and its tools.

This package copies and confines the configuration, runs Terraform in the copy, and removes
everything that the run created. It knows nothing about scenarios or steps. Start with `Workspace`
in workspace.py, which connects the other modules.
"""
