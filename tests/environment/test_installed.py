"""The lab as a package, installed where it cannot see a checkout."""

import email
import os
import re
import secrets
import shutil
import subprocess
import tarfile
import zipfile

import pytest

from tests.driver import ONE_HOST, REPOSITORY
from tests.environment.newcomer import copy_of_the_repository
from tests.git import commit
from tests.live.conftest import image  # noqa: F401
from tests.real import RealTerraform

UV = shutil.which("uv") or REPOSITORY / ".uv/uv"


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    commit(folder := copy_of_the_repository(tmp_path_factory.mktemp("source")))
    return folder


@pytest.fixture(scope="module")
def wheel(source, tmp_path_factory):
    """`uv build` makes the sdist, and then the wheel from the sdist."""
    folder = tmp_path_factory.mktemp("dist")
    subprocess.run([UV, "build", "-q", "-o", folder, source], check=True)
    return next(folder.glob("*.whl"))


@pytest.mark.environment
def test_the_packages_are_ready_for_pypi(wheel):
    (sdist,) = wheel.parent.glob("*.tar.gz")
    with zipfile.ZipFile(wheel) as contents, tarfile.open(sdist) as archive:
        (name,) = (name for name in contents.namelist() if name.endswith("/METADATA"))
        metadata = email.message_from_string(contents.read(name).decode())
        in_sdist = {name.partition("/")[2] for name in archive.getnames()}
    description = metadata.get_payload()

    subprocess.run(
        [UV, "tool", "run", "-q", "twine", "check", "--strict", wheel, sdist], check=True
    )

    assert all(metadata[field] for field in ("Summary", "Author", "License-Expression", "Keywords"))
    assert re.findall(r"\]\((?!https:).*", description) == []
    assert {"docs/ci.md"} < set(re.findall(r"\(`(docs/.*?)`\)", description)) <= in_sdist


@pytest.mark.parametrize(
    "origin",
    [
        pytest.param("wheel", marks=pytest.mark.environment),
        pytest.param("git", marks=pytest.mark.thorough),
    ],
)
def test_it_runs_the_experiment_and_a_forecast(origin, source, wheel, project, tmp_path, image):  # noqa: F811
    package = wheel if origin == "wheel" else f"git+{source.as_uri()}"
    subprocess.run([UV, "venv", "-q", tmp_path / "env"], check=True)
    subprocess.run([UV, "pip", "install", "-q", "-p", tmp_path / "env", package], check=True)

    def installed(*arguments):
        return subprocess.run(
            [tmp_path / "env/bin/lifecycle-lab", *arguments],
            cwd=project.folder,
            env=os.environ | {"PATH": os.defpath},
            capture_output=True,
            text=True,
        )

    experiment = installed("run", "upload")
    without_moto = installed("run", "aws-user-data")
    name = f"installed-{secrets.token_hex(4)}"
    project.write("infra/main.tf", ONE_HOST.replace('name  = "web"', f'name = "{name}"'))
    project.write(
        "infra/keep_override.tf", 'resource "docker_image" "node" { keep_locally = true }'
    )
    project.write("infra/terraform.tfvars", f'lab_node_image = "{image}"')
    terraform = RealTerraform(project.folder / "infra")
    terraform("init")
    try:
        terraform("apply", "-auto-approve")
        subprocess.run(["docker", "exec", name, "touch", "/srv/orders.db"], check=True)
        terraform("plan", "-replace=docker_container.web", "-out=next.plan")
        forecast = installed("forecast", "infra/next.plan", "--html", "forecast.html")
    finally:
        terraform("destroy", "-auto-approve")

    assert experiment.returncode == 0, experiment.stderr
    assert "4 to add, 0 to change, 4 to destroy" in experiment.stdout
    assert (without_moto.returncode, "lifecycle-lab[aws]" in without_moto.stderr) == (3, True)
    assert forecast.returncode == 1, forecast.stderr
    assert re.search(r"lost .* /srv/orders.db", forecast.stdout)
