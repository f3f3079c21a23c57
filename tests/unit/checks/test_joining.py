import pytest

from lab.acceptance.upgrade import AcceptedFindings
from lab.checks.joining import joined
from lab.results.upgrade import Finding


def finding(because, action="replace", kind="on-upgrade", **fields):
    return Finding(address="a.b", action=action, because=tuple(because), kind=kind, **fields)


@pytest.mark.parametrize(
    ("copy", "expected"),
    [
        ([], ["on-upgrade xy state"]),
        ([finding("xy")], ["on-upgrade xy state copy"]),
        ([finding("xy", kind="perpetual")], ["perpetual xy state copy"]),
        ([finding("x", kind="perpetual")], ["perpetual x state copy", "on-upgrade y state"]),
        ([finding("xyz")], ["on-upgrade xy state copy", "on-upgrade z copy"]),
        ([finding("xy", kind="already")], ["on-upgrade xy state", "already xy copy"]),
        ([finding("z", "update", "perpetual")], ["on-upgrade xy state", "perpetual z copy"]),
    ],
)
def test_the_halves_are_joined_by_attribute(copy, expected):
    found = joined({"state": [finding("xy")], "copy": copy})

    assert [" ".join((f.kind, "".join(f.because), *f.seen_in)) for f in found] == expected


def test_a_replacement_in_the_real_state_supersedes_the_copys_update():
    (found,) = joined({"copy": [finding("z", "update")], "state": [finding("x")]})

    assert (found.action, found.seen_in, found.action_in_copy) == ("replace", ("state",), "update")


def test_the_same_error_on_two_lines_is_listed_twice():
    errors = [finding("", None, "error", message="no", location=f"main.tf:{n}") for n in (1, 2)]

    found = joined({"state": errors, "copy": errors[:1]})

    assert [error.seen_in for error in found] == [("state", "copy"), ("state",)]


def test_entries_for_the_copys_findings_accept_the_same_change_in_the_state(tmp_path):
    (tmp_path / "lab-accepted.yml").write_text(
        "format: 1\nupgrade:\n"
        "- {address: a.b, kind: perpetual, action: replace, because: [x]}\n"
        "- {address: a.b, kind: on-upgrade, action: replace, because: [y]}\n"
        "- {address: a.b, kind: on-upgrade, action: delete, to: {module.db: '6.0.0'}}\n"
    )
    found = joined(
        {"state": [finding("xy")], "copy": [finding("x", kind="perpetual"), finding("y")]}
    )

    marked, unused = AcceptedFindings.load(None, tmp_path).apply(found, {"terraform": "1.15.5"})

    assert ([each.accepted for each in marked], unused) == ([True, True], [])
