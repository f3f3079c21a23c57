"""Forecasts for which the old image, or the new one, cannot be looked at."""

import tarfile

import pytest

from tests.live.forecast.stack import BASE_TF, busybox_files, container
from tests.real import RealTerraform

UNKNOWN_IMAGE = """
variable "image" { default = "@TINY@" }
resource "terraform_data" "image" { input = var.image }
resource "docker_image" "unrelated" {
  count        = var.rev - 1
  name         = "@unrelated@:latest"
  keep_locally = true
}
""" + container(image="terraform_data.image.output")
# The provider drives BuildKit by itself, so the test needs no buildx.
BUILD = """
resource "docker_image" "built" {
  name         = "@image@:latest"
  keep_locally = true
  triggers     = { rev = var.rev }
  build {
    context    = "context"
    builder    = "default"
    build_args = { REV = var.rev }
  }
}
"""
DOCKERFILE = """\
FROM scratch
ADD root.tar /
COPY app.conf /etc/app.conf
ARG REV
LABEL test=@image@ rev=$REV
CMD ["sleep", "86400"]
"""
TAGGED = 'data "docker_image" "app" { name = "@image@:latest" }\n' + container(
    image="data.docker_image.app.id"
)


def test_an_image_that_is_not_known_yet_is_not_taken_for_an_unrelated_one(stack):
    stack.image("unrelated")
    stack.create(UNKNOWN_IMAGE)
    stack.sh("echo mine > /note")
    stack.set(rev=2, image=stack.image("next"))

    forecast = stack.forecast()

    assert (forecast.code, forecast.at_risk()) == (1, {"/note": "unknown"})


def test_a_container_whose_image_buildkit_has_removed_is_forecast_and_saved(stack, client):
    if "io.containerd.snapshotter" not in str(client.info()["DriverStatus"]):
        pytest.skip("Only the containerd image store removes an image that a container runs on.")
    stack.write("build/main.tf", BASE_TF + BUILD)
    stack.write("build/context/Dockerfile", DOCKERFILE)
    stack.write("build/context/app.conf", "as built\n")
    (stack.folder / "build/context/root.tar").write_bytes(busybox_files())
    build = RealTerraform(stack.folder / "build")
    build("init")
    build("apply", "-auto-approve")
    stack.create(TAGGED)
    stack.sh("echo mine | tee /note /etc/app.conf")
    build("apply", "-auto-approve", "-var=rev=2")
    assert stack.container().attrs["Image"] not in client.api.images(all=True, quiet=True)

    forecast = stack.forecast("--save", "rescue")
    stack.apply()

    assert (stack.read("/note"), stack.read("/etc/app.conf")) == (None, "as built\n")
    assert forecast.code == 1, forecast
    assert forecast.at_risk() == {"/note": "lost", "/etc/app.conf": "differs"}
    with tarfile.open(stack.folder / f"rescue/{stack.name('app')}.tar") as archive:
        for name in ("note", "etc/app.conf"):
            assert archive.extractfile(name).read() == b"mine\n"
