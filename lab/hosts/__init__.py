"""The hosts of a run, which are the containers that playbooks and probes work on.

This package finds them, connects to them, and builds their Ansible inventory.
"""
