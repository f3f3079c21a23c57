"""`lab restore` runs the recorded playbook over SSH, with an inventory that the apply rewrites."""

import pytest

from tests.live.forecast.stack import container
from tests.live.restore.commands import QUICK_STOP, restore, save_and_apply

SSH_HOST = """
ports {
  internal = 22
  ip       = "127.0.0.1"
}
upload {
  file    = "/home/ansible/.ssh/authorized_keys"
  content = tls_private_key.key.public_key_openssh
}
"""
MARKER = """
dynamic "upload" {
  for_each = var.rev == 1 ? [] : [1]
  content {
    file    = "/etc/init_marker"
    content = "init_version=v1\\n"
  }
}
"""
INVENTORY = """
resource "tls_private_key" "key" { algorithm = "ED25519" }
resource "local_sensitive_file" "key" {
  filename        = "id_ed25519"
  content         = tls_private_key.key.private_key_openssh
  file_permission = "0600"
}
resource "local_file" "inventory" {
  filename        = "inventory.ini"
  file_permission = "0644"
  content         = <<-INI
    app ansible_host=127.0.0.1 ansible_port=${docker_container.app.ports[0].external}
    other ansible_host=127.0.0.1 ansible_port=${docker_container.other.ports[0].external}
    [all:vars]
    ansible_user=ansible
    ansible_ssh_private_key_file={{ inventory_dir | replace('%', '%%') }}/id_ed25519
    ansible_ssh_common_args=-o UserKnownHostsFile=/dev/null
  INI
}
"""
PLAYBOOK = """
- hosts: all
  become: true
  gather_facts: false
  tasks:
    - name: Write app.conf
      ansible.builtin.copy: {dest: /etc/app.conf, content: "tier={{ tier | default('web') }}\\n"}
      notify: Reload
    - name: Write motd
      ansible.builtin.copy: {dest: /etc/motd, content: "managed\\n"}
  handlers:
    - name: Reload
      ansible.builtin.shell: echo reloaded > /dev/shm/handler
"""
PLAYED = ("--inventory", "tf/inventory.ini", "--playbook", "site.yml")
TRUSTING = {"ANSIBLE_HOST_KEY_CHECKING": "false"}


def lone_host(label, more=""):
    body = f'{more}hostname = "{label}"' + SSH_HOST
    inventory = INVENTORY.replace("docker_container.app", f"docker_container.{label}")
    lines = (line for line in inventory.splitlines() if "docker_container.other" not in line)
    return container(label, body, image='"@NODE@"') + "\n".join(lines)


@pytest.fixture
def configured(stack):
    app = container(body='hostname = "app"' + SSH_HOST + MARKER, image='"@NODE@"', env="[]")
    other = container("other", 'hostname = "other"' + SSH_HOST, image='"@NODE@"', env="[]")
    stack.create(app + other + INVENTORY)
    stack.terraform.environment |= TRUSTING
    stack.terraform.playbook(stack.write("site.yml", PLAYBOOK))
    stack.sh("rm /dev/shm/handler")
    stack.sh("rm /etc/app.conf", "other")
    return stack


@pytest.mark.thorough
def test_the_playbook_and_its_handlers_run_first_and_only_on_the_replaced_host(configured):
    stack = configured
    stack.sh("echo by hand >> /etc/motd")
    save_and_apply(stack, *PLAYED, "-e", "tier=web")

    without_variable = restore(stack)
    assert without_variable.code == 2
    assert "-e tier=VALUE" in without_variable.screen

    checking = restore(stack, "-e", "tier=web", env={"ANSIBLE_HOST_KEY_CHECKING": "true"})
    assert checking.code == 1
    assert "ssh-keygen -R '[127.0.0.1]:" in checking.screen
    assert stack.read("/etc/app.conf") is None

    restored = restore(stack, "-e", "tier=web", env=TRUSTING)
    assert restored.code == 0
    assert restored.host["changed_tasks"] == ["Write app.conf", "Write motd", "Reload"]
    assert stack.read("/etc/app.conf") == "tier=web\n"
    assert stack.read("/etc/init_marker") == "init_version=v1\n"
    assert stack.read("/dev/shm/handler") == "reloaded\n"
    assert stack.read("/etc/motd") == "managed\nby hand\n"
    assert stack.read("/etc/app.conf", "other") is None

    assert restore(stack, "-e", "tier=web", env=TRUSTING).code == 0
    assert stack.read("/etc/motd") == "managed\nby hand\n"


@pytest.mark.thorough
def test_a_host_without_saved_files_is_configured_but_not_through_a_stale_inventory(configured):
    stack = configured
    save_and_apply(stack, *PLAYED)
    current = (stack.folder / "tf/inventory.ini").read_text().splitlines()
    leading_to_other = current[1].replace("other", "app")
    stack.write("tf/stale.ini", "\n".join([leading_to_other, *current[2:]]))

    stale = restore(stack, "--inventory", "tf/stale.ini", env=TRUSTING)
    assert stale.code == 1
    assert "Update the inventory" in stale.screen
    assert stack.read("/etc/app.conf", "other") is None

    assert restore(stack, env=TRUSTING).code == 0
    assert stack.read("/etc/app.conf") == "tier=web\n"


@pytest.mark.thorough
def test_a_template_keeps_its_new_version_on_a_host_that_the_plan_does_not_name(stack):
    stack.create(lone_host("old"))
    stack.terraform.environment |= TRUSTING
    stack.write("name.conf.j2", "name={{ ansible_facts.hostname }}\n")
    task = "ansible.builtin.template: {src: name.conf.j2, dest: /etc/name.conf}"
    playbook = stack.write("site.yml", f"- hosts: all\n  become: true\n  tasks:\n    - {task}\n")
    stack.terraform.playbook(playbook)
    stack.sh("echo data > /data", "old")
    stack.configure(lone_host("app"))
    save_and_apply(stack, *PLAYED)

    intended = restore(stack, "--into", stack.name("app"), "--dry-run", env=TRUSTING)
    restored = restore(stack, "--into", stack.name("app"), env=TRUSTING)

    advice = {path["path"]: path["advice"] for path in intended.host["paths"]}
    assert "both are kept" in advice["/etc/name.conf"]
    assert advice["/data"] is None
    assert restored.code == 0
    assert (stack.read("/etc/name.conf"), stack.read("/data")) == ("name=app\n", "data\n")
    assert restored.outcomes["/etc/name.conf"] == "kept-both"


@pytest.mark.thorough
@pytest.mark.parametrize("is_started_again", [False, True])
def test_a_restart_that_ends_the_program_of_the_playbook_fails(stack, is_started_again):
    start_up = "[ -e /worker ] && setsid -f /worker 86400; " if is_started_again else ""
    command = f'command = ["sh", "-c", "{start_up}exec /usr/sbin/sshd -D"]\n'
    stack.create(lone_host("app", command + QUICK_STOP))
    stack.terraform.environment |= TRUSTING
    task = "ansible.builtin.shell: cp /bin/sleep /worker && setsid -f /worker 86400 >/dev/null 2>&1"
    stack.write("site.yml", f"- hosts: all\n  become: true\n  tasks:\n    - {task}\n")
    stack.sh("python3 -c \"import sqlite3; sqlite3.connect('/a.db').execute('create table a(b)')\"")
    save_and_apply(stack, *PLAYED)

    restored = restore(stack, env=TRUSTING)

    assert restored.outcomes["/a.db"] == "back"
    assert restored.code == (0 if is_started_again else 1)
    assert ("is no longer running: worker" in restored.screen) != is_started_again
