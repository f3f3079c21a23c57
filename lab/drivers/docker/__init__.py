"""The Docker engine, and the one place that knows how engines differ."""
