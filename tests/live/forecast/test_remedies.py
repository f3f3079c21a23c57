"""Each fix that is not a move, pasted as it is printed, and judged by plain Terraform."""

import json
import os
import re
import secrets
import shutil
import subprocess

import pytest

from lab import bundled
from lab.core.secrets import Secrets
from lab.drivers.docker.engine import Engine
from lab.risk.causes.tracing import causes_of
from lab.risk.fixes.model import Matches
from lab.risk.fixes.remedies import remedies
from lab.terraform.configuration import Configuration
from lab.terraform.pins import DEFAULT_TOOL, Pin
from lab.terraform.plan import parse_plan
from tests.real import RealTerraform

SECRET = "correct-horse-battery"
# <old|new> is what the edit changes, and a fix for the block NAME is pasted at #NAME.
ROOT = """
variable "password" {
  default   = "<SECRET|another-long-phrase>"
  sensitive = true
}
resource "random_id" "suffix" {
  byte_length = 4
  keepers     = { "a ${"$"}{b}" = "<1|2>", same = "x" }
  #suffix
}
resource "terraform_data" "bucket" {
  count            = 2
  triggers_replace = "data-${random_id.suffix.hex}"
}
resource "terraform_data" "two_causes" {
  triggers_replace = { name = random_id.suffix.hex, zone = "<a|b>" }
  #two_causes
}
resource "random_pet" "pinned" {
  prefix = "<a $${b} 日本|c>"
}
resource "terraform_data" "secret" {
  triggers_replace = var.password
  #secret
}
data "local_file" "release" { filename = "release.txt" }
resource "terraform_data" "looks_up" {
  triggers_replace = data.local_file.release.content
  #looks_up
}
resource "terraform_data" "version" { input = <1|2> }
resource "terraform_data" "triggered" {
  lifecycle { replace_triggered_by = [terraform_data.version] }
}
resource "random_id" "tainted" { byte_length = 4 }
resource "terraform_data" "after_taint" { triggers_replace = random_id.tainted.hex }
resource "terraform_data" "keyed" { for_each = toset(["a"<, "it's $HOME"|>]) }
<resource "terraform_data" "gone" { count = 2 }|>
<module "gone" { source = "./store" }|>
module "fetched" {
  source = "git::REPOSITORY"
  zone   = "<a|b>"
}
module "derived" {
  source = "git::REPOSITORY"
  size   = <1|2>
}
""".replace("SECRET", SECRET)
STORE = """
variable "zone" { default = "a" }
variable "size" { default = 1 }
resource "terraform_data" "by_zone" { triggers_replace = var.zone }
resource "terraform_data" "by_size" { triggers_replace = "${var.size} GB" }
"""


def planned(terraform):
    terraform("plan", "-out=next.tfplan")
    return parse_plan(json.loads(terraform("show", "-json", "next.tfplan")))


def fixes_for(plan, at_risk, configuration=None):
    (known := Secrets()).add(plan.secrets)
    causes = causes_of(plan, Matches(), known.hide, configuration)
    return remedies(plan, Matches(), causes, at_risk, known.hide, configuration)


def paste_in_shell(terraform, text):
    path = f"{terraform.root.parent / 'bin'}{os.pathsep}{os.environ['PATH']}"
    environment = terraform.environment | {"PATH": path}
    subprocess.run(["sh", "-ec", text], cwd=terraform.root, env=environment, check=True)


@pytest.mark.parametrize(
    "tool",
    [
        pytest.param(DEFAULT_TOOL, marks=pytest.mark.slow, id="terraform"),
        pytest.param(Pin("tofu", "1.11.5"), marks=pytest.mark.thorough, id="tofu"),
    ],
)
def test_each_kind_of_fix_keeps_its_objects(project, tmp_path, tool):
    (repository := tmp_path / "repository").mkdir()
    (repository / "main.tf").write_text(STORE)
    identity = "-c user.name=lab -c user.email=lab@example.com"
    git = f"git init -q && git add . && git {identity} commit -qm Store"
    subprocess.run(git, shell=True, cwd=repository, check=True)
    template = ROOT.replace("REPOSITORY", repository.as_uri())
    old, code = (re.sub(r"<(.*?)\|(.*?)>", side, template) for side in (r"\1", r"\2"))
    project.write("tf/store/main.tf", STORE)
    project.write("tf/release.txt", "v1")
    main_tf = project.write("tf/main.tf", old)
    terraform = RealTerraform(main_tf.parent, tool=tool, more=[Pin("hashicorp/random", "3.9.0")])
    (project.folder / "bin").mkdir()
    (project.folder / "bin/terraform").symlink_to(terraform.program)
    terraform("init")
    terraform("apply", "-auto-approve")
    terraform("taint", "random_id.tainted")
    project.write("tf/release.txt", "v2")
    main_tf.write_text(code)
    plan = planned(terraform)
    at_risk = {c.address for c in plan.changes if c.destroys and c.type != "random_id"}

    fixes = fixes_for(plan, at_risk)

    found = {(fix.kind, fix.block or fix.keeps[0]): fix for fix in fixes}
    assert set(found) == {
        ("ignore-changes", "random_id.suffix"),
        ("ignore-changes", "terraform_data.two_causes"),
        ("ignore-changes", "terraform_data.secret"),
        ("ignore-changes", "terraform_data.looks_up"),
        ("pinned-value", "terraform_data.looks_up"),
        ("ignore-changes", "random_pet.pinned"),
        ("pinned-value", "random_pet.pinned"),
        ("pinned-value", "module.fetched"),
        ("manual", "module.derived"),
        ("remove-trigger", "terraform_data.triggered"),
        ("untaint", "terraform_data.after_taint"),
        ("state-rm", """terraform_data.keyed["it's $HOME"]"""),
        ("removed", "terraform_data.gone[0]"),
        ("removed", "module.gone.terraform_data.by_size"),
    }
    assert len(found) == len(fixes)
    assert {address for fix in fixes for address in fix.keeps} == at_risk
    assert found["ignore-changes", "random_id.suffix"].ignored == ('keepers["a $${b}"]',)
    assert SECRET not in repr(fixes)
    for number, fix in enumerate(fixes):
        if fix.kind not in ("untaint", "state-rm"):
            project.write(f"printed/{number}.tf", fix.text)
    terraform("fmt", "-check", "../printed")
    written_now = {
        "random_pet.pinned": 'prefix = "c"',
        "module.fetched": 'zone   = "b"',
        "terraform_data.triggered": "lifecycle { replace_triggered_by = [terraform_data.version] }",
    }
    for fix in fixes:
        if fix.kind in ("untaint", "state-rm"):
            paste_in_shell(terraform, fix.text)
        elif fix.kind == "removed":
            code += fix.text
        elif fix.kind == "ignore-changes":
            code = code.replace(f"#{fix.block.partition('.')[2]}\n", fix.text)
        elif fix.block in written_now:
            code = code.replace(written_now[fix.block], fix.text)
    main_tf.write_text(code)
    left = [change.address for change in planned(terraform).changes if change.destroys]
    assert left == list(found["manual", "module.derived"].keeps)


MARKER = 'upload {\nfile = "/etc/init_marker"\ncontent = "init_version=v1\\n"\n}\n'
AWKWARD = r"""
upload {
  file       = "/opt/new folder/it's.sh"
  content    = "-n 100% {{ x }} \\n $HOME 日本\n"
  executable = true
}
upload {
  file        = "/etc/from_source"
  source      = "local file"
  permissions = "0600"
}
"""
FILES = "/etc/init_marker /etc/from_source /opt/new*/*"


@pytest.mark.parametrize(
    "way",
    [
        pytest.param("docker", marks=pytest.mark.slow),
        pytest.param("ansible", marks=pytest.mark.thorough),
    ],
)
def test_an_upload_is_delivered_to_the_same_containers(project, image, client, request, way):
    root = shutil.copytree(bundled.CONFIGURATIONS / "nodes", project.folder / "nodes")
    prefix = f"deliver-{secrets.token_hex(3)}"
    request.addfinalizer(lambda: Engine().remove_run(prefix))
    terraform = RealTerraform(root)
    terraform.environment |= {
        "TF_VAR_lab_run_id": prefix,
        "TF_VAR_lab_node_image": image,
        "TF_VAR_nodes": '["a", "b"]',
    }

    def look(node):
        container = client.containers.get(f"{prefix}-{node}")
        command = f"stat -c '%n %a %u:%g' {FILES} && cat {FILES}"
        result = container.exec_run(["sh", "-c", command], user="root")
        return container.id, container.exec_run("test -f /etc/app.conf").exit_code, result

    terraform("init")
    terraform("apply", "-auto-approve")
    terraform.playbook(bundled.PLAYBOOKS / "app_conf.yml")
    ids = [look(node)[0] for node in "ab"]
    (root / "local file").write_text("from a file\n")
    code = (root / "main.tf").read_text().replace("  upload {", f"{MARKER}{AWKWARD}  upload {{")
    (root / "main.tf").write_text(code)
    hosts = [f'docker_container.targets["{node}"]' for node in "ab"]

    (fix,) = fixes_for(planned(terraform), hosts, Configuration.load(root))

    assert (fix.kind, list(fix.keeps)) == ("deliver-file", hosts)
    _, lifecycle, tasks, commands = re.split(r"(?m)^# .*\n", fix.text)
    (root / "main.tf").write_text(re.sub(r"(?s)lifecycle \{.*?\}", lambda _: lifecycle, code))
    if way == "docker":
        paste_in_shell(terraform, commands)
    else:
        indented = re.sub(r"(?m)^", "  ", tasks)
        (root / "deliver.yml").write_text(f"- hosts: all\n  gather_facts: no\n  tasks:\n{indented}")
        terraform.playbook("deliver.yml")
    assert "No changes" in terraform("plan")
    delivered = [look(node) for node in "ab"]
    assert [found[:2] for found in delivered] == [(each, 0) for each in ids]
    # The provider is the oracle: a new container gets the same files, modes and owners.
    terraform("apply", "-auto-approve", f"-replace={hosts[0]}")
    new_id, _, uploaded = look("a")
    assert (new_id != ids[0], uploaded.exit_code) == (True, 0)
    assert b"init_version=v1\n" in uploaded.output
    assert [found[2] for found in delivered] == [uploaded] * 2
