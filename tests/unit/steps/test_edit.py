"""An edit changes only its target, and the alignment of a file that was aligned before."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lab.steps.base import Preflight
from lab.steps.edit import EditStep
from lab.terraform import hcl
from lab.terraform.configuration import Configuration
from lab.workspace.settings import Settings

FILE = Path("/project/main.tf")


def edited(text, **fields):
    preflight = Preflight(Configuration(FILE.parent, {FILE: text.encode()}), Settings())
    EditStep.model_validate({"block": "null_resource.a"} | fields).preflight(preflight)
    return preflight.configuration.files[FILE].decode()


def resource(body):
    return f'resource "null_resource" "a" {{{body}}}\n'


@pytest.mark.parametrize(
    ("before", "fields", "after"),
    [
        ("", {"add": "x = 1"}, "\n  x = 1\n"),
        (" x = 1 ", {"add": "y = 2"}, "\n  x = 1\n  y = 2\n"),
        ("\n  x = 1 # why\n  b {}\n", {"add": "y = 2"}, "\n  x = 1 # why\n  y = 2\n  b {}\n"),
        ("\n\tx = 1\n", {"add": "y = 2"}, "\n\tx = 1\n\ty = 2\n"),
        ("\n  x = 1e3\n", {"add": "b {\n  y = 2\n}\n"}, "\n  x = 1e3\n\n  b {\n    y = 2\n  }\n"),
        ("\n  x = 1\n", {"add": "y = <<E\ntext\nE\n"}, "\n  x = 1\n  y = <<E\ntext\nE\n"),
        ("\n  x   = 1 # why\n", {"set": "x = 2"}, "\n  x   = 2 # why\n"),
        ("\n  x = 1\n", {"add": "long = 2"}, "\n  x    = 1\n  long = 2\n"),
        ("\n  x    = 1\n  long = 2\n", {"remove": "long"}, "\n  x = 1\n"),
        ("\n  x = 1\n  yy = 2\n", {"add": "long = 3"}, "\n  x = 1\n  yy = 2\n  long = 3\n"),
        ("\n  b {\n    x  = 1\n    yy = 2\n  }\n", {"remove": "b", "containing": "x = 1"}, "\n"),
        ("\n  x = 1\n", {"set": {"x": '"a"'}}, '\n  x = "a"\n'),
        ("\n  x = <<-E\n    }\n  E\n  y = 1\n", {"set": {"x": True}}, "\n  x = true\n  y = 1\n"),
        ("\n  b { x = 1 }\n", {"set": "b { y = 2 }"}, "\n  b { y = 2 }\n"),
        ("\n  # about x\n  x = 1\n  y = 2\n", {"remove": "x"}, "\n  # about x\n  y = 2\n"),
        (
            "\n  b { x = 1 }\n  b { x = 2 }\n",
            {"remove": "b", "containing": "2"},
            "\n  b { x = 1 }\n",
        ),
        (
            "\n  b { x = 1 }\n  b { x = 2 }\n",
            {"nested": "b", "containing": "x = 1", "set": "x = 3"},
            "\n  b { x = 3 }\n  b { x = 2 }\n",
        ),
        (
            '\n  dynamic "b" {\n    content { x = 1 }\n  }\n',
            {"nested": "b", "set": "x = 2"},
            '\n  dynamic "b" {\n    content { x = 2 }\n  }\n',
        ),
    ],
)
def test_an_edit_keeps_the_surrounding_formatting(before, fields, after):
    assert edited(resource(before), **fields) == resource(after)


def test_top_level_blocks_can_be_added_and_removed():
    added = edited(resource(""), block=None, add='output "o" { value = 1 }')

    assert added == resource("") + '\noutput "o" { value = 1 }\n'
    assert edited(added, block=None, remove="null_resource.a") == '\noutput "o" { value = 1 }\n'


LINES = [
    "",
    "  # 日本語の コメント }",
    "  // upload {",
    "  /* } */",
    '  name# = "a } ${var.b} 実験"',
    "  size# = 1e3",
    '  text# = <<-EOT\n    } "\n  EOT',
    "  list# = [\n    1, # one\n  ]",
    "  inner# { x = 1 }",
]


@given(st.lists(st.sampled_from(LINES), min_size=1), st.booleans(), st.booleans())
def test_adding_and_then_removing_restores_the_original_bytes(lines, bom, crlf):
    numbered = [
        line.replace("# =", f"{n} =").replace("# {", f"{n} {{") for n, line in enumerate(lines)
    ]
    text = "\ufeff" * bom + resource("\n" + "\n".join(numbered) + "\n")
    text = text.replace("\n", "\r\n" if crlf else "\n")

    added = edited(text, add='restart = "always"')

    assert hcl.parse(added.encode(), FILE).blocks[0].attribute("restart").literal == "always"
    assert added.count("\r") == crlf * added.count("\n")
    assert edited(added, remove="restart") == text
