"""Runs inside the machine, as root: makes seeded changes, and describes paths.

It shares no code with the lab, so that it can serve as the oracle.
"""

import glob
import hashlib
import json
import os
import random
import shutil
import stat
import subprocess
import sys

PLACES = ("/etc", "/opt", "/srv", "/root", "/home/debian", "/usr/local/bin", "/var/lib", "/var/log")
MOUNTS = ("/data", "/scratch")
NAMES = ("app.conf", "two words", "注文.db", "line\nbreak", "bad\udcff", "-dash", ".hidden")


def state(path):
    try:
        status = os.lstat(path)
    except (FileNotFoundError, NotADirectoryError):
        return None
    content = os.readlink(path) if stat.S_ISLNK(status.st_mode) else ""
    if stat.S_ISREG(status.st_mode):
        with open(path, "rb") as file:
            content = hashlib.sha256(file.read()).hexdigest()
    return [status.st_mode, status.st_uid, status.st_gid, content]


class Changes:
    def __init__(self, seed):
        self.random, self.count = random.Random(seed), 0
        self.touched, self.own_files, self.own_folders = set(), [], []
        # Files of the image that the machine can do without.
        patterns = ("/usr/share/doc/*/*", "/usr/share/zoneinfo/Asia/*", "/etc/security/*.conf")
        found = sorted(path for pattern in patterns for path in glob.glob(pattern))
        self.image_files = [p for p in found if os.path.isfile(p) and os.path.realpath(p) == p]
        self.random.shuffle(self.image_files)

    def new_path(self):
        self.count += 1
        folder = self.random.choice([*PLACES, *MOUNTS, *MOUNTS, *self.own_folders[-8:]])
        self.touched.add(path := f"{folder}/{self.random.choice(NAMES)}{self.count}")
        return path

    def old_file(self, *, take=False):
        files = (
            self.own_files if self.own_files and self.random.random() < 0.4 else self.image_files
        )
        path = files.pop() if take or files is self.image_files else self.random.choice(files)
        self.touched.add(path)
        return path

    def create(self):
        with open(path := self.new_path(), "wb") as file:
            file.write(self.random.randbytes(self.random.randrange(2000)))
        self.own_files.append(path)

    def create_with_old_mtime(self):
        self.create()
        os.utime(self.own_files[-1], (1e9, 1e9))

    def make_folder(self):
        os.mkdir(path := self.new_path())
        self.own_folders.append(path)

    def append(self):
        with open(self.old_file(), "ab") as file:
            file.write(b"\n# more\n")

    def edit_and_keep_mtime(self):
        status = os.stat(path := self.old_file())
        with open(path, "r+b") as file:
            file.write(b"#\n")
        os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))

    def replace(self):
        subprocess.run(["sed", "-i", "$a# more", self.old_file()], check=True)

    def change_mode(self):
        os.chmod(self.old_file(), self.random.choice([0o604, 0o755, 0o4755]))

    def change_owner(self):
        os.chown(self.old_file(), 1000, self.random.choice([0, 1000]))

    def delete(self):
        os.unlink(self.old_file(take=True))

    def move(self):
        shutil.move(self.old_file(take=True), path := self.new_path())
        self.own_files.append(path)

    def link(self):
        os.symlink("/etc/hostname", self.new_path())

    def hard_link(self):
        self.touched.add(path := f"/opt/hard{self.count}-{len(self.image_files)}")
        self.touched.add(source := self.image_files.pop())
        os.link(source, path)

    def change_folder_mode(self):
        self.touched.add(folder := os.path.dirname(self.image_files.pop()))
        os.chmod(folder, 0o750)

    def move_folder(self):
        folder = os.path.dirname(
            next(p for p in self.image_files if p.startswith("/usr/share/doc"))
        )
        self.image_files = [p for p in self.image_files if not p.startswith(f"{folder}/")]
        inside = [path[len(folder) :] for path in glob.glob(f"{folder}/**", recursive=True)]
        self.count += 1
        os.rename(folder, target := f"/opt/moved{self.count}")
        self.touched |= {(top + path).rstrip("/") for top in (folder, target) for path in inside}

    def make(self, count):
        common = [self.create] * 4 + [self.create_with_old_mtime, self.make_folder, self.append]
        common += [self.edit_and_keep_mtime, self.replace, self.change_mode, self.change_owner]
        common += [self.delete, self.move, self.link, self.hard_link]
        for _ in range(count):
            self.random.choice([*common * 4, self.change_folder_mode, self.move_folder])()
        return sorted(self.touched)


if __name__ == "__main__":
    request = json.load(sys.stdin)
    paths = request.get("paths") or Changes(request["seed"]).make(request["count"])
    json.dump({path: state(path) for path in paths}, sys.stdout)
