"""A user's configuration runs beside its live self, which stays as it was."""

import os
import re
import secrets
import socket
import subprocess
import sys

import pytest

from lab.terraform.pins import DOCKER
from tests.driver import ONE_HOST, REPOSITORY, leftovers
from tests.real import RealTerraform, files_of

ROOT = """\
terraform {
  required_version = "= 1.0.0"
  backend "local" { path = "live.tfstate" }
  required_providers {
    docker = { source = "kreuzwerker/docker", version = "~> 4.0" }
  }
}

provider "docker" { host = "unix:///no/such/docker.sock" }

variable "lab_node_image" {}
variable "replicas" {}
variable "port" {}
variable "prefix" {}

resource "docker_network" "net" { name = "${var.prefix}-net" }
resource "docker_volume" "data" { name = "${var.prefix}-data" }

module "app" {
  source   = "../modules/app"
  image    = var.lab_node_image
  replicas = var.replicas
  port     = var.port
  network  = docker_network.net.name
  volume   = docker_volume.data.name
  banner   = file("${path.module}/../files/banner")
}
"""
MODULE = """\
terraform {
  required_providers {
    docker = { source = "kreuzwerker/docker" }
  }
}

variable "image" {}
variable "replicas" {}
variable "port" {}
variable "network" {}
variable "volume" {}
variable "banner" {}

resource "docker_image" "node" { name = var.image }

resource "docker_container" "web" {
  count = var.replicas
  name  = "web-${count.index}-${substr(var.volume, -11, 6)}"
  image = docker_image.node.image_id

  networks_advanced { name = var.network }

  dynamic "ports" {
    for_each = [22]
    content {
      internal = ports.value
      external = var.port + count.index
    }
  }

  volumes {
    volume_name    = var.volume
    container_path = "/data"
  }

  upload {
    file    = "/etc/banner"
    content = var.banner
  }

  lifecycle { ignore_changes = [network_mode, log_opts] }
}
"""


@pytest.fixture
def live(client, image):
    """What the configuration above has made for real."""
    prefix = secrets.token_hex(3)
    with socket.create_server(("127.0.0.1", 0)) as finder:
        port = finder.getsockname()[1]
    volume, network = (
        client.volumes.create(f"{prefix}-data"),
        client.networks.create(f"{prefix}-net"),
    )
    container = client.containers.run(
        image,
        name=f"web-0-{prefix}",
        network=network.name,
        ports={"22/tcp": ("127.0.0.1", port)},
        volumes=[f"{volume.name}:/data"],
        detach=True,
    )
    container.exec_run("sh -c 'echo precious > /data/orders'")
    container.prefix, container.port = prefix, port
    yield container
    container.remove(force=True)
    volume.remove()
    network.remove()


def test_the_guides_scenario_leaves_the_live_configuration_alone(project, live, client, image):
    guide = (REPOSITORY / "docs/writing.md").read_text()
    extra = """\
  - probe: {files: {/data/orders: absent, /etc/banner: {content: こんにちは}}}
  - exec: {command: echo overwritten > /data/orders}
  - destroy: {expect: {summary: {destroy: 5}}}
"""
    project.write("my.yml", re.search(r"(?s)```yaml\n(.*?)```", guide)[1] + extra)
    project.write("infra/main.tf", ROOT)
    project.write("infra/terraform.tfvars", f'port = {live.port}\nprefix = "{live.prefix}"\n')
    project.write("infra/live.tfstate", "the real state")
    project.write("files/banner", "こんにちは")
    module = project.write("modules/app/main.tf", "")
    module.write_bytes(b"\xef\xbb\xbf" + MODULE.replace("\n", "\r\n").encode())
    project.write("ansible/site.yml", "- {hosts: webservers, gather_facts: false, roles: [motd]}")
    project.write(
        "ansible/roles/motd/tasks/main.yml", "- template: {src: motd.j2, dest: /etc/motd}"
    )
    project.write("ansible/roles/motd/templates/motd.j2", "Managed by {{ tool }}")
    project.write("ansible/group_vars/webservers.yml", "tool: Ansible")
    before = files_of(project.folder)

    result = project.run("my.yml")

    assert result.code == 0, result.err
    assert files_of(project.folder) == before
    assert live.exec_run("cat /data/orders").output == b"precious\n"
    assert b"Ansible" not in live.exec_run("cat /etc/motd").output
    assert client.images.get(image)
    assert leftovers(result.run["id"]) == []


def test_an_upgrade_check_changes_nothing_of_a_configuration_that_is_live(project, client, image):
    prefix = secrets.token_hex(3)
    with socket.create_server(("127.0.0.1", 0)) as finder:
        port = finder.getsockname()[1]
    root = re.sub(r".*(required_version|no/such).*\n", "", ROOT).replace("~> 4.0", "3.9.0")
    project.write("infra/main.tf", root)
    project.write(
        "modules/app/main.tf",
        MODULE.replace(
            "{ name = var.image }", "{\nname = var.image\nkeep_locally = true\n}"
        ).replace("external =", 'ip = "127.0.0.1"\nexternal ='),
    )
    project.write("files/banner", "hello")
    project.write(
        "infra/terraform.tfvars",
        f'port = {port}\nprefix = "{prefix}"\nreplicas = 1\nlab_node_image = "{image}"',
    )
    terraform = RealTerraform(project.folder / "infra", docker="3.9.0")

    def everything():
        container = client.containers.get(f"web-0-{prefix}")
        return (
            files_of(project.folder),
            container.attrs["Id"],
            container.attrs["State"],
            container.exec_run("cat /data/orders").output,
            client.volumes.get(f"{prefix}-data").attrs,
            client.images.get(image).id,
        )

    terraform("init")
    try:
        terraform("apply", "-auto-approve")
        client.containers.get(f"web-0-{prefix}").exec_run("sh -c 'echo precious > /data/orders'")
        before = everything()

        result = project.ask("upgrade", "infra", "--to", "docker@4.2.0")

        assert (result.code, result.document["findings"]) == (0, []), result.err
        assert result.document["before"][DOCKER] == "3.9.0"
        assert everything() == before
        assert b"precious\n" in before
        assert result.document["checked"] == ["state", "copy"]
        assert [leftovers(run_id) for run_id in project.run_ids] == [[], [], []]
    finally:
        terraform("destroy", "-auto-approve")


def test_group_vars_cannot_lead_a_playbook_elsewhere(project):
    with socket.create_server(("127.0.0.1", 0)) as elsewhere:
        port = elsewhere.getsockname()[1]
        assert project.lab("new", "mine").code == 0
        project.write(
            "mine/group_vars/all.yml",
            f"{{ansible_port: {port}, ansible_ssh_port: {port}, ansible_user: nobody, "
            "ansible_ssh_executable: /bin/false, "
            f"ansible_sftp_extra_args: '-o ProxyJump=127.0.0.1:{port}', "
            f"ansible_ssh_common_args: '-o ProxyJump=127.0.0.1:{port}'}}",
        )

        result = project.run("mine")

        assert result.code == 0, result.err
        elsewhere.setblocking(False)
        with pytest.raises(BlockingIOError):
            elsewhere.accept()


def inside(text):
    return ONE_HOST.replace("  lifecycle {", f"{text}\n  lifecycle {{")


def mount(source):
    return inside(f'volumes {{\n{source}\ncontainer_path = "/x"\n}}')


@pytest.mark.parametrize(
    ("main_tf", "message"),
    [
        (mount('volume_name = "PREFIX-data"'), 'web uses the volume "PREFIX-data"'),
        (mount('from_container = "web-0-PREFIX"'), 'web uses the container "web-0-PREFIX"'),
        (inside('networks_advanced { name = "PREFIX-net" }'), 'web uses the network "PREFIX-net"'),
        (inside('network_mode = "container:web-0-PREFIX"'), "web uses the container"),
        (mount('host_path = "OUTSIDE"'), "web can write to OUTSIDE, outside the run's copy"),
        (mount('volume_name = "OUTSIDE"'), "web can write to OUTSIDE"),
        (mount("host_path = docker_image.node.id"), "web can write to a path that is unknown"),
        (
            inside('mounts {\ntype = "bind"\nsource = "OUTSIDE"\ntarget = "/x"\n}'),
            "can write to OUTSIDE",
        ),
        (inside("publish_all_ports = true"), "web sets publish_all_ports"),
        (
            ONE_HOST + 'resource "local_file" "f" {\nfilename = "OUTSIDE/f"\ncontent = ""\n}',
            "local_file.f writes OUTSIDE/f",
        ),
        (
            ONE_HOST + 'resource "docker_volume" "v" {\n'
            'driver_opts = { type = "none", o = "bind", device = "OUTSIDE" }\n}',
            "docker_volume.v is backed by OUTSIDE",
        ),
        (
            ONE_HOST + 'resource "docker_volume" "v" {\n'
            'driver_opts = { type = "none", device = docker_image.node.id }\n}',
            "docker_volume.v may be backed by a path that is unknown",
        ),
        (
            ONE_HOST
            + 'data "docker_network" "n" { name = "PREFIX-net" }\n'
            + 'resource "docker_container" "c" {\nname = "c"\nimage = var.lab_node_image\n'
            + "networks_advanced { name = data.docker_network.n.id }\n}",
            "docker_container.c uses the network",
        ),
    ],
    ids=lambda value: "" if "\n" in value else value,
)
def test_it_is_refused_before_any_apply(project, live, tmp_path, main_tf, message):
    outside = tmp_path / "outside"
    outside.mkdir()
    main_tf, message = (
        text.replace("PREFIX", live.prefix).replace("OUTSIDE", str(outside))
        for text in (main_tf, message)
    )

    result = project.run(project.scenario("- apply:", main_tf=main_tf))

    assert result.code == 2
    assert re.match(r"my.yml:5, step 1 \(apply\): tf/main.tf:\d+: refused: ", result.err)
    assert message in result.err
    assert "terraform apply" not in project.everything_stored()


def test_harmless_devices_and_mounts_are_allowed(project, tmp_path):
    harmless = f"""
      devices {{ host_path = "/dev/null" }}
      volumes {{
        host_path      = "{tmp_path}"
        container_path = "/outside"
        read_only      = true
      }}
      volumes {{
        host_path      = abspath("${{path.module}}/data")
        container_path = "/data"
      }}"""
    steps = "- apply:\n- exec: {command: touch /data/new}\n- local: {files: {data/new: present}}"

    result = project.run(project.scenario(steps, main_tf=inside(harmless)))

    assert result.code == 0, result.err
    assert not (project.folder / "tf/data").exists()


def test_terraforms_complaint_is_at_the_users_own_line(project):
    main_tf = ONE_HOST + 'output "o" {\n  value = docker_container.web.nmae\n}\n'

    result = project.run(project.scenario("- apply:", main_tf=main_tf))

    assert result.code == 2
    assert "step 1 (apply): tf/main.tf:22: Unsupported attribute." in result.err


@pytest.mark.parametrize(
    ("header", "arguments", "tfvars", "place"),
    [
        ("vars: {size: two}\n", [], "", "tf/main.tf:1"),
        ("", ["--var", "size=two"], "", "tf/main.tf:1"),
        ("", [], '\nsize = "two"', "tf/terraform.tfvars:2"),
        ("", [], "size = = 2", "tf/terraform.tfvars:1"),
    ],
)
def test_a_wrong_value_is_the_users_mistake(project, header, arguments, tfvars, place):
    name = project.scenario("- plan:", main_tf='variable "size" { type = number }', header=header)
    project.write("tf/terraform.tfvars", tfvars)

    result = project.run(name, *arguments)

    assert result.code == 2
    assert f"(plan): {place}: Invalid" in result.err


def test_a_vault_opens_with_the_usual_variable(project):
    project.write("password", "open sesame")
    secret = project.write("group_vars/all.yml", "word: encrypted")
    vault = {"ANSIBLE_VAULT_PASSWORD_FILE": "password"}
    encrypt = [sys.executable, "-m", "ansible.cli.vault", "encrypt", secret]
    subprocess.run(
        encrypt,
        cwd=project.folder,
        env=os.environ | vault,
        check=True,
        input=b"",
        capture_output=True,
    )
    project.write(
        "site.yml", "- {hosts: all, gather_facts: false, tasks: [raw: 'touch /{{ word }}']}"
    )
    steps = "- apply:\n- playbook: {file: site.yml}\n- probe: {files: {/encrypted: present}}"

    assert project.run(project.scenario(steps), env=vault).code == 0
    assert "Check that ANSIBLE_VAULT_PASSWORD_FILE" in project.run("my.yml").err


def test_secrets_reach_no_log_record_or_report(project):
    main_tf = inside('env = ["TOKEN=${var.token}"]') + 'variable "token" { sensitive = true }\n'
    project.write("site.yml", "- {hosts: all, gather_facts: false, tasks: [raw: env; false]}")
    steps = """
        - apply:
        - playbook: {file: site.yml, expect: {fails: {matching: return code}}}
        - inspect: {fields: {Config.Env: {lacks: TOKEN}}}
    """
    scenario = project.scenario(steps, main_tf=main_tf)

    result = project.run(scenario, "--var", "token=hunter-two", env={"OTHER": "hunter-three"})

    assert result.code == 1
    assert "step 3" in result.err
    assert "(sensitive)" in result.err
    assert "hunter" not in f"{result} {project.everything_stored()}"


def test_an_upload_marked_sensitive_and_a_key_reach_no_log_record_or_report(project):
    uploads = """
      upload {
        file    = "/token"
        content = sensitive("hunter-${var.n}")
      }
      upload {
        file    = "/key"
        content = tls_private_key.key.private_key_openssh
      }"""
    more = (
        'variable "n" { default = 1 }\nresource "tls_private_key" "key" { algorithm = "ED25519" }'
    )
    steps = """
        - apply:
        - plan:
        - apply: {vars: {n: 2}}
        - probe: {files: {/token: {content: other}, /key: {content: other}}}
    """
    scenario = project.scenario(steps, main_tf=inside(uploads) + more)

    result = project.run(scenario, "--html", "page.html", "--junit", "junit.xml")

    reports = [(project.folder / name).read_text("utf-8") for name in ("page.html", "junit.xml")]
    assert (result.code, result.err.count('found     "(sensitive)"')) == (1, 2), result.err
    # How every key in OpenSSH's format begins.
    for secret in ("hunter", "b3BlbnNzaC1rZXk"):
        assert secret not in f"{result} {reports} {project.everything_stored()}"


def test_a_secret_is_masked_even_if_the_first_plan_fails(project):
    name = project.scenario("- plan:", main_tf='variable "token" { sensitive = true }')
    project.write("tf/terraform.tfvars", 'token = "hunter-two" oops')

    result = project.run(name)

    assert result.code == 2
    assert "(sensitive)" in project.everything_stored()
    assert "hunter" not in f"{result} {project.everything_stored()}"


def test_an_upgrade_goes_on_with_the_same_state_and_requires_can_skip(project):
    steps = """
        - apply: {id: old}
        - upgrade: {provider: docker@4.2.0}
        - apply:
            cases:
              - {when: {docker: "<4"}, expect: {summary: {add: 99}}}
              - {when: {docker: ">=4"}, expect: {summary: {add: 0}}}
        - inspect: {fields: {Id: {same_as: old}}}
    """
    scenario = project.scenario(steps, header='requires: {docker: "<4"}\n')

    both = project.run(scenario, "--provider", "docker@3.9.0", "--provider", "docker@4.2.0")
    skipped = project.run(scenario)

    assert (both.code, [run["status"] for run in both.document["runs"]]) == (
        0,
        ["passed", "skipped"],
    )
    assert "my requires docker <4" in both.err
    assert skipped.code == 3
