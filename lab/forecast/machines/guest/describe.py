"""Describes the machine: its identity, disks, mounts, accounts, and the traces of its boots."""

from __future__ import annotations

import base64
import glob
import hashlib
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
# A journal file's header: its series, its first entry's number, and its first and last times.
_JOURNAL_HEADER = struct.Struct("<72x16s80xQ8xQQ")


def run(request: None) -> dict[str, Any]:
    mounts = _mounts()
    instance = os.path.realpath(f"{_CLOUD}/instance")
    cloud_id = os.path.basename(instance) if os.path.islink(f"{_CLOUD}/instance") else None
    cloud_id = cloud_id or _text(f"{_CLOUD}/data/instance-id") or None
    logins = _wtmp()
    return {
        "hardware_ids": [_text(f"/sys/devices/virtual/dmi/id/{name}") for name in _DMI_FIELDS],
        "cloud_id": cloud_id,
        "addresses": re.findall(r"(\S+)\n\s+/32 host LOCAL", _text("/proc/net/fib_trie")),
        "mounts": mounts,
        "devices": _devices(),
        "accounts": _accounts(),
        "groups": {row[0]: int(row[2]) for row in _rows("/etc/group", 4) if row[2].isdecimal()},
        # The machine id itself is confidential.
        "machine_id_hash": hashlib.sha256(_bytes("/etc/machine-id")).hexdigest()[:32],
        # cloud-init writes its process id and the time here, once for each instance.
        "first_boot_mark": _text(f"{_CLOUD}/instances/{cloud_id}/sem/config_ssh"),
        "boot_id": _text("/proc/sys/kernel/random/boot_id"),
        "login_uid": int(os.environ.get("SUDO_UID", os.getuid())),
        "now": time.time(),
        "booted": float(re.findall(r"btime (\d+)", _text("/proc/stat"))[0]),
        "earliest_recorded_boot": next((t for kind, t in logins if kind == _BOOT_RECORD), None),
        "clock_setbacks": _setbacks([[t for _, t in logins], *_journal_times()]),
        "machine_id_written": _ctime("/etc/machine-id") if _text("/etc/machine-id") else None,
        "instances": {
            os.path.basename(folder): _instance(folder)
            for folder in glob.glob(f"{_CLOUD}/instances/*")
        },
        "cloud_config": _text(f"{_CLOUD}/instances/{cloud_id}/cloud-config.txt"),
        "user_data": base64.b64encode(
            _bytes(f"{_CLOUD}/instances/{cloud_id}/user-data.txt")
        ).decode(),
    }


def _bytes(path: str, size: int = -1) -> bytes:
    with suppress(OSError), open(path, "rb") as file:
        return file.read(size)
    return b""


def _text(path: str) -> str:
    return os.fsdecode(_bytes(path)).strip()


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
        # The instance's metadata names its key pair, and Packer makes one for each build.
        "built_an_image": bool(re.search(rb"packer_[0-9a-f]{8}-", _bytes(f"{folder}/obj.pkl"))),
    }


def _wtmp() -> list[tuple[int, int]]:
    """The type and the time of each boot and login, in the order in which they were written."""
    found: list[tuple[int, int]] = []
    for path in ("/var/log/wtmp.1", "/var/log/wtmp"):
        with suppress(struct.error):
            found += _WTMP_RECORD.iter_unpack(_bytes(path))
    return [(kind, seconds) for kind, seconds in found if kind and seconds]


def _journal_times() -> list[list[float]]:
    """The times in each series of journal files. A new file starts when the clock goes back."""
    series: dict[tuple[bytes, str], list[float]] = {}
    headers: list[tuple[Any, ...]] = []
    for path in glob.glob("/var/log/journal/*/system*") + glob.glob("/run/log/journal/*/system*"):
        with suppress(struct.error):
            header = _JOURNAL_HEADER.unpack(_bytes(path, _JOURNAL_HEADER.size))
            headers.append((*header, os.path.dirname(path)))
    for series_id, _, first, last, folder in sorted(headers):
        series.setdefault((series_id, folder), []).extend(t / 1e6 for t in (first, last) if t)
    return list(series.values())


def _setbacks(logs: list[list[float]]) -> list[tuple[float, float]]:
    """Each pair of consecutive times in a log of which the second is the earlier."""
    return [(old, new) for times in logs for old, new in zip(times, times[1:]) if new < old]


def _rows(path: str, width: int) -> list[list[str]]:
    return [row for line in _text(path).splitlines() if len(row := line.split(":")) == width]


def _accounts() -> list[dict[str, Any]]:
    return [
        {"name": row[0], "uid": int(row[2]), "gid": int(row[3]), "home": row[5]}
        for row in _rows("/etc/passwd", 7)
        if (row[2] + row[3]).isdecimal() and row[2] and row[3]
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
