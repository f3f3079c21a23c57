"""Scenario files: finding and loading them, their JSON Schema, and the starter for `lab new`.

The kinds of step that a scenario can contain are defined in lab.steps.
"""
