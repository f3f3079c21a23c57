"""`lab workshop`, which presents scenarios as interactive lessons.

A learner goes through the steps one at a time, predicts their results, and can open a shell
between them. Start with lesson.py. The interface text, in English and Japanese, is in
phrases.toml. The text of each lesson is in its scenario file.
"""
