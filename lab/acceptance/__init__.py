"""lab-accepted.yml, where a team lists the upgrade findings and forecast losses that it accepts.

This package defines the file's format, and matches its entries against a command's results.
"""
