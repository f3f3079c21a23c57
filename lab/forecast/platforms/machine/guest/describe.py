"""Describes the machine: its identity, disks, mounts, accounts, and the traces of its boots."""

from __future__ import annotations

import glob
import os
import re
import struct
import time
from contextlib import suppress
from typing import Any

_BLOCK = "/sys/class/block"
_CLOUD = "/var/lib/cloud"
_DMI_FIELDS = ("board_asset_tag", "product_uuid", "product_serial", "chassis_asset_tag")
_LABEL_FILES = ("serial", "wwid", "device/serial", "device/wwid", "device/model")
# A record in wtmp on x86-64. Only its type and its time are read.
_WTMP_RECORD, _BOOT_RECORD = struct.Struct("<h338xi40x"), 2


def run(request: None) -> dict[str, Any]:
    mounts = _mounts()
    instance = os.path.realpath(f"{_CLOUD}/instance")
    cloud_id = os.path.basename(instance) if os.path.islink(f"{_CLOUD}/instance") else None
    cloud_id = cloud_id or _text(f"{_CLOUD}/data/instance-id") or None
    return {
        "hardware_ids": [_text(f"/sys/devices/virtual/dmi/id/{name}") for name in _DMI_FIELDS],
        "cloud_id": cloud_id,
        "addresses": re.findall(r"(\S+)\n\s+/32 host LOCAL", _text("/proc/net/fib_trie")),
        "mounts": mounts,
        "devices": _devices(),
        "accounts": _accounts(),
        "login_uid": int(os.environ.get("SUDO_UID", os.getuid())),
        "now": time.time(),
        "booted": float(re.findall(r"btime (\d+)", _text("/proc/stat"))[0]),
        "earliest_recorded_boot": _earliest_recorded_boot(),
        "machine_id_written": _ctime("/etc/machine-id") if _text("/etc/machine-id") else None,
        "instances": {
            os.path.basename(folder): _instance(folder)
            for folder in glob.glob(f"{_CLOUD}/instances/*")
        },
        "cloud_config": _text(f"{_CLOUD}/instances/{cloud_id}/cloud-config.txt"),
        "user_data": _text(f"{_CLOUD}/instances/{cloud_id}/user-data.txt"),
    }


def _text(path: str) -> str:
    with suppress(OSError), open(path, "rb") as file:
        return os.fsdecode(file.read()).strip()
    return ""


def _ctime(path: str) -> float | None:
    with suppress(OSError):
        return os.stat(path).st_ctime
    return None


def _names(folder: str) -> list[str]:
    with suppress(OSError):
        return os.listdir(folder)
    return []


def _instance(folder: str) -> dict[str, Any]:
    """When cloud-init started each of the modules that it runs once for an instance."""
    return {
        # cloud-init makes these folders together with the instance's own, and seldom changes them.
        "created": min(
            filter(None, (_ctime(f"{folder}/{name}") for name in (".", "handlers", "sem"))),
            default=None,
        ),
        "modules": {name: _ctime(f"{folder}/sem/{name}") for name in _names(f"{folder}/sem")},
        "finished": _ctime(f"{folder}/boot-finished"),
    }


def _earliest_recorded_boot() -> float | None:
    for path in ("/var/log/wtmp.1", "/var/log/wtmp"):
        with suppress(OSError, struct.error), open(path, "rb") as file:
            for kind, seconds in _WTMP_RECORD.iter_unpack(file.read(_WTMP_RECORD.size * 100)):
                if kind == _BOOT_RECORD:
                    return float(seconds)
    return None


def _accounts() -> list[dict[str, Any]]:
    rows = [line.split(":") for line in _text("/etc/passwd").splitlines()]
    return [
        {"name": row[0], "uid": int(row[2]), "gid": int(row[3]), "home": row[5]}
        for row in rows
        if len(row) == 7 and (row[2] + row[3]).isdecimal() and row[2] and row[3]
    ]


def _mounts() -> list[dict[str, Any]]:
    def unescaped(text: str) -> str:
        return re.sub(r"\\([0-7]{3})", lambda found: chr(int(found[1], 8)), text)

    # A later mount at the same path hides an earlier one.
    found = {}
    for line in _text("/proc/self/mountinfo").split("\n"):
        before, after = (part.split(" ") for part in line.split(" - ", 1))
        number, root, path = before[2], unescaped(before[3]), unescaped(before[4])
        devices = _devices_of(number, after[0], unescaped(after[1]))
        found[path] = {
            "path": path,
            "root": root,
            "number": number,
            "type": after[0],
            "devices": devices,
            # Do not look at other file systems: a network mount can hang.
            "is_file": bool(devices) and os.path.isfile(path),
        }
    return list(found.values())


def _devices_of(number: str, kind: str, source: str) -> list[str]:
    if os.path.exists(f"/sys/dev/block/{number}"):
        return [os.path.basename(os.path.realpath(f"/sys/dev/block/{number}"))]
    name = os.path.basename(os.path.realpath(source)) if source.startswith("/dev/") else ""
    if not (name and os.path.exists(f"{_BLOCK}/{name}")):
        return []
    members = glob.glob(f"/sys/fs/btrfs/*/devices/{name}") if kind == "btrfs" else []
    return _names(os.path.dirname(members[0])) if members else [name]


def _devices() -> dict[str, dict[str, Any]]:
    links: dict[str, list[str]] = {}
    for folder, _, names in os.walk("/dev/disk"):
        for link in (f"{folder}/{name}" for name in names):
            links.setdefault(os.path.basename(os.path.realpath(link)), []).append(link)
    swaps = [os.path.realpath(line.split()[0]) for line in _text("/proc/swaps").splitlines()[1:]]
    found = {}
    for name in _names(_BLOCK):
        folder = os.path.realpath(f"{_BLOCK}/{name}")
        # NVMe multipath shows each path to a disk as a hidden device of its own.
        if _text(f"{folder}/hidden") == "1":
            continue
        is_partition = os.path.exists(f"{folder}/partition")
        labels = [_text(f"{folder}/{file}") for file in _LABEL_FILES]
        found[name] = {
            "made_of": (
                [os.path.basename(os.path.dirname(folder))]
                if is_partition
                else _names(f"{folder}/slaves")
            ),
            "labels": [*filter(None, labels), f"/dev/{name}", *links.get(name, ())],
            "size": int(_text(f"{folder}/size") or 0) * 512,
            "is_swap": f"/dev/{name}" in swaps,
        }
    return found
