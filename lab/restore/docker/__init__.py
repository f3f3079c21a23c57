"""Containers and volumes as the targets of a restore."""
