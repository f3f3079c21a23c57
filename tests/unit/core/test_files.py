import pytest

from lab.core.files import open_atomically, write_atomically


def test_a_write_that_fails_leaves_the_old_content_and_no_draft(tmp_path):
    write_atomically(file := tmp_path / "run.json", "古い")

    with pytest.raises(ZeroDivisionError), open_atomically(file) as stream:
        stream.write(b"half" * (1 // 0))

    assert [(found, found.read_text("utf-8")) for found in tmp_path.iterdir()] == [(file, "古い")]
