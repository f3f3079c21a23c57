"""The pages that --html writes. Each is one file, with no JavaScript and no external resources.

A module here prepares the values for a Jinja template in templates/.
"""
