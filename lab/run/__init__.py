"""Running scenarios: validating them first, running their steps in order, and recording results.

`lab run`, the workshop and the pytest plugin all use this code. What each kind of step does is in
lab.steps, and the copy of the configuration that the steps work on is in lab.workspace.
"""
