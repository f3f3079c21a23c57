import pytest

from lab.core.filesystem import PLAIN_FOLDER, UNKNOWABLE_FILE, file_entry
from lab.forecast.files.judging import (
    ALL_FATES,
    APPLY,
    PLAYBOOK,
    STARTUP,
    Doubt,
    PathComparison,
    StageSnapshot,
)

OLD, MINE, OTHER = (file_entry(text, 0o644) for text in (b"old", b"mine", b"other"))


def fate_of(original, now, *later, doubts=(), path="/etc/app.conf"):
    stages = [
        StageSnapshot(name, lambda _, entry=entry: entry)
        for name, entry in zip((APPLY, STARTUP, PLAYBOOK), later, strict=False)
    ]
    comparison = PathComparison(
        lambda _: now,
        lambda _, entry: entry == original,
        stages,
        lambda _: "here",
        lambda _: doubts,
    )
    found = comparison.fate(path)
    return found and (found.fate, found.reason)


@pytest.mark.parametrize(
    ("states", "expected"),
    [
        ((OLD, OLD, OTHER), None),
        ((OLD, None, None), None),
        ((None, MINE, None), ("lost", "here")),
        ((None, MINE, MINE), ("kept", "here")),
        ((OLD, MINE, OLD), ("differs", "the apply changes its content")),
        ((OLD, None, OLD), ("differs", "it was deleted, and the apply recreates it")),
        ((None, MINE, PLAIN_FOLDER), ("differs", "the apply replaces it with a directory")),
        (
            (OLD, OLD._replace(mode=0o600, uid=7), OLD),
            ("differs", "the apply changes its mode (0600 to 0644) and owner (7:0 to 0:0)"),
        ),
        ((None, MINE, None, MINE), ("restored", "the start-up recreates it unchanged")),
        ((None, MINE, None, None, MINE), ("restored", "the playbook recreates it unchanged")),
        ((None, MINE, None, OTHER, OTHER), ("differs", "the start-up changes its content")),
        ((None, MINE, MINE, MINE, OTHER), ("differs", "the playbook changes its content")),
        ((None, MINE, MINE, MINE, None), ("lost", "the playbook removes it")),
        ((OLD, None, OLD, OLD, None), ("restored", "the playbook deletes it")),
    ],
)
def test_the_fate_follows_from_the_states_and_names_the_stage_that_decides(states, expected):
    assert fate_of(*states) == expected


def test_a_write_of_unknown_content_is_unknown_whatever_a_rehearsal_shows():
    assert fate_of(None, MINE, UNKNOWABLE_FILE, MINE)[0] == "unknown"


def test_a_doubt_makes_safe_paths_unknown_but_lost_paths_stay_lost():
    doubts = [Doubt("a provisioner runs")]

    assert fate_of(None, MINE, MINE, doubts=doubts) == ("unknown", "a provisioner runs")
    assert fate_of(None, MINE, None, MINE, doubts=doubts) == ("unknown", "a provisioner runs")
    assert fate_of(None, MINE, None, doubts=doubts) == ("lost", "here")


def test_a_deleted_file_is_unknown_if_the_new_image_is_unknown():
    assert fate_of(OLD, None, None, doubts=[Doubt("no image", ALL_FATES)]) == (
        "unknown",
        "no image",
    )


def test_only_paths_on_the_noise_list_are_noise():
    assert fate_of(None, MINE, None, path="/run/sshd.pid") == ("noise", "a pid file")
    assert fate_of(None, MINE, None, path="/srv/run/sshd.pid")[0] == "lost"


@pytest.mark.parametrize(
    ("path", "fate"),
    [
        ("/var/cache/apt/archives/vim_9.0_amd64.deb", "noise"),
        ("/var/lib/apt/lists/deb.debian.org_debian_dists_bookworm_InRelease", "noise"),
        ("/var/cache/apt/backup.tar", "lost"),
        ("/var/log/apt/notes.txt", "lost"),
        ("/root/.ansible/tmp/notes.txt", "lost"),
        ("/run/customers.pid", "lost"),
        ("/dev/backup.tar", "lost"),
    ],
)
def test_a_users_file_in_a_folder_of_noise_is_not_noise(path, fate):
    assert fate_of(None, file_entry(b"rows" * 100, 0o644), None, path=path)[0] == fate


def test_a_lost_extended_attribute_is_named():
    now = OLD._replace(attributes="security.capability=1\nuser.a=2\n")

    assert fate_of(OLD, now, OLD) == (
        "differs",
        "the apply changes its file capabilities and extended attributes",
    )


@pytest.mark.parametrize(("new_log", "fate"), [(OTHER, "differs"), (MINE, "restored")])
def test_a_database_whose_rows_are_all_in_its_log_is_not_restored_by_a_new_one(new_log, fate):
    now, new = {"/a.db": OLD, "/a.db-wal": MINE}, {"/a.db": OLD, "/a.db-wal": new_log}
    stages = [StageSnapshot(APPLY, {}.get), StageSnapshot(STARTUP, new.get)]

    assert PathComparison(now.get, lambda *_: False, stages, str).fate("/a.db").fate == fate
