"""Newer Docker engines that run beside the machine's own: `python -m tests.engines --help`."""
