"""Tests `lab forecast` against real applies of randomly generated Terraform configurations.

A pair is a configuration and an edited version of it. Nothing here imports the forecast's code:
the lab runs as a command, and only its JSON output is read.
"""
