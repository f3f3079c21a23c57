from lab.drivers.terraform import Diagnostic
from lab.workspace.tools.diagnostics import printed_errors

OUTPUT = """
Error: Invalid index

  with module.a["x, y"].terraform_data.b[0],
  on my modules/a/main.tf line 3, in resource "terraform_data" "b":
   3:   input = var.list[2]
    ├────────────────
    │ var.list is empty list of string

The given key does not identify an element
in this collection value.

Error: Plugin did not respond

The plugin encountered an error.
"""


def test_each_error_is_read_with_its_place_and_without_the_quoted_code():
    assert printed_errors(OUTPUT) == [
        Diagnostic(
            "Invalid index. The given key does not identify an element in this collection value.",
            "my modules/a/main.tf",
            3,
            'module.a["x, y"].terraform_data.b[0]',
        ),
        Diagnostic("Plugin did not respond. The plugin encountered an error.", None, None, None),
    ]
