"""Predicts which files an apply will erase, before the apply runs."""
