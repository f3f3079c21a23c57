"""Calls to the Docker Engine API. Differences between engine versions are handled only here."""
