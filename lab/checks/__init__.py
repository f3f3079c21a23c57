"""Comparing what was expected with what was found. Nothing here runs a tool or prints."""
