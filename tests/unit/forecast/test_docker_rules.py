"""What the Docker platform reads from volumes' options, plans and commands."""

import base64
import hashlib
from dataclasses import replace

import pytest

from lab.drivers.docker.inspection import Container, ContainerConfig, Volume
from lab.forecast.platforms.docker.container_filesystem import Upload
from lab.forecast.platforms.docker.generated_etc_files import is_unedited
from lab.forecast.platforms.docker.known_attributes import not_understood
from lab.forecast.platforms.docker.mount_resolver import volume_storage
from lab.forecast.platforms.docker.new_image import NewImage, new_image
from lab.forecast.platforms.docker.startup_writes import may_write_to
from lab.forecast.platforms.docker.uploaded_files import is_as_uploaded
from lab.terraform.plan import Change, Plan

WEB = Container(
    "id", "web", "image", ContainerConfig(hostname="web"), created=1000.2, started=1000.9
)


@pytest.mark.parametrize(
    ("driver", "options", "host_path", "is_tmpfs", "is_unknown"),
    [
        ("local", {}, "/v", False, False),
        ("local", {"type": "none", "o": "rw,bind", "device": "/srv/x/"}, "/srv/x", False, False),
        ("local", {"type": "tmpfs", "device": "tmpfs", "o": "size=1m,uid=7"}, "/v", True, False),
        (
            "local",
            {"type": "cifs", "device": "//nas/x", "o": "password=hunter2"},
            "/v",
            False,
            True,
        ),
        ("local", {"type": "none", "o": "bind", "device": "/srv", "new": "1"}, "/v", False, True),
        ("rclone", {}, "/v", False, True),
    ],
)
def test_a_volume_is_understood_or_in_doubt(driver, options, host_path, is_tmpfs, is_unknown):
    storage = volume_storage(Volume("data", driver, options, "/v"))

    assert (storage.host_path, bool(storage.tmpfs_root)) == (host_path, is_tmpfs)
    assert bool(storage.unknown_reason) == is_unknown
    assert "hunter2" not in repr(storage)


@pytest.mark.parametrize(
    ("after", "expected"),
    [
        ({"memory": 64, "labels": [{"label": "a"}], "volumes": [{"volume_name": "v"}]}, []),
        ({"from_the_future": None}, []),
        ({"from_the_future": True}, ["from_the_future"]),
        ({"mounts": [{"volume_options": [{"overlay": 1}]}]}, ["mounts.volume_options.overlay"]),
        ({"runtime": "runsc"}, ["runtime"]),
        ({"userns_mode": "host"}, ["userns_mode"]),
    ],
)
def test_an_attribute_that_is_set_and_on_no_list_is_named(after, expected):
    change = Change("a", "docker_container", "replace", before={"id": "1"}, after=after)

    assert not_understood(change) == expected


def planned_image(references, image_values, module=None):
    address = "module.app.docker_container.web" if module else "docker_container.web"
    container = Change(address, "docker_container", "replace", before={"image": "sha256:old"})
    before, after = image_values
    image = Change("docker_image.app", "docker_image", "replace", before=before, after=after)
    block = {
        "address": "docker_container.web",
        "expressions": {"image": {"references": references}},
    }
    root = {"resources": [block]}
    if module:
        call = {"module": root, "expressions": {"image": {"references": module}}}
        root = {"module_calls": {"app": call}}
    return new_image(container, Plan((container, image), root_module=root))


DIRECT = ["docker_image.app.image_id", "docker_image.app"]
BUMPED = ({"name": "app:1", "image_id": "sha256:old"}, {"name": "app:2"})
UNRELATED = ({"name": "other:1", "image_id": "sha256:other"}, {"name": "other:2"})


@pytest.mark.parametrize(
    ("arguments", "name", "is_certain"),
    [
        ((DIRECT, BUMPED), "app:2", True),
        ((["var.image"], BUMPED, DIRECT), "app:2", True),
        ((["local.image"], BUMPED), "app:2", False),
        ((["local.image"], UNRELATED), None, False),
        ((["terraform_data.image.output", "terraform_data.image"], BUMPED), None, False),
        ((DIRECT, (BUMPED[0], {"name": "app:2", "build": [{"context": "."}]})), None, True),
        ((DIRECT, (BUMPED[0], {"name": "app:1"})), None, True),
    ],
)
def test_the_new_image_is_named_only_on_evidence(arguments, name, is_certain):
    assert planned_image(*arguments) == NewImage(name, is_certain)


@pytest.mark.parametrize(
    ("command", "old_command", "expected"),
    [
        ("sh -c cp seed /data/x", "sh -c cp seed /data/x", True),
        ("/bin/bash -ec rm -r /data", None, True),
        ("sh -c cp seed /database /srv/data", None, False),
        ("redis-server --dir /data", "redis-server --dir /data", False),
        ("rm -r /data/cache", "sleep 1", True),
        ("/start.sh", "/start.sh", True),
        ("sh -c date > $CONF/x", "sh -c date > $CONF/x", True),
        ("python3 -c open('/data/f','w')", "python3 -c open('/data/f','w')", True),
    ],
)
def test_a_command_is_a_sign_of_writing_if_it_is_a_script_or_new(command, old_command, expected):
    old = old_command and ContainerConfig(command=tuple(old_command.split()))
    uploads = [Upload("/start.sh", b"date > /data/log", 0o744)]
    config = ContainerConfig(command=tuple(command.split()), environment=("CONF=/data",))

    assert may_write_to(config, uploads, old, "/data") == expected


@pytest.mark.parametrize(
    ("modified", "source_hash", "expected"),
    [
        (1000.0, "", True),
        (1001.3, "", False),
        (5000.0, "", False),
        (5000.5, hashlib.md5(b"text").hexdigest(), True),
        (5000.5, base64.b64encode(hashlib.sha256(b"text").digest()).decode(), True),
        (1000.0, hashlib.sha256(b"other").hexdigest(), False),
    ],
)
def test_an_uploaded_file_is_known_by_its_hash_or_its_time(modified, source_hash, expected):
    assert is_as_uploaded(b"text", modified, None, source_hash, WEB) == expected


def test_the_ctime_gives_away_an_edit_that_put_the_mtime_back():
    assert is_as_uploaded(b"text", 1000.0, 1000.4, "", WEB)
    assert not is_as_uploaded(b"text", 1000.0, 1001.0, "", WEB)


@pytest.mark.parametrize(
    ("path", "text", "modified", "expected"),
    [
        ("/etc/hosts", "127.0.0.1\tlocalhost\n172.17.0.2\tweb\n10.0.0.1\tdb\n", 1001, True),
        ("/etc/hosts", "127.0.0.1\tlocalhost\n10.0.0.9\tdb\n", 1001, False),
        ("/etc/hosts", "172.17.0.2\tweb\n", 1001, False),
        ("/etc/hostname", "web\n", 1001, True),
        ("/etc/hostname", "", 1001, False),
        ("/etc/resolv.conf", "nameserver 192.0.2.1\n", 1000.5, True),
        ("/etc/resolv.conf", "nameserver 127.0.0.11\n", 1001, True),
        ("/etc/resolv.conf", "nameserver 192.0.2.1\n", 1001, False),
        ("/etc/resolv.conf", "nameserver 127.0.0.11\nsearch mine.example\n", 1001, False),
        ("/etc/resolv.conf", "nameserver 127.0.0.11\n", 2000, False),
    ],
)
def test_dockers_own_files_count_only_once_edited(path, text, modified, expected):
    container = replace(WEB, config=ContainerConfig(hostname="web", extra_hosts=("db:10.0.0.1",)))

    assert is_unedited(path, text.encode(), modified, container) == expected
