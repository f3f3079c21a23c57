"""Comparing versions of Terraform and of providers: `lab upgrade`, `lab bisect` and `lab atlas`.

The code here runs the comparisons and returns results. lab.report formats them.
"""
