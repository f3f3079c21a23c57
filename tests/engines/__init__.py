"""Runs a second, newer Docker engine for tests. See `python -m tests.engines --help`."""
