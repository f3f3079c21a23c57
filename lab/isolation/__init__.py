"""Keeping a run away from everything that it did not create: by rewriting, or by refusing."""
