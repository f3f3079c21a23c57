"""The routes by which programs and the node image arrive, against registries on loopback."""

import json
import secrets
import socket

import pytest

from lab.core.errors import InputError, ToolError
from lab.core.stop import Stop
from lab.drivers.docker.engine import Engine
from lab.terraform.pins import Pin
from lab.toolchain import download, node_image, sources
from lab.toolchain.programs import Toolchain
from tests.registry import NULL, OURS, OURS_ALONE, digest, provider_registry, zipped
from tests.server import serving


def toolchain(offline=False):
    return Toolchain(Stop(), lambda _: None, offline)


@pytest.fixture
def registry(monkeypatch, tmp_path):
    with provider_registry(tmp_path / "new cache") as server:
        for name, value in server.environment.items():
            monkeypatch.setenv(name, value)
        yield server


def test_two_processes_share_one_download_from_the_registry(project, registry):
    scenario = project.scenario("- apply: {expect: {summary: {add: 1}}}", main_tf=OURS_ALONE)
    command = ("run", scenario, "--allow-unconfined", "--tool", registry.terraform)

    results = [project.finish(run) for run in [project.start(*command), project.start(*command)]]

    assert [result.code for result in results] == [0, 0], results
    assert registry.asked.count("/null.zip") == 1
    assert sum("Getting null@3.3.0" in result.out for result in results) == 1


def test_a_download_with_the_wrong_hash_is_not_kept(registry):
    registry.answers["/null.zip"] = zipped("terraform-provider-null", b"something else")

    with pytest.raises(ToolError, match="does not have its published SHA-256"):
        toolchain().program(OURS)
    assert not toolchain().is_cached(OURS)


def test_a_download_that_is_cut_short_is_not_kept(registry):
    whole = registry.answers["/null.zip"]
    registry.answers["/null.zip"] = (whole[:1000], {"Content-Length": len(whole)})

    with pytest.raises(ToolError, match="cut short"):
        toolchain().program(OURS)
    assert not toolchain().is_cached(OURS)


def test_a_damaged_program_is_fetched_again(registry):
    program = toolchain().program(OURS).path
    whole = program.read_bytes()
    program.write_bytes(whole[:-1] + bytes([whole[-1] ^ 1]))

    with pytest.raises(ToolError, match="not in the cache"):
        toolchain(offline=True).program(OURS)
    assert toolchain().program(OURS).path.read_bytes() == whole


def test_an_unknown_version_lists_the_nearest(registry):
    with pytest.raises(
        InputError, match=r"no null@3\.2\.0 .* nearest are 1\.0\.0, 3\.1\.0, 3\.3\.0"
    ):
        toolchain().program(Pin(OURS.name, "3.2.0"))


def test_conda_forge_serves_when_the_registry_never_answers(monkeypatch, tmp_path):
    monkeypatch.setattr(download, "REQUEST_TIMEOUT_SECONDS", 0.2)
    monkeypatch.setenv("LAB_CACHE", str(tmp_path))
    with socket.create_server(("127.0.0.1", 0)) as silent:
        monkeypatch.setenv("LAB_REGISTRY", f"http://127.0.0.1:{silent.getsockname()[1]}")

        assert toolchain().program(NULL).path.stat().st_size > 1 << 20


def test_a_tool_that_conda_forge_lacks_comes_from_its_makers(monkeypatch, tmp_path):
    name, package = f"terraform_0.0.1_{download.PLATFORM}.zip", zipped("terraform", b"the program")
    sums = f"{'0' * 64}  terraform_0.0.1_plan9_mips.zip\n{digest(package)}  {name}\n"
    answers = {"/0.0.1/terraform_0.0.1_SHA256SUMS": sums.encode(), f"/0.0.1/{name}": package}
    monkeypatch.setenv("LAB_CACHE", str(tmp_path))
    with serving(answers) as server:
        monkeypatch.setitem(sources.RELEASES, "terraform", f"http://{server.address}/{{version}}/")

        assert toolchain().program(Pin("terraform", "0.0.1")).path.read_bytes() == b"the program"


def image_registry_answers(layer, architecture):
    config = {
        "architecture": architecture,
        "os": "linux",
        "config": {},
        "rootfs": {"type": "layers", "diff_ids": [f"sha256:{digest(layer)}"]},
    }
    blobs = {"container.image.v1+json": json.dumps(config).encode(), "image.rootfs.diff.tar": layer}
    config_entry, layer_entry = (
        {
            "mediaType": f"application/vnd.docker.{kind}",
            "size": len(blob),
            "digest": f"sha256:{digest(blob)}",
        }
        for kind, blob in blobs.items()
    )
    kind = "application/vnd.docker.distribution.manifest.v2+json"
    manifest = json.dumps(
        {"schemaVersion": 2, "mediaType": kind, "config": config_entry, "layers": [layer_entry]}
    ).encode()
    answer = (
        manifest,
        {"Content-Type": kind, "Docker-Content-Digest": f"sha256:{digest(manifest)}"},
    )
    return {
        "/v2/": (b"{}", {"Docker-Distribution-Api-Version": "registry/2.0"}),
        "/v2/debian/manifests/bookworm-slim": answer,
        f"/v2/debian/manifests/sha256:{digest(manifest)}": answer,
        **{f"/v2/debian/blobs/sha256:{digest(blob)}": blob for blob in blobs.values()},
    }


def test_the_node_image_is_built_on_a_pulled_base_and_comes_back_from_the_cache(
    client, image, monkeypatch, tmp_path
):
    debian = client.containers.run(image, "userdel --remove ansible", detach=True)
    debian.wait()
    layer = b"".join(debian.export())
    debian.remove()
    engine, repository = Engine(), f"lab-test-{secrets.token_hex(3)}"
    monkeypatch.setattr(node_image, "REPOSITORY", repository)
    (tmp_path / "config.json").write_text('{"credsStore": "uninstalled"}')
    monkeypatch.setenv("DOCKER_CONFIG", str(tmp_path))
    monkeypatch.setenv("LAB_CACHE", str(tmp_path))

    def forget():
        for found in client.api.images():
            for tag in found["RepoTags"] or []:
                if tag.startswith((repository, base)):
                    client.api.remove_image(tag)

    with serving(image_registry_answers(layer, engine.architecture)) as server:
        monkeypatch.setenv("LAB_BASE_IMAGE", base := f"{server.address}/debian:bookworm-slim")
        try:
            name = node_image.provide(toolchain(), engine)
            assert f"/v2/debian/blobs/sha256:{digest(layer)}" in server.asked
            assert client.images.get(name).attrs["RootFS"]["Layers"][0] == f"sha256:{digest(layer)}"
            forget()
            assert node_image.provide(toolchain(offline=True), engine) == name
            assert client.containers.run(name, "id -un ansible", remove=True) == b"ansible\n"
        finally:
            forget()
