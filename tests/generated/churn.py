"""Random changes to files, like those that people and programs make between two applies."""

import posixpath
import shlex

from tests.generated.observing import DOCKERS_FILES, MARK, is_within

_ODD_NAMES = (
    "with space",
    "実験.txt",
    "-rf",
    "it's",
    "two\nlines",
    "caf\udce9",
    "a\\b*",
    ".hidden",
)
# Uploads and other resources write these files, so changing them tests for overwritten files.
_WRITTEN_BY_APPLY = ("app.conf", "seed.txt", "index.html", "run.sh", "settings.yml", "page.html")
# No configuration mounts these folders or writes into them, so an apply works without them.
_REMOVABLE_FOLDERS = ("docs", "old")
# These can be the source or the target of a bind mount, so they are only changed in place.
_BOUND_FILES = ("single.conf", "motd")
_ADDED_LINES = {"/etc/hosts": f"192.0.2.7 {MARK}", "/etc/resolv.conf": f"search {MARK}.example"}


def script(random, view, points):
    """A shell script that makes a few changes in each of the given mounts or folders."""
    commands = []
    for point in points:
        mount = view.mount_point(point)
        if not view.mounts[mount].writable:
            continue
        if point in DOCKERS_FILES:
            if point in _ADDED_LINES and random.random() < 0.04:
                commands.append(f"echo '{_ADDED_LINES[point]}' >> {point}")
            continue
        paths = {
            path: state.type
            for path, state in sorted(view.files.items())
            if is_within(path, point) and view.mount_point(path) == mount
        }
        if paths:
            commands += _changes(random, paths)
    # A command fails if an earlier one removed its file. That is fine: the files are read later.
    return "\n".join([*commands, "true"])


def _changes(random, paths):
    files = [p for p, kind in paths.items() if kind == "file" and p != "/.dockerenv"]
    folders = [path for path, kind in paths.items() if kind == "folder"]
    commands = [
        _change_file(random, file)
        for file in files
        if random.random()
        < (0.4 if posixpath.basename(file) in _WRITTEN_BY_APPLY + _BOUND_FILES else 0.1)
    ]
    for _ in range(random.randint(1, 3) if folders else 0):
        commands.append(_add(random, random.choice(folders), files))
    if folders and random.random() < 0.35:
        commands.append(_change_folder(random, random.choice(folders)))
    return commands


def _change_file(random, path):
    file, text, name = _quote(path), random.randrange(10**6), posixpath.basename(path)
    edits = {
        f"echo {text} >> {file}": 8,
        f"t=$(stat -c %Y {file}) && printf '#' 1<> {file} && touch -d @$t {file}": 3,
        f"chmod {random.choice(['600', '640', '4755'])} {file}": 2,
        f"chown 1000:{random.choice([0, 1000])} {file}": 2,
        f"touch {file}": 1,
    }
    if name not in _BOUND_FILES:
        edits |= {f"rm {file}": 3, f"mv {file} {file}.bak": 2}
    if name not in _BOUND_FILES + _WRITTEN_BY_APPLY:
        edits |= {f"rm {file} && mkdir {file}": 1, f"ln -sf elsewhere {file}": 1}
    return f"[ -f {file} ] && {random.choices(list(edits), list(edits.values()))[0]}"


def _add(random, folder, files):
    text = random.randrange(10**6)
    name = random.choice(_ODD_NAMES) if random.random() < 0.2 else f"new{text}"
    new = _quote(f"{folder}/{name}")
    additions = {
        f"echo {text} > {new}": 10,
        f"true > {new}": 1,
        f"mkdir {new}": 1,
        f"mkdir -p {new}/deep && echo {text} > {new}/deep/file": 2,
        f"ln -s {random.choice(['seed.txt', '/etc/motd', '../missing'])} {new}": 2,
        f"mkfifo {new}": 0.3,
    }
    if files:
        additions[f"ln {_quote(random.choice(files))} {new}"] = 2
    command = random.choices(list(additions), list(additions.values()))[0]
    return f"[ -e {new} -o -L {new} ] || {{ {command}; }}"


def _change_folder(random, path):
    folder = _quote(path)
    if posixpath.basename(path) in _REMOVABLE_FOLDERS:
        return random.choice([f"rm -r {folder}", f"mv {folder} {folder}.moved"])
    return random.choice([f"chmod 750 {folder}", f"chown 1000:1000 {folder}"])


def _quote(path):
    if path.isascii():
        return shlex.quote(path)
    # Docker's API carries the script as JSON, which cannot contain bytes that are not UTF-8.
    octal = "".join(f"\\{byte:03o}" for byte in path.encode(errors="surrogateescape"))
    return f"\"$(printf '{octal}')\""
