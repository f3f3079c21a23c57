"""The lines of a tool's output that a lesson shows."""

from lab.workshop.excerpt import (
    apply_excerpt,
    error_excerpt,
    file_excerpt,
    plan_excerpt,
    playbook_excerpt,
)

NO_HOSTS = """\
$ terraform output
web1 = "127.0.0.1:32840"

$ ansible-playbook app_conf.yml
[WARNING]: Failed to parse inventory with 'yaml' plugin: YAML inventory has invalid structure
[WARNING]: No inventory was parsed, only implicit localhost is available

PLAY [Configure the application] *****
skipping: no hosts matched

PLAY RECAP *****
"""
FAILED_TASK = """\
$ ansible-playbook site.yml
TASK [Log in] *****
fatal: [web]: UNREACHABLE! => {
    "msg": "@@@@@\\r\\nbad permissions\\r\\nPermission denied"
}

PLAY RECAP *****
web                : ok=0    changed=0    unreachable=1    failed=0    skipped=0
"""
FAILED_ACTION = """\
$ terraform apply

Error: Error when invoking action

Command: ansible-playbook
Error: exit status 2

fatal: [127.0.0.1]: FAILED! => {"changed": false, "msg": "Could not find or
access 'app.conf'\\nSearched in:"}
"""


def test_a_handoff_shows_why_ansible_did_nothing():
    assert playbook_excerpt(NO_HOSTS, shows_handoff=True) == [
        "$ terraform output",
        'web1 = "127.0.0.1:32840"',
        "[WARNING]: No inventory was parsed, only implicit localhost is available",
        "skipping: no hosts matched",
        "PLAY RECAP",
    ]


def test_a_failed_task_shows_its_message_and_only_a_handoff_shows_the_recap():
    task = [
        "TASK [Log in]",
        "fatal: [web]: UNREACHABLE!",
        "  bad permissions",
        "  Permission denied",
    ]
    recap = ["PLAY RECAP", "web  : ok=0  changed=0  unreachable=1  failed=0"]

    assert playbook_excerpt(FAILED_TASK, shows_handoff=False) == task
    assert playbook_excerpt(FAILED_TASK, shows_handoff=True) == [*task, *recap]


def test_an_action_that_failed_in_a_playbook_shows_the_tasks_error():
    assert list(error_excerpt(FAILED_ACTION)) == [
        "Error: Error when invoking action",
        "...",
        "fatal: [127.0.0.1]: Could not find or access 'app.conf'",
    ]


def test_outputs_are_shown_only_if_nothing_else_changes():
    outputs = "Changes to Outputs:\n  + password = (sensitive value)\n"

    assert list(plan_excerpt(f"$ terraform plan\n\n{outputs}")) == outputs.splitlines()
    assert list(plan_excerpt(f"$ terraform plan\nPlan: 1 to add\n{outputs}")) == ["Plan: 1 to add"]


def test_suppressed_output_is_mentioned_once():
    line = "terraform_data.a (local-exec): (output suppressed due to ephemeral value in config)"

    assert apply_excerpt(f"{line}\n" * 9) == [line]


def test_of_a_long_file_only_the_lines_with_the_checked_words_are_shown():
    assert file_excerpt("a\nb\n", ["b"]) == ["a", "b"]
    assert file_excerpt("a\n" * 50 + "  value: b\n", ["b"]) == ["value: b"]
