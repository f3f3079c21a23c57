"""How every report names the container engine, on which its findings depend."""

from lab.results.records import EngineRecord


def on_engine(engine: EngineRecord | None) -> str:
    """The end of a phrase, such as " on Docker Engine 28.5.2". Empty if Docker was not used."""
    return f" on {engine}" if engine else ""
