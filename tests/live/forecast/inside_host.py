"""Runs in a host. `walk` is the truth to hold forecasts against; `churn SEED` changes things."""

import hashlib
import json
import os
import random
import shutil
import stat
import sys

AREAS = [
    b"/opt/app",
    b"/usr/share/bash-completion",
    b"/srv",
    b"/kept/data",
    b"/doomed",
    b"/anonymous",
    b"/bound",
]
NAMES = [b"plain", b"two words", b"line\nbreak", "設定".encode(), b"\xff\xfe", b"\xfe\xff", b"-x*"]


def below(top):
    for folder, folders, files in os.walk(top):
        folders[:] = sorted(
            n for n in folders if folder != b"/" or n not in (b"proc", b"sys", b"dev")
        )
        yield from (os.path.join(folder, name) for name in [*folders, *sorted(files)])


def walk():
    found = {}
    for path in below(b"/"):
        status, content = os.lstat(path), ""
        if stat.S_ISLNK(status.st_mode):
            content = os.readlink(path).hex()
        elif stat.S_ISREG(status.st_mode):
            with open(path, "rb") as file:
                content = hashlib.file_digest(file, "sha1").hexdigest()
        found[path.hex()] = [status.st_mode, status.st_uid, status.st_gid, content]
    print(json.dumps(found))


def churn(seed):
    chance = random.Random(seed)
    for turn in range(2000):
        area = chance.choice([*AREAS, b"/scratch"])
        os.makedirs(area, exist_ok=True)
        paths = [path for path in below(area) if not os.path.islink(path)]
        folders, files = list(filter(os.path.isdir, paths)), list(filter(os.path.isfile, paths))
        new = os.path.join(chance.choice([area, *folders]), b"%s %d" % (chance.choice(NAMES), turn))
        change(chance, new, chance.choice(files or [None]), chance.choice(folders or [None]))


def change(chance, new, file, folder):
    kind = chance.choices(
        [
            "file",
            "folder",
            "link",
            "edit",
            "sly",
            "mode",
            "owner",
            "hard",
            "unlink",
            "rename",
            "rmtree",
        ],
        [40, 10, 6, 8, 8, 6, 6, 3, 5, 2, 0.5],
    )[0]
    if kind == "folder":
        os.mkdir(new)
    elif kind == "link":
        os.symlink(chance.choice(NAMES), new)
    elif kind in ("edit", "sly") and file:
        # A sly edit keeps the size and the time.
        before = os.stat(file)
        with open(file, "r+b") as stream:
            stream.write(chance.randbytes(min(before.st_size, 4) if kind == "sly" else 100))
        os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns) if kind == "sly" else (1, 1))
    elif kind == "mode" and file:
        os.chmod(chance.choice([file, folder or file]), chance.choice([0o700, 0o755, 0o2775]))
    elif kind == "owner" and file:
        os.chown(file, chance.choice([0, 1000]), chance.choice([4, 1000]))
    elif kind == "hard" and file:
        os.link(file, new)
    elif kind == "unlink" and file:
        os.unlink(file)
    elif kind == "rename" and folder and not new.startswith(folder + b"/"):
        shutil.move(os.fsdecode(folder), os.fsdecode(new))
    elif kind == "rmtree" and folder:
        shutil.rmtree(folder)
    else:
        with open(new, "wb") as stream:
            stream.write(chance.randbytes(chance.randrange(2000)))


if __name__ == "__main__":
    walk() if sys.argv[1] == "walk" else churn(int(sys.argv[2]))
