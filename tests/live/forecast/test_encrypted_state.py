"""The lab cannot edit a copy of an encrypted state, so it cannot make one safe to refresh."""

import secrets
import zipfile

import pytest

from lab.terraform.pins import Pin
from tests.real import RealTerraform, files_of

MAIN_TF = """
terraform {
  required_providers {
    docker = { source = "kreuzwerker/docker" }
  }
  encryption {
    key_provider "pbkdf2" "test" { passphrase = "a passphrase for this test" }
    method "aes_gcm" "test" { keys = key_provider.pbkdf2.test }
    state { method = method.aes_gcm.test }
    plan { method = method.aes_gcm.test }
  }
}
variable "release" { default = 1 }
resource "docker_container" "db" {
  name  = "NAME"
  image = "IMAGE"
  env   = ["RELEASE=${var.release}"]
  lifecycle { ignore_changes = [log_opts, network_mode, image] }
}
"""


@pytest.fixture
def applied(request, project, client, image):
    """OpenTofu with the given docker provider, and its container with one file of its own."""
    name = f"real-{secrets.token_hex(3)}"
    project.write("tf/main.tf", MAIN_TF.replace("NAME", name).replace("IMAGE", image))
    tofu = RealTerraform(project.folder / "tf", request.param, Pin("tofu", "1.11.5"))
    try:
        tofu("init")
        tofu("apply", "-auto-approve")
        container = client.containers.get(name)
        container.exec_run("touch /mine")
        yield tofu, container
    finally:
        client.api.remove_container(name, force=True)


def fates(result):
    (host,) = result.document["hosts"]
    return {file["path"]: file["fate"] for file in host["files"]}


@pytest.mark.parametrize("applied", ["3.9.0"], indirect=True)
def test_a_stopped_container_survives_a_provider_whose_refresh_would_delete_it(applied, project):
    _, container = applied
    container.stop(timeout=0)

    result = project.ask("forecast", "tf")

    container.reload()
    assert (result.code, container.status) == (2, "exited")
    assert "terraform.tfstate: this state is encrypted" in result.err


@pytest.mark.parametrize("applied", ["3.9.0"], indirect=True)
def test_an_encrypted_saved_plan_is_forecast(applied, project):
    tofu, _ = applied
    tofu("plan", "-var=release=2", "-out=../saved.plan")

    result = project.ask("forecast", "tf", "--plan", "saved.plan")

    assert not zipfile.is_zipfile(project.folder / "saved.plan")
    assert result.code == 1, result.err
    assert fates(result)["/mine"] == "lost"


@pytest.mark.parametrize("applied", ["4.2.0"], indirect=True)
def test_an_encrypted_state_is_forecast_with_a_provider_whose_refresh_is_safe(applied, project):
    _, container = applied
    container.stop(timeout=0)
    before = files_of(project.folder)

    result = project.ask("forecast", "tf", "--var", "release=2")

    container.reload()
    assert (result.code, container.status) == (1, "exited"), result.err
    assert fates(result)["/mine"] == "lost"
    assert files_of(project.folder) == before
