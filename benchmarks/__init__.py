"""Benchmarks. Each alternates between the methods that it compares, and prints their ratios."""
