"""upgrade, bisect, atlas and the matrix, with real providers."""

import shutil
import subprocess

import pytest
from packaging.version import Version

from lab.core.stop import Stop
from lab.terraform.pins import DEFAULT_TOOL, Pin
from lab.toolchain.cache import Cache
from lab.toolchain.download import PLATFORM
from lab.toolchain.programs import Toolchain
from tests.driver import ONE_HOST, leftovers
from tests.real import files_of

TOP = ONE_HOST[: ONE_HOST.index('resource "docker_container"')]
LOCK = 'provider "registry.terraform.io/kreuzwerker/docker" {\n  version = "3.0.2"\n}\n'
NULL = 'resource "null_resource" "one" {}\n'


def container(name, body="", image="docker_image.node.image_id", ignored="network_mode, log_opts"):
    """Ignoring log_opts keeps the daemon's own settings out of the result."""
    return f"""
        resource "docker_container" "{name}" {{
          name  = "{name}"
          image = {image}
          {body}
          lifecycle {{ ignore_changes = [{ignored}] }}
        }}
    """


def findings(result):
    return {
        (f["address"].rpartition(".")[2], f["kind"], f["action"], *f["because"])
        for f in result.document["findings"]
    }


def program(pin):
    return Toolchain(Stop(), lambda _: None).program(pin).path


def test_each_kind_is_found_and_can_be_accepted(project, client):
    capability = "capabilities { add = [var.secret] }"
    restless = 'env = ["NOW=${timestamp()}"]\nwait_timeout = length(timestamp()) + 1'
    project.write(
        "tf/main.tf",
        TOP
        + 'variable "secret" { sensitive = true }'
        + container("calm")
        + container("capable", capability)
        + container("tagged", image="var.lab_node_image")
        + container("restless", restless)
        + container("both", capability, ignored="log_opts"),
    )
    project.write("tf/.terraform.lock.hcl", LOCK)
    project.write("tf/terraform.tfvars", 'secret = "NET_ADMIN"')
    project.write(
        "tf/lab-accepted.yml",
        "format: 1\nupgrade:\n"
        "- address: docker_container.both\n"
        "  kind: perpetual\n  action: replace\n  because: [capabilities]",
    )
    # From 26.1 on, Docker reads an unset mode back as "bridge", which already upset 3.0.2.
    is_old = Version(client.version()["Version"].partition("+")[0]) < Version("26.1")

    result = project.ask("upgrade", "tf", "--to", "docker@3.9.0", "--markdown", "summary.md")

    assert result.code == 1, result.err
    assert findings(result) == {
        ("capable", "perpetual", "replace", "capabilities"),
        ("both", "perpetual", "replace", "capabilities"),
        ("both", "on-upgrade" if is_old else "fixed", "replace", "network_mode"),
        ("tagged", "fixed", "replace", "image"),
        ("restless", "already", "replace", "env"),
        ("restless", "already", "update", "wait_timeout"),
    }
    first = result.document["findings"][0]
    assert (first["address"], first["only_when_created"]) == ("docker_container.capable", True)
    assert [f["address"] for f in result.document["findings"] if f["accepted"]] == [
        "docker_container.both"
    ]
    summary = (project.folder / "summary.md").read_text()
    assert summary.startswith("### ✗ docker 3.0.2 → docker 3.9.0: ")
    assert "NET_ADMIN" not in f"{result} {summary} {project.everything_stored()}"
    assert [leftovers(run_id) for run_id in project.run_ids] == [[], []]


def test_bisect_finds_where_an_attribute_was_removed(project):
    project.write("tf/main.tf", TOP + container("old", "links = []"))

    result = project.ask("bisect", "tf", "--good", "docker@2.23.1", "--bad", "docker@3.9.0")

    assert result.code == 0, result.err
    assert (result.document["last_good"][:2], result.document["first_bad"][:4]) == ("2.", "3.0.")
    assert "error: docker_container.old: tf/main.tf:17: Unsupported argument." in result.out


@pytest.mark.parametrize("target", ["terraform@1.15.5", "tofu"])
def test_the_tool_is_upgraded_the_same_way(project, target):
    project.write("tf/main.tf", ONE_HOST)
    # OpenTofu compares this overridden value with the one in a saved plan.
    overridden = {"TF_VAR_lab_node_image": "another"}

    result = project.ask(
        "upgrade", "tf", "--from", "terraform@1.5.7", "--to", target, env=overridden
    )

    assert (result.code, findings(result)) == (0, set()), result.err
    assert result.document["before"]["terraform"] == "1.5.7"
    assert next(iter(result.document["after"].items())) in [
        ("terraform", "1.15.5"),
        ("tofu", "1.11.5"),
    ]


@pytest.mark.parametrize("is_downloaded", [True, pytest.param(False, marks=pytest.mark.quick)])
def test_a_remote_module_is_confined_like_a_local_one(project, is_downloaded):
    module = project.write("module/main.tf", ONE_HOST.replace("lab_node_image", "image"))
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    remote = project.folder.parent / "remote"
    shutil.move(module.parent, remote)
    for arguments in (["init"], ["add", "."], ["commit", "-m", "The module"]):
        subprocess.run([*git, *arguments], cwd=remote, check=True, capture_output=True)
    call = f'module "app" {{\n  source = "git::file://{remote}"\n  image = var.lab_node_image\n}}'
    steps = "- apply:\n- probe: {hosts: web, files: {/etc/passwd: present}}"
    scenario = project.scenario(steps, main_tf=f'variable "lab_node_image" {{}}\n{call}')
    if is_downloaded:
        get = [program(DEFAULT_TOOL), "get"]
        subprocess.run(get, cwd=project.folder / "tf", check=True, capture_output=True)
        shutil.rmtree(remote)
    before = files_of(project.folder)

    result = project.run(scenario)

    assert result.code == 0, result.err
    assert files_of(project.folder) == before


def test_a_configuration_that_never_applied_is_no_pass(project):
    project.write("tf/main.tf", TOP + container("dead", 'command = ["/no/such/program"]'))

    result = project.ask(
        "upgrade", "tf", "--from", "docker@3.9.0", "--to", "docker@4.2.0", "--markdown", "s.md"
    )

    assert result.code == 3
    assert "does not apply before the upgrade" in result.document["error"]
    assert (
        "/no/such/program" in (project.folder / result.err.split("output: ")[1].strip()).read_text()
    )
    assert "could not be checked" in (project.folder / "s.md").read_text()


@pytest.fixture
def own_versions(tmp_path):
    """Options for a cache in which null 9.0.0 to 9.0.4 are the real provider, but 9.0.2 crashes.

    There is also a pre-release, 9.0.5-beta1.
    """
    real, cache = program(Pin("hashicorp/null", "3.3.0")), Cache(tmp_path / "cache", Stop())
    for patch in (*range(5), "5-beta1"):

        def fill(
            folder, script="echo 'panic: boom' >&2; exit 2" if patch == 2 else f"exec '{real}'"
        ):
            (folder / real.name).write_text(f"#!/bin/sh\n{script}\n")
            (folder / real.name).chmod(0o755)

        cache.get(f"programs/hashicorp/null/9.0.{patch}/{PLATFORM}", fill)
    return ("--offline", "--tool", str(program(DEFAULT_TOOL))), {"LAB_CACHE": str(cache.root)}


@pytest.mark.parametrize("entry", ["", 'null = { source = "hashicorp/null" }', 'null = "~> 9.0"'])
def test_a_pre_release_can_be_tested(project, own_versions, entry):
    options, env = own_versions
    project.write("tf/main.tf", f"terraform {{\nrequired_providers {{\n{entry}\n}}\n}}\n{NULL}")
    versions = ("--from", "null@9.0.1", "--to", "null@9.0.5-beta1")

    result = project.ask("upgrade", "tf", *versions, *options, env=env)

    assert (result.code, findings(result)) == (0, set()), result.out + result.err


def test_a_provider_that_crashes_is_an_error_with_its_log(project, own_versions):
    options, env = own_versions
    project.write("tf/main.tf", NULL)

    result = project.ask(
        "upgrade", "tf", "--from", "null@9.0.1", "--to", "null@9.0.2", *options, env=env
    )

    (finding,) = result.document["findings"]
    assert (result.code, finding["kind"]) == (1, "error")
    assert "Error" in (project.folder / finding["log"]).read_text()
    assert "from scratch with null@9.0.2: failed" in result.out


def test_two_lock_files_say_what_to_upgrade(project, own_versions):
    options, env = own_versions
    lock = LOCK.replace("kreuzwerker/docker", "hashicorp/null")
    project.write("tf/main.tf", NULL)
    project.write("old.hcl", lock.replace("3.0.2", "9.0.0"))
    project.write("tf/.terraform.lock.hcl", lock.replace("3.0.2", "9.0.4"))

    moved = project.ask("upgrade", "tf", "--from-lock", "old.hcl", *options, env=env)
    same = project.ask("upgrade", "tf", "--from-lock", "tf/.terraform.lock.hcl")

    assert (moved.code, same.code) == (0, 0), moved.err
    assert "null 9.0.0 → null 9.0.4: nothing changes" in moved.out
    assert "nothing was run" in same.out
    assert project.ask("upgrade", "tf", "--from-lock", "none.hcl").code == 2


GOES_BAD = """
- plan:
    cases:
      - {when: {"null": "<9.0.3"}, expect: {summary: {add: 1}}}
      - {when: {"null": ">=9.0.3"}, expect: {summary: {add: 2}}}
"""


@pytest.mark.quick
def test_bisect_steps_over_a_version_that_cannot_run(project, own_versions):
    options, env = own_versions
    scenario = project.scenario(GOES_BAD, main_tf=NULL)

    result = project.ask(
        "bisect", scenario, "--good", "null@9.0.0", "--bad", "null@9.0.4", *options, env=env
    )

    assert (result.code, result.document["last_good"], result.document["first_bad"]) == (
        0,
        "9.0.1",
        "9.0.3",
    )
    assert "null 9.0.2: skipped" in result.out
    assert "could not run: 9.0.2" in result.document["warnings"][0]


def test_a_range_makes_a_grid(project, own_versions):
    options, env = own_versions
    scenario = project.scenario(GOES_BAD, main_tf=NULL)

    result = project.run(
        scenario, "--provider", "null@9.0.1..9.0.3", *options, "--junit", "j.xml", env=env
    )

    assert result.code == 3
    assert result.document["grid"] == {
        f"terraform@1.15.5 null@9.0.{patch}": {"my": status}
        for patch, status in ((1, "passed"), (2, "error"), (3, "failed"))
    }
    assert "terraform@1.15.5 null@9.0.3  ✗ failed" in result.out
    assert 'name="my (terraform 1.15.5, null 9.0.3)"' in (project.folder / "j.xml").read_text()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["upgrade", "tf"], "say what to upgrade to"),
        (["upgrade", "tf", "--to", "docker@4.2.0"], "Pass --from docker@VERSION."),
        (["upgrade", "tf", "--from", "docker@3.9.0", "--to", "docker@3.99.0"], "The nearest are"),
        (["upgrade", "tf", "--from", "aws@4.1.0", "--to", "aws@4.2.0"], 'uses the provider "aws"'),
        (["upgrade", "none", "--to", "docker@4.2.0"], "there is no folder none"),
        (
            ["bisect", "tf", "--good", "docker@4.2.0", "--bad", "docker@3.9.0"],
            "must be older than the --bad version",
        ),
        (["atlas", "docker_contaner"], 'Did you mean "docker_container"?'),
        (["atlas", "google_compute_instance"], "that the lab can confine"),
    ],
)
def test_bad_input(project, arguments, message):
    project.write("tf/main.tf", ONE_HOST)

    result = project.ask(*arguments)

    assert result.code == 2
    assert message in result.document["error"]


@pytest.mark.thorough
def test_the_atlas_tells_replacements_from_updates_that_arrive_and_those_that_do_not(project):
    result = project.ask("atlas", "docker_container")

    assert result.code == 0, result.err
    verdicts = result.document["versions"]["4.2.0"]
    known = {
        "replace": ["env", "image", "upload", "upload.content", "ports.internal", "privileged"],
        "update": ["restart", "memory", "cpu_shares", "max_retry_count", "destroy_grace_seconds"],
        "silent": ["healthcheck", "healthcheck.test", "init"],
    }
    assert {name: verdicts[name] for names in known.values() for name in names} == {
        name: verdict for verdict, names in known.items() for name in names
    }
    unknown = {name for name, verdict in verdicts.items() if verdict == "unknown"}
    assert len(unknown) <= 0.05 * len(verdicts)
    assert unknown <= result.document["reasons"]["4.2.0"].keys()
    assert leftovers(*project.run_ids) == []


@pytest.mark.parametrize(
    ("resource", "attribute"), [("tls_private_key", "algorithm"), ("local_file", "filename")]
)
@pytest.mark.quick
def test_the_atlas_finds_its_own_way_into_other_providers(project, resource, attribute):
    result = project.ask("atlas", resource)

    assert result.code == 0, result.err
    assert [verdicts[attribute] for verdicts in result.document["versions"].values()] == ["replace"]


@pytest.mark.thorough
def test_the_atlas_shows_user_data_changing(project):
    result = project.ask("atlas", "aws_instance", "--provider", "aws@4.1..4.2", "--differences")

    assert result.code == 0, result.err
    rows = [line.split() for line in result.out.splitlines()]
    assert ["user_data", "replace", "update"] in rows
    assert result.document["versions"]["4.1.0"]["ami"] == "replace"
    assert "ami" not in [row[0] for row in rows if row]
