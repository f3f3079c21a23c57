"""Each command under test, with the verdict that it has when nothing goes wrong."""

import secrets
from contextlib import contextmanager
from dataclasses import dataclass

from lab.drivers.docker.engine import Engine
from tests.driver import ONE_HOST
from tests.real import RealTerraform

# The sleeps leave time to kill a host during a step.
STEPS = """\
  - apply: {id: first}
  - playbook: {file: "lab:app_conf.yml", expect: {changed: 1}}
  - exec: {command: sleep 0.3; touch /mine}
  - probe: {files: {/etc/app.conf: present}, commands: {sleep 1: {}}}
  - plan: {expect: {summary: {add: 0, change: 0, destroy: 0}}}
  - edit: {block: docker_container.targets, add: 'env = ["A=b"]'}
  - apply: {expect: {resources: {docker_container.targets: {action: replace, because: [env]}}}}
  - inspect: {fields: {Id: {differs_from: first}, State.Running: true}}
  - state: {resources: {docker_container.targets: present}}
  - probe: {files: {/etc/app.conf: absent}, commands: {sleep 1: {}}}
"""
TRUE = f"format: 1\ntitle: T\nterraform: lab:nodes\nvars: {{nodes: [web]}}\nsteps:\n{STEPS}"
# A dead host would seem to confirm this false claim.
FALSE = TRUE.replace("/etc/app.conf: present", "/etc/app.conf: absent")
UNTIL_PROVIDER_3 = """
- apply:
- state: {resources: {docker_container.web: {attributes: {ip_address: {absent: false}}}}}
"""


@dataclass(frozen=True)
class Command:
    words: str
    verdict: int
    # About how long it takes. The moment of a fault is drawn from this span.
    seconds: float
    uses_docker: bool = True


COMMANDS = {
    "run": Command("run true.yml --html page.html", 0, 20),
    "run a false claim": Command("run false.yml", 1, 12),
    "run several": Command("run true.yml false.yml --jobs 2 --junit junit.xml", 1, 24),
    "run on aws": Command("run aws-tag-drift", 0, 24, uses_docker=False),
    "workshop": Command("workshop true.yml", 0, 24),
    "upgrade": Command("upgrade tf --from docker@3.9.0 --to docker@4.2.0", 0, 12),
    "bisect": Command("bisect old.yml --good docker@2.23.1 --bad docker@3.0.2", 0, 8),
    "atlas": Command("atlas docker_volume", 0, 5),
    "atlas of containers": Command("atlas docker_container", 0, 30),
    "forecast": Command("forecast real --playbook site.yml --inventory hosts --save saved", 1, 20),
    "clean": Command("clean", 0, 2),
    "fetch": Command("fetch upload", 0, 2),
    "doctor": Command("doctor", 0, 1, uses_docker=False),
    "new": Command("new mine", 0, 1, uses_docker=False),
    "list": Command("list", 0, 0.3, uses_docker=False),
    "shell": Command("shell -- sleep 1", 0, 2, uses_docker=False),
}


@contextmanager
def prepared(name, project, client, image):
    project.write("true.yml", TRUE)
    project.write("false.yml", FALSE)
    project.scenario("- apply:", name="one.yml")
    project.scenario(UNTIL_PROVIDER_3, name="old.yml")
    if name in ("clean", "shell"):
        assert project.lab("run", "one.yml", "--keep").code == 0
    if name != "forecast":
        yield
        return
    with _real_host(project, client, image):
        yield


@contextmanager
def _real_host(project, client, image):
    """A user's own container, with a file that the next apply will erase. It must be unharmed."""
    prefix = f"real-{secrets.token_hex(3)}"
    label = f'labels {{\nlabel = "lifecycle-lab.run"\nvalue = "{prefix}"\n}}'
    main_tf = ONE_HOST.replace('name  = "web"', f'name = "{prefix}"\n{label}')
    project.write("real/main.tf", main_tf)
    project.write("real/terraform.tfvars", f'lab_node_image = "{image}"')
    project.write("hosts", prefix)
    project.write("site.yml", "- {hosts: all, gather_facts: false, tasks: [raw: touch /other]}")
    terraform = RealTerraform(project.folder / "real")
    try:
        terraform("init")
        terraform("apply", "-auto-approve")
        (host := client.containers.get(prefix)).exec_run("touch /mine")
        project.write("real/main.tf", main_tf.replace("lifecycle {", 'env = ["A=b"]\nlifecycle {'))
        state = (project.folder / "real/terraform.tfstate").read_bytes()
        yield
        assert host.exec_run("test -e /mine -a ! -e /other").exit_code == 0
        assert (project.folder / "real/terraform.tfstate").read_bytes() == state
    finally:
        Engine().remove_run(prefix)
