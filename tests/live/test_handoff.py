"""Playbooks that take their inventory and variables from Terraform."""

import os
import re
from contextlib import closing
from types import SimpleNamespace

import pytest

from lab.scenario.loader import load
from lab.steps.base import as_typed
from tests.driver import REPOSITORY, leftovers
from tests.listener import Listener

# Terraform's own resources are enough for an inventory that leads to no host of the run.
FILES = """\
variable "text" {}

resource "local_file" "generated" {
  filename = "generated"
  content  = var.text
}

output "text" {
  value = var.text
}
"""


def write_the_manuals_example(project):
    page = (REPOSITORY / "docs" / "writing.md").read_text()
    for name, text in re.findall(r"(?ms)^`([\w./]+)`:\n\n```\w+\n(.*?)^```", page):
        project.write(name, text)


def extend(project, name, text):
    project.write(name, (project.folder / name).read_text() + text)


@pytest.mark.thorough
def test_the_manuals_example(project):
    write_the_manuals_example(project)

    result = project.run("handoff.yml")

    assert result.code == 0, result.err
    assert leftovers(result.run["id"]) == []


@pytest.mark.thorough
def test_outputs_variables_and_addresses_work_in_the_run_and_in_its_shell(project):
    write_the_manuals_example(project)
    extend(
        project,
        "infra/main.tf",
        """
resource "local_file" "variables" {
  filename = "my vars.yml"
  content  = yamlencode({ folder = "/etc" })
}
output "inventory" {
  value = { all = { hosts = { by-address = {
    ansible_host = docker_container.web.network_data[0].ip_address
    ansible_user = "ansible", ansible_ssh_private_key_file = "login.key"
  } } } }
}
output "secrets" {
  value     = ["made-up-walrus", "it's \\"real\\" $HOME 秘密"]
  sensitive = true
}
""",
    )
    project.write(
        "all.yml",
        """
        - hosts: all
          become: true
          gather_facts: false
          tasks: [copy: {dest: "{{ folder }}/secrets", content: "{{ both | join(' and ') }}"}]
        """,
    )
    file = project.write(
        "my.yml",
        """
        format: 1
        title: Mine
        terraform: infra
        vars: {user: ansible}
        made_up_secrets: [made-up-walrus]
        steps:
          - apply:
          - playbook:
              file: all.yml
              generated_var_files: my vars.yml
              output_vars: {both: secrets}
              check: true
              expect: {changed: {web: 1}}
          - playbook:
              file: all.yml
              generated_inventory: {output: inventory, format: json}
              generated_var_files: my vars.yml
              output_vars: {both: secrets}
              diff: true
              expect: {changed: {by-address: 1}, diff: {contains: $HOME 秘密}}
        """,
    )

    result = project.run("my.yml", "--keep")

    assert result.code == 0, result.err
    assert "+made-up-walrus and (sensitive)" in result.run["steps"][2]["diff"]
    tools = SimpleNamespace(tool=SimpleNamespace(pin=SimpleNamespace(name="terraform")))
    context = SimpleNamespace(workspace=SimpleNamespace(tools=tools))
    commands = map(as_typed, load(file).entries[2].step.shell_commands(context))
    script = " && ".join(["rm terraform-output", *commands])
    by_hand = project.lab("shell", "--workspace", "--", "sh", "-c", script)
    assert re.search(r"by-address.*ok=1.*changed=0", by_hand.out), by_hand.out + by_hand.err


@pytest.mark.thorough
def test_only_the_inventory_can_leave_a_play_without_hosts_and_an_ignored_error_is_no_failure(
    project,
):
    project.write(
        "site.yml",
        """
        - {hosts: target-node2, gather_facts: false, tasks: [debug: ]}
        - {hosts: renamed, gather_facts: false, tasks: [debug: ]}
        - {hosts: all, gather_facts: false, tasks: [{name: Try, fail: , ignore_errors: true}]}
        """,
    )
    project.write(
        "my.yml",
        """
        format: 1
        title: Mine
        terraform: lab:nodes
        steps:
          - apply:
          - playbook: {file: site.yml, hosts: target-node1, expect: {no_hosts_matched: renamed}}
          - playbook: {file: site.yml, hosts: target-node1, expect: {fails: {task: Try}}}
        """,
    )

    result = project.run("my.yml")

    assert result.code == 1, result.err
    assert result.run["steps"][1]["summary"].endswith('; the play for "renamed" had no host')
    assert "step 3 (playbook): target-node1" in result.err
    assert "the playbook ignored or rescued the failure" in result.err


@pytest.mark.thorough
def test_a_stopped_host_is_unreachable_and_that_is_a_finding(project):
    project.write(
        "my.yml",
        """
        format: 1
        title: Mine
        terraform: lab:handoff
        steps:
          - apply:
          - docker: {action: stop}
          - playbook: {file: "lab:app_conf.yml", generated_inventory: inventory.ini}
        """,
    )

    result = project.run("my.yml")

    assert result.code == 1, result.err
    assert "Connection refused" in result.err
    assert 'unreachable in task "' in result.err


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("name", "text", "error"),
    [
        ("hosts.ini", "web 127.0.0.1:22", "Expected key=value host variable assignment"),
        ("hosts.yml", "all: [web", "YAML parsing failed"),
    ],
)
def test_an_inventory_that_does_not_parse_is_reported_as_such(project, name, text, error):
    project.write(
        "my.yml",
        f"""
        format: 1
        title: Mine
        terraform: lab:handoff
        steps:
          - apply:
          - write: {{file: {name}, content: "{text}"}}
          - playbook: {{file: "lab:app_conf.yml", generated_inventory: {name}}}
        """,
    )

    result = project.run("my.yml")

    assert result.code == 1, result.err
    assert f"Ansible cannot parse the inventory: {error}" in " ".join(result.err.split())


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("text", "fields", "message"),
    [
        ("127.0.0.1:PORT", "generated_inventory: generated", "generated:1: refused: the host"),
        ("localhost:PORT", "generated_inventory: {output: text, format: raw}", "output:1: refused"),
        ("#!/bin/sh\\nssh -p PORT 127.0.0.1", "generated_inventory: generated", "script or plugin"),
        ("---\\nplugin: constructed", "generated_inventory: generated", "generated:2: refused"),
        ("a", "generated_inventory: ../../../../../my.yml", "outside the run's copy"),
        ("a", "generated_inventory: missing", 'has not written the file "missing"'),
    ],
)
def test_a_stranger_sees_no_connection_whatever_is_allowed(project, text, fields, message):
    with closing(Listener()) as stranger:
        header = f'vars: {{text: "{text.replace("PORT", str(stranger.port))}"}}\n'
        steps = f'- apply:\n- playbook: {{file: "lab:app_conf.yml", {fields}}}'

        result = project.run(
            project.scenario(steps, main_tf=FILES, header=header), "--allow-unconfined"
        )

    assert (result.code, stranger.connections) == (2, 0), result.err
    assert message in result.err


@pytest.mark.thorough
@pytest.mark.parametrize(
    "fields", ["generated_var_files: generated", "output_vars: {ansible_port: text}"]
)
def test_generated_variables_cannot_redirect_the_labs_inventory(project, fields):
    with closing(Listener()) as stranger:
        write_the_manuals_example(project)
        extend(project, "infra/main.tf", FILES)
        project.write(
            "my.yml",
            f"""
            format: 1
            title: Mine
            terraform: infra
            vars: {{text: "ansible_port: {stranger.port}"}}
            steps:
              - apply:
              - playbook: {{file: "lab:app_conf.yml", {fields}}}
            """,
        )

        result = project.run("my.yml")

    assert (result.code, stranger.connections) == (2, 0), result.err
    assert "refused: the variable ansible_port" in result.err


@pytest.mark.thorough
def test_a_check_of_the_plans_text_fails_if_the_value_is_there(project):
    steps = "- plan: {vars: {text: walrus}, expect: {text: {lacks: walrus}}}"

    result = project.run(project.scenario(steps, main_tf=FILES))

    assert result.code == 1
    assert 'the plan\n  expected  lacks "walrus"' in result.err


@pytest.mark.thorough
def test_a_strict_umask_does_not_save_the_readable_key(project):
    usual = os.umask(0o077)
    try:
        result = project.run("key-permissions", "--offline")
    finally:
        os.umask(usual)

    assert result.code == 0, result.err
