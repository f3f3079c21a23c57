"""Which engine DOCKER_HOST or a context selects, and which commands may use it."""

import hashlib
import json
import os

import pytest

from lab.core.errors import ToolError
from lab.drivers.docker.endpoint import Endpoint, TlsSettings, selected_endpoint
from lab.drivers.docker.engine import Engine

KEY = hashlib.sha256(b"far").hexdigest()


@pytest.fixture(autouse=True)
def settings(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.startswith("DOCKER_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("DOCKER_CONFIG", str(tmp_path))
    return tmp_path


def write_context(settings, **endpoint):
    (folder := settings / "contexts/meta" / KEY).mkdir(parents=True)
    (folder / "meta.json").write_text(json.dumps({"Endpoints": {"docker": endpoint}}))
    (settings / "config.json").write_text('{"currentContext": "far"}')


def test_docker_host_wins_over_the_current_context(settings, monkeypatch):
    write_context(settings, Host="ssh://me@127.0.0.1")
    assert selected_endpoint() == Endpoint("ssh://me@127.0.0.1")

    monkeypatch.setenv("DOCKER_HOST", "unix:///mine.sock")
    assert selected_endpoint() == Endpoint("unix:///mine.sock")


@pytest.mark.parametrize("skips_verifying", [False, True])
def test_another_program_gets_a_contexts_certificates(settings, monkeypatch, skips_verifying):
    write_context(settings, Host="tcp://127.0.0.1:1", SkipTLSVerify=skips_verifying)
    (folder := settings / "contexts/tls" / KEY / "docker").mkdir(parents=True)
    (folder / "ca.pem").touch()
    expected = Endpoint("tcp://127.0.0.1:1", TlsSettings(folder, not skips_verifying))
    assert selected_endpoint() == expected

    for name, value in expected.environment.items():
        monkeypatch.setenv(name, value)
    assert selected_endpoint() == expected


def test_a_missing_context_does_not_fall_back_to_the_local_engine(monkeypatch):
    monkeypatch.setenv("DOCKER_CONTEXT", "far")

    with pytest.raises(ToolError, match='context "far" is missing'):
        selected_endpoint()


@pytest.mark.parametrize(
    "address",
    [
        "ssh://me:hunter2@127.0.0.1:1",
        "ssh://me:a/hunter2#@x@127.0.0.1:1",
        "ssh://me@corp:hunter2@127.0.0.1:1",
        "me:hunter2@127.0.0.1:1",
    ],
)
def test_a_password_is_refused_and_never_shown(monkeypatch, address):
    monkeypatch.setenv("DOCKER_HOST", address)

    with pytest.raises(ToolError, match="contains a password") as refusal:
        selected_endpoint()

    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    "address", ["ssh://", "ssh://127.0.0.1:port", "ftp://127.0.0.1", "ssh://["]
)
def test_a_malformed_address_is_explained(monkeypatch, address):
    monkeypatch.setenv("DOCKER_HOST", address)

    with pytest.raises(ToolError, match="not the address of a Docker engine"):
        selected_endpoint()


@pytest.mark.parametrize("address", ["ssh://127.0.0.1:1", "tcp://127.0.0.2:1"])
def test_only_the_forecast_may_use_a_remote_engine(monkeypatch, address):
    monkeypatch.setenv("DOCKER_HOST", address)

    with pytest.raises(ToolError, match="`lab restore` can use a remote engine"):
        Engine()
