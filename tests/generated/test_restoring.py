"""The comparison after a restore notices each kind of wrong result."""

import pytest

from tests.generated.comparing import Observed, Score, Subject
from tests.generated.observing import MountPoint, ObservedFile, StorageLocation, View
from tests.generated.restoring import SavedArchive, Successor, compare_restore

MINE, OTHER = (ObservedFile("file", 0o644, "0:0", text) for text in ("mine", "other"))


def view(disk, file=None):
    return View({"/a": file} if file else {}, {"/": MountPoint(StorageLocation(disk, "/"), True)})


def faults(saved, restored, outcome, exit_code):
    observed = Observed([Subject("web", view("old"), view("old", MINE), view("new"))])
    archive = SavedArchive("web.tar", "", "web", False, {"/a": saved} if saved else {})
    successors = {"web.tar": Successor(view("new"), view("new", restored))}
    paths = [{"path": "/a", "outcome": outcome, "reason": "why"}] if outcome else []
    report = {"hosts": [{"archive": "rescue/web.tar", "paths": paths}]}
    score = compare_restore(observed, Score(), [archive], successors, report, exit_code)
    return [kind for kind in ("unnamed", "wrongly_named", "wrongly_saved") if getattr(score, kind)]


@pytest.mark.parametrize(
    ("saved", "restored", "outcome", "exit_code", "expected"),
    [
        (MINE, MINE, None, 0, []),
        (MINE, OTHER, "kept-both", 0, []),
        (MINE, None, "not-back", 1, []),
        (MINE, None, None, 0, ["unnamed"]),
        (MINE, MINE._replace(mode=0o600), "back", 0, ["unnamed"]),
        (MINE, None, "not-back", 0, ["unnamed"]),
        (MINE, MINE, "not-back", 1, ["wrongly_named"]),
        (OTHER, OTHER, None, 0, ["wrongly_saved"]),
        (None, None, None, 0, ["wrongly_saved"]),
    ],
)
def test_a_path_must_be_saved_and_then_back_or_named(saved, restored, outcome, exit_code, expected):
    assert faults(saved, restored, outcome, exit_code) == expected
