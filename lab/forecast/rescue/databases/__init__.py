"""Copies a database that may be in use, on any kind of host, or finds that it cannot."""
