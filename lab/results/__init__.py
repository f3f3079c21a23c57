"""The data that commands produce: progress events, result records and JSON documents.

This package only defines the data. lab.report formats and prints it.
"""
