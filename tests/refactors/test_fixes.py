"""The lab's fixes keep the right objects in generated refactors. A failure lists each fault."""

import pytest

from tests.refactors import report, runner


def test_a_handful_of_refactors_get_proven_fixes_that_keep_the_right_objects(tmp_path):
    results = list(runner.run(1, range(1, 7), tmp_path))
    assert report.totals(results)["proven"] > 0, report.text(results)
    assert not report.exceeded_limits(results), report.text(results)


@pytest.mark.thorough
def test_three_hundred_refactors_stay_within_every_limit(tmp_path):
    results = list(runner.run(1, range(1, 301), tmp_path, jobs=2))
    assert report.totals(results)["proven"] > 0, report.text(results)
    assert not report.exceeded_limits(results), report.text(results)
