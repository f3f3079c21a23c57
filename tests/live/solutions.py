"""Right and wrong solutions of the courses' exercises."""

from lab import bundled

MAIN = (bundled.CONFIGURATIONS / "nodes/main.tf").read_text()
APP_CONF = (bundled.PLAYBOOKS / "app_conf.yml").read_text()
TWO_WAYS = (bundled.PLAYBOOKS / "two_ways.yml").read_text()
APPEND = "ansible.builtin.shell: echo workers=4 >> /etc/appended.conf"
MARKER_TASK = "    - copy: {dest: /etc/init_marker, content: init_version=v1}\n"
VOLUME = 'resource "docker_volume" "data" { name = "data" }\n'


def with_block(block):
    return MAIN.replace("  lifecycle {", f"{block}\n  lifecycle {{")


IGNORED_UPLOAD = with_block('upload {\nfile = "/etc/init_marker"\ncontent = "x"\n}').replace(
    "log_opts]", "log_opts, upload]"
)
PROVISIONER = """
resource "terraform_data" "marker" {
  connection {
    host        = "127.0.0.1"
    port        = docker_container.targets["web"].ports[0].external
    user        = "ansible"
    private_key = tls_private_key.generated.private_key_openssh
  }
  provisioner "remote-exec" {
    inline = ["echo init_version=v1 | sudo tee /etc/init_marker"]
  }
}
"""

HANDOFF = (bundled.CONFIGURATIONS / "handoff/main.tf").read_text()
GREETING = (bundled.PLAYBOOKS / "greeting.yml").read_text()
DB_PASSWORD = (bundled.PLAYBOOKS / "db_password.yml").read_text()
HOST_LINE = (
    "${name} ansible_host=127.0.0.1 ansible_port=${node.ports[0].external} "
    "ansible_user=ansible ansible_ssh_private_key_file=id_ed25519"
)
EPHEMERAL = 'variable "db_password" {\n default = "made-up-otter-58"\n ephemeral = true\n}\n'
PASSWORD_FILE = """
resource "local_sensitive_file" "ansible_vars" {
  filename = "secrets.json"
  content  = sensitive("made-up-otter-58")
}
"""


def with_inventory(hosts):
    start = MAIN.index("    [target_nodes]")
    loop = f"%{{for name, node in {hosts}~}}\n{HOST_LINE}\n%{{endfor~}}"
    return f"{MAIN[:start]}[target_nodes]\n{loop}\nINI\n}}\n"


def greeting_after(*tasks):
    first = "".join(f"    - {task}\n" for task in tasks)
    return GREETING.replace("  tasks:\n", f"  gather_facts: false\n  tasks:\n{first}")


def moved(*keys):
    block = "moved {{\n  from = docker_container.shop[{}]\n  to   = docker_container.shop[{}]\n}}\n"
    return "".join(block.format(index, f'"{key}"') for index, key in enumerate(keys))


# Each exercise's wrong solution with the check that it fails, and two right ones.
SOLUTIONS = {
    "deliver-marker": (
        ({"main.tf": IGNORED_UPLOAD}, "web: /etc/init_marker"),
        {"main.tf": MAIN, "app_conf.yml": APP_CONF + MARKER_TASK},
        {"main.tf": MAIN + PROVISIONER, "app_conf.yml": APP_CONF},
    ),
    "keep-orders": (
        ({"main.tf": with_block('volumes { container_path = "/srv" }')}, "web: /srv/orders"),
        {
            "main.tf": VOLUME
            + with_block(
                'volumes {\nvolume_name = docker_volume.data.name\ncontainer_path = "/srv"\n}'
            )
        },
        {"main.tf": with_block('mounts {\ntype = "volume"\nsource = "orders"\ntarget = "/srv"\n}')},
    ),
    "run-twice": (
        (
            {"two_ways.yml": TWO_WAYS.replace(APPEND, f"{APPEND}\n      changed_when: false")},
            "grep -cx workers=4 /etc/appended.conf",
        ),
        {"two_ways.yml": TWO_WAYS.replace(APPEND, f"{APPEND} creates=/etc/appended.conf")},
        {
            "two_ways.yml": TWO_WAYS.replace(
                APPEND, "copy: dest=/etc/appended.conf content=workers=4"
            )
        },
    ),
    "write-inventory": (
        (
            {
                "main.tf": with_inventory(
                    '{ for n in ["web1", "web2"] : n => docker_container.targets[n] }'
                )
            },
            "web3: /etc/app.conf",
        ),
        {"main.tf": with_inventory("docker_container.targets")},
        {"main.tf": MAIN},
    ),
    "slow-boot": (
        ({"greeting.yml": greeting_after("pause: {seconds: 2}", "setup:")}, "web1"),
        {"greeting.yml": greeting_after("wait_for_connection:", "setup:")},
        {
            "greeting.yml": "- {hosts: all, gather_facts: false, tasks: [wait_for_connection: ]}\n"
            + GREETING
        },
    ),
    "hide-password": (
        (
            {
                "main.tf": HANDOFF + PASSWORD_FILE,
                "db_password.yml": DB_PASSWORD + "      no_log: true\n",
            },
            "state",
        ),
        {"main.tf": HANDOFF, "db_password.yml": DB_PASSWORD + "      no_log: true\n"},
        {"main.tf": HANDOFF + EPHEMERAL, "db_password.yml": DB_PASSWORD + "      diff: false\n"},
    ),
}
