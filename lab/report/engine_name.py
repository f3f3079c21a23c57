"""Names the container engine in reports, because results can differ between engines."""

from lab.results.records import EngineRecord


def on_engine(engine: EngineRecord | None) -> str:
    """Return a suffix such as " on Docker Engine 28.5.2", or "" if Docker was not used."""
    return f" on {engine}" if engine else ""
