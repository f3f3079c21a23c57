"""Seeded pairs of Terraform configurations, with a real apply as the forecast's oracle.

Nothing here imports the forecast: the lab runs as a command, and only its JSON is read.
"""
