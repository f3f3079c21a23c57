from pathlib import Path

import pytest

from lab.core.errors import Refused
from lab.planner import state_copy


def state(*instances, **top):
    resource = {"mode": "managed", "type": "docker_container", "name": "a", "instances": instances}
    return {"version": 4, "resources": [resource]} | top


def test_must_run_is_turned_off_in_the_copy_only_even_for_deposed_containers():
    original = state({"attributes": {"must_run": True}}, {"deposed": "1", "attributes": {}})

    safe = state_copy.without_must_run(original, Path("state"))

    assert [i["attributes"]["must_run"] for i in safe["resources"][0]["instances"]] == [False] * 2
    assert original["resources"][0]["instances"][0]["attributes"]["must_run"]


@pytest.mark.parametrize(
    "unknown",
    [
        {"serial": 1, "encrypted_data": "abc"},
        {"version": 3, "modules": []},
        state(version=5),
        state({"attributes_flat": {"must_run": "true"}}),
    ],
)
def test_a_state_that_cannot_be_made_safe_is_refused(unknown):
    with pytest.raises(Refused, match="pass it with --plan"):
        state_copy.without_must_run(unknown, Path("state"))


@pytest.mark.parametrize(
    ("versions", "deletes"),
    [(["4.2.0"], False), (["3.9.0"], True), (["3.9.0", "4.2.0"], True), ([], True), (["x"], True)],
)
def test_a_refresh_is_safe_only_if_every_locked_version_is_4_or_later(tmp_path, versions, deletes):
    lock = tmp_path / "lock.hcl"
    lock.write_text(
        "".join(
            f'provider "registry{n}.example/kreuzwerker/docker" {{\n version = "{version}"\n}}\n'
            for n, version in enumerate(versions)
        )
    )

    assert state_copy.refresh_deletes_stopped(state_copy.locked_docker_versions(lock)) == deletes
