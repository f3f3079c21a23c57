"""The forecast is accurate on generated pairs. A failure lists each wrong path."""

import pytest

from tests.generated import report, runner


def test_no_path_is_wrongly_safe_in_a_sample_of_pairs():
    results = runner.run(1, range(1, 21), runner.Options(jobs=2))
    counts = report.totals(results)
    assert counts["harmed"] > 0, report.text(results)
    # One tmpfs can skew the percentages in a sample this small, so only the long test checks them.
    never = ("failed applies", "no forecast", "wrongly safe", "side effects")
    assert not any(counts[name] for name in never), report.text(results)


@pytest.mark.thorough
def test_three_hundred_pairs_stay_within_every_limit():
    results = runner.run(1, range(1, 301), runner.Options())
    assert report.totals(results)["harmed"] > 0, report.text(results)
    assert not report.exceeded_limits(results), report.text(results)


@pytest.mark.thorough
def test_a_restore_of_a_hundred_pairs_names_every_path_that_is_not_as_before():
    results = runner.run(1, range(1, 101), runner.Options(restores=True))
    counts = report.totals(results)
    assert not report.exceeded_limits(results), report.text(results)
    # A restore that named everything and put nothing back would keep within the limits.
    assert counts["brought back"] > counts["saved"] / 2, report.text(results)
