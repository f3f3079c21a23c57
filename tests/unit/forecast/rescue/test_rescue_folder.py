from contextlib import closing
from datetime import UTC, datetime

import pytest

from lab.core.errors import InputError
from lab.forecast.rescue.rescue_folder import RescueFolder


@pytest.mark.parametrize("name", ["notes.txt", "rescue.json", "saving.partial/notes.txt"])
def test_a_folder_with_someone_s_file_is_refused(tmp_path, name):
    (file := tmp_path / name).parent.mkdir(exist_ok=True)
    file.write_text("mine")

    with pytest.raises(InputError, match="is in use"):
        RescueFolder(tmp_path)


def test_a_save_that_was_killed_before_its_first_manifest_can_be_repeated(tmp_path):
    (tmp_path / "saving.partial").mkdir()
    (tmp_path / "saving.partial/rescue.json").write_text('{"form')

    with closing(RescueFolder(tmp_path)) as folder:
        folder.open()

    assert list(tmp_path.iterdir()) == []


def test_two_saves_do_not_share_a_folder(tmp_path):
    first, second = RescueFolder(tmp_path), RescueFolder(tmp_path)
    with closing(first):
        first.open()
        first.update(saved_at=datetime.now(UTC))
        with pytest.raises(InputError, match="Another save is writing"):
            second.open()

    with pytest.raises(InputError, match="Another save has written"):
        second.open()
