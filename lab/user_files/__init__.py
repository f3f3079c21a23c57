"""Reads and validates the YAML files that users write, and gives each error a line number.

Field types that several file formats share belong here. The formats themselves are defined in
lab.scenario, lab.steps and lab.acceptance.
"""
