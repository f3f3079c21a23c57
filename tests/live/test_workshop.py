"""Lessons, through a pseudo-terminal."""

import re

import pexpect
import pytest
from rich.cells import cell_len

from lab.workshop.course import COURSES
from tests.driver import ONE_HOST, Project, docker_objects, leftovers
from tests.terminal import Terminal

WORDS = {
    "en": ("Please choose", "Not this time", "Paused", "Resuming at step 5", "GONE", "3 of 4"),
    "ja": (
        "選んでください",
        "でしたが",
        "中断しました",
        "ステップ 5 から再開",
        "消えた",
        "4 問中 3 問",
    ),
}
REPLACE = """
- apply: {id: first}
- exec: {command: touch /kept}
- probe: {files: {/kept: present}}
- inspect: {fields: {Id: {same_as: first}}}
"""


def flat(text):
    return " ".join(text.split())


def all_leftovers(project):
    return [left for run_id in project.run_ids for left in leftovers(run_id)]


@pytest.mark.parametrize("language", [pytest.param("en", marks=pytest.mark.thorough), "ja"])
def test_a_lesson_with_a_wrong_guess_two_shells_a_quit_and_a_resume(project, tmp_path, language):
    wrong_key, wrong_guess, paused, resuming, gone, score = WORDS[language]
    learner = Terminal(project, "workshop", "upload", "--lang", language)
    assert "$ terraform apply" in learner.read_to()
    assert wrong_key in learner.press("x")
    assert "$ ansible-playbook app_conf.yml" in learner.press()
    learner.press()
    learner.press()
    learner.press("s")
    assert "managed_by=ansible" in learner.shell("2", "cat /etc/app.conf", "touch ~/by-hand")
    # In full width, as a Japanese input method sends it.
    assert "No changes." in learner.press("\uff11")
    code, last = learner.leave("q")
    (run_id,) = project.run_ids
    assert (code, len(docker_objects(run_id))) == (0, 4)
    assert paused in last
    assert f"$ lab workshop upload --lang {language}" in last

    (tmp_path / "neighbour").mkdir()
    assert Project(tmp_path / "neighbour").lab("clean").code == 0
    learner = Terminal(project, "workshop", "upload", "--lang", language)
    assert re.search(rf'(?s){resuming}.*\+    file    = "/etc/init_marker"', learner.read_to())
    learner.press()
    typed = learner.shell(
        "w",
        "terraform plan -no-color | grep Plan:",
        "ansible-playbook app_conf.yml",
        "ansible target-node2 -a 'ls /home/ansible'",
    )
    assert "4 to add, 0 to change, 4 to destroy" in typed
    assert len(re.findall(r"ok=1 +changed=0", typed)) == 3
    assert "by-hand" in typed
    assert "WARNING" not in typed
    reveal = learner.press("2")
    assert wrong_guess in reveal
    assert '-/+ resource "docker_container" "targets" {' in reveal
    assert "upload { # forces replacement" in reveal
    learner.press()
    learner.press("2")
    learner.press("2")
    closing = learner.press()
    assert score in closing
    assert learner.leave("")[0] == 0

    rows = [line for line in closing.splitlines() if re.search(r"10\.21|/etc/app.conf +/etc", line)]
    last_cells = [cell_len(row[: row.rindex(row.split()[-1])]) for row in rows]
    assert (len(rows), len(set(last_cells)), closing.count(gone)) == (10, 1, 3)
    assert max(map(cell_len, closing.splitlines())) <= 80
    assert (project.run_ids, all_leftovers(project)) == ([run_id], [])


def test_no_mishap_ends_the_lesson_or_leaks_a_container(project, client):
    stray = f"stray-{id(project)}"
    own = f'resource "docker_container" "x" {{\n name = "{stray}"\n image = var.lab_node_image\n}}'
    project.write("own.txt", own)
    learner = Terminal(project, "workshop", project.scenario(REPLACE), "--lang", "en")
    learner.read_to()
    assert "no host to enter" in learner.press("s")
    learner.press()

    learner.shell("w", "echo 'oops {' >> main.tf")
    assert re.search(r"workspace/main.tf:\d+: this is not valid HCL", learner.press())
    assert "oops" in learner.shell("w", "tail -1 main.tf")
    assert "Step 3 of 4" in learner.press("u")

    copy = f"cp '{project.folder}/own.txt' own.tf"
    learner.shell("w", copy, "terraform apply -auto-approve")
    client.containers.get(f"{project.run_ids[0]}-web").kill()
    assert client.containers.get(stray).status == "running"
    trouble = learner.press("1")
    assert "with your changes to own.tf" in flat(trouble)
    assert "could not look into web" in trouble, trouble
    assert "Right." in learner.press()
    assert "Not this time" in learner.press("2")

    assert learner.leave("")[0] == 0
    assert (all_leftovers(project), docker_objects(stray)) == ([], [])


def test_a_learner_may_type_the_steps_themselves(project):
    steps = """
        - apply: {id: first}
        - edit: {block: docker_container.web, add: 'env = ["A=b"]'}
        - apply: {expect: {resources: {docker_container.web: {action: replace}}}}
        - playbook: {file: "lab:app_conf.yml", inventory_from: first, hosts: web}
        - inspect: {fields: {Id: {differs_from: first}, Config.Env: {contains: A=b}}}
    """
    learner = Terminal(project, "workshop", project.scenario(steps), "--lang", "en", "--from", "2")
    learner.read_to()
    learner.shell("w", """sed -i 's/^  lifecycle {/env = ["A=b"]\\n&/' main.tf""")
    assert "done this step yourself" in learner.press()
    learner.press()
    learner.shell("w", "terraform apply -auto-approve")
    assert "done this step yourself" in learner.press("4")
    feedback = learner.press()
    assert "Right. Replace (-/+)." in feedback
    command = re.search(r"\$ (ansible-playbook .*)", feedback)[1]
    assert "UNREACHABLE" in learner.shell("w", command)
    learner.press("d")

    assert "You predicted 2 of 2" in learner.press("2")
    assert learner.leave("")[0] == 0


@pytest.mark.thorough
def test_a_prediction_is_marked_by_what_the_learners_own_command_did(project):
    steps = """
        - apply:
        - playbook: {file: "lab:app_conf.yml", predict: true}
        - apply: {replace: docker_container.web, predict: docker_container.web}
        - apply: {predict: true}
        - edit: {block: docker_container.web, nested: lifecycle, add: prevent_destroy = true}
        - destroy: {predict: true, expect: {fails: {matching: cannot be destroyed}}}
    """
    learner = Terminal(project, "workshop", project.scenario(steps), "--lang", "en", "--from", "2")
    learner.read_to()
    learner.press("d")
    assert "has not seen this command" in learner.press("2")
    playbook = "ansible-playbook app_conf.yml"
    learner.shell("w", f"{playbook} --check", playbook, playbook)
    assert "Right. A change (changed)." in learner.press()

    # The learner declines the replacement, and then forgets -replace.
    declined = "echo no | terraform apply -replace=docker_container.web"
    learner.shell("w", declined, "terraform plan -out=next", "terraform apply next")
    learner.press("d")
    assert "You predicted: Replace (-/+). Actual result: Nothing." in flat(learner.press("4"))

    learner.press("d")
    learner.press("1")
    assert "does not count" in learner.press()
    learner.press()
    assert "cannot be destroyed" in learner.shell("w", "terraform destroy")
    assert "done this step yourself" in learner.press("6")
    assert "You predicted 2 of 3" in learner.press()
    assert learner.leave("")[0] == 0


def test_a_failed_check_is_explained_in_japanese_and_recorded_in_english(project):
    steps = "- apply:\n- probe: {users: {root: {shell: /bin/zsh}}, packages: {sudo: present}}"

    result = project.lab("workshop", project.scenario(steps), "--lang", "ja")

    assert "パッケージ sudo  あり" in result.out
    assert (result.code, result.err.splitlines()) == (
        1,
        [
            "my.yml:6、ステップ 2 (probe): web: ユーザー root",
            "  期待値: シェル /bin/zsh",
            "  実際: シェル /bin/bash",
        ],
    )
    assert "shell /bin/zsh" in project.everything_stored()
    assert "シェル" not in project.everything_stored()


def test_ctrl_c_cleans_up_and_the_lesson_goes_on_with_new_hosts(project):
    scenario = project.scenario(REPLACE)
    learner = Terminal(project, "workshop", scenario, "--lang", "en", "--from", "3")
    assert "Step 3 of 4" in learner.read_to()

    learner.child.sendintr()
    assert "$ lab workshop my.yml --lang en\n" in learner.read_to(pexpect.EOF)
    learner.child.close()
    assert (learner.child.exitstatus, all_leftovers(project)) == (130, [])

    learner = Terminal(project, "workshop", scenario, "--lang", "en")
    assert "Resuming at step 3" in learner.read_to()
    assert "Right." in learner.press("1")


def test_a_resume_while_docker_is_down_leaves_the_hosts_for_lab_clean(project):
    learner = Terminal(project, "workshop", project.scenario(REPLACE), "--from", "2")
    learner.read_to()
    learner.leave("q")
    run_ids = project.run_ids

    learner = Terminal(project, "workshop", "my.yml", env={"DOCKER_HOST": "unix:///nowhere"})
    assert "Docker does not answer" in learner.read_to(pexpect.EOF)

    assert project.lab("clean").code == 0
    assert [leftovers(run_id) for run_id in run_ids] == [[]]


@pytest.mark.quick
def test_with_no_terminal_it_runs_through_and_the_answer_is_the_runs_own(project):
    steps = '- apply: {title: "\\e[31m[bold]"}\n- probe: {files: {/etc/passwd: absent}}'

    result = project.lab("workshop", project.scenario(steps, main_tf=ONE_HOST), "--lang", "en")

    assert result.code == 1
    assert "Actual result: The file exists." in result.out
    assert "\\x1b[31m[bold]" in result.out
    assert all_leftovers(project) == []


def test_the_upgrade_lesson_holds(project):
    result = project.lab("workshop", "provider-upgrade", env={"LANG": "ja_JP.UTF-8"})

    assert result.code == 0, result.err
    assert re.findall("実際の結果は「(.*)」", result.out) == ["何もしない", "再作成 (-/+)"]


def test_the_course_offers_its_lessons_and_remembers_the_paused_one(project):
    learner = Terminal(project, "workshop", "--lang", "en")
    contents = learner.read_to()
    assert "about 105 minutes" in flat(contents)
    assert "$ lab workshop --course handoff" in contents
    assert len(re.findall(r"(?m)^ +\d+\) \S", contents)) == len(COURSES["lifecycle"].lessons)
    assert "Step 1 of" in learner.press("3")
    assert learner.leave("q")[0] == 0

    assert "[Enter] lesson 3" in Terminal(project, "workshop", "--lang", "en").read_to()


def test_a_run_can_end_in_the_middle_and_go_on_by_hand(project):
    main_tf = ONE_HOST.replace('"web"\n', "var.name\n") + 'variable "name" {}'
    scenario = project.scenario(REPLACE, main_tf=main_tf, header="vars: {name: beaten}\n")

    result = project.run(scenario, "--until", "first", "--keep", "--var", "name=web")

    assert result.code == 0, result.err
    assert [step["status"] for step in result.run["steps"]] == ["passed", *["not-run"] * 3]
    assert (
        project.lab("shell", "--workspace", "--", "terraform", "plan", "-detailed-exitcode").code
        == 0
    )
    assert "pong" in project.lab("shell", "--workspace", "--", "ansible", "web", "-m", "ping").out
    unknown = project.lab("run", "my.yml", "--until", "9")
    assert (unknown.code, unknown.err) == (2, 'my has no step "9". Choose from: 1 to 4, first.\n')
