"""What only Docker Engine 26.1 or later shows. `make test-engine` runs these tests."""

from xml.etree import ElementTree

import docker
import pytest

from tests.driver import leftovers

pytestmark = pytest.mark.newer_engine


def test_the_experiment_holds_and_every_report_names_the_engine(project):
    result = project.run("upload", "--html", "page.html", "--junit", "junit.xml")

    assert result.code == 0, result.err
    version = docker.from_env().version()["Version"]
    assert int(version.partition(".")[0]) >= 26
    assert result.run["engine"] == {"name": "Docker Engine", "version": version}
    junit = ElementTree.parse(project.folder / "junit.xml").find(".//property[@name='engine']")
    page = (project.folder / "page.html").read_text("utf-8")
    for report in (result.out, page, junit.get("value")):
        assert f"Docker Engine {version}" in report
    assert leftovers(result.run["id"]) == []


def test_provider_3_0_2_replaces_a_container_on_every_apply(project):
    result = project.run("network-mode")

    assert result.code == 0, result.err
    assert result.run["providers"]["kreuzwerker/docker"] == "3.0.2"
    for step in result.run["steps"][-2:]:
        (container,) = (c for c in step["changes"] if c["address"].startswith("docker_container"))
        assert (container["action"], container["because"]) == ("replace", ["network_mode"])
