"""Applies fixes to a private copy of the code and the state, and judges them by its plan."""
