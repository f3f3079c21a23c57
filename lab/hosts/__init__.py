"""The hosts of a run: finding them, connecting to them, and their Ansible inventory."""
