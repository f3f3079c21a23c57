"""The forecast step, on a tiny image that the forecast reads far sooner than the node image."""

import re
import secrets
import signal
from contextlib import closing

import docker
import pytest

from tests.driver import leftovers, wait_until
from tests.live.forecast.stack import import_busybox
from tests.terminal import Terminal

MAIN_TF = """
terraform {
  required_providers {
    docker = { source = "kreuzwerker/docker" }
  }
}

resource "docker_container" "web" {
  name  = "web"
  image = "IMAGE"

  lifecycle {
    ignore_changes = [network_mode, log_opts]
  }
}
"""


@pytest.fixture(scope="module")
def main_tf():
    name = f"step-{secrets.token_hex(4)}-busybox"
    with closing(docker.from_env()) as client:
        yield MAIN_TF.replace("IMAGE", import_busybox(client, name))
        client.api.remove_image(name)


def write_playbook(project, command):
    # The image has no Python, so the task is a raw command.
    project.write("site.yml", f"- hosts: app\n  gather_facts: false\n  tasks: [raw: {command}]")


def test_a_learner_types_the_forecast_and_predicts_it_and_a_wrong_fate_fails(project, main_tf):
    write_playbook(project, "echo a > /etc/app.conf")
    steps = """
        - apply:
        - exec: {command: echo a > /etc/app.conf; echo b > /etc/by-hand}
        - forecast:
            replace: docker_container.web
            playbook: site.yml
            files: {/etc/app.conf: restored, /etc/by-hand: lost, /etc/passwd: not-listed}
            predict: /etc/by-hand
        - forecast: {files: {/etc/by-hand: lost}}
    """
    scenario = project.scenario(steps, main_tf=main_tf, header="groups: {app: [web]}\n")
    assert project.lab("fetch", scenario, "--tool", "tofu").code == 0
    options = ("--lang", "en", "--from", "3", "--tool", "tofu", "--offline")
    learner = Terminal(project, "workshop", scenario, *options)

    commands = re.findall(r"(?m)^  \$ (.*)", learner.read_to())
    assert commands[0] == "tofu plan -replace=docker_container.web -out=next.tfplan"
    typed = learner.shell("w", *commands)
    shown = learner.press("4")
    for output in (typed, shown):
        assert re.search(r"(?s)lost +2 bytes +/etc/by-hand.*restored +2 bytes +/etc/app", output)
    assert "Right. It disappears (lost)." in shown
    assert (
        "my.yml:13, step 4 (forecast): web: /etc/by-hand\n"
        "  expected  lost\n"
        "  found     not-listed (the forecast does not mention this path)\n"
    ) in learner.press()
    learner.press("n")
    assert learner.leave("")[0] == 0
    (run_id,) = project.run_ids
    assert leftovers(run_id) == []


@pytest.mark.thorough
def test_a_learner_can_type_the_restore_of_what_the_lab_has_saved(project, main_tf):
    steps = """
        - apply:
        - exec: {command: echo b > /etc/by-hand}
        - forecast: {replace: docker_container.web, save: true, files: {/etc/by-hand: lost}}
        - apply: {replace: docker_container.web}
        - restore:
        - probe: {files: {/etc/by-hand: {content: "b\\n"}}}
    """
    options = ("--lang", "en", "--from", "5")
    learner = Terminal(project, "workshop", project.scenario(steps, main_tf=main_tf), *options)

    (command,) = re.findall(r"(?m)^  \$ (.*)", learner.read_to())

    assert "1 path: 1 back" in learner.shell("w", f"{command} --yes")
    assert "1 path: 1 back" in learner.press()


@pytest.mark.thorough
def test_a_restore_step_fails_before_the_apply_and_needs_a_save(project, main_tf):
    steps = """
        - apply:
        - exec: {command: echo b > /etc/by-hand}
        - forecast: {replace: docker_container.web, save: true, files: {/etc/by-hand: lost}}
        - restore:
    """
    early = project.lab("run", project.scenario(steps, main_tf=main_tf))
    unsaved = project.lab("run", project.scenario(steps.replace("true", "false"), main_tf=main_tf))

    assert (early.code, unsaved.code) == (1, 2)
    assert "is still the container that was saved" in early.out + early.err
    assert 'Add "save: true" to an earlier forecast' in unsaved.err


def test_ctrl_c_during_a_rehearsal_leaves_nothing_behind(project, main_tf, client):
    write_playbook(project, "sleep 600")
    steps = """
        - apply:
        - forecast: {replace: docker_container.web, playbook: site.yml, files: {/a: lost}}
    """
    lab = project.start(
        "run", project.scenario(steps, main_tf=main_tf, header="groups: {app: [web]}\n")
    )
    wait_until(lambda: len(project.run_ids) == 2 or lab.poll() is not None)
    forecast_id, run_id = project.run_ids
    wait_until(lambda: client.api.containers(filters={"name": forecast_id}))

    lab.send_signal(signal.SIGINT)

    assert project.finish(lab).code == 130
    assert (project.run_ids, leftovers(run_id), leftovers(forecast_id)) == ([run_id], [], [])


@pytest.mark.thorough
def test_the_courses_forecast_lesson_holds(project):
    result = project.lab("workshop", "forecast-first", "--lang", "ja")

    assert result.code == 0, result.err
    assert re.findall("実際の結果は「(.*)」", result.out) == ["消える (lost)"] * 2
    assert "1 件のうち 1 件を戻しました" in result.out
    assert [leftovers(run_id) for run_id in project.run_ids] == [[]]


@pytest.mark.thorough
def test_an_exercise_rehearses_the_learners_playbook(project, main_tf):
    write_playbook(project, "echo wrong > /etc/app.conf")
    steps = """
        - exercise:
        - apply:
        - exec: {command: echo a > /etc/app.conf}
        - forecast:
            replace: docker_container.web
            playbook: site.yml
            files: {/etc/app.conf: restored}
    """
    scenario = project.scenario(steps, main_tf=main_tf, header="groups: {app: [web]}\n")
    assert "found     differs" in project.lab("workshop", scenario).err

    solution = project.folder / "exercise-my/site.yml"
    solution.write_text(solution.read_text().replace("wrong", "a"))

    assert project.lab("workshop", scenario).code == 0
