"""Basics that any other package may import: errors, cancellation, secrets and file handling.

Code belongs here only if it depends on no other package of the lab.
"""
