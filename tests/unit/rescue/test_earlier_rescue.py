"""A rescue that was saved without an index gets the same decisions."""

import hashlib
import shutil

import pytest

from lab.core.errors import InputError
from lab.rescue.folder import Rescue
from tests.unit.test_stored_formats import SAMPLES


def test_an_index_is_derived():
    rescue = Rescue.open(SAMPLES / "rescue")
    container, volume = rescue.manifest.archives
    paths = {saved.path: saved for saved, _, _ in rescue.contents(container)}

    assert {path: saved.action for path, saved in paths.items()} == {
        **dict.fromkeys(["/note", "/same-note", "/link", "/etc/app.conf"], "put-back"),
        **dict.fromkeys(["/data/app.db", "/data/app.db-wal"], "put-back"),
        **dict.fromkeys(["/data/app.db-shm", "/etc/hosts", "/tmp/app.pid"], "leave-out"),
    }
    assert "cannot tell" in paths["/etc/app.conf"].reason
    assert {paths[n].sha256 for n in ("/note", "/same-note")} == {
        hashlib.sha256(b"mine\n").hexdigest()
    }
    assert paths["/data/app.db-wal"].database == "/data/app.db"
    assert (volume.is_duplicate, [one.path for one in volume.databases]) == (True, ["/app.db"])
    assert rescue.manifest.is_complete


def test_a_changed_archive_is_refused(tmp_path):
    folder = shutil.copytree(SAMPLES / "rescue", tmp_path / "rescue")
    with (folder / "sample-app.tar").open("ab") as archive:
        archive.write(b"more")

    with pytest.raises(InputError, match="has changed since it was saved"):
        Rescue.open(folder)
