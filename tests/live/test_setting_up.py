"""The commands that set up a machine or a new project."""

import pytest

pytestmark = pytest.mark.quick


def test_doctor_finds_what_fetch_has_put_in_the_cache(project):
    fetched, doctor = project.ask("fetch", "upload"), project.ask("doctor")

    assert (fetched.code, doctor.code) == (0, 0), fetched.err + doctor.err
    *programs, image = fetched.document["holds"]
    found = {c["subject"]: c["found"] for c in doctor.document["checks"] if c["status"] == "ok"}
    assert found.keys() >= set(programs) > set()
    assert found["node image"] == image
