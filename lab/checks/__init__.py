"""The expectations that a scenario can state, and the code that compares them with what was found.

This package also classifies the plans of an upgrade check. Nothing here runs a tool or prints.
"""
