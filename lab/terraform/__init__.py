"""Parses and edits Terraform's file formats: HCL, JSON syntax, plans, states and lock files.

Nothing here runs Terraform. That is done in lab.drivers.
"""
