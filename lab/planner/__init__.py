"""Plans a private copy of the user's root module against the real state, with something changed.

Nothing here applies, takes a lock, or writes to the user's state, lock file or .terraform folder.
"""
