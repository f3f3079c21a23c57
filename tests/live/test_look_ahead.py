"""Look-ahead only saves time, so these tests watch the order of events and not a clock."""

from lab.core.stop import Stop
from lab.drivers.process import write_launcher
from lab.terraform.pins import DEFAULT_TOOL
from lab.toolchain.programs import Toolchain
from tests.driver import ONE_HOST, leftovers, wait_until

# Each of the tests' scenarios has one step that waits here until the test lets it go on.
WAIT = "- exec: {command: 'until test -e /go; do sleep 0.1; done'}"


def test_a_later_steps_plan_is_made_early_and_then_used(project, client, tmp_path):
    real, calls = Toolchain(Stop(), lambda _: None).program(DEFAULT_TOOL).path, tmp_path / "calls"
    script = f'echo "$1" >> {calls}; exec {real} "$@"'
    write_launcher(tool := tmp_path / "terraform", ["sh", "-c", script, "sh"])
    scenario = project.scenario(f"- apply:\n{WAIT}\n- plan: {{expect: {{summary: {{add: 0}}}}}}")
    process = project.start("run", scenario, "--tool", str(tool))

    wait_until(lambda: calls.exists() and calls.read_text().split().count("show") == 2, 120)
    client.containers.get(f"{project.run_ids[0]}-web").exec_run("touch /go")

    assert project.finish(process).code == 0
    assert calls.read_text().split().count("plan") == 2


def test_ansible_starts_before_its_step_and_that_process_runs_the_playbook(project, client):
    project.write("site.yml", "- {hosts: all, gather_facts: false, tasks: [raw: touch /ran]}")
    steps = f"- apply:\n{WAIT}\n- playbook: {{file: site.yml}}\n{WAIT.replace('/go', '/end')}"
    process = project.start("run", project.scenario(steps))
    (run_id,) = wait_until(lambda: project.run_ids)

    def playbooks():
        commands = [found for found in leftovers(run_id) if isinstance(found, list)]
        return [
            command for command in commands if "lab.drivers.ansible.confined_playbook" in command
        ]

    assert len(wait_until(playbooks, 120)) == 1
    (listed,) = wait_until(lambda: client.api.containers(filters={"name": run_id}))
    host = client.containers.get(listed["Id"])
    assert host.exec_run("test -e /ran").exit_code == 1
    host.exec_run("touch /go")
    wait_until(lambda: host.exec_run("test -e /ran").exit_code == 0)
    # If the step had started a process of its own, the early one would still be waiting.
    wait_until(lambda: not playbooks(), 120)
    host.exec_run("touch /end")
    assert project.finish(process).code == 0


def test_a_plan_made_early_is_thrown_away_if_a_step_has_changed_what_it_read(project):
    # The plan has long been made when the host goes down, in the playbook's last task.
    stop_soon = "raw: (sleep 1; kill 1) >/dev/null 2>&1 &"
    tasks = f"[pause: seconds=4, {{{stop_soon}}}, pause: seconds=4]"
    project.write("stop.yml", f"- {{hosts: all, gather_facts: false, tasks: {tasks}}}")
    steps = """
        - apply:
        - playbook: {file: stop.yml}
        - plan: {expect: {resources: {docker_container.web: {action: replace}}}}
    """
    main_tf = ONE_HOST.replace("lifecycle {", "ports { internal = 22 }\nlifecycle {")

    result = project.run(project.scenario(steps, main_tf=main_tf))

    assert result.code == 0, result.err


def test_no_plan_is_made_early_past_a_held_lock(project):
    steps = """
        - apply:
        - edit: {block: docker_container.web, add: restart = "always"}
        - lock: {action: hold}
        - exec: {command: "true"}
        - plan: {expect: {fails: {matching: state lock}}}
    """

    assert project.run(project.scenario(steps)).code == 0
