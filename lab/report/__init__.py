"""Formatting results and progress events for the terminal, Markdown, JUnit XML and HTML.

The data comes from lab.results. Nothing here runs a tool or decides a verdict.
"""
