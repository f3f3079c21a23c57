"""The binary search, on made-up versions whose verdicts are known."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lab.core.errors import InputError, ToolError
from lab.results.documents import BisectAttempt
from lab.results.upgrade import Finding
from lab.terraform.pins import parse_range
from lab.versions.search import NewestSafeSearch, VersionSearch, in_range


def searched(count, first_bad, broken=()):
    versions = [f"1.{n}.0" for n in range(count)]

    def try_version(version):
        n = versions.index(version)
        verdict = "skipped" if n in broken else "bad" if n >= first_bad else "good"
        return BisectAttempt(version=version, verdict=verdict)

    search = VersionSearch(versions[0], versions[-1], versions, try_version)
    search.run()
    return search


@given(st.integers(2, 300), st.data())
def test_it_finds_the_first_bad_version_in_a_logarithmic_number_of_tries(count, data):
    first_bad = data.draw(st.integers(1, count - 1))

    search = searched(count, first_bad)

    assert (search.good, search.bad) == (f"1.{first_bad - 1}.0", f"1.{first_bad}.0")
    assert len(search.tried) <= 2 + math.ceil(math.log2(count - 1))
    assert search.warnings(list_is_complete=True) == []


def test_it_steps_over_versions_that_cannot_run_and_warns_only_if_they_matter():
    near, far = searched(20, 11, broken={10, 11}), searched(20, 3, broken={10})

    assert (near.good, near.bad) == ("1.9.0", "1.12.0")
    assert near.warnings(True) == [
        "The first bad version may be one that could not run: 1.10.0, 1.11.0."
    ]
    assert (far.bad, far.warnings(True)) == ("1.3.0", [])


def test_it_warns_of_versions_that_it_could_not_list():
    assert "between 1.2.0 and 1.3.0" in searched(5, 3).warnings(list_is_complete=False)[0]


@pytest.mark.parametrize(
    ("first_bad", "broken", "error", "message"),
    [
        (0, (), InputError, "--good 1.0.0 is bad"),
        (9, (), InputError, "--bad 1.4.0 is good"),
        (2, {4}, ToolError, "--bad 1.4.0 cannot run"),
    ],
)
def test_both_ends_are_checked_first(first_bad, broken, error, message):
    with pytest.raises(error, match=message):
        searched(5, first_bad, broken)


@pytest.mark.parametrize("text", ["3.0..3.9", "3.*", ">= 3, <4", "~> 3.0", "~>3"])
def test_ranges(text):
    fitting = [v for v in ("2.23.1", "3.0.2", "3.9.0", "4.0.0") if v in parse_range(text)]

    assert fitting == ["3.0.2", "3.9.0"]


@pytest.mark.parametrize(("action", "warnings"), [("replace", 0), ("update", 1)])
def test_it_warns_if_the_first_bad_version_is_bad_in_another_way(action, warnings):
    def try_version(version):
        planned = {"1.1.0": action, "1.2.0": "replace"}[version]
        finding = Finding(address="a.b", action=planned, kind="on-upgrade")
        return BisectAttempt(version=version, verdict="bad", findings=(finding,))

    search = VersionSearch("1.0.0", "1.2.0", ["1.1.0"], try_version, is_good_known=True)
    search.run()

    assert (search.bad, len(search.warnings(True))) == ("1.1.0", warnings)


def newest_safe(verdicts, current="1.0.0"):
    def try_version(version):
        return BisectAttempt(version=version, verdict=verdicts[version])

    search = NewestSafeSearch(current, list(verdicts), try_version)
    search.run()
    return search


@given(st.lists(st.sampled_from(["good", "bad", "skipped"]), min_size=1, max_size=30))
def test_the_newest_safe_version_is_found_however_the_verdicts_alternate(verdicts):
    by_version = {f"1.{n}.0": verdict for n, verdict in enumerate(verdicts, 1)}
    good = [version for version, verdict in by_version.items() if verdict == "good"]

    search = newest_safe(by_version)

    assert search.safe == (good[-1] if good else None)
    assert sum(attempt.verdict == "good" for attempt in search.tried) == len(good[-1:])


def test_the_current_version_is_the_answer_only_if_there_is_no_newer_one():
    alone = newest_safe({"1.0.0": "bad"})

    assert (alone.safe, alone.tried) == ("1.0.0", [])
    assert newest_safe({"1.0.0": "good", "1.1.0": "bad"}).safe is None


def test_newer_versions_that_were_skipped_or_not_listed_are_warned_of():
    search = newest_safe({"1.1.0": "skipped", "1.2.0": "good", "1.3.0": "skipped"})

    assert search.warnings(True) == ["These versions could not run, and may be safe: 1.3.0."]
    assert "newer than 1.2.0" in search.warnings(False)[1]


def test_a_range_has_no_downgrade():
    releases = ["2.0.0", "3.1.0", "3.4.1", "4.0.0"]

    assert in_range("random@latest", releases, "3.1.0") == releases[1:]
    assert in_range("random@>=2, <4", releases, "3.2.0") == ["3.4.1"]
    with pytest.raises(InputError, match="no available version from your 3"):
        in_range("random@<3", releases, "3.1.0")
