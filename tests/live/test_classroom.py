"""Bad Wi-Fi, and many students on one engine."""

import secrets
import shutil
from contextlib import ExitStack, closing
from ipaddress import IPv4Network

import pytest

from lab.drivers.docker.engine import Engine
from lab.isolation import subnets
from tests.driver import REPOSITORY
from tests.server import serving


@pytest.mark.thorough
def test_a_copied_cache_runs_the_experiment_with_no_image_and_no_network(
    project, tmp_path, client, image
):
    # A Dockerfile of its own gives this lab an image that no other test is using.
    own, teacher, student = tmp_path / "lab", tmp_path / "teacher", tmp_path / "usb stick"
    for folder in ("lab", "playbooks", "scenarios", "terraform"):
        shutil.copytree(REPOSITORY / folder, own / folder)
    dockerfile = f"ARG BASE\nFROM ${{BASE}}\nLABEL copy={secrets.token_hex(4)}\n"
    (own / "terraform/nodes/image/Dockerfile").write_text(dockerfile)
    env = {"PYTHONPATH": str(own), "LAB_CACHE": str(teacher), "LAB_BASE_IMAGE": image}

    fetched = project.ask("fetch", "upload", env=env)
    assert fetched.code == 0, fetched.err
    own_image = fetched.document["holds"][-1]
    client.images.remove(own_image)
    # With neither modes nor times, as from a zip file.
    shutil.copytree(teacher, student, copy_function=shutil.copyfile)
    shutil.rmtree(teacher)

    with serving({}) as network:
        proxies = dict.fromkeys(
            ("HTTPS_PROXY", "HTTP_PROXY", "LAB_REGISTRY"), f"http://{network.address}"
        )
        proxies |= {name.lower(): value for name, value in proxies.items()}
        result = project.run("upload", "--offline", env=env | proxies | {"LAB_CACHE": str(student)})

    assert result.code == 0, result.err
    assert "Got the node image" in result.out
    assert network.asked == []
    client.images.remove(own_image)


def test_an_empty_cache_says_how_to_fill_it(project, tmp_path):
    result = project.run("upload", "--offline", env={"LAB_CACHE": str(tmp_path / "empty")})

    assert result.code == 3
    assert "`lab fetch` gets it" in result.err


@pytest.mark.parametrize("routed", [[], [IPv4Network("10.0.0.0/8")]], ids=["plain", "behind a VPN"])
def test_labs_that_start_at_once_get_subnets_of_their_own(monkeypatch, routed):
    local = [*subnets._local_networks(), *routed]
    monkeypatch.setattr(subnets, "_local_networks", lambda: local)

    with closing(Engine()) as engine, ExitStack() as held:
        claimed = [subnets.claim(engine, held) for _ in range(100)]

    assert len(set(claimed)) == 100
    assert not any(subnet.overlaps(taken) for subnet in claimed for taken in local)
