"""The HCL that lessons show is formatted as `terraform fmt` would format it."""

import subprocess
from pathlib import Path

import pytest

from lab.core.stop import Stop
from lab.scenario import catalogue
from lab.terraform import alignment, hcl
from lab.terraform.pins import DEFAULT_TOOL
from lab.toolchain.programs import Toolchain
from tests.driver import prepared

UNALIGNED = """\
resource "a" "b" {
  x = 1
  longer     = "= 2"
  text = <<-E
    a = 1
  E
  after_text = 3
  list      = [
    1,
  ]
  y    = 4
  # A comment ends a group.
  zzz = { k = 1 }
  名前 = 5

  inner {
    a = 1
    bb = 2
  }
}
"""


def fmt(*arguments, **options):
    program = Toolchain(Stop(), lambda _: None).program(DEFAULT_TOOL).path
    return subprocess.run([program, "fmt", *arguments], capture_output=True, text=True, **options)


@pytest.mark.quick
def test_every_configuration_passes_terraform_fmt_before_and_after_each_edit(tmp_path):
    for name, scenario_file in catalogue.with_course().items():
        for edits, configuration in enumerate(prepared(scenario_file).configurations):
            for number, (file, text) in enumerate(configuration.files.items()):
                (tmp_path / f"{name}-{edits}-edits-{number}-{file.name}").write_bytes(text)

    result = fmt("-check", "-diff", cwd=tmp_path)

    assert list(tmp_path.glob("in-place-1-edits-*-main.tf"))
    assert (result.returncode, result.stdout) == (0, ""), result.stderr


@pytest.mark.quick
def test_the_lab_aligns_equals_signs_as_terraform_does():
    source = UNALIGNED.encode()

    aligned = hcl.spliced(source, alignment.corrections(hcl.parse(source, Path("main.tf"))))

    assert aligned.decode() == fmt("-", input=UNALIGNED).stdout != UNALIGNED
