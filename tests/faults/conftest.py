from collections import Counter

from tests.live.conftest import client, image
from tests.live.forecast.conftest import stack, tiny_image

__all__ = ["client", "image", "stack", "tiny_image"]


def pytest_terminal_summary(terminalreporter):
    passed = terminalreporter.stats.get("passed", [])
    trials = [
        value for report in passed for name, value in report.user_properties if name == "landed"
    ]
    if trials:
        misses = sum(trial["misses"] for trial in trials)
        terminalreporter.write_line(
            f"{len(trials)} faults landed and did no harm. {misses} more missed, and do not count."
        )
        for kind, count in Counter(trial["kind"] for trial in trials).most_common():
            terminalreporter.write_line(f"  {count:>4}  {kind}")
