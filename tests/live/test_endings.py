"""However a run ends, nothing of it is left, and nothing of another's is taken."""

import json
import signal

import pytest

from tests.driver import ONE_HOST, docker_objects, leftovers, wait_until

HANGING_PLAYBOOK = """\
- hosts: all
  gather_facts: false
  tasks:
    - ansible.builtin.raw: touch /tmp/hanging && sleep 600
"""


def hanging(project):
    project.write("hang.yml", HANGING_PLAYBOOK)
    project.write(
        "slow.yml",
        """\
        format: 1
        title: Hangs
        terraform: lab:nodes
        vars: {nodes: [one]}
        steps:
          - apply:
          - playbook: {file: hang.yml}
        """,
    )
    return "slow.yml"


def wait_for_the_hang(project, client, besides=()):
    (run_id,) = wait_until(lambda: set(project.run_ids) - set(besides))
    (host,) = wait_until(lambda: client.api.containers(filters={"name": run_id}))
    container = client.containers.get(host["Id"])
    wait_until(lambda: container.exec_run("test -e /tmp/hanging").exit_code == 0)
    return run_id


def test_ctrl_c_twice_in_the_middle_of_an_apply_leaves_nothing(project):
    process = project.start("run", "upload")
    (run_id,) = wait_until(lambda: project.run_ids)
    wait_until(lambda: len(docker_objects(run_id)) > 1)

    process.send_signal(signal.SIGINT)
    process.send_signal(signal.SIGINT)
    result = project.finish(process)

    notice, reason = result.err.splitlines()
    assert (result.code, reason) == (130, "stopped by SIGINT")
    assert notice.startswith("Stopping. ")
    assert "! upload: stopped." in result.out
    assert leftovers(run_id) == []


def test_sigterm_in_the_middle_of_a_playbook_leaves_nothing(project, client):
    process = project.start("run", hanging(project), "--keep", "--html", "page.html")
    run_id = wait_for_the_hang(project, client)

    process.terminate()

    assert project.finish(process).code == 143
    assert "! stopped</span>" in (project.folder / "page.html").read_text("utf-8")
    (record,) = json.loads((project.folder / f".lab/runs/{run_id}/record.json").read_bytes())[
        "runs"
    ]
    assert (record["status"], record["exit_code"]) == ("error", 143)
    assert "TASK [" in (project.folder / record["steps"][1]["log"]).read_text("utf-8")
    assert leftovers(run_id) == []


def test_after_sigkill_clean_removes_the_dead_run_and_spares_the_live_one(project, client):
    doomed = project.start("run", hanging(project))
    dead = wait_for_the_hang(project, client)
    project.start("run", "slow.yml")
    alive = wait_for_the_hang(project, client, besides=[dead])
    doomed.kill()
    doomed.wait()
    assert leftovers(dead)

    result = project.lab("clean")

    assert (result.code, result.out) == (0, f"Removed {dead}\nSkipped {alive}: still running\n")
    assert leftovers(dead) == []
    assert project.run_ids == [alive]
    assert len(docker_objects(alive)) == 2


def test_a_reader_that_goes_away_changes_nothing(project):
    process = project.start("run", project.scenario("- apply:\n- plan:"))
    process.stdout.readline()
    process.stdout.close()

    assert (process.wait(), process.stderr.read()) == (0, "")
    assert leftovers(*project.run_ids) == []


def test_a_time_out_is_no_verdict(project):
    result = project.run(
        project.scenario("- apply:\n- exec: {command: sleep 600}"), "--timeout", "8"
    )

    assert result.code == 3
    assert "timed out after 8 s" in result.document["error"]
    assert leftovers(result.run["id"]) == []


@pytest.mark.quick
def test_a_kept_host_can_be_entered_until_clean(project):
    project.write("k.yml", "{format: 1, title: K, terraform: 'lab:nodes', steps: [apply: ]}")
    run_id = project.run("k.yml", "--keep").run["id"]

    assert project.lab("shell", "target-node2", "--", "hostname").out == "target-node2\n"
    assert project.lab("shell", "target-node2", "--", "sh", "-c", "exit 7").code == 7
    assert project.lab("shell", "--", "uname", "-n").out == "target-node1\n"
    unknown = project.lab("shell", "target-node9")
    assert (unknown.code, unknown.err[:43]) == (2, 'unknown host "target-node9". Did you mean "')

    assert project.lab("clean").code == 0
    assert leftovers(run_id) == []
    assert "lab run upload --keep" in project.lab("shell").err


def test_volumes_go_too_even_those_that_docker_made_by_itself(project, client):
    volumes = """volumes { container_path = "/anonymous" }
      volumes {
        volume_name    = "nobody-declared-this"
        container_path = "/named"
      }
      lifecycle {"""
    scenario = project.scenario("- apply:", main_tf=ONE_HOST.replace("lifecycle {", volumes))
    run_id = project.run(scenario, "--keep").run["id"]
    names = {mount["Name"] for mount in client.containers.get(f"{run_id}-web").attrs["Mounts"]}

    project.lab("clean")

    assert len(names) == 2
    assert not names & {volume.name for volume in client.volumes.list()}


@pytest.mark.parametrize(
    ("steps", "reason"),
    [
        ("- docker: {action: kill}\n- probe: {files: {/nothing: absent}}", "container has exited"),
        ("- docker: {action: remove}\n- probe: {files: {/nothing: absent}}", "container is gone"),
        ("- probe: {commands: {'sleep 1; kill 1; sleep 60': {exit: 137}}}", "has stopped"),
    ],
)
def test_a_probe_that_could_not_look_is_an_error(project, steps, reason):
    result = project.run(project.scenario(f"- apply:\n{steps}"))

    assert (result.code, result.run["status"]) == (3, "error")
    assert "could not look into web" in result.err
    assert reason in result.err


def test_a_playbook_that_matches_no_host_is_an_error(project):
    project.write("site.yml", "- hosts: all\n- hosts: databases\n")

    result = project.run(project.scenario("- apply:\n- playbook: {file: site.yml}"))

    assert (result.code, result.run["status"]) == (2, "error")
    assert result.err.startswith("my.yml:6, step 2 (playbook): site.yml matched no host")
    assert 'for "databases"' in result.err
