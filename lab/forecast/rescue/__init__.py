"""Saving what is at risk, and the way back."""
