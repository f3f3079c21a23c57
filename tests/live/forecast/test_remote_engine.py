"""The forecast of an engine that is reached over SSH or TLS."""

import json
import os
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import docker
import pytest

from lab.drivers.docker.engine import Engine
from tests.driver import docker_objects, leftovers, wait_until
from tests.live.forecast import remote_engines
from tests.live.forecast.stack import container, mounted_at, upload, volume
from tests.live.forecast.test_rehearsal import NODE, PLAYED

thorough = pytest.mark.thorough
LOCAL_FILE = """
resource "local_file" "conf" {
  filename = "${path.module}/../srv/app.conf"
  content  = "release ${var.rev}"
}
"""


@pytest.fixture(scope="module")
def sshd(tmp_path_factory, image):
    with (
        closing(docker.from_env()) as client,
        remote_engines.ssh_engine(tmp_path_factory.mktemp("sshd"), client, image) as engine,
    ):
        yield engine


@pytest.fixture(scope="module")
def tls(tmp_path_factory):
    with remote_engines.tls_engine(tmp_path_factory.mktemp("tls")) as environment:
        yield environment


@pytest.fixture
def remote(request, tmp_path):
    """The environment for "ssh", "tls", "ssh context" or "tls context"."""
    transport, *as_context = request.param.split()
    if transport == "ssh":
        environment = request.getfixturevalue("sshd").environment()
    else:
        environment = request.getfixturevalue("tls")
    return (
        remote_engines.as_context(tmp_path / "docker", environment) if as_context else environment
    )


def bound(source, target):
    return f'volumes {{\nhost_path = {source}\ncontainer_path = "{target}"\n}}\n'


def restore(stack, environment, *arguments, prefix=()):
    command = [*prefix, sys.executable, "-I", "-S", "rescue/restore.py", *arguments]
    return subprocess.run(
        command, cwd=stack.folder, env=os.environ | environment, capture_output=True, text=True
    )


def on_another_machine(stack):
    """A command prefix under which srv has the files of `ours`, and the engine's side is hidden."""
    for name in ("ours", "srv", ".lab"):
        (stack.folder / name).mkdir(exist_ok=True)
    script = 'mount --bind ours srv; mount -t tmpfs tmpfs .lab; "$@"'
    as_root = ["--map-root-user"] if os.geteuid() else []
    return ["unshare", *as_root, "--pid", "--fork", "--mount-proc", "sh", "-ec", script, "sh"]


def forecast_from_another_machine(stack, environment, *arguments):
    command = [sys.executable, "-m", "lab", "forecast", "tf", *arguments, "--json", stack.document]
    process = subprocess.Popen(
        [*on_another_machine(stack), *command],
        cwd=stack.folder,
        env=os.environ | environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    )
    return stack.finish(process)


def failure_of(project, environment):
    """What the forecast of a plan that deletes a container prints if it cannot connect."""
    change = {"actions": ["delete"], "before": {"id": "0" * 64, "name": "web"}}
    entry = {"address": "docker_container.web", "type": "docker_container", "change": change}
    project.write("plan.json", json.dumps({"planned_values": {}, "resource_changes": [entry]}))
    result = project.lab("forecast", "--plan", "plan.json", env=environment)
    assert result.code == 3, result.out + result.err
    return " ".join((result.out + result.err).split())


@pytest.mark.parametrize(
    "remote",
    [
        "ssh",
        "tls context",
        pytest.param("ssh context", marks=thorough),
        pytest.param("tls", marks=thorough),
    ],
    indirect=True,
)
def test_a_remote_engine_gives_the_local_verdicts_and_its_files_can_be_restored(stack, remote):
    (stack.folder / "srv").mkdir()
    mounts = mounted_at("/data") + bound('abspath("../srv")', "/srv")
    body = mounts + upload("/etc/app.conf", "release ${var.rev}")
    stack.create(volume() + LOCAL_FILE + container(body=body))
    stack.sh(
        "for f in /note /data/rows /srv/rows /srv/app.conf /etc/app.conf; do echo mine > $f; done"
    )
    stack.set(rev=2)

    local = stack.forecast("--diff")
    forecast = stack.forecast("--diff", "--save", "rescue", env=remote)
    stack.apply()

    assert forecast.host()["files"] == local.host()["files"]
    at_risk = {"/note": "lost", "/etc/app.conf": "differs", "/srv/app.conf": "differs"}
    assert (forecast.code, forecast.at_risk()) == (1, at_risk)
    paths = ("/data/rows", "/srv/rows", *at_risk)
    assert [path for path in paths if stack.read(path) != "mine\n"] == list(at_risk)
    on_local_engine = restore(stack, {})
    assert (on_local_engine.returncode, stack.read("/note")) == (2, None)
    assert "these files are from the engine at" in on_local_engine.stderr
    assert (restore(stack, remote).returncode, stack.read("/note")) == (0, "mine\n")


@thorough
@pytest.mark.parametrize("remote", ["ssh", "tls context"], indirect=True)
def test_a_playbook_is_rehearsed_on_a_remote_engine_over_one_login(stack, remote, sshd):
    ports = 'ports {\ninternal = 22\nip = "127.0.0.1"\n}\n'
    stack.create(volume() + container(body=mounted_at("/data") + ports, image=NODE))
    large = "0123456789" * 100_000
    stack.project.write("ansible/large", large)
    stack.sh("echo managed > /etc/app.conf; echo mine > /note; echo mine > /data/rows")
    stack.sh("yes 0123456789 | tr -d '\\n' | head -c 1000000 > /large")
    port = stack.container().ports["22/tcp"][0]["HostPort"]
    host = "engine" if "ssh" in remote["DOCKER_HOST"] else "127.0.0.1"
    stack.write("ansible/hosts.ini", f"web ansible_host={host} ansible_port={port}")
    tasks = [
        {"copy": {"dest": "/etc/app.conf", "content": "managed\n"}},
        {"copy": {"dest": "/large", "src": "large"}},
        {"slurp": {"src": "/large"}},
        {"copy": {"dest": "/data/rows", "content": "reset"}},
    ]
    stack.write("ansible/site.yml", json.dumps([{"hosts": "all", "tasks": tasks}]))
    stack.set(rev=2)
    stack.plan()
    logins = sshd.logins

    forecast = stack.forecast("--plan", "saved.plan", *PLAYED, env=remote)

    assert forecast.at_risk() == {"/note": "lost", "/data/rows": "differs"}, forecast
    assert {forecast.fates()[path] for path in ("/etc/app.conf", "/large")} == {"restored"}
    assert stack.read("/data/rows") == "mine\n"
    assert (sshd.logins - logins, sshd.clients) == (int(host == "engine"), [])


@thorough
@pytest.mark.parametrize("remote", ["ssh", "tls"], indirect=True)
def test_a_bind_mount_is_the_folder_on_the_engines_host_and_not_ours(stack, remote):
    theirs, ours = stack.folder / "srv", stack.folder / "ours"
    for folder in (theirs / "blue", theirs / "green", theirs / "data", ours / "blue"):
        folder.mkdir(parents=True)
    # Only here are blue and green one folder, and only there are data and current one folder.
    (ours / "green").symlink_to("blue")
    (theirs / "current").symlink_to(theirs / "data")
    moved = bound('abspath(var.rev == 1 ? "../srv/blue" : "../srv/green")', "/moved")
    linked = bound('abspath(var.rev == 1 ? "../srv/data" : "../srv/current")', "/linked")
    stack.create(container(body=moved + linked))
    stack.sh("echo mine > /moved/rows; echo mine > /linked/rows")
    stack.set(rev=2)

    plain = forecast_from_another_machine(stack, remote)
    rehearsed = forecast_from_another_machine(stack, remote, "--rehearse")
    stack.apply()

    assert (stack.read("/moved/rows"), stack.read("/linked/rows")) == (None, "mine\n")
    for forecast in (plain, rehearsed):
        assert forecast.at_risk() == {"/moved/rows": "lost"}, forecast
        assert forecast.fates()["/linked/rows"] == "kept"


@thorough
def test_a_local_file_does_not_reach_a_folder_of_the_same_name_on_the_engines_host(stack, sshd):
    prefix = on_another_machine(stack)
    moved_out = 'dynamic "volumes" {\nfor_each = var.rev == 1 ? [] : [1]\ncontent '
    moved_out += bound('abspath("../srv")', "/conf").removeprefix("volumes") + "}\n"
    stack.configure(LOCAL_FILE + container(body=moved_out))

    def apply_from_another_machine():
        command = [stack.terraform.program, "-chdir=tf", "apply", "-auto-approve"]
        subprocess.run(
            [*prefix, *command], cwd=stack.folder, env=stack.terraform.environment, check=True
        )

    apply_from_another_machine()
    stack.sh("mkdir /conf; printf 'release 2' > /conf/app.conf; chmod 755 /conf/app.conf")
    stack.set(rev=2)

    forecast = forecast_from_another_machine(stack, sshd.environment())
    apply_from_another_machine()

    assert stack.read("/conf/app.conf") is None
    assert forecast.fates()["/conf/app.conf"] == "lost", forecast


@thorough
def test_a_mounted_file_is_judged_and_restored_on_the_engines_host(stack, sshd):
    for name in ("srv/a/one", "srv/b/two", "ours/a/one"):
        stack.project.write(name, "first")
    mounts = bound('abspath("../srv/a/one")', "/one") + bound('abspath("../srv/b/two")', "/two")
    stack.create(container(body=mounts))
    stack.project.write("srv/b/new", "second").rename(stack.folder / "srv/b/two")
    assert stack.read("/two") == "first"
    stack.write("ansible/hosts.ini", "@app@")
    play = {"hosts": "all", "gather_facts": False, "tasks": [{"raw": "echo played > /one"}]}
    stack.write("ansible/site.yml", json.dumps([play]))
    stack.set(rev=2)

    forecast = forecast_from_another_machine(stack, sshd.environment(), *PLAYED, "--save=rescue")
    stack.apply()
    stack.sh("echo played > /one")

    assert stack.read("/two") == "second"
    assert forecast.at_risk() == {"/one": "differs", "/two": "unknown"}, forecast
    (stack.folder / "ours/a/one").write_text("ours")
    restored = restore(stack, sshd.environment(), "--all", prefix=on_another_machine(stack))
    assert restored.returncode == 0, restored.stderr
    assert (stack.read("/one"), (stack.folder / "ours/a/one").read_text()) == ("first", "ours")


@thorough
def test_a_provider_block_with_its_own_host_says_what_to_set(stack, sshd):
    selected = sshd.environment()
    unselected = {"PATH": selected["PATH"]}
    stack.configure(f'provider "docker" {{\nhost = "{sshd.address}"\n}}\n' + volume())
    stack.terraform.environment |= unselected
    stack.apply()
    stack.plan("-destroy")

    own_plan = stack.forecast(env=unselected)
    given_plan = stack.forecast("--plan", "saved.plan", env=unselected)
    no_engine = stack.forecast("--plan", "saved.plan", env={"DOCKER_HOST": "unix:///no/such.sock"})

    assert (own_plan.code, given_plan.code, no_engine.code) == (2, 1, 3)
    assert given_plan.at_risk("docker_volume.data") == {"/": "unknown"}
    for forecast in (own_plan, given_plan, no_engine):
        assert "Set DOCKER_HOST=ssh://engine" in " ".join(forecast.screen.split())
    assert stack.forecast(env=selected).code == 0
    assert stack.forecast("--plan", "saved.plan", env=selected).code == 0


@thorough
@pytest.mark.parametrize("kind", ["container", "volume"])
def test_an_engine_that_has_nothing_of_the_state_is_not_called_safe(stack, sshd, kind):
    stack.create(container() if kind == "container" else volume())
    objects = getattr(stack.client, f"{kind}s")
    objects.get(stack.name("app" if kind == "container" else "data")).remove(force=True)

    remote, local = stack.forecast(env=sshd.environment()), stack.forecast()

    for forecast in (remote, local):
        assert (forecast.code, f"none of the state's {kind}s" in forecast.screen) == (2, True)


@thorough
def test_the_hosts_file_of_the_host_network_is_compared_with_the_engines_own(stack, tls):
    stack.create(container(body='network_mode = "host"\n' + bound('"/dev/null"', "/null")))
    stack.set(rev=2)

    unedited = stack.forecast(env=tls)
    stack.sh("echo 127.0.0.9 mine >> /etc/hosts")
    edited = stack.forecast(env=tls)

    assert unedited.at_risk() == {}, unedited
    assert edited.at_risk() == {"/etc/hosts": "differs"}, edited


@thorough
@pytest.mark.parametrize("signal_number", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_forecast_leaves_no_ssh_and_can_be_cleaned_up(stack, sshd, signal_number):
    stack.create(container())
    stack.set(rev=2)
    process = stack.start("--startup-time=600", env=(environment := sshd.environment()))
    (run_id,) = wait_until(lambda: stack.project.run_ids)
    running = {"name": run_id, "status": "running"}
    wait_until(lambda: stack.client.api.containers(filters=running))

    process.send_signal(signal_number)
    stack.finish(process)

    wait_until(lambda: not sshd.clients, 20)
    if signal_number == signal.SIGKILL:
        on_local_engine = stack.project.lab("clean")
        assert sshd.address in on_local_engine.out + on_local_engine.err
        assert docker_objects(run_id)
        assert stack.project.lab("clean", env=environment).code == 0
    assert leftovers(run_id) == []


@thorough
def test_more_connections_than_sshd_allows_for_one_login_share_a_few_logins(sshd, monkeypatch):
    for name, value in sshd.environment().items():
        monkeypatch.setenv(name, value)
    logins = sshd.logins

    with closing(Engine(allow_remote=True)) as engine, ThreadPoolExecutor(20) as pool:
        clients = list(pool.map(engine.short_lived_client, [60] * 20))
        answers = [client.ping() for client in clients]
        for client in clients:
            client.close()

    assert answers == [True] * 20
    assert (sshd.logins - logins <= 5, sshd.clients) == (True, [])


@pytest.mark.parametrize(
    ("address", "options", "fix"),
    [
        (
            "ssh://engine",
            ["-oHostKeyAlias=new", "-oStrictHostKeyChecking=ask"],
            "check the host's key",
        ),
        pytest.param(
            "ssh://nobody@engine", ["-oPubkeyAuthentication=no"], "ssh-add", marks=thorough
        ),
        pytest.param("ssh://nodocker@engine", [], "Install the docker command", marks=thorough),
        pytest.param("ssh://ansible@engine", [], 'group "docker" there', marks=thorough),
        pytest.param("ssh://engine/no/such.sock", [], "Start Docker on that host", marks=thorough),
        pytest.param("ssh://chatty@engine", [], "login scripts", marks=thorough),
        pytest.param("ssh://engine", ["-oProxyCommand=false"], "Check the address", marks=thorough),
    ],
)
def test_a_failure_of_ssh_is_explained_with_its_fix(project, sshd, address, options, fix):
    known_hosts = (sshd.folder / "known_hosts").read_text()

    message = failure_of(project, sshd.environment(*options) | {"DOCKER_HOST": address})

    assert f"Docker does not answer at {address}" in message
    assert fix in message
    assert (sshd.clients, (sshd.folder / "known_hosts").read_text()) == ([], known_hosts)


@pytest.mark.parametrize(
    ("foreign_files", "fix"),
    [
        (["ca.pem"], "is not trusted"),
        pytest.param(["cert.pem", "key.pem"], "refused the TLS connection", marks=thorough),
        pytest.param(["key.pem"], "cannot be used", marks=thorough),
    ],
)
def test_a_wrong_certificate_is_explained_with_its_fix(project, tls, tmp_path, foreign_files, fix):
    folder = shutil.copytree(tls["DOCKER_CERT_PATH"], tmp_path / "mine")
    foreign = remote_engines.make_certificates(tmp_path / "foreign")
    for name in foreign_files:
        shutil.copy(foreign / name, folder)
    # The SDK would trust this bundle instead of ca.pem.
    bundle = {"REQUESTS_CA_BUNDLE": f"{tls['DOCKER_CERT_PATH']}/ca.pem"}

    message = failure_of(project, tls | bundle | {"DOCKER_CERT_PATH": str(folder)})

    assert fix in message
    assert str(folder) in message


@thorough
def test_a_scenario_still_refuses_an_engine_behind_ssh(project, sshd):
    logins = sshd.logins

    result = project.lab("run", "upload", env=sshd.environment())

    assert (result.code, sshd.logins) == (3, logins)
    assert "`lab restore` can use a remote engine" in " ".join((result.out + result.err).split())
