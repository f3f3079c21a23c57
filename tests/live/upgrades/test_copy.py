"""The half of an upgrade check that applies a copy: what it leaves out, reports and switches to."""

import pytest

from lab.core.stop import Stop
from lab.run.runner import Runner
from lab.terraform.configuration import Configuration
from lab.toolchain.programs import Toolchain
from lab.versions.copy_check import CopyCheck
from lab.versions.halves import Side
from lab.workspace.settings import Settings

MIXED = """terraform {
  required_providers {
    dns = { source = "example/no-such-provider" }
  }
}
provider "dns" {}
resource "dns_record" "www" {}
resource "random_id" "dependent" { byte_length = length(dns_record.www.name) }
"""
RANDOM = ("upgrade", "tf", "--from", "random@3.1.0", "--to", "random@3.4.3")
DOCKER = """terraform {
  required_providers {
    docker = { source = "kreuzwerker/docker" }
  }
}
variable "lab_node_image" {}
"""


@pytest.mark.slow
def test_an_unknown_provider_is_left_out_and_new_warnings_are_listed(project):
    kept = 'resource "random_string" "kept" {\ncount = 2\nlength = 4\nnumber = true\n'
    project.write("tf/main.tf", MIXED + kept + "depends_on = [dns_record.www]\n}\n")

    result = project.ask(*RANDOM)

    assert result.document["checked"] == ["copy"], result.out + result.err
    assert "error" not in result.document
    assert {(entry["address"], entry["reason"]) for entry in result.document["not_tested"]} == {
        ("dns_record.www", "the lab cannot confine its provider example/no-such-provider"),
        ("random_id.dependent", "it depends on dns_record.www"),
    }
    warnings = result.document["deprecations"]
    assert {warning["location"] for warning in warnings} == {"tf/main.tf:12"}
    assert all(w["address"].startswith("random_string.kept") for w in warnings)


@pytest.mark.thorough
def test_nothing_is_applied_if_the_upgraded_provider_is_left_out(project):
    dependent = 'resource "random_id" "a" { byte_length = length(data.external.x.result) }\n'
    others = 'data "external" "x" { program = ["false"] }\nresource "terraform_data" "kept" {}\n'
    project.write("tf/main.tf", dependent + others)

    result = project.ask(*RANDOM)

    assert (result.code, result.document["checked"]) == (3, [])
    assert "everything that uses random" in result.document["not_checked"]["copy"]
    assert "Applying" not in result.out


@pytest.mark.thorough
def test_every_error_is_shown_and_the_old_version_is_not_applied(project):
    key = 'resource "tls_cert_request" "NAME" {\nkey_algorithm = "RSA"\nprivate_key_pem = "x"\n'
    key += 'subject {\ncommon_name = "x"\n}\n}\n'
    project.write("tf/m/main.tf", key.replace("NAME", "inner"))
    project.write("tf/main.tf", 'module "m" { source = "./m" }\n' + key.replace("NAME", "outer"))

    result = project.ask("upgrade", "tf", "--from", "tls@3.1.0", "--to", "tls@4.0.4")

    # The old version cannot apply this key, so an apply would have left no verdict.
    assert result.code == 1, result.out + result.err
    assert {(f["kind"], f["address"], f["location"]) for f in result.document["findings"]} == {
        ("error", "module.m.tls_cert_request.inner", "tf/m/main.tf:2"),
        ("error", "tls_cert_request.outer", "tf/main.tf:3"),
    }


def check(project, old, new):
    settings = Settings(adapts=True)
    sides = []
    for name, files in (("old", old), ("new", new)):
        for file, text in files.items():
            project.write(f"{name}/{file}", text)
        sides.append(Side(Configuration.load(project.folder / name), settings))
    copy = CopyCheck(Runner(Toolchain(Stop(), lambda _: None), project.folder), sides[0])
    return copy.check(sides[1]), copy.adaptations


@pytest.mark.thorough
def test_the_copy_switches_to_new_code_files_and_locked_versions_and_follows_moves(project):
    def side(version, name, text):
        lock = f'provider "registry.terraform.io/hashicorp/random" {{\nversion = "{version}"\n}}\n'
        code = f'resource "terraform_data" "{name}" {{ triggers_replace = uuid() }}\n'
        code += 'resource "terraform_data" "read" { input = file("text") }\n'
        code += 'resource "random_id" "a" { byte_length = 4 }\n'
        return {"main.tf": code, "text": text, ".terraform.lock.hcl": lock}

    moved = {"moved.tf": "moved {\nfrom = terraform_data.old\nto = terraform_data.new\n}\n"}

    result, _ = check(project, side("3.4.3", "old", "a"), side("3.5.0", "new", "b") | moved)

    versions = (result.before["hashicorp/random"], result.after["hashicorp/random"])
    assert versions == ("3.4.3", "3.5.0")
    assert {(f.address, f.kind, f.type) for f in result.findings} == {
        ("terraform_data.new", "already", "terraform_data"),
        ("terraform_data.read", "on-upgrade", "terraform_data"),
    }


@pytest.mark.thorough
def test_the_new_code_is_adapted_too(project, tmp_path):
    def container(name, more):
        return f"""resource "docker_container" "{name}" {{
  name  = "{name}"
  image = var.lab_node_image
  networks_advanced {{ name = "undeclared" }}
  networks_advanced {{ name = docker_network.NET.name }}
  {more}
}}
"""

    (real := tmp_path / "real").mkdir()
    common = DOCKER + 'resource "docker_network" "NET" { name = "net" }\n' + container("a", "")
    mount = f'privileged = true\nvolumes {{\nhost_path = "{real}"\ncontainer_path = "/x"\n}}'
    moved = "moved {\nfrom = docker_network.old\nto = docker_network.new\n}\n"
    new = (common + container("b", mount)).replace("NET", "new") + moved

    result, adaptations = check(
        project, {"main.tf": common.replace("NET", "old")}, {"main.tf": new}
    )

    assert [(f.address, f.action) for f in result.findings] == [("docker_container.b", "create")]
    changes = " ".join(a.change for a in adaptations if a.address == "docker_container.b")
    assert all(word in changes for word in ("privileged", str(real), "undeclared"))


@pytest.mark.thorough
def test_the_cut_off_hides_no_error_behind_another(project):
    container = 'resource "docker_container" "a" {\nname = "a"\nimage = "x"\nlinks = []\n}\n'
    image = 'resource "docker_image" "b" {\nname = var.lab_node_image\npull_trigger = "x"\n}\n'
    project.write("tf/main.tf", DOCKER + container + image)

    result = project.ask("upgrade", "tf", "--from", "docker@2.23.1", "--to", "docker@3.9.0")

    assert {(f["address"], f["location"]) for f in result.document["findings"]} == {
        ("docker_container.a", "tf/main.tf:10"),
        ("docker_image.b", "tf/main.tf:14"),
    }, result.out + result.err
