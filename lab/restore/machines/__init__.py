"""Restores into a virtual machine, through the user's inventory."""

from lab.restore.machines.target import find_machine

__all__ = ["find_machine"]
