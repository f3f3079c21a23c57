import json

import pytest

from tests.unit.forecast.platforms.machine.plans import fates_of, plan_of, resource

ROOT = {"volume_id": "vol-root", "delete_on_termination": True}
WEB = {"id": "i-1", "instance_type": "m5d.large", "root_block_device": [ROOT]}
ATTACHMENT = {"instance_id": "i-1", "volume_id": "vol-data", "device_name": "/dev/sdf"}


def forecast(project, *entries):
    project.write("plan.json", json.dumps(plan_of(*entries)))
    return project.ask("forecast", "--plan=plan.json", env={"DOCKER_HOST": "unix:///none"})


def test_an_update_that_erases_a_disk_is_a_finding_without_docker(project):
    result = forecast(project, resource("aws_instance.a", "update", WEB, instance_type="m5.large"))

    (host,) = result.document["hosts"]
    assert (result.code, host["action"]) == (1, "update")
    assert [(d["id"], d["fate"]) for d in host["disks"]] == [("vol-root", "kept"), (None, "erased")]
    assert "ignore_changes = [instance_type]" in result.out
    assert "At risk in this apply: 1 disk erased" in result.out


def test_resources_without_data_pass_and_data_stores_say_what_protects_them(project):
    harmless = [
        resource("aws_instance.a", "update", WEB, tags={"a": "b"}),
        resource("aws_security_group_rule.a", "replace", {"id": "1"}),
        resource("aws_volume_attachment.a", "delete", ATTACHMENT),
    ]
    database = resource("aws_db_instance.a", "delete", {"skip_final_snapshot": True})

    assert forecast(project, *harmless).code == 0
    result = forecast(project, database)
    assert (result.code, "skip_final_snapshot is true" in result.out) == (1, True)


@pytest.mark.parametrize(
    ("user_data", "fate"),
    [
        ("#cloud-config\nfs_setup: [{device: /dev/sdf, overwrite: true}]", "unknown"),
        ("#!/bin/sh\nmkfs.ext4 /dev/sdf", "unknown"),
        ("#!/bin/sh\nblkid /dev/sdf || mkfs.ext4 /dev/sdf", "kept"),
    ],
)
def test_user_data_that_formats_disks_puts_a_surviving_volume_in_doubt(user_data, fate):
    plan = plan_of(
        resource("aws_instance.a", "replace", WEB, user_data=user_data),
        resource("aws_volume_attachment.a", "replace", ATTACHMENT, unknown=["instance_id"]),
    )

    assert fates_of(plan)["aws_instance.a"]["vol-data"] == fate


def test_attributes_of_an_unexpected_shape_are_unknown():
    plan = plan_of(resource("aws_instance.a", "delete", {"root_block_device": 7}))

    assert fates_of(plan) == {"aws_instance.a": {"disks": "unknown"}}
