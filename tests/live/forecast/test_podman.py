"""The lab on Podman's Docker-compatible API. `make test-podman` runs these tests."""

import io
import subprocess
import sys
import tarfile

import pytest

from lab.drivers.docker.engine import Engine
from lab.drivers.docker.images import Images
from tests.driver import leftovers
from tests.live.forecast.stack import busybox_files, container, mounted_at, volume
from tests.live.test_toolchain import image_registry_answers
from tests.server import serving

pytestmark = pytest.mark.podman


def test_the_experiment_holds(project):
    result = project.run("upload")

    assert result.code == 0, result.err
    assert result.run["engine"]["name"] == "Podman"
    # Podman keeps a conmon process for five minutes after each exec.
    assert [found for found in leftovers(result.run["id"]) if "/conmon" not in str(found)] == []


def test_a_forecast_agrees_with_the_apply_and_its_rescue_works(stack):
    stack.create(container())
    assert stack.forecast().at_risk() == {}
    stack.sh("echo mine | tee /note; echo '10.0.0.1 db' >> /etc/hosts")
    stack.set(rev=2)

    forecast = stack.forecast("--save", "rescue")
    stack.apply()

    assert forecast.at_risk() == {"/note": "lost", "/etc/hosts": "differs"}
    assert stack.read("/note") is None
    assert "db" not in stack.read("/etc/hosts").split()
    subprocess.run([sys.executable, "rescue/restore.py"], cwd=stack.folder, check=True)
    assert stack.read("/note") == "mine\n"


def test_a_mount_is_unknown_because_podmans_archive_loses_its_owners(stack):
    stack.create(volume() + container(body=mounted_at("/data")))
    stack.sh("echo mine > /data/row; chown 5 /data/row")

    forecast = stack.forecast()

    assert forecast.at_risk() == {"/data": "unknown"}
    assert "Podman does not report the owners" in forecast.reason("/data")
    # If Podman comes to keep the owner, the lab can start to read its mounts.
    chunks, _ = stack.client.api.get_archive(stack.name("app"), "/data/row")
    with tarfile.open(fileobj=io.BytesIO(b"".join(chunks))) as archive:
        assert archive.getmember("row").uid == 0


def test_a_forecast_does_not_create_the_source_of_a_new_bind_mount(stack, tmp_path):
    stack.create(container())
    stack.sh("mkdir /srv; echo mine > /srv/note")
    mount = f'volumes {{\nhost_path = "{tmp_path}/new"\ncontainer_path = "/srv"\n}}'
    stack.write("tf/main.tf", container(body=mount))

    assert "/srv/note" in stack.forecast().at_risk()
    assert not (tmp_path / "new").exists()


def test_a_base_image_is_pulled():
    images = Images(engine := Engine())

    with serving(image_registry_answers(busybox_files(), engine.architecture)) as server:
        images.pull(name := f"{server.address}/debian:bookworm-slim", lambda _: None)

    assert images.has(name)
    images.untag(name)
