"""Forecasts, held against what a real apply then does."""

import base64
import json
import os
import secrets
import stat
import subprocess
from pathlib import Path

import pytest

from lab import bundled
from lab.drivers.docker.engine import Engine
from lab.terraform.pins import Pin
from tests.driver import ONE_HOST
from tests.real import RealTerraform, files_of

INSIDE = Path(__file__).with_name("inside_host.py").read_text()
AT_RISK = ("lost", "differs", "unknown")
MOUNTS = """
  env = ["RELEASE=${var.release}"]

  tmpfs = { "/scratch" = "rw" }
  volumes { container_path = "/anonymous" }
  dynamic "volumes" {
    for_each = docker_volume.data
    content {
      volume_name    = volumes.value.name
      container_path = "/${volumes.key}"
    }
  }
  mounts {
    type   = "bind"
    source = abspath("../bound")
    target = "/bound"
  }
  upload {
    file    = "/kept/seed"
    content = "as uploaded"
  }

  lifecycle {"""
VOLUMES = """
variable "release" {}

resource "docker_volume" "data" {
  for_each = { kept = "always", doomed = var.release }
  name     = "${var.lab_run_id}-${each.key}"
  labels {
    label = "release"
    value = each.value
  }
}
"""
PLAYBOOK = """\
- hosts: target_nodes
  gather_facts: false
  tasks:
    - name: As the user who logs in
      ansible.builtin.shell: echo mine > notes
    - become: true
      ansible.builtin.shell: |
        mkdir -p /opt/app && cd /opt/app && for n in $(seq 150); do echo $n > "file $n"; done
        echo managed > /kept/conf
        head -c 16 /dev/urandom > /etc/secret
        test -e /kept/once || { echo done > /kept/once; echo first > /etc/first-run; }
"""


class Site:
    """The lab's own nodes, with every kind of mount, applied for real."""

    def __init__(self, project, client, image, docker):
        self.prefix = f"real-{secrets.token_hex(3)}"
        self.project, self.client, self.image = project, client, image
        for file in (bundled.CONFIGURATIONS / "nodes").glob("*.tf"):
            text = file.read_text()
            project.write(f"tf/{file.name}", text.replace("\n  lifecycle {", MOUNTS))
        project.write("tf/volumes.tf", VOLUMES)
        project.write("site.yml", PLAYBOOK)
        (project.folder / "bound").mkdir()
        self.release(1)
        self.terraform = RealTerraform(project.folder / "tf", docker)

    def release(self, number):
        values = {
            "nodes": ["web"],
            "lab_run_id": self.prefix,
            "lab_node_image": self.image,
            "release": number,
        }
        self.project.write("tf/terraform.tfvars.json", json.dumps(values))

    def apply(self):
        self.terraform("apply", "-auto-approve")

    def configure(self):
        self.terraform.playbook("../site.yml")

    @property
    def host(self):
        return self.client.containers.get(f"{self.prefix}-web")

    def inside(self, *arguments):
        code, output = self.host.exec_run(["python3", "-B", "-c", INSIDE, *arguments])
        assert code == 0, output
        return output

    def disk(self):
        return {
            bytes.fromhex(path): state for path, state in json.loads(self.inside("walk")).items()
        }

    def forecast(self, *arguments):
        result = self.project.ask("forecast", "tf", *arguments)
        assert result.code == 1, result.err
        return result


REHEARSED = ("--playbook", "site.yml", "--inventory", "tf/inventory.ini")


@pytest.fixture
def site(request, project, client, image):
    made = Site(project, client, image, getattr(request, "param", "4.2.0"))
    try:
        made.terraform("init")
        made.apply()
        yield made
    finally:
        Engine().remove_run(made.prefix)


def fates(result):
    (host,) = [h for h in result.document["hosts"] if h["address"].startswith("docker_container")]
    return {
        base64.b64decode(f["path_base64"]) if f["path_base64"] else f["path"].encode(): f["fate"]
        for f in host["files"]
    }


def test_no_random_change_is_wrongly_safe_and_what_is_saved_comes_back(site):
    made = site.disk()
    site.configure()
    site.inside("churn", os.environ.get("SEED", "1"))
    site.host.exec_run(
        ["sh", "-c", "echo edited | tee /kept/seed /kept/conf; echo 10.0.0.9 db >> /etc/hosts"]
    )
    before = site.disk()
    site.release(2)

    unaided, rehearsed = fates(site.forecast()), fates(site.forecast(*REHEARSED, "--save", "saved"))
    site.apply()
    applied = site.disk()
    site.configure()
    played = site.disk()

    noise = {path for path, fate in rehearsed.items() if fate == "noise"}
    assert all(
        path.startswith((b"/run/", b"/home/ansible/.ansible", b"/root/.ansible", b"/var/log/"))
        for path in noise
    )
    changed = {
        path
        for path in before.keys() | made.keys()
        if before.get(path) != made.get(path) and not path.startswith(b"/scratch/")
    } - noise
    assert len(changed) >= 1000
    for name, forecast, after in (("unaided", unaided, applied), ("rehearsed", rehearsed, played)):
        harmed = {path for path in changed if before.get(path) != after.get(path)}
        warned = {path for path, fate in forecast.items() if fate in AT_RISK} - {b"/scratch"}
        print(
            f"{name}: {len(changed)} changed, {len(harmed)} harmed, "
            f"{len(harmed - warned)} wrongly safe, false alarms: {sorted(warned - harmed)}"
        )
        assert harmed - warned == set()
        assert len(warned - harmed) <= 0.01 * len(changed), warned - harmed
        assert {p for p in harmed if p not in after} == {p for p in harmed if forecast[p] == "lost"}
    expected = {
        b"/scratch": "unknown",
        b"/kept/seed": "differs",
        b"/kept/conf": "differs",
        b"/kept/once": "kept",
        b"/etc/first-run": "lost",
        b"/etc/secret": "differs",
        b"/etc/hosts": "differs",
        b"/home/ansible/notes": "restored",
    }
    assert {path: rehearsed[path] for path in expected} == expected

    saved = site.project.folder / "saved"
    assert stat.S_IMODE(saved.stat().st_mode) == 0o700
    assert {stat.S_IMODE(file.stat().st_mode) for file in saved.iterdir()} == {0o600}
    assert len(list(saved.glob("*.tar"))) == 2
    with (saved / f"{site.prefix}-web.tar").open("rb") as archive:
        subprocess.run(["docker", "cp", "-", f"{site.prefix}-web:/"], stdin=archive, check=True)
    restored = site.disk()
    restored[b"/etc/hosts"] = restored[b"/etc/hosts.saved"]
    assert [path for path in changed & before.keys() if restored.get(path) != before[path]] == []


@pytest.mark.parametrize("site", ["3.9.0"], indirect=True)
def test_a_forecast_changes_nothing_even_of_a_stopped_container(site, project, client):
    site.host.exec_run(
        ["sh", "-c", "echo hand-made | tee /etc/note /kept/conf /bound/file /doomed/x"]
    )
    site.host.stop()

    def everything():
        host = site.host
        archives = [b"".join(host.get_archive(path)[0]) for path in ("/kept", "/doomed", "/etc")]
        volumes = [volume.attrs for volume in client.volumes.list(filters={"name": site.prefix})]
        return (
            files_of(project.folder),
            host.id,
            host.attrs["State"],
            archives,
            sorted(volumes, key=str),
        )

    before = everything()

    result = site.forecast(*REHEARSED, "--diff")

    assert everything() == before
    assert "your own `terraform plan` will delete it" in result.document["warnings"][0]
    assert {path: fates(result)[path] for path in (b"/etc/note", b"/kept/conf", b"/doomed/x")} == {
        b"/etc/note": "lost",
        b"/kept/conf": "differs",
        b"/doomed/x": "kept",
    }
    assert "-hand-made\n" in result.out
    assert "+managed\n" in result.out
    assert not (project.folder / ".lab").exists()
    assert stat.S_IMODE((project.folder / "result.json").stat().st_mode) == 0o600


def test_what_an_operator_could_misread_is_spelt_out(site, project):
    site.host.exec_run(["sh", "-c", "echo mine | tee /doomed/x /kept/seed $(seq -f /root%g 40)"])
    site.release(2)
    project.write("site.yml", PLAYBOOK.replace("target_nodes", "typo"))
    project.write("tf/lab-accepted.yml", "format: 1\nforecast: [address: docker_container.wbe]")

    result = site.forecast(*REHEARSED, "--diff", "--save", "saved")

    assert "site.yml ran no task on" in result.out
    assert '"docker_container.wbe" matches no resource' in result.out
    assert "+as uploaded\n" in result.out
    assert "After the apply, run: lab restore saved" in result.out
    assert "At risk in this apply: 41 lost, 1 differs" in result.out


@pytest.fixture
def small(project, client, image):
    """One container with one file of its own, planned by an old Terraform."""
    name = f"real-{secrets.token_hex(3)}"
    main_tf = ONE_HOST.replace(
        'name  = "web"', f'name = "{name}"\nenv = var.env\nrestart = var.restart'
    )
    main_tf = main_tf.replace(
        "name = var.lab_node_image", "name = var.lab_node_image\nkeep_locally = true"
    )
    project.write(
        "tf/main.tf",
        main_tf + 'variable "env" { type = list(string) }\nvariable "restart" { default = "no" }',
    )
    project.write("tf/terraform.tfvars", f'env = []\nlab_node_image = "{image}"')
    terraform = RealTerraform(project.folder / "tf", tool=Pin("terraform", "1.5.7"))
    try:
        terraform("init")
        terraform("apply", "-auto-approve")
        client.containers.get(name).exec_run(
            ["sh", "-c", "mkdir /data; echo hunter-two > /data/key"]
        )
        terraform.container = name
        yield terraform
    finally:
        client.api.remove_container(name, force=True)


def test_plans_of_every_form_and_accepted_losses(project, small):
    update = project.ask("forecast", "tf", "--var", "restart=always")
    assert (update.code, update.document["hosts"]) == (0, [])

    small("plan", '-var=env=["A=1"]', "-out=../saved.plan")
    project.write("plan.json", small("show", "-json", "../saved.plan"))
    for plan in ("saved.plan", "plan.json"):
        result = project.ask("forecast", "tf", "--plan", plan, "--markdown", "summary.md")
        assert (result.code, result.document["hosts"][0]["because"]) == (1, ["env"]), result.err
        assert fates(result)[b"/data/key"] == "lost"
        assert "/data/ (2 paths)" in result.out
        assert "hunter" not in f"{result} {project.everything_stored()}"
    assert "| lost | `/data/ (2 paths)` " in (project.folder / "summary.md").read_text()

    project.write("tf/lab-accepted.yml", "format: 1\nforecast: [path: /data, path: /run/*]")
    assert project.ask("forecast", "tf", "--plan", "plan.json").code == 0

    small("apply", "../saved.plan")
    for plan in ("saved.plan", "plan.json"):
        result = project.ask("forecast", "tf", "--plan", plan)
        assert (result.code, result.err[: result.err.find("stale")]) == (
            2,
            f"{plan}: this plan is ",
        )


def test_a_failed_plan_and_a_locked_state_are_no_forecast(project, small):
    main = project.folder / "tf/main.tf"
    main.write_text(main.read_text().replace("lifecycle {", "lifecycle {\nprevent_destroy = true"))
    small("plan", '-var=env=["A=1"]', "-out=../failed.plan", check=False)

    failed = project.ask("forecast", "tf", "--plan", "failed.plan")
    own = project.ask("forecast", "tf", "--var", 'env=["A=1"]')
    project.write("tf/.terraform.tfstate.lock.info", "{}")
    locked = project.ask("forecast", "tf")

    assert (failed.code, own.code, locked.code) == (2, 2, 3)
    assert "this plan failed" in failed.err
    assert "cannot be destroyed" in own.err
    assert "the state is locked" in locked.err
