"""A mistake in a hand-off field is reported with its file, its line and the fix."""

import pytest

from lab.core.errors import InputError
from lab.core.secrets import MASK, Secrets
from tests.driver import prepared

TOP = """\
format: 1
title: T
terraform: lab:handoff
steps:
  - playbook:
      file: lab:app_conf.yml
"""


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ("generated_inventory: /etc/hosts", "7: this must be a path relative to the root module"),
        ("generated_inventory: [a]", '7: "generated_inventory" must be a map'),
        ("generated_inventory: {}", "7: give either file or output"),
        ("generated_inventory: {ouput: a}", '7: unknown key "ouput". Did you mean "output"?'),
        ("generated_inventory: {file: a, format: raw}", '7: "format" goes only with output'),
        ('generated_inventory: {output: "*", format: raw}', "7: Terraform prints only one output"),
        ("generated_inventory: {output: web}", '5: the root module has no output "web". Did you'),
        ("generated_inventory: a\n      inventory_from: b", "8: give generated_inventory or inv"),
        ("generated_var_files: [/a]", "7: this must be a path relative to the root module"),
        ("output_vars: {a-b: web1}", '7: "a-b" is not a name for a variable'),
        ("output_vars: {a: web}", '5: the root module has no output "web"'),
        ("output_vars: [web1]", '7: "output_vars" must be a map'),
        ("wait_for_ssh: 0", '7: "wait_for_ssh" must be true or false'),
        ("expect: {unreachable: {web1: }}", "7: unreachable must be a list of hosts, or a map"),
        ("expect: {no_hosts_matched: false}", "7: no_hosts_matched must be true, or"),
        ("expect: {exit_code: ok}", '7: "exit_code" must be a whole number'),
        ("expect: {fails: {}}", "7: this checks nothing. Give one of: task, matching"),
        ("expect: {fails: true}", "7: fails must be a map, like {task:"),
        ("inventory: [a]", "7: this must be the path of a file or folder. If Terraform writes"),
        ("expect: {output: {}}", "7: this checks nothing. Give one of: contains"),
        ("expect: {diff: {lacks: a}}", "5: Ansible shows no diff in this step. Add check: true or"),
        ("diff: true\nmade_up_secrets: [1234]", '8: "made_up_secrets" must be text'),
    ],
)
def test_a_mistake(project, fields, message):
    with pytest.raises(InputError) as raised:
        prepared(project.write("my.yml", f"{TOP}      {fields}\n"))

    assert f"my.yml:{message}" in str(raised.value)


def test_only_the_made_up_secret_is_shown():
    secrets = Secrets()
    secrets.add(["walrus", "swordfish"])
    secrets.declare_made_up(["walrus"])
    secrets.add(["walrus", "walrus-and-more"])
    secrets.add_transient(["walrus"])

    assert secrets.hide("walrus swordfish walrus-and-more") == f"walrus {MASK} {MASK}"
