"""Time the saving of a container's and a volume's files against `docker cp` into a file.

MEGABYTES sets the amount of data.
"""

import os
import shutil
import time
from functools import partial
from unittest.mock import patch

from benchmarks import by_hand
from benchmarks.measure import compare, timed
from lab.core.stop import Stop
from lab.drivers.docker.objects import RUN_LABEL
from lab.forecast.forecasting import forecast_plans
from lab.forecast.options import ForecastOptions
from lab.forecast.plans.plan_sources import plan_sources
from lab.forecast.rescue.saving import Saver

_FILL = """
import os, sys
for n in range(int(sys.argv[2])):
    os.makedirs(folder := f"{sys.argv[1]}/{n // 1000}", exist_ok=True)
    with open(f"{folder}/{n}", "wb") as file:
        file.write(os.urandom(int(sys.argv[3])))
"""
_MAIN_TF = """
terraform {
  required_providers {
    docker = { source = "kreuzwerker/docker" }
  }
}
variable "lab_run_id" {}
variable "lab_node_image" {}
resource "docker_volume" "data" { name = "${var.lab_run_id}-data" }
resource "docker_container" "app" {
  name    = "${var.lab_run_id}-app"
  image   = var.lab_node_image
  command = ["sleep", "86400"]
  # A reference would make Terraform replace the container with the volume.
  depends_on = [docker_volume.data]
  labels {
    label = "LABEL"
    value = var.lab_run_id
  }
  volumes {
    volume_name    = "${var.lab_run_id}-data"
    container_path = "/data"
  }
}
"""
_MEGABYTES = int(os.environ.get("MEGABYTES", "1000"))
_LARGE, _SMALL = (10, _MEGABYTES * 100_000), (_MEGABYTES * 20, 4000)
_VOLUME, _CONTAINER = "docker_volume.data", "docker_container.app"
# The folder, the number of files, their size, and the resources that the plan replaces.
_CASES = {
    "In a volume": ("/data", *_LARGE, [_VOLUME]),
    "Small files in a volume": ("/data", *_SMALL, [_VOLUME]),
    "On a container's own disk": ("/srv", *_LARGE, [_CONTAINER]),
    "In a volume that is replaced with its container": ("/data", *_LARGE, [_VOLUME, _CONTAINER]),
}


def _saving_alone(project: by_hand.ManualProject) -> float:
    """The part of a forecast that --save adds."""
    seconds, save = [], Saver.save

    def timed_save(*arguments):  # type: ignore[no-untyped-def]
        began = time.monotonic()
        result = save(*arguments)
        seconds.append(time.monotonic() - began)
        return result

    folder = project.folder / "rescue"
    options = ForecastOptions(umask=0o022, home=project.folder, save_to=folder)
    sources = plan_sources([str(project.folder / "plan.json")], (), None)
    with patch.object(Saver, "save", timed_save):
        document = forecast_plans(sources, options, Stop(), lambda event: None).document()
    if document.error or not document.rescue_folder:
        raise SystemExit(f"nothing was saved: {document.error}")
    shutil.rmtree(folder)
    return sum(seconds)


def _docker_cp(project: by_hand.ManualProject, folder: str, then: str = "") -> float:
    command = f"docker cp {project.run_id}-app:{folder} - > copy.tar {then}"
    seconds = timed(lambda: project.run("sh", "-ec", command))
    (project.folder / "copy.tar").unlink()
    return seconds


def measure() -> None:
    for label, (folder, count, size, replaced) in _CASES.items():
        with by_hand.temporary_project() as project:
            for file in project.folder.glob("*.tf"):
                file.unlink()
            main = _MAIN_TF.replace("LABEL", RUN_LABEL)
            (project.folder / "main.tf").write_text(main)
            project.create()
            fill = ("python3", "-c", _FILL, folder, str(count), str(size))
            project.run("docker", "exec", f"{project.run_id}-app", *fill)
            project.run("terraform", "plan", "-out=plan", *(f"-replace={one}" for one in replaced))
            project.run("sh", "-ec", "terraform show -json plan > plan.json")
            print(f"\n{label}, {count:,} files of {size:,} bytes:")
            methods = {
                "`docker cp` into a file": partial(_docker_cp, project, folder),
                "The same, and `sync`": partial(_docker_cp, project, folder, "; sync copy.tar"),
                "`--save`, which syncs": partial(_saving_alone, project),
            }
            compare(methods, rounds=3)
