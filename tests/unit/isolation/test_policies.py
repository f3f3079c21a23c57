"""Configurations and playbooks that are refused from their source text, before any tool runs."""

import re

import pytest

from lab.core.errors import InputError
from tests.driver import ONE_HOST, prepared

PROVISIONER = 'resource "null_resource" "a" {\n  provisioner "local-exec" {}\n}'


@pytest.fixture(autouse=True)
def _work_in_the_project_folder(project, monkeypatch):
    monkeypatch.chdir(project.folder)


def refusal(name, allow=False):
    try:
        prepared(
            name, allow_unconfined=allow is True, allow=[allow] if isinstance(allow, str) else []
        )
    except InputError as error:
        return str(error)
    return None


@pytest.mark.parametrize(
    ("main_tf", "message"),
    [
        (PROVISIONER, "tf/main.tf:2: null_resource.a has a provisioner"),
        ('data "external" "a" {}', "data.external.a uses the provider hashicorp/external"),
        ('check "c" {\n  data "http" "a" {}\n}', "tf/main.tf:2: data.http.a uses the provider"),
        ('resource "null_resource" "a" { provider = google.x }', "the provider hashicorp/google"),
        ('data "terraform_remote_state" "a" {}', "reaches outside the run"),
        ('data "tls_certificate" "a" {}', "reaches outside the run"),
        (
            'terraform {\n  required_providers {\n    null = { source = "else/null" }\n  }\n}\n'
            'resource "null_resource" "a" {}',
            "uses the provider else/null",
        ),
    ],
)
def test_an_unconfinable_configuration_needs_allow_unconfined(project, main_tf, message):
    name = project.scenario("- apply:", main_tf=main_tf)

    assert message in refusal(name)
    assert "--allow-unconfined" in refusal(name)
    assert refusal(name, allow=True) is None


def test_unconfinable_code_in_a_module_or_an_edit_is_refused(project):
    project.write("shared/main.tf", PROVISIONER)
    called = project.scenario("- apply:", main_tf='module "m" { source = "../shared" }')
    assert "shared/main.tf:2: " in refusal(called)

    edit = """- edit: {add: 'data "external" "a" {}'}"""
    assert refusal(project.scenario(edit, main_tf="")).startswith("my.yml:5: tf/main.tf:1: ")


@pytest.mark.parametrize(
    ("main_tf", "message"),
    [
        ('import {\n  to = a.b\n  id = "x"\n}', "an import block would let the run manage"),
        ('module "m" { source = "./none" }', "there is no module in tf/none"),
        ('resource "docker_volume" "v" {}', "does not say which Docker provider"),
    ],
)
def test_some_configurations_are_refused_even_with_allow_unconfined(project, main_tf, message):
    assert message in refusal(project.scenario("- apply:", main_tf=main_tf), allow=True)


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("site.yml", "- hosts: localhost"),
        ("site.yml", "- {hosts: all, connection: local}"),
        ("more.yml", "- block: [{command: x, delegate_to: 127.0.0.1}]"),
        ("more.yml", "- local_action: command x"),
        ("roles/web/tasks/main.yml", "- ansible.builtin.fetch: {src: a, dest: b}"),
        ("roles/base/handlers/main.yml", "- {command: x, delegate_to: localhost}"),
        ("roles/web/templates/a.j2", "{{ lookup('ansible.builtin.pipe', 'date') }}"),
        ("more.yml", "- action: fetch src=a dest=b"),
        ("more.yml", "- action: {module: ansible.builtin.fetch, src: a, dest: b}"),
        ("secrets.yml", "key: \"{{ lookup(\n  'password', 'secrets/key') }}\""),
        ("group_vars/all.yml", "key: \"{{ lookup('password', 'secrets/key') }}\""),
    ],
)
def test_a_playbook_that_acts_on_this_machine_needs_allow_unconfined(project, file, text):
    play = "hosts: 'all:!localhost', vars_files: [secrets.yml], roles: [web]"
    project.write("site.yml", f"- {{{play}, tasks: [include_tasks: more.yml]}}")
    project.write("roles/web/meta/main.yml", "dependencies: [{role: base}]")
    name = project.scenario("- playbook: {file: site.yml}")
    assert refusal(name) is None

    project.write(file, text)

    assert refusal(name).startswith(f"my.yml:5: {file}:1: ")
    assert refusal(name, allow=True) is None
    assert refusal(name, allow="local-tasks") is None


@pytest.mark.parametrize("block", ['resource "random_id" "a" {}', 'data "cloudinit_config" "a" {}'])
def test_a_provider_that_touches_nothing_needs_no_permission(project, block):
    assert refusal(project.scenario("- apply:", main_tf=block)) is None


def test_all_refusals_come_at_once_and_each_names_its_own_permission(project):
    mount = 'volumes { host_path = "/srv" }'
    main_tf = ONE_HOST.replace("  lifecycle {", f"privileged = true\n{mount}\nlifecycle {{")
    project.write("tf/m/main.tf", PROVISIONER)
    more = 'data "http" "a" {}\nmodule "m" { source = "./m" }'
    name = project.scenario("- apply:", main_tf=main_tf + more)

    assert re.findall(r"pass --allow (\S+) or --allow (\S+)", refusal(name)) == [
        ("data.http.a", "hashicorp/http"),
        ("module.m.null_resource.a", "provisioners"),
        ("docker_container.web", "privileged"),
    ]
    assert "can write to /srv" in refusal(name)
    assert "provisioner" not in refusal(name, allow="module.m")
    assert "data.http" not in refusal(name, allow="hashicorp/http")
    assert 'Did you mean "provisioners"?' in refusal(name, allow="provisioner")
