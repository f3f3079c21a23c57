"""The commands of the manual, taken from its pages and typed into a shell."""

import os
import re
import secrets
import shlex
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest
import typer

from lab.cli import app
from lab.drivers.docker.engine import Engine
from tests.driver import ONE_HOST, REPOSITORY
from tests.real import RealTerraform

# Setting up has tests of its own, and make is what runs this one.
NOT_TYPED = re.compile(r"make |uv |export |git |docker build|pytest .* -n ")
# These take minutes.
LONG = re.compile(r"lab (upgrade|bisect|atlas|workshop|run .*--(all|tool))")

PAGES = ["README.md", *(f"docs/{name}.md" for name in ("workshop", "upgrades", "atlas", "pytest"))]
EXPECTS_A_REPLACEMENT = """\
format: 1
title: New user_data replaces the instance
terraform: lab:instance
steps:
  - apply:
  - edit: {block: aws_instance.web, add: user_data = "echo hello"}
  - plan: {expect: {resources: {aws_instance.web: {action: replace}}}}
"""


def commands(page):
    """Each block's lines, without their comments."""
    blocks = re.findall(r"(?s)```sh\n(.*?)```", (REPOSITORY / page).read_text("utf-8"))
    lines = [[re.sub(r" +#.*", "", line) for line in block.splitlines()] for block in blocks]
    return [[line for line in block if not NOT_TYPED.match(line)] for block in lines]


def lines_of(page):
    return [line for block in commands(page) for line in block]


LONG_COMMANDS = sorted({line for page in PAGES for line in lines_of(page) if LONG.match(line)})


@pytest.fixture
def shell(project, image):
    """In a copy of the checkout, with a person's own Terraform, and `infra` applied."""
    for name in ("terraform", "playbooks"):
        shutil.copytree(REPOSITORY / name, project.folder / name)
    prefix = f"manual-{secrets.token_hex(3)}"
    # The label lets the test remove the container. In a run's copy, it gets the run's own id.
    own = f'name = "{prefix}"\nlabels {{\nlabel = "lifecycle-lab.run"\nvalue = var.lab_run_id\n}}'
    code = ONE_HOST.replace('name  = "web"', own) + 'variable "lab_run_id" {}\n'
    project.write("infra/main.tf", code)
    project.write("scenarios/one.yml", "{format: 1, title: T, terraform: ../tf, steps: [plan: ]}")
    project.scenario("- plan:")
    terraform = RealTerraform(project.folder / "infra")
    programs = [terraform.program.parent, Path(sys.executable).parent, os.environ["PATH"]]
    terraform.environment |= {
        "PATH": os.pathsep.join(map(str, programs)),
        "TF_VAR_lab_run_id": prefix,
        "TF_VAR_lab_node_image": image,
        "ANSIBLE_SSH_ARGS": "-o ControlMaster=no",
        "ANSIBLE_SSH_RETRIES": "5",
        "ANSIBLE_PIPELINING": "1",
    }

    def typed(line, folder="."):
        done = subprocess.run(
            line,
            shell=True,
            cwd=project.folder / folder,
            env=terraform.environment,
            input="yes\n" if line.startswith("terraform") else "",
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        return done.returncode, done.stdout

    typed.terraform, typed.prefix = terraform, prefix
    yield typed
    Engine().remove_run(prefix)


@pytest.mark.parametrize("page", [p for p in PAGES if any(not LONG.match(c) for c in lines_of(p))])
def test_every_short_command_of_a_page_works(shell, page):
    shell.terraform("init")
    shell.terraform("apply", "-auto-approve")

    for line in lines_of(page):
        if not LONG.match(line):
            code, output = shell(line)
            assert code == 0, f"{line}\n{output}"


def test_the_long_commands_have_valid_options():
    """Running them is left to the thorough suite, so CI at least parses them."""
    group = typer.main.get_command(app)

    assert len(LONG_COMMANDS) > 10
    for line in LONG_COMMANDS:
        _, name, *arguments = shlex.split(line)
        assert group.commands[name].make_context(name, arguments).params


@pytest.mark.thorough
@pytest.mark.parametrize("line", LONG_COMMANDS)
def test_a_long_command_runs_to_its_end(shell, project, line):
    if "--offline" in line:
        assert shell("lab fetch")[0] == 0
    if line.startswith("lab upgrade"):
        shell.terraform("init")
    if line.startswith("lab bisect infra"):
        # Provider 3 removed this attribute.
        project.write("infra/outputs.tf", 'output "ip" { value = docker_container.web.ip_address }')
    # This scenario expects the replacement that provider 4.2.0 turned into an update.
    project.write("user-data.yml", EXPECTS_A_REPLACEMENT)

    code, output = shell(line)

    assert code == 0, output


def test_the_japanese_readme_has_no_command_that_the_english_pages_lack():
    def verbs_and_options(*pages):
        lines = (line for page in pages for block in commands(page) for line in block)
        return {
            (line.split()[1], word) for line in lines for word in ["", *re.findall(r"--\S+", line)]
        }

    assert verbs_and_options("README.ja.md") <= verbs_and_options("README.md", "docs/workshop.md")


@pytest.mark.thorough
def test_the_experiment_by_hand_bears_out_the_forecast(shell, project):
    (cd, *first), second = commands("docs/by-hand.md")
    forecast, rehearsal, with_plan = commands("docs/forecast.md")
    (rescue,) = commands("docs/restore.md")
    block = re.search(r"(?s)```hcl\n(.*?)```", (REPOSITORY / "docs/by-hand.md").read_text())[1]
    main_tf = project.folder / (folder := cd.removeprefix("cd ")) / "main.tf"

    def typed(lines, *codes):
        results = [shell(line, folder) for line in lines]
        assert [code for code, _ in results] == list(codes), results
        return "".join(output for _, output in results)

    assert "No changes" in typed(first, 0, 0, 0, 0, 0)
    main_tf.write_text(main_tf.read_text().replace("  lifecycle {", f"{block}\n  lifecycle {{"))
    sample = re.search(
        r"(?s)```\n(docker_container.*?)```", (REPOSITORY / "docs/forecast.md").read_text()
    )[1]
    task = re.search(r"(?s)```yaml\n(.*?)```", (REPOSITORY / "docs/by-hand.md").read_text())[1]
    printed = typed(forecast, 1)
    assert sample in printed
    assert textwrap.indent(task, "    ") in printed
    typed([*with_plan, rescue[0]], 0, 1, 1, 1)
    told = typed(rehearsal, 0, 0, 2)
    assert all(
        words in told
        for words in ("restored", "4 to add, 0 to change, 4 to destroy", "No such file")
    )
    assert "cannot access '/etc/app.conf'" in typed(second[:2], 0, 2)
    assert typed([rescue[2], second[1]], 0, 0).count("1 path: 1 back") == 3
    typed(second[2:], 0)
