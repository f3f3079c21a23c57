"""Saves the files that are at risk, with a script that restores them."""
