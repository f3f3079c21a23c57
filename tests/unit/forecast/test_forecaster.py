import json
import re

import pytest

from lab.core.secrets import Secrets
from lab.forecast.masking import masked
from lab.results.forecast import HostForecast, PathFate
from tests.unit.forecast.plan_json import plan_replacing


def test_a_resource_that_is_not_inspected_is_at_risk_if_it_may_hold_data(project):
    project.write("plan.json", plan_replacing("example_server", "local_file"))
    project.write("harmless.json", plan_replacing("local_file"))

    result = project.ask("forecast", "--plan", "plan.json")

    assert result.code == 1
    assert "example_server.a  replace, because of ami\n  Cause: " in result.out
    assert "\n  unknown " in result.out
    assert [host["inspected"] for host in result.document["hosts"]] == [False, False]
    assert project.ask("forecast", "--plan", "harmless.json").code == 0


def plan_with(*changes, **sections):
    document = json.loads(plan_replacing())
    document["resource_changes"] = [
        {"address": f"{kind}.a", "type": kind, "change": {"actions": actions.split(), **detail}}
        for kind, actions, detail in changes
    ]
    return json.dumps(document | sections)


PROVISIONED = {
    "configuration": {
        "root_module": {
            "resources": [{"address": "null_resource.a", "provisioners": [{"type": "local-exec"}]}]
        }
    }
}


def invoking(kind):
    return {"action_invocations": [{"address": f"action.{kind}.a", "type": kind}]}


@pytest.mark.parametrize(
    ("survivor", "created", "sections", "code"),
    [
        ("aws_instance", "null_resource", PROVISIONED, 1),
        ("aws_s3_bucket", "null_resource", PROVISIONED, 1),
        ("postgresql_database", "null_resource", PROVISIONED, 1),
        ("aws_security_group", "null_resource", PROVISIONED, 0),
        ("aws_db_instance", "null_resource", invoking("aws_lambda_invoke"), 1),
        ("aws_db_instance", "null_resource", invoking("aws_sns_publish"), 0),
        ("hcloud_server", "ansible_playbook", {}, 1),
        ("hcloud_server", "datadog_monitor", {}, 0),
    ],
)
def test_commands_that_run_beside_surviving_data_are_a_finding(
    project, survivor, created, sections, code
):
    values = {"before": {"id": "1"}, "after": {"id": "1"}}
    changes = (survivor, "no-op", values), (created, "create", {})
    project.write("plan.json", plan_with(*changes, **sections))

    assert project.lab("forecast", "plan.json").code == code


def test_a_trusted_provisioner_is_shown_as_accepted(project):
    changes = ("aws_s3_bucket", "no-op", {"before": {"id": "1"}}), ("null_resource", "create", {})
    project.write("plan.json", plan_with(*changes, **PROVISIONED))
    entry = "{address: null_resource.a, only: provisioners, why: It only posts to chat}"
    project.write("lab-accepted.yml", f"format: 1\nforecast: [{entry}]")

    result = project.lab("forecast", "plan.json")

    assert (result.code, "its provisioners. It only posts to chat" in result.out) == (0, True)


def test_a_line_break_in_a_value_stays_text(project):
    name = "a\n::error::b\n✓ All is well"
    project.write(
        "plan.json",
        plan_with(
            ("aws_db_instance", "delete", {"before": {"final_snapshot_identifier": name}}),
            ("aws_ebs_volume", "delete", {"before": {"id": name}}),
        ),
    )

    result = project.lab("forecast", "plan.json")

    assert result.out.count("a\\n::error::b\\n✓ All is well") == 3
    assert not re.search(r"(?m)^\s*(::|✓)", result.out)


def test_a_sensitive_value_is_masked_and_the_same_word_of_the_lab_is_not(project):
    before = {"id": "hunter22", "final_snapshot_identifier": "s-hunter22", "password": "snapshot"}
    detail = {"before": before, "before_sensitive": {"id": True, "password": True}}
    project.write("plan.json", plan_with(("aws_db_instance", "delete", detail)))

    result = project.ask("forecast", "plan.json", "--markdown=summary.md")

    reports = result.out + json.dumps(result.document) + (project.folder / "summary.md").read_text()
    assert 'the final snapshot "s-(sensitive)" is taken' in result.out
    assert "hunter22" not in reports


def test_a_path_that_contains_a_secret_is_masked():
    secrets = Secrets()
    secrets.add(["hunter22"])
    files = [PathFate.of("/srv/hunter22-\udcff.key", "lost", "why")]
    host = HostForecast(address="a.b", action="delete", because=(), inspected=True, files=files)

    assert masked(host, secrets).files[0].exact_path == "/srv/(sensitive)-\\xff.key"


@pytest.mark.parametrize(("entries", "code"), [("[]", 3), ("[address: aws_instance.a]", 0)])
def test_saving_fails_if_a_machine_at_risk_was_not_read(project, entries, code):
    project.write("plan.json", plan_replacing("aws_instance"))
    project.write("lab-accepted.yml", f"format: 1\nforecast: {entries}")

    result = project.lab("forecast", "plan.json", "--save", "rescue")

    assert (result.code, "were not saved: aws_instance.a" in result.err) == (code, bool(code))
