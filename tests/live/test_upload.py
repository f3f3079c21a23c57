"""The main experiment, and that it can fail."""

import json
import re
from xml.etree import ElementTree

import jsonschema
import pytest

from lab import bundled
from tests.driver import leftovers

UPLOAD = (bundled.SCENARIOS / "upload.yml").read_text()
HOSTS = ["target-node1", "target-node2", "target-node3"]


@pytest.mark.quick
def test_two_runs_at_once_both_show_the_loss_and_leave_nothing(project):
    other = project.start("run", "upload", "--json", "-")
    result = project.run("upload", "--junit", "reports/junit.xml")
    quiet = project.finish(other)

    assert (result.code, quiet.code) == (0, 0), result.err + quiet.err
    assert json.loads(quiet.out)["runs"][0]["status"] == "passed"
    assert "4 to add, 0 to change, 4 to destroy" in result.out
    assert '+    file    = "/etc/init_marker"' in result.out
    for host in HOSTS:
        assert f'-/+ docker_container.targets["{host}"]  replace, because of upload\n' in result.out
    assert len(re.findall(r"after +[0-9a-f]{8} +[\d.]+ +GONE +present", result.out)) == 3

    assert result.run["tool"] == {"name": "terraform", "version": "1.15.5"}
    assert result.run["providers"]["kreuzwerker/docker"] == "4.2.0"
    jsonschema.validate(result.document, json.loads(project.lab("schema", "run").out))
    report = ElementTree.parse(project.folder / "reports/junit.xml").getroot()
    assert (report.get("tests"), report.get("failures")) == (str(len(result.run["steps"])), "0")

    assert [leftovers(run_id) for run_id in project.run_ids] == [[], []]
    kept = {file.name for file in (project.folder / result.run["folder"]).iterdir()}
    assert {"record.json", "06-apply.log"} <= kept
    assert not {"workspace", "private"} & kept
    assert "PRIVATE KEY" not in project.everything_stored()


@pytest.mark.parametrize(
    ("tool", "docker"),
    [
        pytest.param("terraform@1.15.5", "2.23.1", marks=pytest.mark.thorough),
        ("terraform@1.5.7", "3.0.2"),
        ("tofu@1.11.5", "3.9.0"),
    ],
)
def test_it_holds_with_other_versions(project, tool, docker):
    result = project.run("upload", "--tool", tool, "--provider", f"docker@{docker}")

    assert result.code == 0, result.err
    assert "{name}@{version}".format(**result.run["tool"]) == tool
    assert result.run["providers"]["kreuzwerker/docker"] == docker


@pytest.mark.parametrize(
    ("old", "new", "step", "subject", "expected", "found"),
    [
        pytest.param(
            re.search(r"(?s)  - edit:.*?(?=  - apply:)", UPLOAD)[0],
            "",
            "5 (apply)",
            'docker_container.targets["target-node1"]',
            "replace, because of upload",
            "no change",
            id="the edit is left out",
        ),
        pytest.param(
            "because: [upload]",
            "because: [env]",
            "6 (apply)",
            'docker_container.targets["target-node1"]',
            "replace, because of env",
            "replace, because of upload",
            id="another attribute is blamed",
        ),
        pytest.param(
            "docker_container.targets: {",
            "docker_container.target: {",
            "6 (apply)",
            "docker_container.target",
            "replace, because of upload",
            'no such resource in the plan. Did you mean "docker_container.targets"?',
            id="the address matches nothing",
        ),
        pytest.param(
            "/etc/init_marker: absent",
            "/etc/passwd: absent",
            "3 (probe)",
            "target-node1: /etc/passwd",
            "absent",
            "present",
            id="a file claimed absent is there",
        ),
    ],
)
def test_it_fails_when(project, old, new, step, subject, expected, found):
    text = UPLOAD.replace(old, new)
    project.write("wrong.yml", text)
    number = int(step.split()[0])
    line = [n for n, words in enumerate(text.splitlines(), 1) if words.startswith("  - ")][
        number - 1
    ]

    result = project.run("wrong.yml", "--var", 'nodes=["target-node1"]')

    assert result.code == 1
    assert result.err.startswith(
        f"wrong.yml:{line}, step {step}: {subject}\n  expected  {expected}\n  found     {found}\n"
    )
    statuses = [entry["status"] for entry in result.run["steps"]]
    assert statuses[number - 2 : number + 1] == ["passed", "failed", "not-run"]
    for log in re.findall(r"Terraform's output: (.*)", result.err):
        assert "terraform plan" in (project.folder / log).read_text()
    assert leftovers(result.run["id"]) == []
