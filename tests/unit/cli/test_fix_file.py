from pathlib import Path

import pytest

from lab.cli.fix_file import FixFile
from lab.core.errors import InputError, ToolError
from lab.results.fixes import FixRecord


def move(old, new, **fields):
    text = f"moved {{\n  from = {old}\n  to   = {new}\n}}"
    return FixRecord(kind="moved", text=text, from_=old, to=new, **fields)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("main.tf").write_text("mine")
    Path("dangling.tf").symlink_to("nowhere.tf")


@pytest.mark.parametrize("name", ["main.tf", "dangling.tf", ".", "-", "no/a.tf", "a.tf.json", "r"])
def test_a_name_that_cannot_be_a_new_file_is_refused(name):
    with pytest.raises(InputError):
        FixFile(name).check(["./r"])


def test_several_root_modules_are_refused():
    with pytest.raises(InputError, match="one root module"):
        FixFile("a.tf").check([], [Path("x"), Path("y")])


def test_a_file_that_has_appeared_meanwhile_is_kept():
    with pytest.raises(ToolError):
        FixFile("main.tf").write([move("a.b", "a.c")], Path())
    assert Path("main.tf").read_text() == "mine"


def test_only_moved_blocks_are_written_and_each_once():
    fixes = [move("a.b", "a.c", plan=name) for name in "xy"]

    said = FixFile("a.tf").write([*fixes, FixRecord(kind="for-each", text="moved {}")], Path())

    assert Path("a.tf").read_text() == fixes[0].text + "\n"
    assert said.startswith("Wrote 1 moved block to a.tf (1 not proven). 1 other fix remains")


@pytest.mark.parametrize("fixes", [[], [move("a.b", "a.c"), move("a.b", "a.d")]])
def test_nothing_is_written_without_moves_or_if_plans_disagree(fixes):
    assert "a.tf was not" in FixFile("a.tf").write(fixes, Path())
    assert not Path("a.tf").exists()
