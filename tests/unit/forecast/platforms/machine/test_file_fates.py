import pytest

from lab.forecast.platforms.machine.disk_mapping import MappedMount
from lab.forecast.platforms.machine.file_fates import FileFates
from lab.forecast.platforms.machine.first_boot import find_first_boot
from lab.forecast.platforms.machine.observations import Account, DeletedPath, Scan
from lab.forecast.platforms.machine.rules import Disk, Outcome
from tests.unit.forecast.platforms.machine.builders import BOOT, DAY, ID, changed, description

OLD, LATER = BOOT - DAY, BOOT + 2 * DAY


def judged(*paths, disk_fate="erased", is_rebuilt=True, accounts=(), **scan):
    disk = Disk("root disk", None, Outcome(disk_fate, "why"))
    fates = FileFates(
        Scan({path.path: path for path in paths}, **scan),
        [MappedMount("/", disk, is_from_image=True), MappedMount("/data", disk, False)],
        find_first_boot(description(), ID, None),
        accounts,
        is_rebuilt,
    )
    return {file.path: file for files in fates.by_mount().values() for file in files}


@pytest.mark.parametrize(
    ("file", "fate"),
    [
        (changed("/etc/new"), "lost"),
        (changed("/etc/edited", birth=OLD), "differs"),
        (changed("/etc/replaced", package="p", same_content=False), "differs"),
        (changed("/bin/dpkg-touched", birth=OLD, package="p", same_content=True), "unknown"),
        (changed("/bin/rpm-touched", package="p", same_content=True, same_metadata=True), None),
        (changed("/data/older-than-the-machine", OLD), "lost"),
        (changed("/var/log/syslog.2.gz"), "noise"),
        (changed("/var/log/shop.log"), "lost"),
        (changed("/var/lib/cloud/scripts/per-boot/mine"), "lost"),
        (changed("/opt/chmodded", birth=OLD, mtime=OLD, is_folder=True), "unknown"),
        (changed("/opt/lost-an-entry", birth=OLD, is_folder=True), "unknown"),
    ],
)
def test_each_kind_of_change_has_its_fate(file, fate):
    assert [found.fate for found in judged(file).values()] == ([fate] if fate else [])


def test_a_folder_is_not_listed_if_a_new_or_a_deleted_file_explains_its_change():
    folders = [changed(path, birth=OLD, is_folder=True) for path in ("/etc", "/usr/bin", "/opt")]
    edited_later = changed("/opt/edited", LATER, birth=OLD)
    deleted = {"/usr/bin/yes": DeletedPath("coreutils", False, "/usr/bin")}

    found = judged(*folders, changed("/etc/new"), edited_later, deleted=deleted)

    assert set(found) == {"/etc/new", "/usr/bin/yes", "/opt", "/opt/edited"}


def test_the_disk_and_the_action_limit_what_can_be_said():
    edited = changed("/etc/edited", birth=OLD)

    assert judged(edited, is_rebuilt=False)[edited.path].fate == "lost"
    assert judged(edited, disk_fate="unknown")[edited.path].fate == "unknown"
    assert judged(unread={"/root": "permission denied"})["/root"].fate == "unknown"


def test_added_users_are_named():
    accounts = [
        Account("alice", 1001, 1001, "/home/alice"),
        Account("admin", 1000, 1000, "/home/a"),
    ]
    homes = [changed("/home/alice", is_folder=True), changed("/home/a", BOOT + 25, is_folder=True)]

    found = judged(changed("/etc/passwd"), *homes, accounts=accounts)

    assert found["/etc/passwd"].reason == "users were added: alice"


def test_the_files_in_a_moved_folder_are_at_risk_although_their_ctime_is_old():
    folders = [
        changed("/new", is_folder=True),
        changed("/renamed", birth=OLD, mtime=OLD, is_folder=True),
        changed("/chmodded-by-the-boot", BOOT + 5, birth=OLD, mtime=OLD, is_folder=True),
    ]

    found = judged(*folders, *(changed(f"{folder.path}/file", OLD) for folder in folders))

    assert {path: file.fate for path, file in found.items() if path.endswith("file")} == {
        "/new/file": "lost",
        "/renamed/file": "unknown",
    }


def test_an_unusual_mode_is_reported_although_a_new_file_explains_the_folders_ctime():
    folder = changed("/opt/app", birth=OLD, is_folder=True)

    found = judged(folder._replace(mode=folder.mode & ~0o005), changed("/opt/app/new"))

    assert found["/opt/app"].fate == "unknown"
