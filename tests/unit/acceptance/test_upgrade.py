"""Which findings of an upgrade an entry in lab-accepted.yml accepts."""

import json

import pytest

from lab.acceptance.upgrade import AcceptedFindings
from lab.core.errors import InputError
from lab.results.upgrade import Finding

VERSIONS = {"terraform": "1.15.5", "kreuzwerker/docker": "4.2.0"}
REPLACED = {"address": "a.b", "kind": "on-upgrade", "action": "replace", "because": ["env"]}


def apply(project, entries, *findings):
    lines = "".join(f"  - {json.dumps(entry)}\n" for entry in entries)
    project.write("lab-accepted.yml", f"format: 1\nupgrade:\n{lines}")
    return AcceptedFindings.load(None, project.folder).apply(
        [Finding(**f) for f in findings], VERSIONS
    )


@pytest.mark.parametrize(
    ("entry", "finding", "is_accepted"),
    [
        ({}, {}, True),
        ({}, {"address": 'a.b["x"]'}, True),
        ({"address": 'a.b["x"]'}, {"address": 'a.b["y"]'}, False),
        ({}, {"address": "module.m.a.b"}, False),
        ({}, {"address": "a.bc"}, False),
        ({"because": ["env", "image"]}, {}, True),
        ({}, {"because": ["env", "image"]}, False),
        ({"because": []}, {}, False),
        ({}, {"kind": "perpetual"}, False),
        ({"action": "update"}, {}, False),
        ({"to": {"docker": "~> 4.0"}}, {}, True),
        ({"to": {"docker": "< 4"}}, {}, False),
        ({"to": {"docker": ">= 4", "terraform": "< 1.6"}}, {}, False),
        ({"to": {"tofu": ">= 1"}}, {}, False),
    ],
)
def test_an_entry_accepts_only_what_it_names(project, entry, finding, is_accepted):
    (marked,), _ = apply(project, [REPLACED | entry], REPLACED | finding)

    assert (marked.accepted, marked.is_blocking) == (is_accepted, not is_accepted)


def test_an_unused_entry_is_named_unless_it_is_for_other_versions(project):
    unused = REPLACED | {"address": "a.gone"}

    _, locations = apply(project, [REPLACED, unused, unused | {"to": {"docker": "< 4"}}], REPLACED)

    assert [location.line for location in locations] == [4]


def test_accepted_findings_come_last(project):
    marked, _ = apply(project, [REPLACED], REPLACED, REPLACED | {"address": "z.z"})

    assert [finding.address for finding in marked] == ["z.z", "a.b"]


def test_a_misspelt_provider_is_an_error_at_its_line(project):
    with pytest.raises(InputError, match=r'lab-accepted.yml:3: .*Did you mean "docker"'):
        apply(project, [REPLACED | {"to": {"dokcer": ">= 4"}}], REPLACED)
