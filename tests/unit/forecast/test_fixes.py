"""The fixes for plans that the lab may not make again."""

import json


def renaming(name):
    def entry(label, action, side):
        change = {"actions": [action], side: {"bucket": name}}
        return {"address": f"aws_s3_bucket.{label}", "type": "aws_s3_bucket", "change": change}

    aws = {"aws": {"full_name": "registry.terraform.io/hashicorp/aws"}}
    changes = [entry("old", "delete", "before"), entry("new", "create", "after")]
    sections = {"resource_changes": changes, "configuration": {"provider_config": aws}}
    return json.dumps({"planned_values": {}, "errored": False, **sections})


def test_several_plans_of_a_cloud_project_get_their_moves_but_no_proof(project):
    project.write("main.tf", 'resource "aws_s3_bucket" "new" {}')
    for name in ("staging", "production"):
        project.write(f"{name}.json", renaming(f"orders-{name}"))

    result = project.ask("forecast", "staging.json", "production.json", "--fix", "moved.tf")

    found = [(fix["plan"], fix["to"], fix["proven"]) for fix in result.document["fixes"]]
    assert found == [(f"{n}.json", "aws_s3_bucket.new", False) for n in ("staging", "production")]
    assert all("--live" in proof["not_planned_because"] for proof in result.document["fix_proofs"])
    assert (result.code, (project.folder / "moved.tf").read_text().count("moved {")) == (1, 1)
    assert not (project.folder / ".lab").exists()
