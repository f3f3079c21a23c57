"""Up to docker provider 3.9.0, a plan deletes stopped containers. The lab's plans must not."""

import secrets

import pytest
from docker.errors import NotFound

from lab.core.stop import Stop
from lab.terraform.pins import DOCKER, Pin
from lab.toolchain import mirror
from lab.toolchain.programs import Program, Toolchain

MAIN_TF = """
terraform {
  required_providers {
    docker = { source = "SOURCE" }
  }
}
resource "docker_container" "db" {
  name  = "NAME"
  image = "IMAGE"
  lifecycle { ignore_changes = [log_opts, network_mode, image] }
}
"""


@pytest.fixture
def stopped(request, user, client, image, tmp_path):
    name, source = f"real-{secrets.token_hex(3)}", getattr(request, "param", DOCKER)
    user.write(MAIN_TF.replace("NAME", name).replace("IMAGE", image).replace("SOURCE", source))
    program = Toolchain(Stop(), lambda _: None).program(Pin(DOCKER, "3.0.2"))
    settings = mirror.create(tmp_path / "mirror", [Program(Pin(source, "3.0.2"), program.path)])
    user.environment["TF_CLI_CONFIG_FILE"] = str(settings)
    user.terraform("init")
    try:
        user.apply()
        (container := client.containers.get(name)).stop(timeout=0)
        yield container
    finally:
        for left in client.containers.list(all=True, filters={"name": f"^{name}$"}):
            left.remove(force=True)


def upgrade(project, user, version, *options):
    return project.ask("upgrade", str(user.root), "--to", version, "--skip", "copy", *options)


def assert_only_plain_terraform_deletes(container, user):
    container.reload()
    assert container.status == "exited"
    user.terraform("plan")
    with pytest.raises(NotFound):
        container.reload()


@pytest.mark.parametrize(
    ("version", "options"),
    [
        pytest.param("docker@4.2.0", (), marks=pytest.mark.slow),
        pytest.param("docker@4.2.0", ("--live",), marks=pytest.mark.thorough),
        pytest.param("docker@3.9.0", ("--live",), marks=pytest.mark.thorough),
    ],
)
def test_a_stopped_container_survives_and_is_no_finding(project, user, stopped, version, options):
    result = upgrade(project, user, version, *options)

    assert (result.code, result.document["findings"]) == (0, []), result.out + result.err
    assert result.document["checked"] == ["state"]
    assert_only_plain_terraform_deletes(stopped, user)


@pytest.mark.thorough
@pytest.mark.parametrize("stopped", ["someone/docker"], indirect=True)
def test_a_stopped_container_survives_a_fork(project, user, stopped):
    result = upgrade(project, user, "terraform@1.15.5", "--tool", "terraform@1.5.7", "--live")

    assert (result.code, result.document["checked"]) == (0, ["state"]), result.out + result.err
    assert_only_plain_terraform_deletes(stopped, user)


@pytest.mark.thorough
def test_a_forecast_gives_the_same_warning_however_it_gets_the_state(project, user, stopped):
    choices = [(), ("--live",), ("--state", str(user.root / "terraform.tfstate"))]

    local, *others = (project.ask("forecast", str(user.root), *choice) for choice in choices)

    assert "is stopped" in " ".join(local.document["warnings"])
    for result in others:
        assert result.code == local.code, result.err
        assert result.document["hosts"] == local.document["hosts"]
        assert result.document["warnings"] == local.document["warnings"]
    assert_only_plain_terraform_deletes(stopped, user)


@pytest.mark.thorough
def test_a_provider_with_another_engine_needs_live(project, user, stopped, tmp_path):
    user.write(f'provider "docker" {{ host = "unix://{tmp_path}/other.sock" }}', "provider.tf")
    stopped.remove()

    result = upgrade(project, user, "docker@4.2.0")

    assert (result.code, "pass --live" in result.err) == (2, True), result.out + result.err
