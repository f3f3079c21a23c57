"""--live reads the state from real backends, and leaves them and the user's folder as they were."""

import json
import os
import shutil
import signal
import subprocess
import sys
import urllib.request
from contextlib import closing

import pytest

from lab.core.stop import Stop
from lab.drivers.moto import Moto
from lab.terraform.pins import DEFAULT_TOOL, Pin
from tests.live.stores import servers
from tests.live.upgrades.recording_backend import recording_backend

TOFU = Pin("tofu", "1.11.5")
IMPORTED = "an-imported-Passw0rd"
PASSWORD = 'resource "random_password" "db" {\n  length = 20\n}\n'
NOT_IMPORTED = "length,lower,upper,number,special,min_lower,min_upper,min_numeric,min_special"
UPGRADE = ("upgrade", "--to", "random@3.4.2", "--provider", "random@3.1.0", "--skip", "copy")
NAMESPACE = """
resource "kubernetes_namespace" "a" {
  metadata { name = "a" }
}
"""
ENCRYPTED = """
variable "phrase" { sensitive = true }
locals { phrase = "${var.phrase}, made longer" }
terraform {
  encryption {
    key_provider "pbkdf2" "a" { passphrase = local.phrase }
    method "aes_gcm" "a" { keys = key_provider.pbkdf2.a }
    state { method = method.aes_gcm.a }
  }
}
"""


def set_up(user, kind, settings, *init_options, workspace=None):
    """A password that was imported with random 3.1.0, which 3.4.2 replaces."""
    user.write(PASSWORD)
    user.write(f'terraform {{\n  backend "{kind}" {{\n{settings}\n  }}\n}}\n', "backend.tf")
    user.environment["TF_CLI_ARGS_init"] = " ".join(init_options)
    user.init("random@3.1.0")
    del user.environment["TF_CLI_ARGS_init"]
    if workspace:
        user.terraform("workspace", "new", workspace)
    user.import_("random_password.db", IMPORTED)
    user.write(PASSWORD.replace("}", f"  lifecycle {{ ignore_changes = [{NOT_IMPORTED}] }}\n}}"))


def ask(project, user, command, *options, **environment):
    before = user.snapshot()
    result = project.ask(command, str(user.root), *options, env=user.environment | environment)
    assert user.snapshot() == before
    assert IMPORTED not in result.out + result.err
    assert_no_secret_is_kept(project)
    return result


def assert_no_secret_is_kept(project):
    kept = [file for file in (project.folder / ".lab").rglob("*") if file.is_file()]
    assert not [file for file in kept if IMPORTED.encode() in file.read_bytes()]


def assert_replaced(result):
    assert result.code == 1, result.out + result.err
    found = [(f["address"], f["action"]) for f in result.document["findings"]]
    assert found == [("random_password.db", "replace")]


@pytest.fixture
def http():
    with recording_backend() as server:
        yield server


@pytest.mark.slow
def test_an_http_backend_sees_only_reads_and_only_with_live(project, user, http):
    locks = f'lock_address = "{http.url}"\nunlock_address = "{http.url}"'
    set_up(user, "http", locks, f"-backend-config=address={http.url}")
    assert {"LOCK", "POST"} <= {*http.requests}
    http.requests.clear()

    without = ask(project, user, *UPGRADE)
    assert (without.code, "--live" in without.err, http.requests) == (3, True, [])
    assert_replaced(ask(project, user, *UPGRADE, "--live"))
    assert {*http.requests} == {"GET"}


@pytest.mark.thorough
@pytest.mark.parametrize("tool", [DEFAULT_TOOL, Pin("terraform", "1.5.7"), TOFU], ids=str)
def test_a_fresh_checkout_is_read_from_its_backend_and_not_from_a_stale_file(
    project, user, http, tool
):
    user.tool = tool
    set_up(user, "http", f'address = "{http.url}"\nlock_address = "{http.url}"')
    shutil.rmtree(user.root / ".terraform")
    user.write(http.state.decode().replace('"db"', '"stale"'), "terraform.tfstate")
    http.requests.clear()

    assert_replaced(ask(project, user, *UPGRADE, "--live", "--tool", f"{tool.name}@{tool.version}"))
    assert {*http.requests} == {"GET"}


@pytest.mark.thorough
def test_a_forecast_reads_the_backend_or_a_pulled_file(project, user, http):
    set_up(user, "http", f'address = "{http.url}"')
    user.write(PASSWORD.replace("}", "  keepers = { new = 1 }\n}"))
    (pulled := project.folder / "pulled").write_bytes(http.state.decode().encode("utf-16"))
    http.requests.clear()

    refused = ask(project, user, "forecast")
    results = [
        ask(project, user, "forecast", "--state", str(pulled), *live) for live in ((), ["--live"])
    ]
    assert (refused.code, "--live" in refused.err, http.requests) == (2, True, [])
    results.append(ask(project, user, "forecast", "--live"))
    assert {*http.requests} == {"GET"}
    user.terraform("plan", "-out=../by-hand.plan")
    expected = ask(project, user, "forecast", "--plan", "by-hand.plan")

    assert "random_password.db" in json.dumps(expected.document["hosts"])
    for result in results:
        assert result.code == expected.code, result.err
        assert result.document["hosts"] == expected.document["hosts"]


@pytest.mark.thorough
def test_failures_show_neither_credentials_nor_the_state(project, user, http):
    url = http.url.replace("//", "//me:backend-Passw0rd@")
    set_up(user, "http", f'address = "{url}"')
    user.write(
        'output "a" {\n value = tonumber(nonsensitive(random_password.db.result))\n}', "a.tf"
    )

    failed_plan = ask(project, user, *UPGRADE, "--live")
    http.status = 403
    failed_pull = ask(project, user, *UPGRADE, "--live")
    user.write(f'terraform {{\n backend "http" {{ address = "{http.url}/new" }}\n}}', "backend.tf")
    http.status = 200
    moved = ask(project, user, *UPGRADE, "--live")

    assert (failed_plan.code, "(sensitive)" in failed_plan.err) == (2, True), failed_plan.out
    assert (failed_pull.code, "http backend" in failed_pull.err) == (3, True), failed_pull.err
    assert "backend-Passw0rd" not in failed_pull.err
    assert (moved.code, "terraform init" in moved.err) == (2, True), moved.err


@pytest.mark.thorough
def test_an_interrupt_leaves_no_state_on_disk(project, user, http):
    set_up(user, "http", f'address = "{http.url}"')
    # Terraform waits for ever to read this pipe, so the interrupt comes during the plans.
    os.mkfifo(pipe := project.folder / "pipe")
    user.write(f'output "a" {{ value = file("{pipe}") }}', "a.tf")
    command = [sys.executable, "-m", "lab", *UPGRADE, str(user.root), "--live"]
    project.started.append(lab := subprocess.Popen(command, cwd=project.folder))
    copies = ".lab/runs/*/private/*/copy/terraform.tfstate"

    while not any(project.folder.glob(copies)):
        with pytest.raises(subprocess.TimeoutExpired):
            lab.wait(0.05)
    lab.send_signal(signal.SIGINT)

    assert lab.wait() == 130
    assert_no_secret_is_kept(project)


@pytest.mark.thorough
def test_an_encrypted_local_state_needs_no_flag(project, user):
    user.tool = TOFU
    user.write(ENCRYPTED, "encryption.tf")
    user.write('phrase = "a passphrase for this test"', "terraform.tfvars")
    set_up(user, "local", 'path = "../kept.tfstate"')

    assert "encrypted_data" in (project.folder / "kept.tfstate").read_text()
    assert_replaced(ask(project, user, *UPGRADE))


@pytest.mark.thorough
@pytest.mark.parametrize("tool", [DEFAULT_TOOL, TOFU], ids=str)
def test_postgresql_gains_no_workspace_and_no_schema(project, user, tmp_path, tool):
    user.tool = tool
    with servers.postgresql(tmp_path) as server:
        url = f"postgres://postgres:{server.password}@127.0.0.1:{server.port}/postgres"
        set_up(user, "pg", "", f"-backend-config=conn_str={url}?sslmode=disable", workspace="eu")
        server.ask("postgres", "ALTER SYSTEM SET log_statement = 'all'")
        server.ask("postgres", "SELECT pg_reload_conf()")
        log = tmp_path / "postgres.log"

        assert ask(project, user, *UPGRADE).code == 3
        assert "terraform_remote_state" not in log.read_text()
        assert_replaced(ask(project, user, *UPGRADE, "--live"))
        missing = ask(project, user, *UPGRADE, "--live", "--workspace", "typo")
        shutil.rmtree(user.root / ".terraform")
        user.environment["PG_CONN_STR"] = f"{url}?sslmode=disable"
        assert_replaced(ask(project, user, *UPGRADE, "--live", "--workspace", "eu"))
        no_schema = ask(project, user, *UPGRADE, "--live", PG_SCHEMA_NAME="typo")
        statements = log.read_text().upper()

    assert (missing.code, '"typo"' in missing.err) == (2, True), missing.err
    assert (no_schema.code, server.password in no_schema.err) == (3, False), no_schema.err
    assert "SELECT DATA" in statements
    assert not [w for w in ("CREATE ", "INSERT ", "UPDATE ", "ADVISORY") if w in statements]


@pytest.mark.thorough
def test_kubernetes_is_reached_through_a_relative_path_and_gains_nothing(project, user, tmp_path):
    def stored():
        paths = ("/api/v1/{}/secrets", "/apis/coordination.k8s.io/v1/{}/leases")
        return [cluster.ask(path.format("namespaces/default"))["items"] for path in paths]

    (folder := tmp_path / "cluster").mkdir()
    with servers.kubernetes(folder) as cluster:
        config = os.path.relpath(cluster.config, user.root)
        set_up(user, "kubernetes", f'secret_suffix = "a"\nconfig_path = "{config}"')
        before = stored()

        assert_replaced(ask(project, user, *UPGRADE, "--live"))
        missing = ask(project, user, *UPGRADE, "--live", "--workspace", "typo")

        assert (missing.code, '"typo"' in missing.err) == (2, True), missing.err
        assert all(before)
        assert stored() == before


@pytest.mark.thorough
def test_s3_gains_no_object(project, user, tmp_path):
    def bucket(method):
        request = urllib.request.Request(f"{moto.endpoint}/states", method=method)
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as answer:
            return answer.read()

    with closing(Moto(tmp_path, {"PATH": os.defpath}, Stop())) as moto:
        user.environment |= moto.environment
        user.environment |= {"AWS_ACCESS_KEY_ID": "test", "AWS_SECRET_ACCESS_KEY": "test"}
        bucket("PUT")
        settings = f"""
            bucket = "states"
            key = "a"
            region = "us-east-1"
            endpoints = {{ s3 = "{moto.endpoint}" }}
            use_path_style = true
            use_lockfile = true
            skip_credentials_validation = true
            skip_requesting_account_id = true
            skip_metadata_api_check = true
        """
        set_up(user, "s3", settings, workspace="eu")
        before = bucket("GET")

        assert_replaced(ask(project, user, *UPGRADE, "--live", "--offline"))
        missing = ask(project, user, *UPGRADE, "--live", "--offline", "--workspace", "typo")

        assert (missing.code, '"typo"' in missing.err) == (2, True), missing.err
        assert b"env:/eu/a" in before
        assert bucket("GET") == before


@pytest.mark.thorough
def test_a_providers_server_is_contacted_only_with_live(project, user, tmp_path, http):
    upgrade = ("upgrade", "--to", "kubernetes@2.24.0")
    (folder := tmp_path / "cluster").mkdir()
    with servers.kubernetes(folder) as cluster:
        user.write(f'provider "kubernetes" {{ config_path = "{cluster.config}" }}', "provider.tf")
        user.write(NAMESPACE)
        user.init("kubernetes@2.23.0")
        user.apply()
        before = cluster.ask("/api/v1/namespaces/a")

        live = ask(project, user, *upgrade, "--live", "--skip", "copy")
        user.write("")
        forecast = ask(project, user, "forecast", "--live")

        assert cluster.ask("/api/v1/namespaces/a") == before
    assert (live.code, live.document["checked"]) == (0, ["state"]), live.out + live.err
    assert (forecast.code, "kubernetes_namespace.a" in forecast.out) == (1, True), forecast.err

    # The API server does not list its requests, so one that does takes its place.
    user.write(f'provider "kubernetes" {{ host = "{http.url}" }}', "provider.tf")
    user.write(NAMESPACE)
    without = [ask(project, user, *command) for command in (upgrade, ["forecast"])]

    assert [(result.code, "--live" in result.err) for result in without] == [(3, True), (2, True)]
    assert http.requests == []
    ask(project, user, "forecast", "--live")
    assert {*http.requests} == {"GET"}
