from lab.core.secrets import Secrets
from lab.drivers.terraform import Diagnostic
from lab.terraform.configuration import Configuration
from lab.workspace.configuration.copy import WorkingCopy
from lab.workspace.tools.diagnostics import located, printed_errors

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


def test_an_invalid_planned_value_is_given_the_resource_that_its_text_names(tmp_path):
    (tmp_path / "main.tf").write_text('\nresource "time_rotating" "token" { count = 1 }\n')
    configuration = Configuration.load(tmp_path)
    copy = WorkingCopy.for_configuration(configuration, tmp_path / "copy")
    text = 'Provider "time" planned an invalid value for time_rotating.token[0].rfc3339: no match.'

    (found,) = located([Diagnostic(text, None, None, None)], copy, configuration, Secrets())

    assert (found.address, found.location) == ("time_rotating.token[0]", f"{tmp_path}/main.tf:2")
