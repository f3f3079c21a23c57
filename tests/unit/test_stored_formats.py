"""What users have stored must open in every later release. Never edit a sample: add one."""

import json
import shutil
from pathlib import Path

import pytest

from lab.acceptance.accepted_file import load_accepted
from lab.acceptance.project_types import load_types
from lab.core.stop import Stop
from lab.report.html.run import run_page
from lab.rescue.folder import Rescue
from lab.restore.journal import Journal
from lab.results.documents import DOCUMENTS
from lab.steps import KINDS
from lab.toolchain.cache import Cache
from lab.workshop.bookmark import bookmarks
from tests.driver import prepared

SAMPLES = Path(__file__).parent.parent / "samples/format-1"


def holds(whole, part):
    """Later releases may add fields, and lose none."""
    if isinstance(part, dict):
        return all(key in whole and holds(whole[key], value) for key, value in part.items())
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


@pytest.mark.parametrize("file", sorted(SAMPLES.glob("documents/*.json")), ids=lambda f: f.stem)
def test_a_document_opens_whole(file):
    opened = DOCUMENTS[file.stem].model_validate_json(file.read_bytes())

    assert holds(opened.model_dump(mode="json"), json.loads(file.read_bytes()))


def test_a_record_can_still_be_drawn():
    record = DOCUMENTS["run"].model_validate_json((SAMPLES / "documents/run.json").read_bytes())

    assert "GONE" in run_page(record, {})


def test_a_scenario_opens_with_every_kind_of_step():
    job = prepared(SAMPLES / "scenario.yml")

    assert len({entry.kind for entry in job.scenario.entries} & KINDS.keys()) == 16
    assert job.scenario.header.lesson.title.in_language("ja") == "見本"


def test_accepted_findings_open():
    accepted, source = load_accepted(None, SAMPLES)

    assert holds(accepted.model_dump(), source.value)
    assert (len(accepted.upgrade), len(accepted.forecast)) == (1, 2)


def test_the_types_of_a_project_open():
    types = load_types(SAMPLES / "lab-types.yml")

    (rule,) = types.holds_data["acme_ledger"].rules
    assert (types.rules[rule].change, types.rules[rule].attribute) == ("lowered", "days")


def test_a_rescue_opens_with_its_decisions_and_the_progress_of_its_restore():
    folder = SAMPLES / "rescue-with-index"
    rescue, journal = Rescue.open(folder), Journal(folder)
    journal.load()

    # Pydantic writes the same time with a Z.
    stored = json.loads((folder / "rescue.json").read_text().replace("+00:00", "Z"))
    assert holds(rescue.manifest.model_dump(mode="json"), stored)
    (archive,), (progress,) = rescue.manifest.archives, journal.entries
    assert {saved.path: saved.action for saved, _, _ in rescue.contents(archive)} == {
        "/app.conf": "keep-both",
        "/note": "put-back",
        "/srv/app.db": "put-back",
    }
    assert progress.finished == {"/note", "/srv/app.db"}


def test_a_paused_lesson_is_found(tmp_path):
    shutil.copytree(SAMPLES / "runs", tmp_path / ".lab/runs")

    ((folder, bookmark),) = bookmarks(tmp_path)

    assert (folder.root.name, folder.uses_docker) == ("workspace", True)
    assert (bookmark.scenario, bookmark.done, bookmark.predictions) == ("upload", 4, {4: True})


def test_a_copied_cache_is_taken_as_whole(tmp_path):
    shutil.copytree(SAMPLES / "cache", tmp_path / "cache")

    assert Cache(tmp_path / "cache", Stop()).find("programs/terraform/0.0.1/linux_amd64")
